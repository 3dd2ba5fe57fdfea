"""Tells which positions are mirror images. Only compiled code can ask a board that."""

from tablier.core.board import Board


def symmetric_key(board: Board) -> int:
    return board.symmetric_key()
