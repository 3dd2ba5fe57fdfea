"""`tablier solve`: proves a position's value."""

import time
from dataclasses import asdict
from typing import Any, Literal

import click

from tablier.bots.baselines import DEFAULT_MEGABYTES, MEGABYTE
from tablier.cli import arguments, jobs
from tablier.cli.terminal import counter, say, say_json, share_bar
from tablier.core.errors import TablierError
from tablier.core.language import _, listed, ngettext
from tablier.core.players import OVER
from tablier.core.state import State
from tablier.lab.split_proof import SplitProof, tables_for
from tablier.search.endgames import files
from tablier.search.parts.budget import Budget
from tablier.search.parts.threads import cores
from tablier.search.proving.expectation import Expectation, can_expect, expect
from tablier.search.proving.plans import ANY
from tablier.search.proving.solver import Proof, can_solve, solve, winners_of

SECONDS, FIRST_TRY_SECONDS = 60, 0.5
LEAF_NODES = 10_000_000


@click.command("solve")
@click.argument("name", metavar="GAME")
@click.option("--seconds", type=float, metavar="T", help="Give up after this; 60 if left out.")
@click.option(
    "--plan", metavar="MOVES", help="The mover's first moves, between spaces; ? is any good one."
)
@click.option(
    "--nodes",
    type=click.IntRange(1, 10**12),
    metavar="N",
    help="In a split proof, the budget of a search at one leaf; ten million if left out.",
)
@jobs.options
@arguments.options
@arguments.position
@arguments.as_json
def command(
    name: str,
    seconds: float | None,
    plan: str | None,
    nodes: int | None,
    where: jobs.Where,
    pairs: tuple[str, ...],
    position: str | None,
    as_json: bool,
) -> None:
    """Prove a win, loss or draw, in a game for two sides with no chance or hidden cards.

    In a solo or co-operative game it finds what best play achieves, with dice too.

    With --plan, --nodes, --jobs, --cluster, --journal or --fresh, the proof is split into leaves
    that workers share. It then resumes if it is stopped, has no time limit, and proves no draws.
    """
    state = arguments.first_state(arguments.load_game(name, pairs), position)
    game, board = state.game, state.board()
    split = plan is not None or nodes is not None or where != jobs.Where()
    if split and seconds is not None:
        raise TablierError(_("A split proof has no time limit. Give --nodes, not --seconds."))
    if seconds is not None and not 0 < seconds <= 10**6:
        raise TablierError(_("--seconds is a number above 0, and at most a million."))
    if state.player == OVER:
        raise TablierError(
            _("This game is already over. {verdict}").format(verdict=game.verdict(board))
        )
    splits = game.seats == len(game.sides) == 2
    if can_solve(state) and not splits and (plan is not None or nodes is not None):
        raise TablierError(_("A split proof is for two seats that play each other. Use --seconds."))
    if split and splits and can_solve(state):
        _split(state, plan, nodes or LEAF_NODES, where, as_json)
        return
    budget, begun = Budget(seconds=seconds or SECONDS), time.monotonic()
    if can_expect(state) and not can_solve(state):
        _tell_expected(state, expect(state, budget), as_json)
        return
    proof = _solved(state, budget)
    if as_json:
        say_json(asdict(proof) | _winners(state, proof))
    elif not can_solve(state):
        say(_("unknown: only games for two sides, with no chance or hidden cards, can be solved."))
    elif proof.value == "unknown" and time.monotonic() - begun < budget.seconds / 2:
        say(_("unknown: play can outlast the solver's deepest search, as when positions repeat."))
    else:
        side = next(side for side in game.sides if state.player in side)
        _tell(proof, listed([*map(game.seat_title, side)]), plural=len(side) > 1)


def _winners(state: State[Any], proof: Proof) -> dict[str, object]:
    """Return the seats that win, in a game where the value for the mover does not name them."""
    game = state.game
    if len(game.sides) == game.seats > 1 or proof.value == "unknown":
        return {}
    return {"winners": winners_of(state, proof)}


