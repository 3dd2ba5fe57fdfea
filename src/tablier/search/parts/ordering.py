"""Learns, during a search, which moves tend to be good enough, so as to try them early."""

from collections.abc import Callable

import cython
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.tablier.search.parts.ordering import MOST_HISTORY

from tablier.search.parts.stack import Frame


class Ordering:
    """A move's score is at `first + move`, so that each seat can have its own range."""

    scores: list[int]  # within MOST_HISTORY of 0
    merit: Callable[[Frame, int, int], int]  # in history.pxd: from 0, and above KILLER for a killer

    def __init__(self, size: int) -> None:
        self.scores = cython.cast("int*", calloc(size, cython.sizeof(cython.int)))
        if not self.scores:
            raise MemoryError

    def __dealloc__(self) -> None:
        free(self.scores)

    def reward(self, frame: Frame, first: int, place: int, depth: int) -> None:
        """The frame's move at this place was good enough, and those before it were not."""
        move, bonus = frame.moves.items[place], min(16 * depth * depth, 1024)
        if move != frame.killers[0]:
            frame.killers[1], frame.killers[0] = frame.killers[0], move
        at = first + move
        self.scores[at] += (MOST_HISTORY - self.scores[at]) * bonus // MOST_HISTORY
        for i in range(place):
            at = first + frame.moves.items[i]
            self.scores[at] -= (MOST_HISTORY + self.scores[at]) * bonus // MOST_HISTORY
