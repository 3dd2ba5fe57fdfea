"""The stack of a depth-first search: a board and a move list for each ply."""

from collections.abc import Callable

import cython

from tablier.core.board import Board, Moves

READY = 12  # frames made at once: their boards then lie together, apart from other threads'


class Frame:
    """`play`, in frames.pxd, makes `deeper.board` this board after a move."""

    play: Callable[[int], None]
    deeper: "Frame"  # None until it is needed
    merits: list[int]  # of each of `moves`, for `pick`
    killers: list[int]  # the last two moves that were good enough at this ply

    def __init__(self, board: Board, ply: int = 0) -> None:
        self.board, self.moves, self.ply = board.copy(), Moves(), ply
        self.killers[0] = self.killers[1] = -1
        if (ply + 1) % READY:
            self.deeper = Frame(board, ply + 1)

    def deepen(self) -> None:
        with cython.gil:
            self.deeper = Frame(self.board, self.ply + 1)

    def forget(self) -> None:
        """Drop the killers from here down."""
        self.killers[0] = self.killers[1] = -1
        if self.deeper is not None:
            self.deeper.forget()

    def pick(self, place: int) -> int:
        """Bring the move of most merit, of those from `place` on, to that place and return it."""
        best, merit = place, self.merits[place]
        for i in range(place + 1, self.moves.count):
            best = i if self.merits[i] > merit else best
            merit = max(merit, self.merits[i])
        move = self.moves.items[best]
        self.moves.items[best], self.merits[best] = self.moves.items[place], self.merits[place]
        self.moves.items[place], self.merits[place] = move, merit
        return move
