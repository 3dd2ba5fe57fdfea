"""Record files on disk. Writing never loses what a file held."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from tablier.core.errors import TablierError
from tablier.core.language import _
from tablier.records.reader import read
from tablier.records.record import Record
from tablier.records.writer import write


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn a failure to write this file into a TablierError."""
    try:
        yield
    except OSError as error:
        sentence = _("Cannot write {path}: {reason}. Choose another place.")
        raise TablierError(sentence.format(path=path, reason=error.strerror)) from error


def load(path: Path) -> list[Record]:
    """Return the games in a file, or raise TablierError."""
    try:
        return read(path.read_bytes())
    except OSError as error:
        sentence = _("Cannot read {path}: {reason}.")
        raise TablierError(sentence.format(path=path, reason=error.strerror)) from error
    except TablierError as error:
        raise TablierError(f"{path}: {error}") from error


def save(path: Path, records: Sequence[Record]) -> None:
    """Replace a file with these games, all at once, or raise TablierError."""
    data = "\n".join(map(write, records)).encode("utf-8", errors="replace")
    with writing(path):
        if path.exists() and not path.is_file():  # a device or a pipe must not be renamed over
            path.write_bytes(data)
            return
        target = path.resolve()
        draft = target.with_name(f".{target.name}.{os.getpid()}")
        try:
            draft.write_bytes(data)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def set_aside(path: Path) -> Path | None:
    """Before a file is written anew, copy what it holds to `NAME.1.bak` or the like."""
    with writing(path):
        if not (path.is_file() and path.stat().st_size):
            return None
        names = (path.with_name(f"{path.name}.{number}.bak") for number in count(1))
        backup = next(name for name in names if not name.exists())
        backup.write_bytes(path.read_bytes())
        return backup
