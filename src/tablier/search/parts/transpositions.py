"""Remembers 64 bits about each of many positions, by their keys."""

from collections.abc import Callable

import cython
from cython.cimports.libc.stdlib import calloc, free

SLOT_BYTES = 16
FEWEST_SLOTS = 1024


class Transpositions:
    """The methods are in transpositions.pxd. Data is never 0, and its top byte is its cost."""

    find: Callable[[int], int]  # a key's data, or 0
    keep: Callable[[int, int], None]

    def __init__(self, wanted: float, memory: int) -> None:
        """Make room for about `wanted` positions, within `memory` bytes."""
        count: int = FEWEST_SLOTS
        while count < wanted and 2 * count * SLOT_BYTES <= memory:
            count *= 2
        self.slots = cython.cast("Slot*", calloc(count, SLOT_BYTES))
        while not self.slots and count > FEWEST_SLOTS:  # `memory` may be more than there is
            count //= 2
            self.slots = cython.cast("Slot*", calloc(count, SLOT_BYTES))
        if not self.slots:
            raise MemoryError
        self.mask = count - 2

    def __dealloc__(self) -> None:
        free(self.slots)
