"""Who was ahead, and when: lead changes, comebacks and the moment that a game was decided."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from tablier.bots import learned
from tablier.core.board import Board
from tablier.core.game import Game
from tablier.core.players import CHANCE, OVER, shares
from tablier.core.rng import Rng

# A seat leads once it is this far from an even chance to a sure one: 65% with two seats. The gap
# between two seats' marks keeps a level game, or a noisy judge, from counting as changes of lead.
LEAD = 0.3
BEHIND = 0.4  # of an even chance: 20% with two seats
# With no evaluation, a game is judged at a few moments by random playouts. With two seats their
# standard error is at most 7 points, so noise alone seldom crosses from one mark to the other.
MOMENTS, PLAYOUTS = 10, 48

Trace = Sequence[tuple[float, Sequence[float]]]  # the share of the game played, and the chances


@dataclass(frozen=True)
class Story:
    changes: int  # of the lead, from one seat to another
    comeback: bool | None  # whether the winner was once far behind; None with no sole winner
    decided: float | None  # the share of the game after which the winner led to the end


def lead_mark(seats: int) -> float:
    return 1 / seats + LEAD * (1 - 1 / seats)


def behind_mark(seats: int) -> float:
    return BEHIND / seats


def story(trace: Trace, scores: Sequence[float]) -> Story:
    """Tell a game from its chances along the way and its final scores."""
    seats, moments = len(scores), [*trace, (1.0, scores)]
    mark, leader, changes = lead_mark(seats), None, 0
    for _played, chances in moments:
        best = max(range(seats), key=chances.__getitem__)
        if chances[best] >= mark and chances.count(chances[best]) == 1:
            changes += leader not in (None, best)
            leader = best
    if 1 not in scores:
        return Story(changes, None, None)
    winner, decided = scores.index(1), 1.0
    for played, chances in reversed(moments):
        if chances[winner] < mark:
            break
        decided = played
    comeback = any(chances[winner] <= behind_mark(seats) for _played, chances in trace)
    return Story(changes, comeback, decided)


def by_team(game: Game[Any], figures: Sequence[float]) -> Sequence[float]:
    """Return a figure for each team, where there are teams, given one for each seat."""
    return [figures[team[0]] for team in game.teams] or figures


def is_evaluated(game: Game[Any]) -> bool:
    """Return whether an evaluation tells the winning chances. One for points does not."""
    return game.goal == "win" and game.strategy() is not None


def judged(game: Game[Any], boards: Sequence[Board], seed: int, *, trained: bool = False) -> Trace:
    """Return the chances along a game, given the board before each move, chance's too.

    If `trained`, the evaluation has the game's trained weights.
    """
    made = [0, *accumulate(board.player != CHANCE for board in boards)]
    moments = [(moves / (made[-1] or 1), board) for moves, board in zip(made, boards, strict=False)]
    if is_evaluated(game) and (strategy := learned.shipped(game) if trained else game.strategy()):
        evaluation = strategy.evaluation(strategy.weights())
        calm = [(at, board) for at, board in moments if evaluation.rests(board)]
        return [(at, by_team(game, evaluation.chances(board))) for at, board in calm]
    rng, picks = Rng(seed), sorted({len(boards) * step // MOMENTS for step in range(MOMENTS)})
    return [(moments[at][0], _by_playouts(game, boards[at], rng)) for at in picks]


def _by_playouts(game: Game[Any], start: Board, rng: Rng) -> Sequence[float]:
    seats, totals = game.seats, [0.0] * game.seats
    for _playout in range(PLAYOUTS):
        board = start
        while board.player != OVER:
            board = board.after(board.random_action(rng))
        winners = [seat for seat in range(seats) if board.winners >> seat & 1]
        for seat, score in enumerate(shares(winners, seats, game.teams)):
            totals[seat] += score
    return by_team(game, [total / PLAYOUTS for total in totals])
