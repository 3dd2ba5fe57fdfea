"""Runs a search in short slices, on one thread or several, until its budget is spent."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from threading import Event, Thread
from time import perf_counter

# Ctrl-C, the clock and `stop` are heeded between slices.
SLICE_SECONDS = 0.005
FIRST_SLICE = 4


@dataclass(frozen=True)
class Budget:
    """The search ends at whichever comes first."""

    steps: int | None = None
    seconds: float = math.inf


def spend(workers: Sequence[Callable[[int], None]], budget: Budget, stop: Event | None) -> None:
    """Call each worker, in a thread of its own, with numbers of steps to take.

    The steps are shared evenly, so without a clock the result does not depend on timing.
    """
    deadline = perf_counter() + budget.seconds
    abandoned, errors = False, list[Exception]()

    def run(number: int) -> None:
        left = math.inf if budget.steps is None else len(range(number, budget.steps, len(workers)))
        size, now = FIRST_SLICE, perf_counter()
        while left:
            steps, started = int(min(size, left)), now
            workers[number](steps)
            left, now = left - steps, perf_counter()
            if now >= deadline or abandoned or errors or (stop and stop.is_set()):
                return
            pace = steps / max(now - started, 1e-7)
            size = max(1, min(8 * size, int(pace * min(SLICE_SECONDS, deadline - now))))

    def assist(number: int) -> None:
        try:
            run(number)
        except Exception as error:
            errors.append(error)

    others = [
        Thread(target=assist, args=[number], daemon=True) for number in range(1, len(workers))
    ]
    try:
        for thread in others:
            thread.start()
        run(0)
        for thread in others:
            thread.join()
    finally:
        abandoned = True
    if errors:
        raise errors[0]
