"""A cache for threads. Unlike `functools.cache`, it has the second to ask wait for the first."""

from collections.abc import Callable, Hashable
from threading import Lock
from typing import Generic, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


class Memo(Generic[P, T]):
    """Calls a function once for each tuple of positional arguments."""

    def __init__(self, work: Callable[P, T]) -> None:
        self._work = work
        self._locks: dict[Hashable, Lock] = {}
        self._found: dict[Hashable, T] = {}

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> T:
        with self._locks.setdefault(args, Lock()):
            if args not in self._found:
                self._found[args] = self._work(*args, **kwargs)
            return self._found[args]
