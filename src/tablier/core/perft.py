"""Counts move sequences, to compare the rules with other programs'."""

from cython.cimports.cpython.exc import PyErr_CheckSignals

from tablier.core.board import Board, Moves
from tablier.core.players import OVER


class PerftLevel:
    """A board and a move list for one depth of the count."""

    deeper: "PerftLevel | None"

    def __init__(self, board: Board) -> None:
        self.board, self.moves = board.copy(), Moves()

    def count(self, depth: int) -> int:
        if self.board.player == OVER:
            return 0
        self.moves.count = 0
        self.board.legal(self.moves)
        if depth == 1:
            return self.moves.count
        PyErr_CheckSignals()  # Ctrl-C
        if self.deeper is None:
            self.deeper = PerftLevel(self.board)
        total = 0
        for i in range(self.moves.count):
            self.deeper.board.load(self.board)
            self.deeper.board.apply(self.moves.items[i])
            total += self.deeper.count(depth - 1)
        return total


def perft(board: Board, depth: int) -> int:
    """Return the number of sequences of exactly `depth` moves."""
    return PerftLevel(board).count(depth) if depth else 1
