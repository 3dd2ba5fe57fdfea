"""Proves the value of a position in a game for two with no chance or secrets."""

from dataclasses import dataclass
from threading import Event
from typing import Any, Literal

from tablier.core.evaluation import Evaluation
from tablier.core.players import OVER
from tablier.core.state import State
from tablier.search.budget import Budget
from tablier.search.clock import Clock
from tablier.search.prover import Prover
from tablier.search.ranking import DEEPEST
from tablier.search.scores import BY_TABLES, NEVER, NOT_YET
from tablier.search.tables import Tables
from tablier.search.transpositions import Transpositions

STORED_A_SECOND = 1_000_000
EXHAUSTIVE_NODES = 100_000  # after these, a proof comes before finding the quickest one


@dataclass(frozen=True)
class Proof:
    value: Literal["win", "loss", "draw", "unknown"]  # for the seat to move
    move: str | None  # one that keeps the value
    nodes: int
    turns: int | None = None  # the winner needs no more than these, counting both seats'


def can_solve(state: State[Any]) -> bool:
    game = state.game
    return game.seats == 2 and not (game.hidden or game.chance_actions) and state.player != OVER


def solve(
    state: State[Any],
    budget: Budget,
    memory: int,
    tables: Tables | None = None,
    stop: Event | None = None,
) -> Proof:
    """Return what can be proved within a budget, and `memory` bytes."""
    if not can_solve(state):
        return Proof("unknown", None, 0)
    game, board, clock = state.game, state.board(), Clock(budget.steps, budget.seconds, stop)
    strategy = game.strategy()
    evaluation = strategy.evaluation(strategy.weights()) if strategy else Evaluation(2, ())
    wanted = min(budget.seconds * STORED_A_SECOND, budget.steps or float("inf"))
    # Each seat in turn attacks, ever deeper: the mover at odd depths, as a win is usually its move.
    provers = [
        Prover(
            board,
            seat,
            game.actions,
            evaluation,
            Transpositions(wanted, memory // 2),
            tables,
            clock,
        )
        for seat in (state.player, 1 - state.player)
    ]
    verdicts, depths = [NOT_YET, NOT_YET], [1, 2]
    while not clock.stopped and min(verdicts) == NOT_YET:
        open_sides = [
            side for side in (0, 1) if verdicts[side] == NOT_YET and depths[side] <= DEEPEST
        ]
        if not open_sides:
            break
        side = min(open_sides, key=depths.__getitem__)
        verdicts[side] = provers[side].prove(depths[side], clock.nodes > EXHAUSTIVE_NODES)
        depths[side] += 2
    clock.check()
    return _proof(state, provers, verdicts, clock.nodes)


def _proof(state: State[Any], provers: list[Prover], verdicts: list[int], nodes: int) -> Proof:
    own, rival = verdicts
    turns = min(verdicts) if min(verdicts) < BY_TABLES else None
    if own < NOT_YET:
        return Proof("win", state.move(provers[0].best_move), nodes, turns)
    if rival < NOT_YET:
        return Proof("loss", state.move(provers[1].best_move), nodes, turns)
    if own == rival == NEVER:
        return Proof("draw", state.move(provers[1].best_move), nodes)
    return Proof("unknown", None, nodes)
