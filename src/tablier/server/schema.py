"""The database's tables, and opening it. Its version is the number of migrations applied."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from tablier.core.errors import TablierError
from tablier.core.language import _

FILE_NAME = "matches.sqlite3"

# Once released, a migration never changes: add another.
MIGRATIONS = [
    [
        # `ply`, `player`, `ending` and `awaits_bot` follow from the rest. They are here so that
        # lists, and starting, need no replay.
        """CREATE TABLE matches (
            id TEXT PRIMARY KEY, setup TEXT, accord TEXT, comments TEXT, secret TEXT NOT NULL,
            series TEXT NOT NULL, follows TEXT UNIQUE, resigned INTEGER,
            ply INTEGER, player INTEGER, ending TEXT, awaits_bot INTEGER,
            created REAL NOT NULL, updated REAL)""",
        "CREATE INDEX matches_by_series ON matches (series)",
        "CREATE INDEX matches_awaiting_bots ON matches (id) WHERE awaits_bot",
        """CREATE TABLE moves (
            match TEXT NOT NULL REFERENCES matches ON DELETE CASCADE,
            ply INTEGER NOT NULL, token TEXT NOT NULL,
            PRIMARY KEY (match, ply)) WITHOUT ROWID""",
        # A browser's key is derived from its cookie and `salt`; `browser` is the cookie's hash.
        """CREATE TABLE keys (
            match TEXT NOT NULL REFERENCES matches ON DELETE CASCADE,
            hash TEXT NOT NULL, seat INTEGER NOT NULL, browser TEXT, salt TEXT,
            PRIMARY KEY (match, hash)) WITHOUT ROWID""",
        # Each browser's matches in order, so that Home reads only those that it shows.
        """CREATE TABLE listings (
            match TEXT NOT NULL REFERENCES matches ON DELETE CASCADE,
            browser TEXT NOT NULL, unfinished INTEGER NOT NULL, updated REAL NOT NULL,
            PRIMARY KEY (match, browser)) WITHOUT ROWID""",
        "CREATE INDEX listings_by_browser ON listings (browser, updated)",
        "CREATE INDEX listings_unfinished ON listings (browser, updated) WHERE unfinished",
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


@contextmanager
def opening(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        sentence = _("Cannot open {path}: {reason}. Choose another folder with --data-dir.")
        reason = getattr(error, "strerror", None) or error
        raise TablierError(sentence.format(path=path, reason=reason)) from error


def require_saved(folder: Path) -> None:
    if not (folder / FILE_NAME).exists():
        raise TablierError(_("No matches are saved in {folder}.").format(folder=folder))


def check_version(folder: Path) -> None:
    """Raise TablierError if a folder's database is a newer release's. Nothing is written."""
    path = folder / FILE_NAME
    with opening(path):
        if not path.exists():
            return
        # Closing would fold a crashed server's log into the file, unless it is only being read.
        logged = path.with_name(f"{FILE_NAME}-wal").exists()
        uri = path.resolve().as_uri() + ("?mode=ro" if logged else "")
        with closing(sqlite3.connect(uri, uri=True)) as database:
            version = _version(database)
    if version > len(MIGRATIONS):
        sentence = _("{path} was written by a newer Tablier. Upgrade to open it.")
        raise TablierError(sentence.format(path=path))


def connect(folder: Path) -> sqlite3.Connection:
    """Open the database in a folder, making or upgrading it, or raise TablierError."""
    check_version(folder)
    path = folder / FILE_NAME
    with opening(path):
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        database = sqlite3.connect(path, timeout=5, isolation_level=None, check_same_thread=False)
        # One damaged text would otherwise fail the whole query that lists it.
        database.text_factory = lambda data: data.decode(errors="replace")
        try:
            _prepare(database)
        except BaseException:
            database.close()
            raise
    return database


def _prepare(database: sqlite3.Connection) -> None:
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
