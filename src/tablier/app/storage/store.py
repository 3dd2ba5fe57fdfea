"""Matches on disk. One thread at a time may use a store; a change is on disk when it returns."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from tablier.app.model.keys import Grant
from tablier.app.model.match import Match, shared_length
from tablier.app.model.setups import Setup
from tablier.app.refusals import no_match
from tablier.app.storage import database, rows, schema
from tablier.app.storage.key_store import KeyStore
from tablier.app.storage.progress import Progress
from tablier.app.storage.rows import MatchSummary, Scores, Stored
from tablier.core.players import OVER

MOST_RESUMED = 1000
DOCUMENTS = ("setup", "accord", "comments", "other_lines")  # the columns that hold JSON


class New(NamedTuple):
    """A match that is yet to be stored, without its boards."""

    columns: dict[str, Any]
    moves: tuple[str, ...]
    grants: Sequence[Grant]

    @classmethod
    def of(cls, match: Match, grants: Sequence[Grant]) -> "New":
        fixed = {name: getattr(match, name) for name in ("id", "secret", "series", "created")}
        return cls(fixed | _columns(None, match), match.moves, grants)


class Change(NamedTuple):
    old: Match
    new: Match
    grants: Sequence[tuple[str, Grant]] = ()  # each with its match, which may be an earlier one


class SeriesRound(NamedTuple):
    """One match of a series. A deleted or damaged one has no set-up."""

    id: str
    created: float
    scores: Scores | None  # until it is over
    setup: Setup | None

    @property
    def unfinished(self) -> bool:
        return self.setup is not None and self.scores is None


class Store:
    def __init__(self, folder: Path, journal: database.JournalMode = "WAL") -> None:
        self.folder, self._database = folder, database.connect(folder, journal)
        self.keys, self.progress = KeyStore(self._database), Progress(self._database)

    def close(self) -> None:
        self._database.close()

    def check(self, writing: bool) -> None:
        """Read a little, and write a little if asked to."""
        self._column("SELECT id FROM matches LIMIT 1")
        if writing:
            self._database.execute(f"PRAGMA user_version = {len(schema.MIGRATIONS)}")

    def add(self, matches: Sequence[New]) -> None:
        """Store new matches, all or none.

        Each table takes them in one statement, as each step must win back the GIL.
        """
        names = [*matches[0].columns]
        values = ", ".join(f"json_extract(value, '$.{name}')" for name in names)
        with schema.transaction(self._database):
            self._database.execute(
                f"INSERT INTO matches ({', '.join(names)}) SELECT {values} FROM json_each(?)",
                [_json([each.columns for each in matches])],
            )
            self._database.execute(
                "INSERT INTO moves SELECT line.key, move.key, move.value"
                " FROM json_each(?) AS line, json_each(line.value) AS move",
                [_json({each.columns["id"]: each.moves for each in matches})],
            )
            self.keys.add([(m.columns["id"], grant) for m in matches for grant in m.grants])

    def update(self, changes: Iterable[Change]) -> None:
        """Store changes, all or none."""
        with schema.transaction(self._database):
            for change in changes:
                self._write(*change)

    def delete(self, match_id: str) -> str:
        """Return the match's series, which keeps its score for as long as it has another match."""
        run = self._database.execute
        with schema.transaction(self._database):
            row = run(f"SELECT {rows.SUMMARY} FROM matches WHERE id = ?", [match_id]).fetchone()
            if row is None:
                raise no_match()
            gone = rows.summary(row)
            scores = rows.scores(gone.setup, gone.ending)
            kept = scores and _json({member: str(score) for member, score in scores.items()})
            run("DELETE FROM matches WHERE id = ?", [match_id])
            run(
                "INSERT INTO deleted VALUES (?, ?, ?, ?)",
                (gone.id, gone.series, gone.created, kept),
            )
            if not self._column("SELECT id FROM matches WHERE series = ? LIMIT 1", gone.series):
                run("DELETE FROM deleted WHERE series = ?", [gone.series])
        return gone.series

    def fetch(self, match_id: str) -> Stored:
        """Raises Refused if there is no such match."""
        found = self._database.execute("SELECT * FROM matches WHERE id = ?", [match_id])
        if (row := rows.fetched(found)) is None:
            raise no_match()
        tokens = self._column("SELECT token FROM moves WHERE match = ? ORDER BY ply", match_id)
        return Stored(row, tokens)

    def rounds(self, series: str) -> list[SeriesRound]:
        """Return the matches of a series, the deleted ones too, in their order."""
        run = self._database.execute
        kept = map(
            rows.summary, run(f"SELECT {rows.SUMMARY} FROM matches WHERE series = ?", [series])
        )
        found = [
            SeriesRound(m.id, m.created, rows.scores(m.setup, m.ending), m.setup) for m in kept
        ]
        for row in run("SELECT id, created, scores FROM deleted WHERE series = ?", [series]):
            with suppress(TypeError, ValueError, ZeroDivisionError, msgspec.DecodeError):
                texts = msgspec.json.decode(row[2] or "{}", type=dict[int, str])
                scores = {member: Fraction(text) for member, text in texts.items()}
                found.append(SeriesRound(row[0], float(row[1]), scores or None, None))
        return sorted(found, key=lambda each: each.created)

    def heir_of(self, deleted_id: str) -> str | None:
        """Return the latest match of the series that a deleted one was in."""
        query = (
            "SELECT id FROM matches WHERE series = (SELECT series FROM deleted WHERE id = ?)"
            " ORDER BY created DESC LIMIT 1"
        )
        return next(iter(self._column(query, deleted_id)), None)

    def of_browser(
        self, browser: str, unfinished: bool, count: int, skip: int
    ) -> list[MatchSummary]:
        """Return the matches in which a browser has had a key, the latest first."""
        found = self._database.execute(
            f"SELECT {rows.SUMMARY} FROM listings JOIN matches ON id = match WHERE browser = ?"
            f" {'AND unfinished' * unfinished} ORDER BY listings.updated DESC LIMIT ? OFFSET ?",
            (browser, count, skip),
        ).fetchall()
        held = "SELECT seat FROM keys WHERE match = ? AND +browser = ?"
        return [
            replace(rows.summary(row), held=frozenset(self._column(held, row[0], browser)))
            for row in found
        ]

    def by_age(
        self, browser: str, together: Sequence[str], count: int, skip: int
    ) -> list[tuple[str, str]]:
        """Return the ids of a browser's matches, the oldest first, each with its group.

        The games that are `together` make the first group, and each other game makes its own.
        """
        game = "iif(json_valid(setup), json_extract(setup, '$.game'), NULL)"
        group = f"iif({game} NOT IN (SELECT value FROM json_each(?)), {game}, '')"
        return self._database.execute(
            f"SELECT matches.id, {group} AS kind FROM listings JOIN matches ON matches.id = match"
            " WHERE browser = ? ORDER BY kind, created, matches.rowid LIMIT ? OFFSET ?",
            (_json(together), browser, count, skip),
        ).fetchall()

    def with_moves(self, browser: str, lines: Sequence[Sequence[str]]) -> list[str]:
        """Return the ids of a browser's matches that have just the moves of one of these lines."""
        among = "IN (SELECT value FROM json_each(?))"
        tokens = "SELECT token FROM moves WHERE moves.match = matches.id ORDER BY moves.ply"
        return self._column(
            "SELECT matches.id FROM listings JOIN matches ON matches.id = match WHERE browser = ?"
            f" AND ply {among} AND (SELECT coalesce(group_concat(token, ' '), '') FROM ({tokens}))"
            f" {among}",
            browser,
            _json([*map(len, lines)]),
            _json([*map(" ".join, lines)]),
        )

    def awaiting_bots(self) -> list[str]:
        return self._column("SELECT id FROM matches WHERE awaits_bot LIMIT ?", MOST_RESUMED)

    def _write(self, old: Match, match: Match, grants: Sequence[tuple[str, Grant]]) -> None:
        run, kept = self._database.execute, shared_length(old.moves, match.moves)
        if kept < old.ply:
            run("DELETE FROM moves WHERE match = ? AND ply >= ?", (match.id, kept))
        for ply in range(kept, match.ply):
            run("INSERT INTO moves VALUES (?, ?, ?)", (match.id, ply, match.moves[ply]))
        columns = _columns(old, match)
        settings = ", ".join(f"{name} = ?" for name in columns)
        run(f"UPDATE matches SET {settings} WHERE id = ?", (*columns.values(), match.id))
        for seat in match.accord.vacant - old.accord.vacant:
            self.keys.revoke(match.id, match.series, seat)
        self.keys.add(grants)
        listed = (match.player != OVER, match.updated, match.id)
        run("UPDATE listings SET unfinished = ?, updated = ? WHERE match = ?", listed)

    def _column(self, query: str, *values: object) -> list[Any]:
        return [row[0] for row in self._database.execute(query, values)]


def _columns(old: Match | None, match: Match) -> dict[str, Any]:
    """Return the columns that can change, less the large ones that have not."""
    columns = {
        "resigned": match.resigned,
        "ply": match.ply,
        "player": match.player,
        "ending": match.ending and _json(match.kept_ending),
        "awaits_bot": match.bot_to_move and len(match.setup.people) > 1,
        "updated": match.updated,
    }
    ends = old is not None and old.player != OVER and match.player == OVER
    for name in DOCUMENTS:  # a result is stored with the rules that gave it
        if not old or getattr(old, name) is not getattr(match, name) or (ends and name == "setup"):
            columns[name] = _json(getattr(match, name))
    return columns


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
