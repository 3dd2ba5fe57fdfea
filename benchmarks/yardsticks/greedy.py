"""Trictrac's greedy player: it weighs both sides' points on the next roll, and its made points."""

from collections.abc import Sequence
from threading import Event
from typing import Any

from tablier.bots.bot import Bot
from tablier.core.board import Board
from tablier.core.game import Game
from tablier.core.players import OVER
from tablier.games.trictrac.rules import geometry
from tablier.games.trictrac.rules.board import TrictracBoard

# In points, for each of the grand jan's. It played best of the bonuses tried, from 0.5 to 3,
# and one for the petit jan's added nothing.
MADE_POINT = 3
ROLLS = [(*roll, odds) for roll, odds in zip(geometry.ROLLS, geometry.ODDS, strict=True)]


def prospects(board: TrictracBoard, seat: int) -> float:
    """Return a side's mean gain less its mean gift, with the bonus for its made points."""
    trial, total = board.copy(), 0.0
    trial.enter(geometry.ROLL, seat)
    for high, low, odds in ROLLS:
        trial.throw(high, low)
        total += odds * (trial.gain - trial.gift)
    made = board.paired[seat] >> geometry.GRAND_JAN & geometry.FIRST_QUARTER
    return total + MADE_POINT * made.bit_count()


def merit(board: TrictracBoard, play: int) -> float:
    after = board.after(play)
    if after.player == OVER:  # by the gift, which no play can change
        return -geometry.MOST_MARKED
    return prospects(after, board.turn) - prospects(after, 1 - board.turn)


class Yardstick(Bot):
    def _decide(
        self, game: Game[Any], board: Board, history: Sequence[str], stop: Event | None
    ) -> int:
        assert isinstance(board, TrictracBoard)
        if board.phase == geometry.PLAY:
            return max(board.actions(), key=lambda play: merit(board, play))
        if board.phase == geometry.CHOOSE:
            held = board.after(geometry.HOLD)
            best = max(merit(held, play) for play in held.actions())
            return geometry.HOLD if best + board.points[board.turn] > board.gift else geometry.GO
        return (
            geometry.FIRST_MARK + (board.gain if board.phase == geometry.MARK else board.due) // 2
        )
