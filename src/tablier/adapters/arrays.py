"""A state as the numbers that every adapter gives: an observation, a mask and rewards."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tablier.adapters import shard
from tablier.core.players import OVER
from tablier.core.state import State


def observation(state: State[Any], seat: int) -> NDArray[np.float32]:
    """Return `state.observation(seat)` in its shape, without a Python number for each value."""
    found = np.empty(state.game.observation_shape, np.float32)
    shard.observe(state.board(), state.game.checked_seat(seat), found)
    return found


def mask(state: State[Any], seat: int) -> NDArray[np.int8]:
    """Return a 1 for each of a seat's legal actions: none off turn."""
    found = np.zeros(state.game.actions, np.int8)
    if state.player == seat:
        found[state.board().actions()] = 1
    return found


def rewards(state: State[Any]) -> list[float]:
    """Return each seat's reward, which is 0 until the end."""
    game = state.game
    return shard.rewards(game, state.board()) if state.player == OVER else [0.0] * game.seats
