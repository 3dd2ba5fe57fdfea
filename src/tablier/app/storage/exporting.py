"""Reads every match out of a database, of any version, and round any damage in it."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from tablier.app.model.keys import Grant
from tablier.app.refusals import Refused
from tablier.app.storage import database, rows
from tablier.app.storage.rows import Stored, Written
from tablier.core.language import _

# The table and two of its indexes. Damage seldom takes the same match out of all three.
LISTS = (
    "SELECT rowid, id FROM matches NOT INDEXED ORDER BY rowid",
    "SELECT rowid, id FROM matches INDEXED BY sqlite_autoindex_matches_1 ORDER BY id",
    "SELECT rowid, NULL FROM matches INDEXED BY matches_by_series ORDER BY series",
)


def exported(folder: Path, warn: Callable[[str], None]) -> Iterator[str]:
    """Yield each match's record, the oldest first, and warn of each one that is left out."""
    with closing(database.reader(folder)) as source:
        source.execute("BEGIN")  # a server may be writing
        for number, name in _listed(source, warn):
            try:
                written = _written(source, number)
                if written.other_rules:
                    sentence = _(
                        "This match was played under other rules. "
                        "To import the file, bring those back or take this match out of it."
                    )
                    warn(f"{name or number}: {sentence}")
                yield written.text
            except Refused as refusal:
                warn(f"{name or number}: {refusal.message}")
            except sqlite3.DatabaseError:
                warn(f"{name or number}: " + _("This match is on a damaged part of the database."))


def _listed(source: sqlite3.Connection, warn: Callable[[str], None]) -> list[tuple[int, Any]]:
    found: dict[int, Any] = {}
    whole = False
    for query in (f"{each} {way}" for each in LISTS for way in ("ASC", "DESC")):
        with suppress(sqlite3.DatabaseError):
            for number, name in source.execute(query):
                found[number] = name or found.get(number)
            whole = True
    if not whole:
        warn(_("The list of matches is damaged, so there may be more than are named here."))
    return sorted(found.items())


def _written(source: sqlite3.Connection, number: int) -> Written:
    row = rows.fetched(source.execute("SELECT * FROM matches WHERE rowid = ?", [number]))
    if row is None:
        raise sqlite3.DatabaseError
    stored, grants = Stored(row, _tokens(source, row)), list[Grant]()
    with suppress(sqlite3.DatabaseError):
        query = "SELECT hash, seat, browser FROM keys WHERE match = ?"
        grants = [Grant(*each) for each in source.execute(query, [row["id"]])]
    written = stored.text(grants)
    if written.secret:
        sentence = _("This match is left out: it is not over, and would show a friend's cards.")
        raise Refused(409, "not-over", sentence)
    return written


def _tokens(source: sqlite3.Connection, row: dict[str, Any]) -> list[str]:
    """A search may begin on a neighbour's page, and a limit keeps it from ending on one."""
    query = "SELECT token FROM moves WHERE match = ? ORDER BY ply {} LIMIT ?"
    asked = row["id"], row["ply"]
    try:
        return [token for (token,) in source.execute(query.format("ASC"), asked)]
    except sqlite3.DatabaseError:
        return [token for (token,) in source.execute(query.format("DESC"), asked)][::-1]
