"""A pool of workers on this machine.

The standard pools will not do: one hangs when a worker dies, and the other can neither stop a busy
worker nor end its workers when this process is killed.
"""

import multiprocessing
import os
import signal
import sys
import threading
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from queue import SimpleQueue

from tablier.lab.jobs.batches import Finished, TaskBatch, fatal, work

MOST_DEATHS = 3  # of workers on one batch, before the batch is blamed
MOST_ON_WINDOWS = 63  # before Python 3.13, `wait` takes 64 handles there, and one is for Ctrl-C


class _Worker:
    def __init__(self) -> None:
        # A fork would copy the locks of the progress bar's thread, and the journal's.
        context = multiprocessing.get_context("spawn")
        self.pipe, far = context.Pipe()
        self.batches: deque[TaskBatch] = deque()
        self._process = context.Process(target=_serve, args=(far,), daemon=True)
        with far, _ctrl_c_held():
            self._process.start()

    def give(self, batch: TaskBatch) -> None:
        self.batches.append(batch)
        with suppress(OSError):  # it has died, as `collect` will find
            self.pipe.send(batch)

    def end(self) -> None:
        self._process.kill()
        self._process.join()
        self.pipe.close()


class Processes:
    """A `Pool` that starts its processes as they are needed, and replaces those that die."""

    def __init__(self, jobs: int) -> None:
        few = sys.platform == "win32" and sys.version_info < (3, 13)
        self._jobs = min(jobs, MOST_ON_WINDOWS) if few else jobs
        self._workers: list[_Worker] = []
        self._deaths: Counter[TaskBatch] = Counter()

    def width(self) -> int:
        return self._jobs

    def submit(self, batch: TaskBatch) -> None:
        if len(self._workers) < self._jobs and all(each.batches for each in self._workers):
            self._workers.append(_Worker())
        min(self._workers, key=lambda worker: len(worker.batches)).give(batch)

    def collect(self) -> Finished:
        while True:
            busy = [worker for worker in self._workers if worker.batches]
            ready = wait([worker.pipe for worker in busy])
            worker = min(
                (each for each in busy if each.pipe in ready),
                key=lambda each: each.batches[0].first,
            )
            try:
                finished: Finished = worker.pipe.recv()
            except (EOFError, OSError):
                if blamed := self._replace(worker):
                    return fatal(blamed)
            else:
                worker.batches.popleft()
                return finished

    def _replace(self, dead: _Worker) -> TaskBatch | None:
        """Hand on a dead worker's batches, except one that has killed too many: return that."""
        dead.end()
        self._workers.remove(dead)
        self._deaths[dead.batches[0]] += 1
        blamed = dead.batches.popleft() if self._deaths[dead.batches[0]] >= MOST_DEATHS else None
        for batch in dead.batches:
            self.submit(batch)
        return blamed

    def close(self) -> None:
        while self._workers:
            self._workers.pop().end()


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """A process that starts meanwhile is deaf to Ctrl-C from its first line. We end it instead."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # starting it would lift the block
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    batches: SimpleQueue[TaskBatch] = SimpleQueue()
    threading.Thread(target=_listen, args=(pipe, batches), daemon=True).start()
    with suppress(OSError):
        while True:
            pipe.send(work(batches.get()))


def _listen(pipe: Connection, batches: SimpleQueue[TaskBatch]) -> None:
    """Read while the worker is busy, so that the parent never waits, and end when it ends."""
    try:
        while True:
            batches.put(pipe.recv())
    finally:
        os._exit(1)
