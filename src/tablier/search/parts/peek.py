"""Shows Python what only compiled code can ask a board or an evaluation."""

from tablier.core.board import Board
from tablier.core.evaluation import Evaluation
from tablier.core.players import OVER


def is_settled(evaluation: Evaluation, board: Board) -> bool:
    """Return whether the rules count a new turn from here."""
    return evaluation.settled(board)


def symmetric_key(board: Board) -> int:
    return board.symmetric_key()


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
