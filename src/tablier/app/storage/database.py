"""Opening the database, to serve it or only to read it, and saying why that fails."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal

from tablier.app.storage import schema
from tablier.core.disk import NO_ROOM
from tablier.core.errors import SystemFailure, TablierError
from tablier.core.language import _

FILE_NAME = "matches.sqlite3"
PRIVATE = 0o600  # it holds the secret that decides every card; SQLite gives its log the same mode
SMALLEST_ROOM = 1 << 16  # bytes, without which SQLite cannot set up its log

JournalMode = Literal["WAL", "MEMORY"]  # the second for a host that stores the whole file at once


def code_of(error: BaseException) -> int:
    """Return SQLite's primary code for an error, or 0."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def is_full(error: Exception, folder: Path) -> bool:
    """SQLite reports some writes that find no room as plain I/O errors, so try one."""
    if code_of(error) not in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN):
        return code_of(error) == sqlite3.SQLITE_FULL or getattr(error, "errno", 0) in NO_ROOM
    try:
        with tempfile.TemporaryFile(dir=folder) as trial:
            trial.write(bytes(SMALLEST_ROOM))
    except OSError as failure:
        return failure.errno in NO_ROOM
    return False


def how_to_rescue() -> str:
    return _(
        "The database is damaged. To rescue the matches, stop Tablier, run `tablier export"
        " rescued.tablier` with the same --data-dir, move matches.sqlite3 away, start again and"
        " import that file."
    )


@contextmanager
def opening(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        if is_full(error, path.parent):
            sentence = _(
                "The disk that holds {folder} is full. Make room there. Nothing is lost: `tablier"
                " backup` and `tablier export` can copy the matches to another disk."
            )
            raise SystemFailure(sentence.format(folder=path.parent)) from error
        if code_of(error) == sqlite3.SQLITE_CORRUPT:
            raise SystemFailure(f"{path}: {how_to_rescue()}") from error
        sentence = _("Cannot open {path}: {reason}. Choose another folder with --data-dir.")
        reason = getattr(error, "strerror", None) or error
        raise TablierError(sentence.format(path=path, reason=reason)) from error


def reader(folder: Path) -> sqlite3.Connection:
    """Open a folder's database as it is, whatever its disk allows, or raise TablierError."""
    path = folder / FILE_NAME
    if not path.exists():
        raise TablierError(_("No matches are saved in {folder}.").format(folder=folder))
    with opening(path):
        database = _reader(path)
    if schema.version(database) > len(schema.MIGRATIONS):
        database.close()
        sentence = _("{path} was written by a newer Tablier. Upgrade to open it.")
        raise TablierError(sentence.format(path=path))
    return database


def _reader(path: Path) -> sqlite3.Connection:
    # Closing would fold a crashed server's log into the file, unless it is only being read.
    log = path.with_name(f"{FILE_NAME}-wal")
    try:
        return connected(path, "mode=ro" if log.exists() else "mode=rw")
    except sqlite3.OperationalError:
        # There is no room, or no right, to make the log's index; so no server is running either.
        if log.exists() and log.stat().st_size:
            return connected(path, "mode=rw", "PRAGMA locking_mode = EXCLUSIVE")
        return connected(path, "immutable=1")


def connected(path: Path, how: str, *pragmas: str) -> sqlite3.Connection:
    uri = f"{path.resolve().as_uri()}?{how}"
    database = sqlite3.connect(uri, 5, isolation_level=None, check_same_thread=False, uri=True)
    # One damaged text would otherwise fail the whole query that lists it.
    database.text_factory = lambda data: data.decode(errors="replace")
    try:
        for pragma in pragmas:
            database.execute(pragma)
        schema.version(database)
    except BaseException:
        database.close()
        raise
    return database


def check_version(folder: Path) -> None:
    """Raise TablierError if a folder's database is a newer release's. Nothing is written."""
    with opening(folder / FILE_NAME):
        if (folder / FILE_NAME).exists():
            reader(folder).close()


def connect(folder: Path, journal: JournalMode = "WAL") -> sqlite3.Connection:
    """Open the database in a folder, making or upgrading it, or raise TablierError."""
    check_version(folder)
    path = folder / FILE_NAME
    with opening(path):
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        if not path.exists():
            path.touch(PRIVATE)
        for suffix in ("", "-wal", "-shm"):
            with suppress(OSError):  # it is not there, or its drive has no modes
                path.with_name(FILE_NAME + suffix).chmod(PRIVATE)
        database = connected(
            path,
            "mode=rw",
            f"PRAGMA journal_mode = {journal}",
            "PRAGMA synchronous = FULL",  # NORMAL may lose commits in a power cut
            "PRAGMA fullfsync = ON",  # and so may macOS's plain fsync
            "PRAGMA foreign_keys = ON",
        )
        try:
            schema.migrate(database)
        except BaseException:
            database.close()
            raise
    return database


def require_sound(database: sqlite3.Connection) -> None:
    if (fault := database.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
        error = sqlite3.DatabaseError(" ".join(fault.split()))
        error.sqlite_errorcode = sqlite3.SQLITE_CORRUPT
        raise error
