"""The solver's part in a playtest. It works on a count of nodes and one thread, so it repeats."""

import math
from dataclasses import dataclass
from functools import partial
from typing import Any

from tablier.bots.baselines import DEFAULT_MEGABYTES, MEGABYTE
from tablier.core.players import OVER
from tablier.core.state import State
from tablier.lab.jobs.runner import Runner
from tablier.search.parts.budget import Budget
from tablier.search.parts.clock import Clock
from tablier.search.proving.expectation import can_expect, expect, expect_by_table
from tablier.search.proving.solver import Attempt, can_solve, winners_of

COMPILED_NODES = 3_000_000
PYTHON_SECONDS = 8  # at the game's pace
HARDER = 6  # times the nodes, once bots have put a seat ahead
SELECTIVE = (False, True)  # the first suits narrow wins and draws, and the second wide games
MOST_WALKED = 50_000  # positions, in looking at how a level game can end


@dataclass(frozen=True)
class Proved:
    winners: tuple[int, ...]  # none in a draw
    move: str  # a first move that keeps the value
    nodes: int


def budget(start: State[Any], given: int | None) -> int:
    """Return the nodes of each search of the first try. They are 0 where none can be made."""
    if not can_solve(start):
        return 0
    return _usual(start) if given is None else given


def _usual(start: State[Any]) -> int:
    return PYTHON_SECONDS * start.game.pace.nodes if start.game.pace else COMPILED_NODES


def first_try(start: State[Any], given: int | None) -> Proved | None:
    nodes = budget(start, given)
    return next(filter(None, map(partial(_search, start, nodes), SELECTIVE if nodes else ())), None)


def best_play(start: State[Any], given: int | None) -> float | None:
    """Return what a lone side achieves against chance, or in points, if the game is small."""
    if given == 0 or can_solve(start) or not can_expect(start):
        return None
    found = expect(start, Budget(given)) if given else expect_by_table(start)
    if found is None and given is None and start != start.game.start():
        found = expect(start, Budget(_usual(start)))
    return None if found is None else found.value


def second_try(start: State[Any], given: int | None, runner: Runner) -> Proved | None:
    nodes, kind = HARDER * budget(start, given), Proved | None
    found = runner.map(partial(_search, start, nodes), SELECTIVE if nodes else (), kind)  # type: ignore[arg-type]
    try:
        return next(filter(None, found), None)
    finally:
        found.close()


def _search(start: State[Any], nodes: int, selective: bool) -> Proved | None:
    clock = Clock(nodes, math.inf, None)
    proof = Attempt(start, clock, nodes, DEFAULT_MEGABYTES * MEGABYTE // 2, None).run(selective)
    clock.check()
    start.board().check()
    if proof is None or proof.move is None:
        return None
    if proof.value != "draw":
        return Proved(winners_of(start, proof), proof.move, clock.nodes)
    ends = _level_ends(start)
    return Proved(ends.pop() if ends else (), proof.move, clock.nodes) if len(ends) < 2 else None


def _level_ends(start: State[Any]) -> set[tuple[int, ...]]:
    """Return the winners of the endings with no sole winner: none, both, or each of these.

    The solver shows only that no seat can win alone, which is true of a co-operative game too.
    """
    ends: set[tuple[int, ...]] = set()
    waiting, seen, sides = [start], {start.position}, start.game.sides
    while waiting and len(seen) < MOST_WALKED and len(ends) < 2:
        state = waiting.pop()
        for after in map(state.play, state.legal_moves()):
            if after.player == OVER and after.winners is not None and after.winners not in sides:
                ends.add(after.winners)
            elif after.player != OVER and (position := after.position) not in seen:
                seen.add(position)
                waiting.append(after)
    return ends
