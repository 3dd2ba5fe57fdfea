"""Proves the value of a position in a game for two sides, or one, with no chance or secrets."""

from dataclasses import dataclass, replace
from time import monotonic
from typing import Any, Literal

from tablier.core.evaluation import Evaluation
from tablier.core.game import Game
from tablier.core.state import State
from tablier.search.choosing.question import DEEPEST
from tablier.search.endgames.tables import Tables
from tablier.search.parts.budget import Budget
from tablier.search.parts.clock import Clock
from tablier.search.parts.scores import BY_TABLES, NEVER, NOT_YET
from tablier.search.parts.threads import run_threads, threads_for
from tablier.search.parts.transpositions import Transpositions
from tablier.search.proving.depth_first import DepthFirst

STORED_A_SECOND = 300_000
FIRST_NODES = 150_000  # a proof that takes no more is of the quickest win
FAVOUR = 4  # how much more work the seat that looks like winning gets


@dataclass(frozen=True)
class Proof:
    value: Literal["win", "loss", "draw", "unknown"]  # for the seat to move
    move: str | None  # one that keeps the value
    nodes: int
    turns: int | None = None  # the winner needs no more than these, counting both seats'


def evaluation_of(game: Game[Any]) -> Evaluation:
    """Return the evaluation of a game's `sided` boards."""
    strategy = game.strategy()
    if strategy and (payoff := game.payoff(sided=True)):
        return payoff
    strategy = strategy if game.seats == 2 else None
    return strategy.evaluation(strategy.weights()) if strategy else Evaluation(2, ())


class Attempt:
    """Each seat in turn tries to force a win, ever deeper, until the value is known."""

    def __init__(
        self, state: State[Any], clock: Clock, wanted: float, memory: int, tables: Tables | None
    ) -> None:
        game, evaluation = state.game, evaluation_of(state.game)
        board = game.sided(state.board())
        self._state, self._clock = state, clock
        self._favourite = 0 if evaluation.chances(board)[board.player] >= 0.5 else 1
        self._provers = [
            DepthFirst(
                board,
                seat,
                game.actions,
                evaluation,
                Transpositions(wanted, memory // 2),
                tables,
                clock,
            )
            for seat in (board.player, 1 - board.player)
        ]

    def run(self, selective: bool) -> Proof | None:
        # The mover attacks at odd depths and the rival at even, as a win is usually one's own move.
        verdicts, depths, spent = [NOT_YET, NOT_YET], [1, 2], [0, 0]
        while not self._clock.stopped and min(verdicts) == NOT_YET:
            sides = [
                side for side in (0, 1) if verdicts[side] == NOT_YET and depths[side] <= DEEPEST
            ]
            if not sides:
                break
            side, before = min(sides, key=spent.__getitem__), self._clock.nodes
            verdicts[side] = self._provers[side].prove(depths[side], selective)
            spent[side] += (self._clock.nodes - before) * (1 if side == self._favourite else FAVOUR)
            depths[side] += 2
        turns = min(verdicts) if min(verdicts) < BY_TABLES else None
        if verdicts[0] < NOT_YET:
            return Proof("win", self._state.move(self._provers[0].best_move), 0, turns)
        if verdicts[1] < NOT_YET:
            return Proof("loss", self._state.move(self._provers[1].best_move), 0, turns)
        if verdicts == [NEVER, NEVER]:
            return Proof("draw", self._state.move(self._provers[1].best_move), 0)
        return None


def can_solve(state: State[Any]) -> bool:
    game = state.game
    sides = len(game.sides) == 2 or (len(game.sides) == 1 and game.goal == "win")
    return sides and not (game.hidden or game.chance_actions) and state.player >= 0


def is_duel(state: State[Any]) -> bool:
    """Return whether it can be solved, and is between two seats that each play for the win."""
    return state.game.seats == 2 and state.game.individual and can_solve(state)


def winners_of(state: State[Any], proof: Proof) -> tuple[int, ...]:
    """Return the seats that a proof shows to win: none in a draw, or where a lone side loses."""
    if proof.value not in ("win", "loss"):
        return ()
    won = proof.value == "win"
    return next((side for side in state.game.sides if (state.player in side) == won), ())


def solve(state: State[Any], budget: Budget, memory: int, tables: Tables | None = None) -> Proof:
    """Return what can be proved within a budget, and `memory` bytes.

    After a short exhaustive attempt, a selective one and an exhaustive one race on two threads:
    the first suits wide games with many ways to win, the second narrow wins and draws.
    Where there are no threads, they take half of the time each.
    """
    if not can_solve(state):
        return Proof("unknown", None, 0)
    deadline = monotonic() + budget.seconds
    first = Clock(min(FIRST_NODES, budget.steps or FIRST_NODES), budget.seconds, None)
    clocks = [Clock(budget.steps, budget.seconds, None) for _ in range(2)]
    found = [Attempt(state, first, FIRST_NODES / 4, memory, tables).run(selective=False)]
    first.check()
    state.board().check()
    wanted = min(budget.seconds * STORED_A_SECOND, budget.steps or float("inf"))

    def race(number: int) -> None:
        found.append(Attempt(state, clocks[number], wanted, memory // 2, tables).run(number == 0))
        if any(found):
            clocks[0].stopped = clocks[1].stopped = True

    def alone(number: int) -> None:
        found.append(Attempt(state, clocks[0], wanted, memory, tables).run(selective=False))

    def in_turn() -> int:
        left, nodes = deadline - monotonic(), 0
        for selective in (True, False):
            clock = Clock(budget.steps, left / 2 if selective else deadline - monotonic(), None)
            found.append(Attempt(state, clock, wanted, memory, tables).run(selective))
            clock.check()
            nodes += clock.nodes
            if found[-1]:
                break
        return nodes

    nodes = first.nodes
    if not found[0] and state.game.pace:
        nodes += run_threads(alone, clocks[:1], wait=True)
    elif not found[0]:
        racing = threads_for(state.game, 2) > 1
        nodes += run_threads(race, clocks, wait=True) if racing else in_turn()
    state.board().check()
    return replace(next(filter(None, found), Proof("unknown", None, 0)), nodes=nodes)
