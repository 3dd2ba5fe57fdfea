"""Matches on disk. One thread at a time may use a store; a change is on disk when it returns."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from tablier.core.players import OVER
from tablier.server import rows, schema
from tablier.server.match import Match
from tablier.server.refusals import no_match
from tablier.server.rows import Stored, Summary

MOST_RESUMED = 1000


class Grant(NamedTuple):
    """One key, as it is stored."""

    hash: str
    seat: int
    browser: str | None = None
    salt: str | None = None


class Change(NamedTuple):
    """It adds moves or takes some back, never both."""

    old: Match
    new: Match
    grants: Sequence[Grant] = ()


class Store:
    def __init__(self, folder: Path) -> None:
        self._database = schema.connect(folder)

    def close(self) -> None:
        self._database.close()

    def check(self, writing: bool) -> None:
        """Read a little, and write a little if asked to."""
        self._column("SELECT id FROM matches LIMIT 1")
        if writing:
            self._database.execute(f"PRAGMA user_version = {len(schema.MIGRATIONS)}")

    def add(self, matches: Iterable[tuple[Match, Sequence[Grant]]], follows: str | None) -> None:
        """Store new matches, all or none."""
        with schema.transaction(self._database):
            for match, grants in matches:
                self._database.execute(
                    "INSERT INTO matches (id, secret, series, follows, created)"
                    " VALUES (?, ?, ?, ?, ?)",
                    (match.id, match.secret, match.series, follows, match.created),
                )
                self._write(None, match, grants)

    def update(self, changes: Iterable[Change]) -> None:
        """Store changes, all or none."""
        with schema.transaction(self._database):
            for change in changes:
                self._write(*change)

    def delete(self, match_id: str) -> None:
        self._database.execute("DELETE FROM matches WHERE id = ?", [match_id])

    def fetch(self, match_id: str) -> Stored:
        """Raises Refused if there is no such match."""
        self._database.execute("BEGIN")  # `tablier export` reads beside a running server
        try:
            query = f"SELECT {rows.WHOLE} FROM matches WHERE id = ?"
            if (row := self._database.execute(query, [match_id]).fetchone()) is None:
                raise no_match()
            tokens = self._column("SELECT token FROM moves WHERE match = ? ORDER BY ply", match_id)
            return Stored(match_id, row, tokens, self.rematch_of(match_id))
        finally:
            self._database.rollback()

    def grants(self, match_id: str) -> list[Grant]:
        query = "SELECT hash, seat, browser, salt FROM keys WHERE match = ?"
        return [Grant(*row) for row in self._database.execute(query, [match_id])]

    def rematch_of(self, match_id: str) -> str | None:
        return next(iter(self._column("SELECT id FROM matches WHERE follows = ?", match_id)), None)

    def of_series(self, series: str, before: float) -> list[Summary]:
        query = f"SELECT {rows.SUMMARY} FROM matches WHERE series = ? AND created < ?"
        return [*map(rows.summary, self._database.execute(query, (series, before)))]

    def of_browser(self, browser: str, unfinished: bool, count: int, skip: int) -> list[Summary]:
        """Return the matches to which a browser has a key, the latest first."""
        found = self._database.execute(
            f"SELECT {rows.SUMMARY} FROM listings JOIN matches ON id = match WHERE browser = ?"
            f" {'AND unfinished' * unfinished} ORDER BY listings.updated DESC LIMIT ? OFFSET ?",
            (browser, count, skip),
        ).fetchall()
        held = "SELECT seat FROM keys WHERE match = ? AND browser = ?"
        return [
            replace(rows.summary(row), held=frozenset(self._column(held, row[0], browser)))
            for row in found
        ]

    def awaiting_bots(self) -> list[str]:
        return self._column("SELECT id FROM matches WHERE awaits_bot LIMIT ?", MOST_RESUMED)

    def ids(self) -> list[str]:
        return self._column("SELECT id FROM matches ORDER BY created")

    def _write(self, old: Match | None, match: Match, grants: Sequence[Grant]) -> None:
        run, kept = self._database.execute, old.ply if old else 0
        if match.ply < kept:
            run("DELETE FROM moves WHERE match = ? AND ply >= ?", (match.id, match.ply))
        for ply in range(kept, match.ply):
            run("INSERT INTO moves VALUES (?, ?, ?)", (match.id, ply, match.moves[ply]))
        columns = {
            "resigned": match.resigned,
            "ply": match.ply,
            "player": match.player,
            "ending": match.ending and _json(match.ending),
            "awaits_bot": match.bot_to_move and len(match.setup.people) > 1,
            "updated": match.updated,
        }
        for name in ("setup", "accord", "comments"):
            if old is None or getattr(old, name) is not getattr(match, name):
                columns[name] = _json(getattr(match, name))
        settings = ", ".join(f"{name} = ?" for name in columns)
        run(f"UPDATE matches SET {settings} WHERE id = ?", (*columns.values(), match.id))
        for grant in grants:
            run("INSERT OR IGNORE INTO keys VALUES (?, ?, ?, ?, ?)", (match.id, *grant))
            if grant.browser:
                run("INSERT OR IGNORE INTO listings VALUES (?, ?, 0, 0)", (match.id, grant.browser))
        listed = (match.player != OVER, match.updated, match.id)
        run("UPDATE listings SET unfinished = ?, updated = ? WHERE match = ?", listed)

    def _column(self, query: str, *values: object) -> list[Any]:
        return [row[0] for row in self._database.execute(query, values)]


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
