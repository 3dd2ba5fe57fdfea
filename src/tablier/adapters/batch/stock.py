"""Large arrays that are new to their user, in memory that is not new to the system."""

import weakref
from collections import deque
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

KEPT = 3  # a loop holds the last step while it asks for the next, and may hold one more
SMALL = 16_384  # numbers; NumPy finds room for fewer without asking the system


class Stock:
    """Uses an array's memory again, but only once nothing refers to it or to any view of it.

    The system clears fresh memory page by page, which takes longer than a step of the games.
    """

    def __init__(self, rows: int, shape: tuple[int, ...], kind: type[np.generic]) -> None:
        self._rows, self._shape, self._size, self._kind = rows, shape, prod(shape), kind
        self._lent: deque[tuple[memoryview, weakref.ref[NDArray[Any]]]] = deque(maxlen=KEPT)

    def take(self, rows: int) -> NDArray[Any]:
        """Return an array of so many rows, with anything in it."""
        size = rows * self._size
        if rows < self._rows and size < SMALL:
            return np.empty((rows, *self._shape), self._kind)
        for place, (memory, user) in enumerate(self._lent):
            if user() is None and size <= len(memory) <= 2 * size:
                del self._lent[place]
                break
        else:
            memory = np.empty(min(size + size // 4, self._rows * self._size), self._kind).data
        # An array over a foreign buffer is the `base` of all its views, and so outlives them.
        flat = np.frombuffer(memory, self._kind, size)
        self._lent.append((memory, weakref.ref(flat)))
        return flat.reshape(rows, *self._shape)