def _tell_expected(state: State[Any], found: Expectation | None, as_json: bool) -> None:
    move = state.move(next(iter(found.after))) if found and found.after else None
    if as_json:
        proof = Proof("unknown", move, found.nodes if found else 0)
        kind = "chance" if state.game.goal == "win" else "points"
        say_json(asdict(proof) | ({"value": kind, kind: found.value} if found else {}))
    elif found is None:
        say(_("unknown: there are too many positions for the time, or a position can come again."))
    else:
        sentence = _("points: best play scores {points} on average.")
        if state.game.goal == "win":
            sentence = _("chance: best play wins {chance} of games.")
        say(sentence.format(points=f"{found.value:.6g}", chance=f"{100 * found.value:.6g}%"))
        if move:
            say(_("A best move: {move}").format(move=move))
        say(_("Positions searched: {count}").format(count=f"{found.nodes:,}"))


def _solved(state: State[Any], budget: Budget) -> Proof:
    """Build endgame tables if they hold the position, or are near and a first try fails."""
    strategy, board, memory = state.game.strategy(), state.board(), DEFAULT_MEGABYTES * MEGABYTE
    if not (strategy and strategy.endings):
        return solve(state, budget, memory)
    numbering = strategy.endings()
    tables = files.cached(numbering)
    if tables is None and numbering.is_near(board):
        if not numbering.holds(board):
            proof = solve(state, Budget(seconds=min(budget.seconds, FIRST_TRY_SECONDS)), memory)
            if proof.value != "unknown":
                return proof
        with share_bar(_("Building endgame tables, just this once")) as show:
            tables = files.built(numbering, board, cores(), show)
    return solve(state, budget, memory, tables)


def _split(
    state: State[Any], plan: str | None, nodes: int, where: jobs.Where, as_json: bool
) -> None:
    """With a plan, try to prove that the mover wins. With none, try each seat."""
    game, mover = state.game, state.player
    moves = [ANY] if plan is None else [game.normalise(token) for token in plan.split()] or [ANY]
    attempts = [SplitProof(state, mover, moves, nodes)]
    if plan is None:
        attempts.append(SplitProof(state, 1 - mover, [], nodes))
    if where.cluster is None:
        with share_bar(_("Building endgame tables, just this once")) as show:
            tables_for(state, cores(), show)
    facts = {"game": game, "position": state.position, "plan": plan and moves, "nodes": nodes}
    with jobs.started(where, {"command": "solve", **facts}, 0) as (runner, _seed):
        try:
            for attempt in attempts:
                with counter() as count:
                    won = attempt.run(runner, count)
                if won:
                    break
        except KeyboardInterrupt:
            _tell_split(state, attempts, attempt, False, as_json)
            raise
        _tell_split(state, attempts, attempt, won, as_json)


def _tell_split(
    state: State[Any], attempts: list[SplitProof], last: SplitProof, won: bool, as_json: bool
) -> None:
    proof = Proof("unknown", None, sum(attempt.nodes for attempt in attempts))
    if won:
        value: Literal["win", "loss"] = "win" if last.winner == state.player else "loss"
        proof = Proof(value, last.move or state.legal_moves()[0], proof.nodes)
    counts = {"leaves": last.leaves, "proved": last.proved, "failed": last.failed}
    if as_json:
        say_json({**asdict(proof), **counts})
        return
    if won:
        _tell(proof, state.game.seat_title(state.player))
    else:
        say(_("unknown: no win was proved. There may be none, or it may need more --nodes."))
    sentence = _("Leaves proved: {proved} of {leaves}. Leaves that had to be avoided: {failed}.")
    say(sentence.format(**{key: f"{count:,}" for key, count in counts.items()}))


def _tell(proof: Proof, seat: str, *, plural: bool = False) -> None:
    sentences = {
        "win": _("win: {seat} can force it, starting with {move}."),
        "loss": _("loss: {seat} loses against best play, even with {move}."),
        "draw": _("draw: neither side can force a win, and {seat} holds it with {move}."),
        "unknown": _("unknown: nothing was proved in the time. Try more --seconds."),
    }
    if plural:
        sentences["win"] = _("win: {seat} can force it together, starting with {move}.")
        sentences["loss"] = _("loss: {seat} lose against best play, even with {move}.")
        sentences["draw"] = _("draw: neither side can force a win, and {seat} hold it with {move}.")
    say(sentences[proof.value].format(seat=seat, move=proof.move))
    if proof.turns:
        sentence = ngettext(
            "It takes {count} turn.",
            "It takes at most {count} turns, counting both sides'.",
            proof.turns,
        )
        say(sentence.format(count=proof.turns))
    say(_("Positions searched: {count}").format(count=f"{proof.nodes:,}"))
