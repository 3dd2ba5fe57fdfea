"""The database's tables, and opening it. Its version is the number of migrations applied."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tablier.core.errors import TablierError
from tablier.core.language import _

FILE_NAME = "matches.sqlite3"

# Once released, a migration never changes: add another.
MIGRATIONS = [
    [
        # `ply`, `player` and `ending` follow from the moves. They are here so that lists need no
        # replay.
        """CREATE TABLE matches (
            id TEXT PRIMARY KEY, setup TEXT NOT NULL, comments TEXT NOT NULL, secret TEXT NOT NULL,
            series TEXT NOT NULL, follows TEXT UNIQUE, resigned INTEGER,
            consent TEXT NOT NULL DEFAULT '[]',
            ply INTEGER NOT NULL, player INTEGER NOT NULL, ending TEXT,
            created REAL NOT NULL, updated REAL NOT NULL)""",
        "CREATE INDEX matches_by_series ON matches (series)",
        """CREATE TABLE moves (
            match TEXT NOT NULL REFERENCES matches ON DELETE CASCADE,
            ply INTEGER NOT NULL, token TEXT NOT NULL,
            PRIMARY KEY (match, ply)) WITHOUT ROWID""",
        # A browser's key is derived from its cookie and `salt`; `browser` is the cookie's hash.
        """CREATE TABLE keys (
            match TEXT NOT NULL REFERENCES matches ON DELETE CASCADE,
            hash TEXT NOT NULL, seat INTEGER NOT NULL, browser TEXT, salt TEXT,
            PRIMARY KEY (match, hash)) WITHOUT ROWID""",
        "CREATE INDEX keys_by_browser ON keys (browser) WHERE browser IS NOT NULL",
    ],
]


@contextmanager
def transaction(database: sqlite3.Connection) -> Iterator[None]:
    database.execute("BEGIN IMMEDIATE")
    try:
        yield
        database.execute("COMMIT")
    finally:
        if database.in_transaction:
            database.execute("ROLLBACK")


def connect(folder: Path) -> sqlite3.Connection:
    """Open the database in a folder, making or upgrading it, or raise TablierError."""
    path = folder / FILE_NAME
    try:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        database = sqlite3.connect(path, timeout=5, isolation_level=None, check_same_thread=False)
        # One damaged text would otherwise fail the whole query that lists it.
        database.text_factory = lambda data: data.decode(errors="replace")
        try:
            _prepare(database, path)
        except BaseException:
            database.close()
            raise
    except (OSError, sqlite3.Error) as error:
        sentence = _("Cannot open {path}: {reason}. Choose another folder with --data-dir.")
        reason = getattr(error, "strerror", None) or error
        raise TablierError(sentence.format(path=path, reason=reason)) from error
    return database


def _prepare(database: sqlite3.Connection, path: Path) -> None:
    if _version(database) > len(MIGRATIONS):
        sentence = _("{path} was written by a newer Tablier. Upgrade to open it.")
        raise TablierError(sentence.format(path=path))
    database.execute("PRAGMA journal_mode = WAL")
    database.execute("PRAGMA synchronous = FULL")  # NORMAL may lose commits in a power cut
    database.execute("PRAGMA foreign_keys = ON")
    while _version(database) < len(MIGRATIONS):
        with transaction(database):
            version = _version(database)
            for statement in MIGRATIONS[version]:
                database.execute(statement)
            database.execute(f"PRAGMA user_version = {version + 1}")


def _version(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])
