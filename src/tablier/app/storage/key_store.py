"""Keys on disk, and the browsers that hold them. One key serves its player through a series."""

import sqlite3
import time
from collections.abc import Iterator, Sequence

import msgspec

from tablier.app.model.keys import OWNER, Browser, Grant
from tablier.app.storage import rows, schema
from tablier.app.storage.rows import MatchSummary
from tablier.core.players import OVER

DAY = 24 * 3600
ERASED_AFTER = 7 * DAY  # Safari keeps a page's storage no longer without a visit
IN_SERIES = "match IN (SELECT id FROM matches WHERE series = ?)"


class KeyStore:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database, self._run = database, database.execute

    def grants(self, match_id: str) -> list[Grant]:
        query = "SELECT hash, seat, browser, salt, guard FROM keys WHERE match = ?"
        return [Grant(*row) for row in self._run(query, [match_id])]

    def lists(self, browser: Browser, match_id: str) -> bool:
        query = "SELECT 1 FROM listings WHERE match = ? AND browser = ?"
        return self._run(query, (match_id, browser.id)).fetchone() is not None

    def add(self, grants: Sequence[tuple[str, Grant]]) -> None:
        """Within a transaction, store keys, and list their matches for their browsers."""
        if not grants:
            return
        found = [msgspec.json.encode([(match, *grant) for match, grant in grants]).decode()]
        fields = [f"json_extract(value, '$[{at}]')" for at in range(6)]
        self._run(f"INSERT OR IGNORE INTO keys SELECT {', '.join(fields)} FROM json_each(?)", found)
        self._run(
            f"INSERT OR IGNORE INTO listings SELECT m.id, {fields[3]}, player != {OVER}, updated"
            f" FROM json_each(?) CROSS JOIN matches AS m ON m.id = {fields[0]}"
            f" WHERE {fields[3]} IS NOT NULL",
            found,
        )

    def revoke(self, match_id: str, series: str, seat: int) -> None:
        """Within a transaction, end a seat's keys in every match of the series."""
        self._run(
            f"DELETE FROM keys WHERE {IN_SERIES}"
            " AND hash IN (SELECT hash FROM keys WHERE match = ? AND seat = ?)",
            (series, match_id, seat),
        )

    def claim(self, series: str, shown: str, browser: Browser) -> None:
        """Give a browser a key of its own wherever in a series the key with this hash opens."""
        opened = self._run(
            f"SELECT match, seat FROM keys WHERE {IN_SERIES} AND hash = ?", (series, shown)
        )
        grant = browser.new_grant(OWNER)
        wanted = [
            (match_id, grant._replace(seat=seat))
            for match_id, seat in opened.fetchall()
            if seat not in browser.keys_among(self.grants(match_id))
        ]
        if wanted:
            with schema.transaction(self._database):
                self.add(wanted)

    def greet(self, browser: Browser, vouched: bool) -> None:
        """Tie a cookie's keys to the secret that comes with it, where that can be trusted.

        Keys that have no secret yet take this one. So do those whose own cannot be shown, as the
        server has moved or a week has passed; but only in matches with no friend in them. If the
        host has `vouched` for the browser, all do.
        """
        now, mine = time.time(), (browser.id, browser.guard)
        guards = self._run("SELECT DISTINCT guard FROM keys WHERE browser = ?", [browser.id])
        if not (browser.guard and (held := [guard for (guard,) in guards])):
            return
        query = "SELECT guard, place, seen FROM browsers WHERE browser = ?"
        shown = {guard: (place, seen) for guard, place, seen in self._run(query, [browser.id])}

        def unseen(guard: str | None, seconds: float) -> bool:
            return bool(shown[guard][0] != browser.place or shown[guard][1] < now - seconds)

        taken: list[tuple[str, str | None]] = []
        for guard in (each for each in held if each != browser.guard):
            if guard is None or vouched or (guard in shown and unseen(guard, ERASED_AFTER)):
                query = "SELECT DISTINCT match FROM keys WHERE browser = ? AND guard IS ?"
                ids = [match_id for (match_id,) in self._run(query, (browser.id, guard))]
                trusted = guard is None or vouched
                taken += [(each, guard) for each in ids if trusted or self._without_friend(each)]
        fresh = browser.guard in shown and not unseen(browser.guard, DAY)
        if not taken and (fresh or browser.guard not in held):
            return
        with schema.transaction(self._database):
            self._database.executemany(
                "UPDATE keys SET guard = ?2 WHERE +browser = ?1 AND match = ?3 AND guard IS ?4",
                [(*mine, *each) for each in taken],
            )
            facts = browser.place, browser.at_host, now
            self._run("INSERT OR REPLACE INTO browsers VALUES (?, ?, ?, ?, ?)", (*mine, *facts))

    def left_behind(self, place: str) -> bool:
        """Return whether the host's browser has unfinished matches from another address."""
        query = (
            "SELECT 1 FROM browsers JOIN keys USING (browser, guard)"
            " JOIN listings USING (match, browser) WHERE at_host AND place != ? AND unfinished"
        )
        return self._run(query, [place]).fetchone() is not None

    def can_recover(self, browser: Browser) -> bool:
        return next(self._recoverable(browser), None) is not None

    def recover(self, browser: Browser) -> int:
        """Give a browser the matches that were played on the host's computer with no friend."""
        made: dict[tuple[str, int], Grant] = {}  # by series and member
        found, grants = [*self._recoverable(browser)], []
        for match in found:
            assert match.setup
            people = [] if match.setup.analysis else match.setup.people
            members = {OWNER: OWNER} | {seat: match.setup.seats[seat].member for seat in people}
            for seat, member in members.items():
                grant = made.setdefault((match.series, member), browser.new_grant(seat))
                grants.append((match.id, grant._replace(seat=seat)))
        with schema.transaction(self._database):
            self.add(grants)
        return len(found)

    def _recoverable(self, browser: Browser) -> Iterator[MatchSummary]:
        query = (
            f"SELECT match FROM keys WHERE seat = {OWNER} AND browser IS NOT NULL"
            " AND browser NOT IN (SELECT browser FROM browsers WHERE NOT at_host)"
            f" EXCEPT SELECT match FROM keys WHERE seat = {OWNER} AND browser = ?"
            " AND coalesce(guard IS NULL OR guard = ?, 0)"
        )
        ids = self._run(query, (browser.id, browser.guard)).fetchall()
        return filter(None, (self._without_friend(match_id) for (match_id,) in ids))

    def _without_friend(self, match_id: str) -> MatchSummary | None:
        row = self._run(f"SELECT {rows.SUMMARY} FROM matches WHERE id = ?", [match_id]).fetchone()
        match = row and rows.summary(row)
        if match and match.setup:
            return (
                None if rows.has_friend(match.setup, match.accord, self.grants(match.id)) else match
            )
        return None
