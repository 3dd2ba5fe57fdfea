"""A state as the numbers that every adapter gives: an observation, a mask and rewards."""

from typing import Any

import cython
import numpy as np
from cython.cimports.cpython.buffer import PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from numpy.typing import NDArray

from tablier.core import bits, players
from tablier.core.board import Board, Features
from tablier.core.state import State


def reward(seat: int, winners: int, seats: int) -> float:
    """Return a seat's score, scaled so that a lone winner gets 1 and the rewards add up to 0."""
    if not winners:
        return 0
    share = (winners >> seat & 1) * seats / cython.cast(cython.double, bits.count(winners))
    return (share - 1) / (seats - 1)


def paid(game: Any, board: Board) -> list[float]:
    """Return each seat's reward for a finished game, which is that of its team.

    It is the points, if those are the goal; and a lone team gets 1 for a win and 0 for a loss.
    """
    teams = game.teams or players.apart(game.seats)
    won = sum([(board.winners >> team[0] & 1) << place for place, team in enumerate(teams)])
    if game.goal != "win":
        sums = [game.stakes.sign * each + 0.0 for each in game.side_points(board)]
    elif len(teams) == 1:
        sums = [float(won)]
    else:
        sums = [reward(place, won, len(teams)) for place in range(len(teams))]
    by_seat = {seat: sums[place] for place, team in enumerate(teams) for seat in team}
    return [by_seat[seat] for seat in range(game.seats)]


def memory(array: Any, size: int) -> Any:
    """Return where an unbroken array of at least `size` bytes lies. The caller keeps it alive."""
    view = cython.declare(cython.Py_buffer)
    PyObject_GetBuffer(array, cython.address(view), PyBUF_WRITABLE)
    start, length = cython.cast("char*", view.buf), cython.cast(cython.size_t, view.len)
    PyBuffer_Release(cython.address(view))
    if length < size:
        raise ValueError("the array is too small")
    return start


def observation(state: State[Any], seat: int) -> NDArray[np.float32]:
    """Return `state.observation(seat)` in its shape, without a Python number for each value."""
    found, board = np.zeros(state.game.observation_shape, np.float32), state.board()
    features, size = Features(found.size), found.nbytes
    features.values = cython.cast("float*", memory(found, size))
    board.observe(state.game.checked_seat(seat), features)
    board.check()
    return found


def mask(state: State[Any], seat: int) -> NDArray[np.int8]:
    """Return a 1 for each of a seat's legal actions: none off turn."""
    return (state.mask() & (state.player == seat)).view(np.int8)


def rewards(state: State[Any]) -> list[float]:
    """Return each seat's reward, which is 0 until the end."""
    game = state.game
    return paid(game, state.board()) if state.player == players.OVER else [0.0] * game.seats
