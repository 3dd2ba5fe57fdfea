"""Record files on disk. Writing never loses what a file held."""

import errno
import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import Any, BinaryIO, cast

from tablier.core import disk
from tablier.core.errors import SystemFailure, TablierError
from tablier.core.game import Game
from tablier.core.language import _
from tablier.records.decoding import parts
from tablier.records.reader import check_size, each_game
from tablier.records.record import Record
from tablier.records.writer import write

HELD = 1 << 20  # bytes in memory, past which a temporary file is used


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn a failure to write this file into a TablierError."""
    try:
        yield
    except OSError as error:
        if error.errno in disk.NO_ROOM:
            raise no_room(path) from error
        sentence = _("Cannot write {path}: {reason}. Choose another place.")
        raise TablierError(sentence.format(path=path, reason=error.strerror)) from error


def no_room(path: Path) -> SystemFailure:
    sentence = _("Cannot write {path}: the disk is full. Make room, or choose another disk.")
    return SystemFailure(sentence.format(path=path))


def load(path: Path, games: Sequence[Game[Any]] = ()) -> list[Record]:
    """Return the games in a file, or raise TablierError."""
    return [*each_in(path, games)]


def each_in(path: Path, games: Sequence[Game[Any]] = ()) -> Iterator[Record]:
    """Do as `load` does, holding one game at a time."""
    try:
        with path.open("rb") as file:
            yield from read_from(file, games)
    except OSError as error:
        sentence = _("Cannot read {path}: {reason}.")
        raise TablierError(sentence.format(path=path, reason=error.strerror)) from error
    except TablierError as error:
        raise TablierError(f"{path}: {error}") from error


def read_from(file: BinaryIO, games: Sequence[Game[Any]] = ()) -> Iterator[Record]:
    """Yield a stream's games. One that is too large is refused before any is replayed."""
    with SpooledTemporaryFile(HELD) as copy:  # a pipe's size is known only once it has been read
        while data := file.read(HELD):
            check_size(copy.tell() + len(data))
            copy.write(data)
        copy.seek(0)
        yield from each_game(parts(cast(BinaryIO, copy)), games)


def same(one: Path, other: Path) -> bool:
    """Return whether two names lead to one file, which need not exist."""
    return os.path.realpath(one) == os.path.realpath(other)


def save(path: Path, records: Sequence[Record]) -> None:
    """Replace a file with these games, all at once, or raise TablierError."""
    save_texts(path, [write(record) for record in records])


def save_texts(path: Path, texts: Sequence[str]) -> None:
    """Do as `save` does, with games that are already written."""
    save_bytes(path, "\n".join(texts).encode("utf-8", errors="replace"))


def save_bytes(path: Path, data: bytes | bytearray) -> None:
    """Replace a file, all at once, or raise TablierError."""
    with replacing(path) as file:
        file.write(data)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Yield a file that takes this one's place once it is whole. Raises TablierError."""
    with writing(path):
        if path.exists() and not path.is_file():  # a device or a pipe must not be renamed over
            with path.open("wb") as file:
                yield file
            return
        _require_writable(path)
        target = Path(os.path.realpath(path))
        draft = target.with_name(f".tablier-{os.getpid()}")
        try:
            with draft.open("wb") as file:
                with suppress(OSError):  # a new file, or a drive that has no modes
                    shutil.copymode(target, draft)
                yield file
            disk.replace(draft, target)
        finally:
            draft.unlink(missing_ok=True)


def _require_writable(path: Path) -> None:
    """Renaming over a read-only file would succeed, against its owner's wish."""
    with suppress(FileNotFoundError):
        if not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))


def set_aside(path: Path) -> Path | None:
    """Before a file is written anew, copy what it holds to `NAME.1.bak` or the like."""
    with writing(path):
        if not (path.is_file() and path.stat().st_size):
            return None
        _require_writable(path)
        names = (path.with_name(f"{path.name}.{number}.bak") for number in count(1))
        backup = next(name for name in names if not name.exists())
        shutil.copy(path, backup)
        with backup.open("rb+") as copy:
            disk.sync(copy.fileno())
        return backup
