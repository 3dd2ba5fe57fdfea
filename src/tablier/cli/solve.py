"""`tablier solve`: proves a position's value."""

from typing import Any

import click

from tablier.bots.baselines import DEFAULT_MEGABYTES, MEGABYTE
from tablier.bots.levels import cores
from tablier.cli import arguments
from tablier.cli.terminal import say, say_json, share_bar
from tablier.core.errors import TablierError
from tablier.core.language import _, ngettext
from tablier.core.players import OVER
from tablier.core.state import State
from tablier.search import tablefiles
from tablier.search.budget import Budget
from tablier.search.solver import Proof, can_solve, solve

FIRST_TRY_SECONDS = 0.5


@click.command("solve")
@click.argument("name", metavar="GAME")
@click.option("--seconds", default=60.0, show_default=True, metavar="T", help="Give up after this.")
@arguments.options
@arguments.position
@arguments.as_json
def command(
    name: str, seconds: float, pairs: tuple[str, ...], position: str | None, as_json: bool
) -> None:
    """Prove a win, loss or draw, in a game for two with no chance or hidden cards."""
    state = arguments.first_state(arguments.load_game(name, pairs), position)
    game, board = state.game, state.board()
    if not 0 < seconds <= 10**6:
        raise TablierError(_("--seconds is a number above 0, and at most a million."))
    if state.player == OVER:
        raise TablierError(
            _("This game is already over. {verdict}").format(verdict=game.verdict(board))
        )
    proof = _solved(state, Budget(seconds=seconds))
    if as_json:
        say_json({key: getattr(proof, key) for key in ("value", "move", "nodes", "turns")})
    elif can_solve(state):
        _tell(proof, game.seat_title(state.player))
    else:
        say(_("unknown: only games for two, with no chance or hidden cards, can be solved."))


def _solved(state: State[Any], budget: Budget) -> Proof:
    """Build endgame tables if they hold the position, or are near and a first try fails."""
    strategy, board, memory = state.game.strategy(), state.board(), DEFAULT_MEGABYTES * MEGABYTE
    if not (strategy and strategy.endings):
        return solve(state, budget, memory)
    numbering = strategy.endings()
    tables = tablefiles.cached(numbering)
    if tables is None and numbering.is_near(board):
        if not numbering.holds(board):
            proof = solve(state, Budget(seconds=min(budget.seconds, FIRST_TRY_SECONDS)), memory)
            if proof.value != "unknown":
                return proof
        with share_bar(_("Building endgame tables, just this once")) as show:
            tables = tablefiles.built(numbering, board, cores(), show)
    return solve(state, budget, memory, tables)


def _tell(proof: Proof, seat: str) -> None:
    sentences = {
        "win": _("win: {seat} can force it, starting with {move}."),
        "loss": _("loss: {seat} loses against best play, even with {move}."),
        "draw": _("draw: neither side can force a win, and {seat} holds it with {move}."),
        "unknown": _("unknown: nothing was proved in the time. Try more --seconds."),
    }
    say(sentences[proof.value].format(seat=seat, move=proof.move))
    if proof.turns:
        sentence = ngettext(
            "It takes {count} turn.",
            "It takes at most {count} turns, counting both sides'.",
            proof.turns,
        )
        say(sentence.format(count=proof.turns))
    say(_("Positions searched: {count}").format(count=f"{proof.nodes:,}"))
