"""Tells a search that runs without the GIL when to stop."""

from collections.abc import Callable
from threading import Event

import cython
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.tablier.search.parts.clock import now

LOOK_SECONDS = cython.declare(cython.double, 0.00005)  # between looks at the time
CALL_SECONDS = cython.declare(cython.double, 0.015)  # between takings of the GIL


class Clock:
    """One thread's budget. `tick`, in clock.pxd, counts a node and returns whether to stop."""

    tick: Callable[[], bool]
    nodes: int
    stopped: bool
    stride: int
    error: BaseException | None

    def __init__(self, nodes: int | None, seconds: float, stop: Event | None) -> None:
        self.most_nodes = 2**62 if nodes is None else nodes
        self.last_look, self.stop, self.stride = now(), stop, 1
        self.deadline, self.next_call = self.last_look + seconds, self.last_look
        self.seconds = seconds

    def restart(self) -> None:
        """Begin the same budget again, unless the search was interrupted."""
        self.last_look, self.nodes, self.next_look = now(), 0, 0
        self.deadline, self.stopped = self.last_look + self.seconds, self.error is not None

    def look(self) -> None:
        time = now()
        # Nodes differ a thousandfold in cost from one game to another, so find their pace.
        quick = time - self.last_look
        self.stride = 2 * self.stride if quick < LOOK_SECONDS else self.stride // 2 + 1
        self.stride = min(self.stride, 2 * self.nodes + 1)  # or each restart would double it
        self.last_look, self.next_look = time, min(self.nodes + self.stride, self.most_nodes)
        if time >= self.deadline or self.nodes >= self.most_nodes:
            self.stopped, self.next_look = True, 2**62
        elif time >= self.next_call:
            self.next_call = time + CALL_SECONDS
            with cython.gil:
                self.call_python()

    def call_python(self) -> None:
        """Heed `stop` and Ctrl-C. The search cannot raise, so an error is kept for `check`."""
        try:
            PyErr_CheckSignals()
            if self.stop is not None and self.stop.is_set():
                self.stopped = True
        except BaseException as error:
            self.error, self.stopped = error, True

    def check(self) -> None:
        """Raise what interrupted the search, if anything did."""
        if self.error is not None:
            raise self.error
