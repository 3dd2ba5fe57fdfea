"""Shares an errand among threads that never take the GIL for it.

The caller's thread takes rows from the front, and the others from the back. It starts at once and
waits only for rows that are under way, so a thread that is slow to wake costs nothing.
"""

from collections.abc import Sequence
from typing import Any

import cython
from cython.cimports.cpython.pythread import (
    WAIT_LOCK,
    PyThread_acquire_lock,
    PyThread_allocate_lock,
    PyThread_free_lock,
    PyThread_release_lock,
)

from tablier.adapters.batch.worker import Errand, Worker

PORTIONS = 16  # for each thread


class Crew:
    """`guard` is held to touch any other field, and the errand stays while it is `busy`."""

    errand: Any  # an Errand, or None
    alarms: list[Any]  # by thread: a lock that it waits for
    asleep: list[bool]
    first: int  # the places that nobody has taken yet
    end: int
    busy: int
    awaited: bool
    dismissed: bool

    def __init__(self, workers: Sequence[Worker]) -> None:
        """Each worker but the first needs a thread, which calls `serve` with its number."""
        self.workers, self.size = tuple(workers), len(workers)
        self.guard, self.finished = PyThread_allocate_lock(), PyThread_allocate_lock()
        if not (self.guard and self.finished):
            raise MemoryError
        PyThread_acquire_lock(self.finished, WAIT_LOCK)
        for number in range(1, self.size):
            self.alarms[number], self.asleep[number] = PyThread_allocate_lock(), True
            if not self.alarms[number]:
                raise MemoryError
            PyThread_acquire_lock(self.alarms[number], WAIT_LOCK)

    def __dealloc__(self) -> None:
        for number in range(1, self.size):
            if self.alarms[number]:
                PyThread_free_lock(self.alarms[number])
        if self.guard and self.finished:
            PyThread_free_lock(self.guard)
            PyThread_free_lock(self.finished)

    def run(self, errand: Errand, threads: int) -> None:
        """Do an errand on so many of the threads."""
        worker, self.errand = self.workers[0], errand
        with cython.nogil:
            PyThread_acquire_lock(self.guard, WAIT_LOCK)
            self.first, self.end = 0, errand.size
            self.portion = errand.size // (PORTIONS * threads) + 1 if threads > 1 else errand.size
            self.wake(threads)
            self.work(worker, True)
            self.awaited = self.busy > 0
            if self.awaited:
                PyThread_release_lock(self.guard)
                PyThread_acquire_lock(self.finished, WAIT_LOCK)
            else:
                PyThread_release_lock(self.guard)
        self.errand = None  # or it would hold the caller's arrays

    def serve(self, number: int) -> None:
        worker = self.workers[number]
        with cython.nogil:
            while not self.dismissed:
                PyThread_acquire_lock(self.alarms[number], WAIT_LOCK)
                PyThread_acquire_lock(self.guard, WAIT_LOCK)
                self.work(worker, False)
                self.asleep[number] = True
                if self.dismissed:
                    PyThread_release_lock(self.guard)
                    break
                PyThread_release_lock(self.guard)

    def dismiss(self) -> None:
        """Let the threads end."""
        with cython.nogil:
            PyThread_acquire_lock(self.guard, WAIT_LOCK)
            self.dismissed = True
            self.wake(self.size)
            PyThread_release_lock(self.guard)

    def wake(self, threads: int) -> None:
        for number in range(1, threads):
            if self.asleep[number]:
                self.asleep[number] = False
                PyThread_release_lock(self.alarms[number])

    def work(self, worker: Worker, from_front: bool) -> None:
        """Do portions until none is left. It is called, and returns, with the guard held."""
        while self.first < self.end:
            first, end = self.first, self.end
            if from_front:
                self.first = end = min(first + self.portion, end)
            else:
                self.end = first = max(end - self.portion, first)
            self.busy += 1
            PyThread_release_lock(self.guard)
            worker.do(self.errand, first, end)
            PyThread_acquire_lock(self.guard, WAIT_LOCK)
            self.busy -= 1
            if self.awaited and not self.busy:
                self.awaited = False
                PyThread_release_lock(self.finished)
