"""Whether to search on several threads, and running them. Everything also works on one."""

import os
from collections.abc import Callable, Sequence
from threading import Event, Thread
from time import monotonic
from typing import Any

from tablier.core.game import Game
from tablier.search.parts.clock import Clock


class Deadline(Event):
    """A `stop` that also sets itself, with no timer, some seconds after `start`."""

    _end = float("inf")

    def start(self, seconds: float) -> None:
        self._end = monotonic() + seconds

    def is_set(self) -> bool:
        return super().is_set() or monotonic() >= self._end


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def can_thread() -> bool:
    """Python in a browser has the module, and raises only when a thread is started."""
    try:
        Thread(daemon=True).start()
    except RuntimeError:
        return False
    return True


def threads_for(game: Game[Any], wanted: int) -> int:
    """Return how many threads to use. For rules in Python they would only queue for the GIL."""
    return wanted if wanted > 1 and not game.pace and can_thread() else 1


def run_threads(work: Callable[[int], None], clocks: Sequence[Clock], *, wait: bool) -> int:
    """Call `work` with each clock's number, 0 in this thread, and return the nodes searched.

    Unless told to `wait`, the other threads are stopped as soon as number 0 has ended.
    """
    others = [Thread(target=work, args=[number], daemon=True) for number in range(1, len(clocks))]
    try:
        for thread in others:
            thread.start()
        work(0)
        clocks[0].check()
        for thread in others if wait else ():
            thread.join()
    finally:
        for clock in clocks:
            clock.stopped = True
    for thread in others:
        thread.join()
    return sum(clock.nodes for clock in clocks)
