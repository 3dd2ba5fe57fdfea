"""Runs many numbered tasks: in this process, on several, or on a Dask cluster.

    with Runner(jobs=2) as runner:
        for total in runner.run(partial(pow, 2), 1000, int):
            ...

A command gets its runner, with a journal and a seed, from `cli/jobs.py`.
"""

import pickle
import sys
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from typing import Any, Self, TypeVar

import msgspec

from tablier.core.errors import TablierError
from tablier.core.language import current
from tablier.lab.jobs.batches import Finished, Pool, TaskBatch, attempt
from tablier.lab.jobs.cluster import Cluster
from tablier.lab.jobs.journal import Journal
from tablier.lab.jobs.processes import Processes

T = TypeVar("T")
R = TypeVar("R")

BATCH_SECONDS = 0.1  # long against the cost of a message, and short against a person's patience
LARGEST_BATCH = 512
AHEAD = 32  # batches for each worker that may finish before an earlier one does
RECOUNT_SECONDS = 5  # workers may join a cluster or leave it


class Runner:
    """Where tasks run, and where their results are kept. Leaving its `with` ends its workers."""

    def __init__(
        self, jobs: int = 1, cluster: str | None = None, journal: Journal | None = None
    ) -> None:
        """Use the Dask scheduler at `cluster`, else `jobs` processes. One job is this process."""
        self._jobs, self._cluster, self._journal = jobs, cluster, journal
        self._pool: Pool | None = None
        self._stages = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._dismiss()

    def _dismiss(self) -> None:
        if pool := self._pool:
            self._pool = None
            pool.close()

    def run(self, task: Callable[[int], R], count: int, kind: type[R]) -> Generator[R, None, None]:
        """Yield `task(0)` to `task(count - 1)` in order. Memory does not grow with the count.

        The task must pickle, and its result must depend on the number alone: derive each seed from
        it, with `core.seeds.derived`. A worker keeps its copy of the task between numbers, so the
        task may cache what is slow to make. Quick tasks are sent in batches, so one game is a good
        size. A task whose worker dies is run again.

        Each result goes through JSON and is read back as `kind`, which is any type that msgspec
        knows: a dataclass, a Struct, `tuple[int, str]`. So it is the same fresh or from the
        journal. A NaN or an infinity does not survive.

        The journal's results come first, and their tasks are not run. Each call is a *stage* of
        the journal, so a run that resumes must make the same calls in the same order, one at a
        time. `count` alone may differ. To stop early, close the generator.

        The first task that fails raises TablierError, after all results before it: with its own
        message if it raised a TablierError, else with its number and the exception.
        """
        return self.map(task, range(min(count, sys.maxsize)), kind)

    def map(
        self, task: Callable[[T], R], inputs: Sequence[T], kind: type[R]
    ) -> Generator[R, None, None]:
        """Do as `run` does, but give the task each of some inputs, which pickle, not a number."""
        self._stages += 1
        return self._stream(_Stage(self._stages, inputs, self._journal), task, kind)

    def _stream(
        self, stage: "_Stage", task: Callable[[Any], Any], kind: type[R]
    ) -> Generator[R, None, None]:
        decode = msgspec.json.Decoder(kind).decode
        yield from map(decode, stage.replay())
        here = self._cluster is None and min(self._jobs, stage.count - stage.due) <= 1
        try:
            while here and stage.due < stage.count:
                stage.keep(attempt(task, stage.due, stage.inputs[stage.due : stage.due + 1]))
                yield from map(decode, stage.release())
            if stage.due < stage.count:
                yield from map(decode, self._share_out(stage, pickle.dumps(task)))
        finally:
            if stage.running:
                self._dismiss()

    def _share_out(self, stage: "_Stage", task: bytes) -> Iterator[bytes]:
        if self._pool is None:
            self._pool = Processes(self._jobs) if self._cluster is None else Cluster(self._cluster)
        pool, size, width, counted = self._pool, 1, 1, float("-inf")

        def fill() -> None:
            # A second batch hides the wait for the next. Slow tasks get none, to end together.
            most = width if size == 1 and self._cluster is None else 2 * width
            while stage.running < most and (numbers := stage.take(size, AHEAD * width * size)):
                inputs = stage.inputs[numbers.start : numbers.stop]
                pool.submit(TaskBatch(task, numbers.start, inputs, current()))

        while stage.due < stage.count:
            if time.monotonic() > counted + RECOUNT_SECONDS:
                width, counted = pool.width(), time.monotonic()
            fill()
            finished = pool.collect()
            stage.running -= 1
            stage.keep(finished)
            fitting = int(BATCH_SECONDS * len(finished.results) / max(finished.seconds, 1e-9))
            share = (stage.count - stage.due) // (4 * width)
            size = max(min(fitting, 2 * size, share, LARGEST_BATCH), 1)
            fill()
            yield from stage.release()


class _Stage:
    """Which tasks of one `run` are given out, and the results that wait for their turn."""

    def __init__(self, number: int, inputs: Sequence[Any], journal: Journal | None) -> None:
        self.inputs, self.count, self.due, self.running = inputs, len(inputs), 0, 0
        self._number, self._journal, self._given = number, journal, 0
        self._waiting: dict[int, bytes] = {}
        self._errors: dict[int, TablierError] = {}

    def replay(self) -> Iterator[bytes]:
        for first, results in self._journal.replay(self._number) if self._journal else ():
            self._hold(first, results)
            yield from self.release()

    def take(self, size: int, ahead: int) -> range:
        """Give out up to `size` unfinished tasks in a row, unless they are too far ahead."""
        first = max(self._given, self.due)
        while first in self._waiting:
            first += 1
        stop, limit = first, min([first + size, self.count, *self._errors])
        while first < self.due + ahead and stop < limit and stop not in self._waiting:
            stop += 1
        self._given = stop
        self.running += stop > first
        return range(first, stop)

    def keep(self, finished: Finished) -> None:
        if self._journal and finished.results:
            self._journal.keep(self._number, finished.first, finished.results, finished.sources)
        self._hold(finished.first, finished.results)
        if finished.error is not None:
            self._errors[finished.first + len(finished.results)] = finished.kind(finished.error)

    def _hold(self, first: int, results: list[bytes]) -> None:
        numbered = enumerate(results, first)
        self._waiting.update(each for each in numbered if self.due <= each[0] < self.count)

    def release(self) -> Iterator[bytes]:
        """Yield the results whose turn has come, or raise the error whose turn has."""
        while self.due in self._waiting:
            self.due += 1
            yield self._waiting.pop(self.due - 1)
        if self.due in self._errors:
            raise self._errors[self.due]
