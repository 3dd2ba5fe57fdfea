"""The threads that keep slow work off the event loop."""

import asyncio
import logging
import os
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import partial
from typing import ParamSpec, TypeVar

from tablier.core.language import _
from tablier.server.refusals import Refused

P = ParamSpec("P")
T = TypeVar("T")

log = logging.getLogger("tablier")


class Crew:
    """Some threads and their queue. Each kind of work has its own, so none waits for another."""

    def __init__(self, name: str, threads: int) -> None:
        self._pool = ThreadPoolExecutor(threads, name)

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        call = partial(copy_context().run, work, *args, **kwargs)
        try:
            return await asyncio.get_running_loop().run_in_executor(self._pool, call)
        except sqlite3.Error as error:
            log.error("The database failed: %s", error)
            sentence = _("The server could not use its disk, so nothing has changed: {reason}.")
            raise Refused(503, "not-saved", sentence.format(reason=error)) from error

    def close(self) -> None:
        self._pool.shutdown()


class Workers:
    def __init__(self) -> None:
        self.disk = Crew("disk", 1)  # the store has one connection
        self.drawing = Crew("drawing", 1)  # it holds the GIL, so more threads would gain nothing
        self.reading = Crew("reading", 1)  # imported records
        self.thinking = Crew("thinking", max(os.cpu_count() or 1, 2))
        self.coaching = Crew("coaching", max(os.cpu_count() or 1, 2))  # hints and reviews

    def close(self) -> None:
        for crew in (self.coaching, self.thinking, self.reading, self.drawing, self.disk):
            crew.close()
