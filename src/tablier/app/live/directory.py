"""All the matches of one server: making them, finding them, and keeping the recent ones loaded."""

import asyncio
from collections.abc import Collection, Sequence
from contextlib import suppress
from weakref import WeakValueDictionary

from tablier.app.host import Host, Job, log
from tablier.app.live.live_match import LiveMatch, seat_of
from tablier.app.model import keys, remarks
from tablier.app.model.keys import Browser, Grant
from tablier.app.model.match import Match, begun
from tablier.app.model.setups import Setup
from tablier.app.refusals import Refused, no_match
from tablier.app.storage.database_calls import Disk
from tablier.app.storage.store import New, SeriesRound, Store
from tablier.app.storage.writer import GroupWriter
from tablier.core.language import _

# Matches stay loaded after their last use, besides all that are in use, up to this many moves.
KEPT_MOVES = 150_000
LIGHTEST = 300  # moves, which is what a match with none counts for
LETTERS_IN_A_MOVE = 200  # of comments and tags, which take as much memory as a board


class Directory:
    def __init__(self, store: Store, host: Host) -> None:
        self.store, self.host, self.disk = store, host, Disk(store.folder, host)
        self.writer = GroupWriter(self.store, self.disk)
        # While anything still holds a match, that is the one copy of it.
        self._live = WeakValueDictionary[str, LiveMatch]()
        # With their weights, the least recently used first.
        self._recent: dict[str, tuple[LiveMatch, int, int]] = {}
        self._weight = 0
        self._locks = WeakValueDictionary[str, asyncio.Lock]()

    async def resume(self) -> None:
        """Set to work the bots that people were waiting for when the server stopped."""
        with suppress(Refused):
            for match_id in await self.disk.run(self.store.awaiting_bots):
                with suppress(Refused):
                    (await self.find(match_id)).attend()

    async def close(self) -> None:
        await asyncio.gather(*(live.closed() for live in [*self._live.values()]))
        self.disk.closing.set()
        await self.host.close()
        self.store.close()

    async def check_disk(self) -> None:
        """Raise Refused unless the database is sound and, if writing last failed, takes a write."""
        await self.disk.require_sound()
        await self.disk.run(self.store.check, self.writer.failing)
        self.writer.failing = False

    async def find(self, match_id: str) -> LiveMatch:
        """Return a match, or raise Refused."""
        live = self._live.get(match_id)
        if live is None:
            async with self._lock(match_id):
                live = self._live.get(match_id) or await self._load(match_id)
        return self._keep(live)

    async def create(
        self,
        setup: Setup,
        moves: Sequence[str],
        browser: Browser | None,
        vacant: Collection[int] = (),
    ) -> tuple[Match, dict[int, str]]:
        """Start a match. Return it, with the owner's key and one for each person who is here."""
        self.host.allow_matches(1)
        match = begun(setup).agreeing(vacant=frozenset(vacant))
        match = await self.host.run(Job.READING, match.after, moves)
        match = match if setup.analysis else match.rolled()
        made, grants = new_keys(match, browser)
        await self.add(match, grants)
        return match, made

    async def add(self, match: Match, grants: Sequence[Grant]) -> None:
        await self.disk.run(self.store.add, [New.of(match, grants)])
        log.info("Match %.6s of %s began", match.id, match.game.name)
        made = LiveMatch(match, self.writer, self.host, self.sync)
        made.grants = grants
        self._keep(self._live.get(match.id, made)).attend()

    async def delete(self, match_id: str, key: str) -> None:
        """Delete a match, a damaged one too, for its owner."""
        if seat_of(key, await self.grants(match_id)) != keys.OWNER:
            raise Refused(403, "not-owner", _("Only whoever started a match may delete it."))
        series: list[str] = []

        async def remove() -> None:
            series.append(await self.disk.run(self.store.delete, match_id))

        async with self._lock(match_id):
            live = self._live.get(match_id)
            await (live.delete(remove) if live else remove())
            self._live.pop(match_id, None)
            self._forget(match_id)
        await self.sync(*series)
        log.info("Match %.6s was deleted", match_id)

    async def grants(self, match_id: str) -> list[Grant]:
        grants = await self.disk.run(self.store.keys.grants, match_id)
        if not grants:
            raise no_match()
        return grants

    async def sync(self, series: str) -> None:
        """Bring a series' loaded matches up to date with its keys, and with which match is live."""
        rounds = await self.disk.run(self.store.rounds, series)
        for live in filter(None, [self._live.get(each.id) for each in rounds]):
            await self._refresh(live, rounds)

    async def sync_loaded(self) -> None:
        for series in {live.match.series for live in self._live.values()}:
            await self.sync(series)

    def series_lock(self, series: str) -> asyncio.Lock:
        """Return the lock that keeps a series from gaining a match while its keys change."""
        return self._lock(f"series {series}")

    def _lock(self, name: str) -> asyncio.Lock:
        return self._locks.setdefault(name, asyncio.Lock())

    async def _load(self, match_id: str) -> LiveMatch:
        stored = await self.disk.run(self.store.fetch, match_id)
        match = await self.host.run(Job.READING, stored.match)
        live = LiveMatch(match, self.writer, self.host, self.sync)
        await self._refresh(live, await self.disk.run(self.store.rounds, match.series))
        return self._keep(live)

    async def _refresh(self, live: LiveMatch, rounds: Sequence[SeriesRound]) -> None:
        live.grants = await self.disk.run(self.store.keys.grants, live.match.id)
        others = [each.id for each in rounds if each.unfinished and each.id != live.match.id]
        live.rematch = others[-1] if others else None
        live.tell_watchers()

    def _keep(self, live: LiveMatch) -> LiveMatch:
        match = live.match
        prose = self._forget(match.id) or _prose_weight(match)
        weight = prose + match.ply + sum(map(len, match.other_lines))
        self._live[match.id], self._recent[match.id] = live, (live, weight, prose)
        self._weight += weight
        while self._weight > KEPT_MOVES and len(self._recent) > 1:
            self._forget(next(iter(self._recent)))
        return live

    def _forget(self, match_id: str) -> int:
        """Return what the match's comments and tags weighed, which is slow to work out."""
        _live, weight, prose = self._recent.pop(match_id, (None, 0, 0))
        self._weight -= weight
        return prose


def _prose_weight(match: Match) -> int:
    texts = [*(remarks.text_of(each) for _ply, each in match.comments), *match.setup.tags.values()]
    return LIGHTEST + len(texts) // 2 + sum(map(len, texts)) // LETTERS_IN_A_MOVE


def new_keys(match: Match, browser: Browser | None) -> tuple[dict[int, str], list[Grant]]:
    """Return the owner's key and one for each person who is here, and their grants."""
    here = [] if match.setup.analysis else match.sitting
    made = {seat: keys.new_secret() for seat in [keys.OWNER, *here]}
    grants = [Grant(keys.hashed(key), seat) for seat, key in made.items()]
    return made, grants + ([*map(browser.new_grant, made)] if browser else [])
