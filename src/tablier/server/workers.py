"""The threads that keep slow work off the event loop, and whose turn it is to use them."""

import asyncio
import logging
import math
import os
import sqlite3
import sys
import threading
from collections import Counter, deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context
from functools import partial
from typing import ParamSpec, TypeVar

from tablier.bots.levels import cores
from tablier.core.language import _
from tablier.server.limits import MOST_QUEUED, client, too_many
from tablier.server.refusals import Refused

P = ParamSpec("P")
T = TypeVar("T")

THINKING_NICENESS = 15
RETRY_SECONDS = 5  # after the disk has failed

log = logging.getLogger("tablier")


class Crew:
    """Some threads and their queue. Each kind of work has its own, so none waits for another."""

    def __init__(self, name: str, threads: int, niceness: int = 0) -> None:
        self._pool = ThreadPoolExecutor(threads, name, _step_back, (niceness,))

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        call = partial(copy_context().run, work, *args, **kwargs)
        try:
            return await asyncio.get_running_loop().run_in_executor(self._pool, call)
        except sqlite3.Error as error:
            log.error("The database failed: %s", error)
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL:
                sentence = _("The server's disk is full, so this was not saved. Nothing is lost.")
                raise Refused(503, "disk-full", sentence, RETRY_SECONDS) from error
            sentence = _("The server could not use its disk, so nothing has changed: {reason}.")
            raise Refused(503, "not-saved", sentence.format(reason=error), RETRY_SECONDS) from error

    def close(self) -> None:
        self._pool.shutdown()


class FairCrew(Crew):
    """Clients take turns: a free thread goes to whoever has the fewest, then has waited longest."""

    def __init__(self, name: str, threads: int, niceness: int, most: float = MOST_QUEUED) -> None:
        super().__init__(name, threads, niceness)
        self._threads, self._most = threads, most
        self._running = Counter[str | None]()
        self._waiting: dict[str | None, deque[asyncio.Future[None]]] = {}

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        who, turn = client.get(), asyncio.get_running_loop().create_future()
        queue = self._waiting.setdefault(who, deque())
        if who and len(queue) >= self._most:
            raise too_many(_("You have asked for a lot at once. Try again in a moment."), 1)
        queue.append(turn)
        self._admit()
        try:
            await turn
            return await super().run(work, *args, **kwargs)
        finally:
            if not turn.cancelled():
                self._running -= Counter([who])
                self._admit()

    def _admit(self) -> None:
        while self._waiting and self._running.total() < self._threads:
            who = min(self._waiting, key=self._running.__getitem__)
            queue = self._waiting.pop(who)
            turn = queue.popleft()
            if queue:
                self._waiting[who] = queue  # at the back
            if not turn.cancelled():
                self._running[who] += 1
                turn.set_result(None)


class Workers:
    def __init__(self) -> None:
        threads = max(cores(), 2)
        self.disk = Crew("disk", 1)  # the store has one connection
        self.drawing = FairCrew("drawing", 1, 0)  # the pictures of pages; boards are the studio's
        self.reading = FairCrew("reading", 2, 0)  # records, and matches from the disk
        self.thinking = FairCrew("thinking", threads, THINKING_NICENESS, math.inf)
        self.coaching = FairCrew("coaching", threads, THINKING_NICENESS)  # hints and reviews

    def close(self) -> None:
        for crew in (self.coaching, self.thinking, self.reading, self.drawing, self.disk):
            crew.close()


def _step_back(niceness: int) -> None:
    """Let this thread, and those it starts, yield to the rest. Only Linux can, for one thread."""
    if niceness and sys.platform == "linux":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), niceness)
