"""Best play for one team against the dice: every position is valued once, from the end back."""

from dataclasses import dataclass
from time import monotonic
from typing import Any

from tablier.core.board import Board
from tablier.core.evaluation import Evaluation
from tablier.core.players import CHANCE, OVER
from tablier.core.state import State
from tablier.search.parts.budget import Budget
from tablier.search.parts.peek import branches, image_key

MOST_POSITIONS = 2_000_000  # about 200 MB


@dataclass(frozen=True)
class Expectation:
    value: float  # the chance of winning; or the mean points, where those are the goal
    after: dict[int, float]  # the same after each of the mover's actions, the best first
    nodes: int


def can_expect(state: State[Any]) -> bool:
    return len(state.game.sides) == 1 and not state.game.hidden and state.player != OVER


def expect(
    state: State[Any], budget: Budget, payoff: Evaluation | None = None
) -> Expectation | None:
    """Return None if the budget runs out, or if a position can come again.

    With a `payoff`, the values are on its scale.
    """
    game, deadline = state.game, monotonic() + budget.seconds
    sign = game.stakes.sign if game.stakes and game.goal != "win" and not payoff else 0

    def final(board: Board) -> float:
        if payoff:
            return payoff.chances(board)[0]
        points = game.side_points(board) if sign else None
        return sign * points[0] if points else float(board.winners > 0)

    start = state.board()
    known: dict[int, float | None] = {image_key(start): None}  # None on the way to the present one
    path, nodes = [(start, image_key(start), branches(start), list[float]())], 0
    while True:
        board, key, moves, found = path[-1]
        if len(found) == len(moves):
            value = known[key] = _value(board, found)
            path.pop()
            if not path:
                pairs = zip(moves, found, strict=True) if board.player != CHANCE else ()
                ranked = sorted(pairs, key=lambda pair: -pair[1])
                after = {move[0]: each * (sign or 1) + 0.0 for move, each in ranked}
                return Expectation(value * (sign or 1) + 0.0, after, nodes)
            path[-1][3].append(value)
            continue
        nodes += 1
        if nodes == budget.steps or len(known) > MOST_POSITIONS or monotonic() > deadline:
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
