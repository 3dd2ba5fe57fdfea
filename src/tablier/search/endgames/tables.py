"""Endgame tables: a byte for each numbered position, for the seat to move.

A byte n above 0 wins, and -n loses, with n turns until the game ends or leaves the layer. 0 draws.
"""

import cython

from tablier.core.board import Board
from tablier.core.endgames import Numbering
from tablier.core.players import OVER
from tablier.search.parts.scores import UNKNOWN
from tablier.search.parts.stack import Frame


class Tables:
    values: list[int]

    def __init__(self, numbering: Numbering, data: bytearray) -> None:
        if len(data) != numbering.starts[-1]:
            raise ValueError("the data does not fit the numbering")
        self.numbering, self.data = numbering, data
        self.values = cython.cast("signed char*", cython.cast("char*", self.data))

    def probe(self, board: Board) -> int:
        """Return an unfinished position's byte, or UNKNOWN."""
        if self.numbering.layer(board) < 0:
            return UNKNOWN
        value = self.values[self.numbering.number(board)]
        return value if max(value, -value) <= self.numbering.slack(board) else UNKNOWN

    def value(self, board: Board) -> int:
        """`probe`, for Python."""
        return self.probe(board)


class Builder:
    """Fills in tables whose earlier layers are complete. Each thread has its own."""

    def __init__(self, tables: Tables, board: Board) -> None:
        self.tables, self.root = tables, Frame(board)

    def settle(self, start: int, end: int, layer: int, turns: int) -> int:
        """Mark the positions in a range that are decided in just this many turns; say how many.

        Those decided in fewer must be marked already. It runs without the GIL.
        """
        self.layer, self.turns, marked = layer, turns, 0
        with cython.nogil:
            for number in range(start, end):
                if self.tables.values[number]:
                    continue
                if not self.tables.numbering.set_up(number, self.root.board):
                    continue
                self.all_lose = True
                if self.root.board.player == OVER:
                    continue
                if self.finds_win(self.root):
                    self.tables.values[number], marked = turns, marked + 1
                elif self.all_lose:
                    self.tables.values[number], marked = -turns, marked + 1
        return marked

    def finds_win(self, frame: Frame) -> bool:
        """Try each way to finish the turn, and clear `all_lose` if one is not known to lose."""
        mover = frame.board.player
        frame.moves.count = 0
        frame.board.legal(frame.moves)
        for i in range(frame.moves.count):
            frame.play(frame.moves.items[i])
            if frame.deeper.board.player == mover:
                if self.finds_win(frame.deeper):
                    return True
                continue
            value = self.value_for_rival(frame.deeper.board, mover)
            if value < 0:
                return True
            if not value:
                self.all_lose = False
        return False

    def value_for_rival(self, board: Board, mover: int) -> int:
        """Return above 0 or below 0 if the rival is known to win or lose soon enough, else 0."""
        if board.player == OVER:
            return (board.winners >> (1 - mover) & 1) - (board.winners >> mover & 1)
        within = 1 if self.tables.numbering.layer(board) == self.layer else 0
        if within and self.turns == 1:
            return 0
        value = self.tables.values[self.tables.numbering.number(board)]
        return 0 if within and max(value, -value) >= self.turns else value
