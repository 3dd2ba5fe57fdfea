"""All the matches of one server: making them, finding them, and who holds their keys."""

import asyncio
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from weakref import WeakValueDictionary

from tablier.core.language import _
from tablier.core.players import OVER
from tablier.records import read
from tablier.server import keys, setups
from tablier.server.journal import Journal
from tablier.server.limits import Limits
from tablier.server.live import LiveMatch, seat_of
from tablier.server.match import Match, begun
from tablier.server.refusals import Refused, no_match
from tablier.server.rows import Summary
from tablier.server.setups import Setup
from tablier.server.store import Grant, Store
from tablier.server.studio import Studio
from tablier.server.workers import Workers, log

RECENT = 300  # matches stay loaded after their last use, besides all that are in use
MOST_IMPORTED = 500


class Hall:
    def __init__(self, folder: Path) -> None:
        self._store, self.workers = Store(folder), Workers()
        self.studio, self.limits = Studio(), Limits()
        self.journal = Journal(self._store, self.workers.disk)
        # While anything still holds a match, that is the one copy of it.
        self._live = WeakValueDictionary[str, LiveMatch]()
        self._recent: dict[str, LiveMatch] = {}  # the least recently used first
        self._locks = WeakValueDictionary[str, asyncio.Lock]()

    async def resume(self) -> None:
        """Set to work the bots that people were waiting for when the server stopped."""
        with suppress(Refused):
            for match_id in await self.workers.disk.run(self._store.awaiting_bots):
                with suppress(Refused):
                    (await self.find(match_id)).attend()

    async def close(self) -> None:
        await asyncio.gather(*(live.closed() for live in [*self._live.values()]))
        self.studio.close()
        self.workers.close()
        self._store.close()

    async def check_disk(self) -> None:
        """Raise Refused unless the database can be read and, if it last failed, written again."""
        await self.workers.disk.run(self._store.check, self.journal.failing)
        self.journal.failing = False

    async def find(self, match_id: str) -> LiveMatch:
        """Return a match, or raise Refused."""
        live = self._live.get(match_id)
        if live is None:
            async with self._lock(match_id):
                live = self._live.get(match_id) or await self._load(match_id)
        return self._keep(live)

    async def create(
        self, setup: Setup, moves: Sequence[str], browser: str | None, vacant: Collection[int] = ()
    ) -> tuple[Match, dict[int, str]]:
        """Start a match. Return it, with the owner's key and one for each person who is here."""
        self.limits.new_matches(1)
        match = begun(setup).agreeing(vacant=frozenset(vacant))
        match = (await self.workers.reading.run(match.replayed, moves)).rolled()
        made, grants = _new_keys(match, browser)
        await self._add(match, grants, None)
        return match, made

    async def import_records(
        self, data: bytes, browser: str | None
    ) -> list[tuple[Match, dict[int, str]]]:
        """Store each game of a record file as a match, all or none."""
        self.limits.new_matches(1)
        matches = await self.workers.reading.run(_imported, data)
        self.limits.new_matches(len(matches) - 1)
        made = [(match, *_new_keys(match, browser)) for match in matches]
        await self.workers.disk.run(self._store.add, [(each[0], each[2]) for each in made], None)
        log.info("Imported %d matches", len(made))
        return [each[:2] for each in made]

    async def rematch(self, live: LiveMatch) -> str:
        """Return the id of the next match of the series. Each key follows its player into it."""
        old = live.match
        if old.player != OVER:
            raise Refused(409, "not-over", _("Finish this match first."))

        def moved(seat: int) -> int:
            return seat if seat == keys.OWNER else (seat - 1) % old.game.seats

        async with self._lock(old.id):
            found = await self.workers.disk.run(self._store.rematch_of, old.id)
            if found is None:
                self.limits.new_matches(1)
                match = replace(begun(old.setup.rotated()), series=old.series).rolled()
                match = match.agreeing(vacant=frozenset(map(moved, old.accord.vacant)))
                grants = [grant._replace(seat=moved(grant.seat)) for grant in live.grants]
                await self._add(match, grants, old.id)
                found = match.id
        live.rematch = found
        live.tell_watchers()
        return found

    async def delete(self, match_id: str, key: str) -> None:
        """Delete a match, a damaged one too, for its owner."""
        if seat_of(key, await self._grants(match_id)) != keys.OWNER:
            raise Refused(403, "not-owner", _("Only whoever started a match may delete it."))

        async def remove() -> None:
            await self.workers.disk.run(self._store.delete, match_id)

        async with self._lock(match_id):
            live = self._live.get(match_id)
            await (live.delete(remove) if live else remove())
            self._live.pop(match_id, None)
            self._recent.pop(match_id, None)
        log.info("Match %.6s was deleted", match_id)

    async def keys_of(self, match_id: str, browser: str | None) -> dict[int, str]:
        """Return a browser's keys to a match, by seat."""
        grants = await self._grants(match_id)
        if browser is None:
            return {}
        own = [grant for grant in grants if grant.browser == keys.hashed(browser)]
        return {grant.seat: keys.derived(browser, grant.salt) for grant in own}

    async def claim(self, match_id: str, key: str, browser: str) -> None:
        """Let a browser that has shown a key hold that seat from now on."""
        live = await self.find(match_id)
        seat, hashed = live.seat_of(key), keys.hashed(browser)
        if not any((grant.seat, grant.browser) == (seat, hashed) for grant in live.grants):
            await live.change(lambda match: match, [_browser_grant(seat, browser)])

    async def join(self, live: LiveMatch, seat: int, name: str, browser: str | None) -> str:
        """Give a vacant seat to whoever has the invitation, and return its key."""
        key = keys.new_secret()
        grants = [
            Grant(keys.hashed(key), seat),
            *([_browser_grant(seat, browser)] if browser else []),
        ]
        await live.change(lambda match: match.joined(seat, name), grants)
        log.info("A friend took seat %d in match %.6s", seat, live.match.id)
        return key

    async def series(self, match: Match) -> list[Summary]:
        if match.series == match.id:
            return []
        return await self.workers.disk.run(self._store.of_series, match.series, match.created)

    async def of_browser(
        self, browser: str, *, unfinished: bool, count: int, skip: int = 0
    ) -> list[Summary]:
        hashed = keys.hashed(browser)
        return await self.workers.disk.run(self._store.of_browser, hashed, unfinished, count, skip)

    def _lock(self, match_id: str) -> asyncio.Lock:
        """Return the lock that keeps a match from being loaded, or rematched, twice."""
        return self._locks.setdefault(match_id, asyncio.Lock())

    async def _load(self, match_id: str) -> LiveMatch:
        stored = await self.workers.disk.run(self._store.fetch, match_id)
        match = await self.workers.reading.run(stored.match)
        live = LiveMatch(match, await self._grants(match_id), self.journal, self.workers.thinking)
        live.rematch = stored.rematch
        return self._keep(live)

    async def _add(self, match: Match, grants: list[Grant], follows: str | None) -> None:
        await self.workers.disk.run(self._store.add, [(match, grants)], follows)
        log.info("Match %.6s of %s began", match.id, match.game.name)
        made = LiveMatch(match, grants, self.journal, self.workers.thinking)
        self._keep(self._live.get(match.id, made)).attend()

    async def _grants(self, match_id: str) -> list[Grant]:
        grants = await self.workers.disk.run(self._store.grants, match_id)
        if not grants:
            raise no_match()
        return grants

    def _keep(self, live: LiveMatch) -> LiveMatch:
        self._recent.pop(live.match.id, None)
        self._live[live.match.id] = self._recent[live.match.id] = live
        if len(self._recent) > RECENT:
            del self._recent[next(iter(self._recent))]
        return live


def _imported(data: bytes) -> list[Match]:
    records = read(data)
    if len(records) > MOST_IMPORTED:
        sentence = _("Import at most {count} games at a time.").format(count=MOST_IMPORTED)
        raise Refused(413, "too-large", sentence)
    return [begun(setups.of_record(record)).as_recorded(record).rolled() for record in records]


def _new_keys(match: Match, browser: str | None) -> tuple[dict[int, str], list[Grant]]:
    here = [seat for seat in match.setup.people if seat not in match.accord.vacant]
    made = {seat: keys.new_secret() for seat in [keys.OWNER, *here]}
    grants = [Grant(keys.hashed(key), seat) for seat, key in made.items()]
    return made, grants + ([_browser_grant(seat, browser) for seat in made] if browser else [])


def _browser_grant(seat: int, browser: str) -> Grant:
    salt = keys.new_secret()
    return Grant(keys.hashed(keys.derived(browser, salt)), seat, keys.hashed(browser), salt)
