"""Shows Python the keys that searches know positions by."""

from tablier.core.board import Board
from tablier.core.players import OVER


def image_key(board: Board) -> int:
    """Return the key that a position shares with its mirror images. A finished one has none: 0."""
    return 0 if board.player == OVER else board.symmetric_key()


def branches(board: Board) -> list[tuple[int, Board, int]]:
    """Return each legal move, in rising order, with the board after it and its `image_key`."""
    found = []
    for move in board.actions():
        after = board.copy()
        after.apply(move)
        found.append((move, after, image_key(after)))
    board.check()
    return found
