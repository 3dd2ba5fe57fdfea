"""Notes the user's files that a bot depends on, so that a journal can tell if they change."""

import hashlib
import os
import stat
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache

ABSENT = ""
# By path: a digest or ABSENT, or None for a file that the bot itself writes, such as a log.
Sources = dict[str, str | None]

_noted: ContextVar[Sources | None] = ContextVar("sources", default=None)


@contextmanager
def noting() -> Iterator[Sources]:
    """Yield what gathers the files of the bots that this thread makes or asks meanwhile."""
    sources: Sources = {}
    token = _noted.set(sources)
    try:
        yield sources
    finally:
        _noted.reset(token)


def note(sources: Mapping[str, str | None]) -> None:
    if (noted := _noted.get()) is not None:
        noted.update(sources)


def digest(path: str) -> str:
    """Return a digest of what a file holds, or ABSENT if it is no file that can be read."""
    try:
        facts = os.stat(path)
        if not stat.S_ISREG(facts.st_mode):
            return ABSENT
        return _digest(path, facts.st_ino, facts.st_size, facts.st_mtime_ns, facts.st_ctime_ns)
    except (OSError, ValueError):
        return ABSENT


@lru_cache(maxsize=256)  # each game makes its bots anew
def _digest(path: str, *stamp: int) -> str:
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
