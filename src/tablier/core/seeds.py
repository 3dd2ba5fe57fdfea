"""One seed decides everything: each game, seat or move gets a seed derived from it."""

from typing import Any

from tablier.core.rng import Rng
from tablier.core.state import State


def derived(seed: int, *numbers: int) -> int:
    """Return an unrelated seed for each list of numbers."""
    for number in numbers:
        seed = Rng(Rng(seed).new_seed() ^ number).new_seed()
    return seed


def chance_move(state: State[Any], seed: int) -> str:
    """Return one of chance's outcomes, drawn with its true odds."""
    board = state.board()
    return state.game.token(board, board.random_action(Rng(seed)))
