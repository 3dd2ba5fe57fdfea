"""All the matches of one server: making them, finding them, and who holds their keys."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from tablier.core.language import _
from tablier.core.players import OVER
from tablier.records import read
from tablier.server import keys, setups
from tablier.server.live import LiveMatch, seat_of
from tablier.server.match import Match, begun, resigner
from tablier.server.refusals import Refused, no_match
from tablier.server.setups import Setup
from tablier.server.store import Grant, Store, Summary
from tablier.server.workers import Workers

IN_MEMORY = 2000  # more matches than this stay loaded only while they are in use
MOST_IMPORTED = 500


class Hall:
    def __init__(self, folder: Path) -> None:
        self._store, self.workers = Store(folder), Workers()
        self._live: dict[str, LiveMatch] = {}  # the least recently used first
        self._lock = asyncio.Lock()  # so that no match is loaded, or rematched, twice

    async def close(self) -> None:
        await asyncio.gather(*(live.closed() for live in self._live.values()))
        self.workers.close()
        self._store.close()

    async def find(self, match_id: str) -> LiveMatch:
        """Return a match, or raise Refused."""
        if match_id not in self._live:
            async with self._lock:
                if match_id not in self._live:
                    match = await self.workers.disk.run(self._store.load, match_id)
                    self._keep(match, await self.workers.disk.run(self._store.grants, match_id))
        live = self._live[match_id] = self._live.pop(match_id)
        return live

    async def create(
        self, setup: Setup, moves: Sequence[str], browser: str | None
    ) -> tuple[Match, dict[int, str]]:
        """Start a match. Return it, with a key for each person's seat and the owner's."""
        match = (await self.workers.reading.run(begun(setup).replayed, moves)).rolled()
        made, grants = _new_keys(match, browser)
        await self.workers.disk.run(self._store.add, [(match, grants)], None)
        self._keep(match, grants).attend()
        return match, made

    async def import_records(
        self, data: bytes, browser: str | None
    ) -> list[tuple[Match, dict[int, str]]]:
        """Store each game of a record file as a match, all or none."""
        matches = await self.workers.reading.run(_imported, data)
        made = [(match, *_new_keys(match, browser)) for match in matches]
        await self.workers.disk.run(self._store.add, [(each[0], each[2]) for each in made], None)
        return [each[:2] for each in made]

    async def rematch(self, live: LiveMatch) -> str:
        """Return the id of the next match of the series. Each key follows its player into it."""
        old = live.match
        if old.player != OVER:
            raise Refused(409, "not-over", _("Finish this match first."))
        async with self._lock:
            if existing := await self.workers.disk.run(self._store.rematch_of, old.id):
                return existing
            match = replace(begun(old.setup.rotated()), series=old.series).rolled()
            grants = [
                grant._replace(seat=(grant.seat - 1) % old.game.seats) if grant.seat >= 0 else grant
                for grant in live.grants
            ]
            await self.workers.disk.run(self._store.add, [(match, grants)], old.id)
            self._keep(match, grants).attend()
        return match.id

    async def delete(self, match_id: str, key: str) -> None:
        """Delete a match, a damaged one too, for its owner."""
        if seat_of(key, await self._grants(match_id)) != keys.OWNER:
            raise Refused(403, "not-owner", _("Only whoever started a match may delete it."))
        async with self._lock:
            if match_id in self._live:
                await self._live[match_id].delete()
                self._live.pop(match_id, None)
            else:
                await self.workers.disk.run(self._store.delete, match_id)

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
            grant = _browser_grant(seat, browser)
            await self.workers.disk.run(self._store.grant, match_id, [grant])
            live.grants.append(grant)

    async def series(self, match: Match) -> list[Summary]:
        return await self.workers.disk.run(self._store.of_series, match.series)

    async def of_browser(
        self, browser: str, *, unfinished: bool, count: int, skip: int = 0
    ) -> list[Summary]:
        hashed = keys.hashed(browser)
        return await self.workers.disk.run(self._store.of_browser, hashed, unfinished, count, skip)

    async def _grants(self, match_id: str) -> list[Grant]:
        grants = await self.workers.disk.run(self._store.grants, match_id)
        if not grants:
            raise no_match()
        return grants

    def _keep(self, match: Match, grants: list[Grant]) -> LiveMatch:
        if len(self._live) >= IN_MEMORY and (
            idle := next((k for k, v in self._live.items() if v.idle), None)
        ):
            del self._live[idle]
        live = self._live[match.id] = LiveMatch(match, grants, self._store, self.workers)
        return live


def _imported(data: bytes) -> list[Match]:
    records = read(data)
    if len(records) > MOST_IMPORTED:
        sentence = _("Import at most {count} games at a time.").format(count=MOST_IMPORTED)
        raise Refused(413, "too-large", sentence)
    matches = []
    for record in records:
        match = begun(setups.of_record(record)).replayed(record.moves)
        resigned = None if match.player == OVER else resigner(record)
        matches.append(replace(match, comments=record.comments, resigned=resigned).rolled())
    return matches


def _new_keys(match: Match, browser: str | None) -> tuple[dict[int, str], list[Grant]]:
    made = {seat: keys.new_secret() for seat in [keys.OWNER, *match.setup.people]}
    grants = [Grant(keys.hashed(key), seat) for seat, key in made.items()]
    return made, grants + ([_browser_grant(seat, browser) for seat in made] if browser else [])


def _browser_grant(seat: int, browser: str) -> Grant:
    salt = keys.new_secret()
    return Grant(keys.hashed(keys.derived(browser, salt)), seat, keys.hashed(browser), salt)
