"""The two things that a sound player never overlooks, in games without chance or secrets: a win
within this turn, and a win for the next seat within its turn. A turn is one seat's moves in a row.
"""

import cython

from tablier.core.board import Board
from tablier.core.players import OVER
from tablier.search.parts.clock import Clock
from tablier.search.parts.stack import Frame

MOST_NODES = 500_000  # bounds a game whose turns are enormous


class Tactics:
    def __init__(self, board: Board, clock: Clock) -> None:
        self.root, self.clock = Frame(board), clock

    def wins(self, move: int) -> bool:
        """Return whether the mover can win alone in a turn that starts with this move."""
        with cython.nogil:
            found = self.wins_after(self.root, move)
        return found

    def is_safe(self, move: int) -> bool:
        """Return whether the turn can go on so as neither to lose nor to offer a win."""
        with cython.nogil:
            found = self.safe_after(self.root, move)
        return found

    def wins_after(self, frame: Frame, move: int) -> bool:
        frame.play(move)
        if frame.deeper.board.player == OVER:
            return frame.deeper.board.winners == 1 << frame.board.player
        if self.clock.tick() or frame.deeper.board.player != frame.board.player:
            return False
        return self.can_win(frame.deeper)

    def can_win(self, frame: Frame) -> bool:
        frame.moves.count = 0
        frame.board.legal(frame.moves)
        for i in range(frame.moves.count):  # noqa: SIM110 (a generator needs the GIL)
            if self.wins_after(frame, frame.moves.items[i]):
                return True
        return False

    def safe_after(self, frame: Frame, move: int) -> bool:
        frame.play(move)
        if frame.deeper.board.player == OVER:
            winners = frame.deeper.board.winners
            return not winners or winners >> frame.board.player & 1 == 1
        if frame.deeper.board.player != frame.board.player:
            return not self.can_win(frame.deeper)
        if self.clock.tick():  # a rival that can no longer move leaves a turn too large to try
            return True
        frame.deeper.moves.count = 0
        frame.deeper.board.legal(frame.deeper.moves)
        for i in range(frame.deeper.moves.count):
            if self.safe_after(frame.deeper, frame.deeper.moves.items[i]):
                return True
        return False
