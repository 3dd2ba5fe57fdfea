"""What a worker does with a batch of tasks, wherever it runs, and what a pool of workers offers."""

import pickle
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Protocol

import msgspec

from tablier.bots.sources import Sources, noting
from tablier.core.errors import RulesError, TablierError
from tablier.core.language import _, speaking
from tablier.lab.jobs.edition import edition

_unpickled = threading.local()


@dataclass(frozen=True, eq=False)
class TaskBatch:
    task: bytes  # pickled
    first: int  # the number of the first input
    inputs: Sequence[Any]
    language: str
    visit: str = ""  # on a cluster, whose workers outlast it: tells this run from all others


@dataclass(frozen=True)
class Finished:
    first: int
    results: list[bytes]  # in JSON
    seconds: float = 0
    error: str | None = None  # why the task after those failed
    kind: type[TablierError] = TablierError  # to raise it as
    sources: Sources = field(default_factory=dict)  # the user's files that the results depend on
    edition: str = ""  # of Tablier on a cluster's worker; one that sends none leaves this default


class Pool(Protocol):
    def width(self) -> int:
        """Return how many batches are worked on at once."""

    def submit(self, batch: TaskBatch) -> None: ...

    def collect(self) -> Finished:
        """Wait for any batch. One whose worker dies is done again."""

    def close(self) -> None:
        """Give up all unfinished batches."""


def attempt(task: Callable[[Any], object], first: int, inputs: Sequence[Any]) -> Finished:
    """Run tasks until one fails."""
    results, error, start = [], None, time.perf_counter()
    kind: type[TablierError] = TablierError
    with noting() as sources:
        for number, each in enumerate(inputs, first):
            try:
                results.append(msgspec.json.encode(task(each)))
            except TablierError as refusal:
                error, kind = str(refusal), RulesError if isinstance(refusal, RulesError) else kind
                break
            except (Exception, SystemExit) as fault:
                error = failure(number, fault)
                break
    return Finished(first, results, time.perf_counter() - start, error, kind, sources)


def work(batch: TaskBatch) -> Finished:
    """Run a batch. Each thread keeps its own copy of the latest task, with what that has cached."""

    def task(each: object) -> object:
        if getattr(_unpickled, "source", None) != (source := (batch.visit, batch.task)):
            _unpickled.task, _unpickled.source = pickle.loads(batch.task), source
        return _unpickled.task(each)

    with speaking(batch.language):
        finished = attempt(task, batch.first, batch.inputs)
    return replace(finished, edition=edition()) if batch.visit else finished


def failure(number: int, fault: BaseException) -> str:
    sentence = _("Task {number} failed: {reason}")
    return sentence.format(number=number, reason=f"{type(fault).__name__}: {fault}")


def fatal(batch: TaskBatch) -> Finished:
    """Return the end of a batch that no worker survives."""
    sentence = _(
        "Every worker that took up task {number} died. It may have crashed, or run out of memory."
    )
    return Finished(batch.first, [], error=sentence.format(number=batch.first))
