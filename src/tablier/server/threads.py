"""The threads that keep slow work off the event loop, and whose turn it is to use them."""

import asyncio
import os
import sys
import threading
from bisect import insort
from collections import Counter
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from contextvars import copy_context
from functools import partial
from operator import itemgetter
from typing import ParamSpec, TypeVar

from tablier.core.language import _
from tablier.server.limits import MOST_QUEUED, client, too_many

P = ParamSpec("P")
T = TypeVar("T")


class ThreadPool:
    """Some threads and their queue. Each kind of work has its own, so none waits for another."""

    def __init__(self, name: str, threads: int, niceness: int = 0) -> None:
        self._pool = ThreadPoolExecutor(threads, name, _step_back, (niceness,))

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        call = partial(copy_context().run, work, *args, **kwargs)
        return await asyncio.get_running_loop().run_in_executor(self._pool, call)

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)


class Turns:
    """Clients take turns: a free thread goes to whoever has the fewest, then has waited longest."""

    def __init__(self, threads: int, most: float) -> None:
        self._threads, self._most = threads, most
        self._running = Counter[str | None]()
        self._waiting: dict[str | None, list[tuple[bool, asyncio.Future[None]]]] = {}

    @asynccontextmanager
    async def taken(self, *, later: bool = False) -> AsyncIterator[None]:
        """A turn that is for `later` lets the same client's others go first."""
        who, turn = client.get(), asyncio.get_running_loop().create_future()
        queue = self._waiting.setdefault(who, [])
        if who and len(queue) >= self._most:
            raise too_many(_("You have asked for a lot at once. Try again in a moment."), 1)
        insort(queue, (later, turn), key=itemgetter(0))
        self._admit()
        try:
            await turn
            yield
        finally:
            if not turn.cancelled():
                self._running -= Counter([who])
                self._admit()

    def _admit(self) -> None:
        while self._waiting and self._running.total() < self._threads:
            who = min(self._waiting, key=self._running.__getitem__)
            queue = self._waiting.pop(who)
            _later, turn = queue.pop(0)
            if queue:
                self._waiting[who] = queue  # at the back
            if not turn.cancelled():
                self._running[who] += 1
                turn.set_result(None)


class FairPool(ThreadPool):
    def __init__(self, name: str, threads: int, niceness: int, most: float = MOST_QUEUED) -> None:
        super().__init__(name, threads, niceness)
        self._turns = Turns(threads, most)

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        async with self._turns.taken():
            return await super().run(work, *args, **kwargs)


def _step_back(niceness: int) -> None:
    """Let this thread, and those it starts, yield to the rest. Only Linux can, for one thread."""
    if niceness and sys.platform == "linux":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), niceness)
