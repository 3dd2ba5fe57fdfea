"""Matches on disk. One thread at a time may use a store; a change is on disk when it returns."""

import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import msgspec

from tablier.core.errors import TablierError
from tablier.core.language import _
from tablier.server import schema
from tablier.server.match import Ending, Match
from tablier.server.refusals import Refused, no_match
from tablier.server.setups import Setup

SUMMARY = "id, setup, ply, player, ending, updated"
# SQLite keeps any value in any column, so rows are checked as they are read.
Moment = Annotated[float, msgspec.Meta(ge=0, le=2**37)]
Row = tuple[str, str, str, Moment, str, int | None, int, str]
SummaryRow = tuple[str, str, int, int, str | None, Moment]


class Grant(NamedTuple):
    """One key, as it is stored."""

    hash: str
    seat: int
    browser: str | None = None
    salt: str | None = None


@dataclass(frozen=True)
class Summary:
    """What a list shows of a match. A damaged one has no set-up."""

    id: str
    setup: Setup | None
    ply: int
    player: int
    ending: Ending | None
    updated: float


class Store:
    def __init__(self, folder: Path) -> None:
        self._database = schema.connect(folder)

    def close(self) -> None:
        self._database.close()

    def add(self, matches: Iterable[tuple[Match, Sequence[Grant]]], follows: str | None) -> None:
        """Store new matches, all or none."""
        with schema.transaction(self._database):
            for match, grants in matches:
                self._database.execute(
                    "INSERT INTO matches (id, setup, comments, secret, series, follows, ply,"
                    " player, created, updated) VALUES (?, ?, '[]', ?, ?, ?, 0, 0, ?, 0)",
                    (
                        match.id,
                        _json(match.setup),
                        match.secret,
                        match.series,
                        follows,
                        match.created,
                    ),
                )
                self._write(match, 0)
                self._grant(match.id, grants)

    def update(self, match: Match, kept: int) -> None:
        """Store a match whose first `kept` moves are as they were."""
        with schema.transaction(self._database):
            self._write(match, kept)

    def grant(self, match_id: str, grants: Sequence[Grant]) -> None:
        with schema.transaction(self._database):
            self._grant(match_id, grants)

    def delete(self, match_id: str) -> None:
        self._database.execute("DELETE FROM matches WHERE id = ?", [match_id])

    def load(self, match_id: str) -> Match:
        """Return a match, replayed. Raises Refused if it is missing or damaged."""
        row = self._database.execute(
            "SELECT setup, secret, series, created, comments, resigned, ply, consent"
            " FROM matches WHERE id = ?",
            [match_id],
        ).fetchone()
        if row is None:
            raise no_match()
        tokens = self._column("SELECT token FROM moves WHERE match = ? ORDER BY ply", match_id)
        try:
            row = msgspec.convert(row, Row)
            stored, secret, series, created, comments, resigned, ply, consent = row
            if len(tokens) != ply:
                raise TablierError(_("Some of its moves are missing."))
            setup = msgspec.json.decode(stored, type=Setup)
            if resigned not in (None, *range(len(setup.seats))):
                raise TablierError(_("Its set-up is damaged."))
            notes = msgspec.json.decode(comments, type=tuple[tuple[int, str], ...])
            start = setup.start()
            begun = Match(
                match_id,
                setup,
                secret,
                series,
                created,
                start.game,
                (start.board(),),
                (),
                notes,
                resigned,
                msgspec.json.decode(consent, type=frozenset[int]),
            )
            return begun.replayed(tokens)
        except (TablierError, msgspec.DecodeError) as error:
            sentence = _("This match cannot be opened. {reason}").format(reason=error)
            raise Refused(409, "damaged-match", sentence) from error

    def grants(self, match_id: str) -> list[Grant]:
        query = "SELECT hash, seat, browser, salt FROM keys WHERE match = ?"
        return [Grant(*row) for row in self._database.execute(query, [match_id])]

    def rematch_of(self, match_id: str) -> str | None:
        return next(iter(self._column("SELECT id FROM matches WHERE follows = ?", match_id)), None)

    def of_series(self, series: str) -> list[Summary]:
        return self._summaries(f"SELECT {SUMMARY} FROM matches WHERE series = ?", series)

    def of_browser(self, browser: str, unfinished: bool, count: int, skip: int) -> list[Summary]:
        """Return the matches to which a browser has a key, the latest first."""
        return self._summaries(
            f"SELECT {SUMMARY} FROM matches WHERE id IN (SELECT match FROM keys WHERE browser = ?)"
            " AND (ending IS NULL OR NOT ?) ORDER BY updated DESC LIMIT ? OFFSET ?",
            *(browser, unfinished, count, skip),
        )

    def ids(self) -> list[str]:
        return self._column("SELECT id FROM matches ORDER BY created")

    def _write(self, match: Match, kept: int) -> None:
        self._database.execute("DELETE FROM moves WHERE match = ? AND ply >= ?", (match.id, kept))
        self._database.executemany(
            "INSERT INTO moves VALUES (?, ?, ?)",
            [(match.id, ply, token) for ply, token in enumerate(match.moves[kept:], kept)],
        )
        ending = match.ending and _json(match.ending)
        self._database.execute(
            "UPDATE matches SET comments = ?, resigned = ?, ply = ?, player = ?, ending = ?,"
            " consent = ?, updated = ? WHERE id = ?",
            (
                _json(match.comments),
                match.resigned,
                match.ply,
                match.player,
                ending,
                _json(sorted(match.consent)),
                time.time(),
                match.id,
            ),
        )

    def _grant(self, match_id: str, grants: Sequence[Grant]) -> None:
        rows = [(match_id, *grant) for grant in grants]
        self._database.executemany("INSERT OR IGNORE INTO keys VALUES (?, ?, ?, ?, ?)", rows)

    def _column(self, query: str, *values: object) -> list[Any]:
        return [row[0] for row in self._database.execute(query, values)]

    def _summaries(self, query: str, *values: object) -> list[Summary]:
        return [_summary(row) for row in self._database.execute(query, values)]


def _summary(row: Any) -> Summary:
    with suppress(msgspec.DecodeError):
        match_id, stored, ply, player, ended, updated = msgspec.convert(row, SummaryRow)
        setup = msgspec.json.decode(stored, type=Setup)
        ending = msgspec.json.decode(ended or "null", type=Ending | None)
        if all(0 <= seat < len(setup.seats) for seat in (ending.winners if ending else [player])):
            return Summary(match_id, setup, ply, player, ending, updated)
    return Summary(row[0], None, 0, 0, None, 0)


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
