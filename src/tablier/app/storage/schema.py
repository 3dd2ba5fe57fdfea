"""The database's tables. Its version is the number of migrations applied."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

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
    [
        # `follows` is no longer written: a series is in the order of `created`.
        "ALTER TABLE matches ADD COLUMN other_lines TEXT",
        "ALTER TABLE keys ADD COLUMN guard TEXT",
        "CREATE INDEX keys_by_browser ON keys (browser, guard) WHERE browser IS NOT NULL",
        # Where and when each secret of a browser was last shown.
        """CREATE TABLE browsers (
            browser TEXT NOT NULL, guard TEXT NOT NULL,
            place TEXT NOT NULL, at_host INTEGER NOT NULL, seen REAL NOT NULL,
            PRIMARY KEY (browser, guard)) WITHOUT ROWID""",
        # What a series keeps of its deleted matches: their scores, and where their links lead.
        """CREATE TABLE deleted (
            id TEXT PRIMARY KEY, series TEXT NOT NULL, created REAL NOT NULL, scores TEXT)""",
        "CREATE INDEX deleted_by_series ON deleted (series)",
        """CREATE TABLE progress (
            browser TEXT NOT NULL, course TEXT NOT NULL, at_host INTEGER NOT NULL, made TEXT,
            PRIMARY KEY (browser, course)) WITHOUT ROWID""",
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


def migrate(database: sqlite3.Connection) -> None:
    while version(database) < len(MIGRATIONS):
        with transaction(database):
            found = version(database)
            for statement in MIGRATIONS[found]:
                database.execute(statement)
            database.execute(f"PRAGMA user_version = {found + 1}")


def version(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])
