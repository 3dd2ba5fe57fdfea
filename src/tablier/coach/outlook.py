"""Every seat's winning chance, for a review's graph. Unlike a verdict, it may see every card."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any

from tablier.bots import learned
from tablier.core.board import Board
from tablier.core.game import Game
from tablier.core.guessing import Guesser
from tablier.core.players import CHANCE, OVER
from tablier.core.rng import Rng

PLAYOUTS = 24


def chances(game: Game[Any], board: Board, searched: float | None) -> tuple[float, ...]:
    """Return the chances, given the one that a search found for the seat to move, if any."""
    judged: Sequence[float] = (1 / game.seats,) * game.seats
    if strategy := learned.strongest(game):
        evaluation = strategy.evaluation(strategy.weights())
        if isinstance(evaluation, Guesser):
            rng = Rng(0)
            ends = [evaluation.chances(_settled(evaluation, board, rng)) for _ in range(PLAYOUTS)]
            return tuple(map(fmean, zip(*ends, strict=True)))
        judged = evaluation.chances(board)
    return tuple(judged) if searched is None else shared(judged, board.player, searched)


def shared(chances: Sequence[float], seat: int, chance: float) -> tuple[float, ...]:
    """Return the chances with one seat's set, and the rest kept in proportion."""
    others = [0 if each == seat else max(old, 1e-9) for each, old in enumerate(chances)]
    return tuple(
        chance if each == seat else (1 - chance) * old / sum(others)
        for each, old in enumerate(others)
    )


def _settled(guesser: Guesser, board: Board, rng: Rng) -> Board:
    """Play on sensibly until the evaluation can judge the position."""
    while board.player != OVER and not guesser.rests(board):
        chance = board.player == CHANCE
        board = board.after(
            board.random_action(rng) if chance else guesser.guided_action(board, rng)
        )
    return board
