"""Large arrays that are new to their user, in memory that is not new to the system."""

import weakref
from collections import deque
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

KEPT = 3  # a loop holds the last step while it asks for the next, and may hold one more


class Stock:
    """Uses an array's memory again, but only once nothing refers to it or to any view of it.

    The system clears fresh memory page by page, which takes longer than a step of the games.
    """

    def __init__(self, shape: tuple[int, ...], kind: type[np.generic]) -> None:
        self._shape, self._kind = shape, kind
        self._lent: deque[tuple[memoryview, weakref.ref[NDArray[Any]]]] = deque(maxlen=KEPT)

    def take(self) -> NDArray[Any]:
        """Return an array with anything in it."""
        for place, (memory, user) in enumerate(self._lent):  # noqa: B007
            if user() is None:
                del self._lent[place]
                break
        else:
            memory = np.empty(prod(self._shape), self._kind).data
        # An array over a foreign buffer is the `base` of all its views, and so outlives them.
        flat = np.frombuffer(memory, self._kind)
        self._lent.append((memory, weakref.ref(flat)))
        return flat.reshape(self._shape)
