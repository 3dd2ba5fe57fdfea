"""Best play for one side against the dice: every position is valued once, from the end back."""

from dataclasses import dataclass
from functools import lru_cache
from threading import Event
from time import monotonic
from typing import Any

from tablier.core.board import Board
from tablier.core.game import Game
from tablier.core.players import CHANCE, OVER
from tablier.core.state import State
from tablier.search.parts.budget import Budget
from tablier.search.parts.peek import branches, image_key

MOST_POSITIONS = 2_000_000  # about 200 MB
WHOLE_SECONDS = 3  # at the game's pace, for valuing all of it
REMEMBERED_GAMES = 16

Values = dict[int, float | None]  # by key, and higher is better. None is on the way to the present


@dataclass(frozen=True)
class Expectation:
    value: float  # the chance of winning; or the mean points, where those are the goal
    after: dict[int, float]  # the same after each of the mover's actions, the best first
    nodes: int


def can_expect(state: State[Any]) -> bool:
    return len(state.game.sides) == 1 and not state.game.hidden and state.player != OVER


def expect(state: State[Any], budget: Budget, stop: Event | None = None) -> Expectation | None:
    """Return None if the budget runs out, or if a position can come again."""
    return _walk(state, budget, stop, {})


def expect_by_table(state: State[Any], stop: Event | None = None) -> Expectation | None:
    """Look a position up among all those of a small game in Python, which are valued just once.

    The answer depends on the rules alone, and not on what was asked before.
    """
    game, table = state.game, _table(state.game)
    if game.pace and not table:
        values: Values = {}
        whole = _walk(game.start(), Budget(WHOLE_SECONDS * game.pace.nodes), stop, values)
        if whole or not (stop and stop.is_set()):
            table.append(values if whole else {})
    if not table or image_key(state.board()) not in table[0]:
        return None
    return _walk(state, Budget(), None, table[0])


@lru_cache(maxsize=REMEMBERED_GAMES)
def _table(game: Game[Any]) -> list[Values]:
    """Return the place for a game's values: empty until they have been sought."""
    return []


def _walk(
    state: State[Any], budget: Budget, stop: Event | None, known: Values
) -> Expectation | None:
    game, deadline, start = state.game, monotonic() + budget.seconds, state.board()
    sign = game.stakes.sign if game.stakes and game.goal != "win" else 0

    def final(board: Board) -> float:
        points = game.side_points(board) if sign else None
        return sign * points[0] if points else float(board.winners > 0)

    known.setdefault(image_key(start), None)
    path, nodes = [(start, image_key(start), branches(start), list[float]())], 0
    while True:
        board, key, moves, found = path[-1]
        if len(found) == len(moves):
            value = known[key] = _value(board, found)
            path.pop()
            if path:
                path[-1][3].append(value)
                continue
            pairs = zip(moves, found, strict=True) if board.player != CHANCE else ()
            ranked = sorted(pairs, key=lambda pair: -pair[1])
            after = {move[0]: each * (sign or 1) + 0.0 for move, each in ranked}
            return Expectation(value * (sign or 1) + 0.0, after, nodes)
        nodes += 1
        spent = nodes == budget.steps or len(known) > MOST_POSITIONS or monotonic() > deadline
        if spent or (stop and stop.is_set()):
            return None
        _move, child, key = moves[len(found)]
        if child.player == OVER:
            found.append(final(child))
        elif key not in known:
            known[key] = None
            path.append((child, key, branches(child), []))
        elif (seen := known[key]) is not None:
            found.append(seen)
        else:
            return None


def _value(board: Board, found: list[float]) -> float:
    if board.player != CHANCE:
        return max(found)
    weights = board.weights()
    return sum(weight * each for weight, each in zip(weights, found, strict=True)) / sum(weights)
