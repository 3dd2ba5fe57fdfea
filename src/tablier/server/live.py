"""A match in memory: its changes one at a time, who is watching, and its bots' thinking."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from threading import Event

from tablier.bots.specs import bot
from tablier.core.language import _
from tablier.core.players import OVER
from tablier.server import keys
from tablier.server.match import Match
from tablier.server.refusals import Refused, no_match
from tablier.server.store import Grant, Store
from tablier.server.workers import Workers, log

LONGEST_THOUGHT = 30  # seconds, whatever a bot's spec asks for


class LiveMatch:
    """Each change is on disk before `match` shows it or anyone hears of it."""

    def __init__(self, match: Match, grants: list[Grant], store: Store, workers: Workers) -> None:
        self.match, self.grants, self.deleted = match, grants, False
        self._store, self._workers = store, workers
        self._lock = asyncio.Lock()
        self._watchers: set[asyncio.Event] = set()
        self._driver: asyncio.Task[None] | None = None
        self._thought: Event | None = None  # stops the search whose move is still wanted
        self._attended = False

    @property
    def idle(self) -> bool:
        return not (self._watchers or self._driver or self._lock.locked())

    def seat_of(self, key: str) -> int:
        return seat_of(key, self.grants)

    @contextmanager
    def watched(self) -> Iterator[asyncio.Event]:
        """Yield an event that each change sets. Bots stop when the last watcher leaves."""
        changed = asyncio.Event()
        self._watchers.add(changed)
        self.attend()
        try:
            yield changed
        finally:
            self._watchers.remove(changed)
            if not self._watchers:
                self.leave()

    def attend(self) -> None:
        """Let the bots play, as someone wants to know what happens."""
        self._attended = not self.deleted
        if self._driver is None and self._attended and self.match.bot_to_move:
            self._driver = asyncio.create_task(self._drive())

    def leave(self) -> None:
        self._attended = False
        self._drop_thought()

    async def closed(self) -> None:
        self.leave()
        if self._driver:
            await self._driver

    async def move(self, seat: int, ply: int, tokens: Sequence[str]) -> None:
        """Play a seat's moves. The same ones for the same ply again change nothing."""

        def play(match: Match) -> Match:
            repeated = list(match.moves[ply : ply + len(tokens)]) == list(tokens)
            movers = {board.player for board in match.boards[ply : ply + len(tokens)]}
            if repeated and movers == {seat}:
                return match
            check_ply(match, ply)
            return match.played(seat, tokens)

        await self._change(play)

    async def take_back(self, ply: int) -> None:
        await self._change(lambda match: check_ply(match, ply).taken_back())

    async def resign(self, seat: int) -> None:
        def resign(match: Match) -> Match:
            if match.player == OVER and match.resigned != seat:
                raise Refused(409, "game-over", _("The game is over."))
            return replace(match, resigned=seat)

        await self._change(resign)

    async def consent(self, seat: int, agreed: bool) -> None:
        """Record whether a seat agrees to the coach."""

        def change(match: Match) -> Match:
            seats = match.consent | {seat} if agreed else match.consent - {seat}
            return replace(match, consent=seats)

        await self._change(change)

    async def delete(self) -> None:
        async with self._lock:
            await self._workers.disk.run(self._store.delete, self.match.id)
            self.deleted = True
        self.leave()
        self.tell_watchers()

    def tell_watchers(self) -> None:
        for changed in self._watchers:
            changed.set()

    async def _change(self, change: Callable[[Match], Match]) -> None:
        async with self._lock:
            await self._commit(change)
        self.attend()

    async def _commit(self, change: Callable[[Match], Match]) -> None:
        if self.deleted:
            raise no_match()
        old = self.match
        new = change(old)
        if new is not old:
            await self._workers.disk.run(self._store.update, new, min(old.ply, new.ply))
            self.match = new
            self._drop_thought()
            self.tell_watchers()

    def _drop_thought(self) -> None:
        if self._thought:
            self._thought.set()
            self._thought = None

    async def _drive(self) -> None:
        try:
            while self._attended and self.match.bot_to_move:
                await self._play_bot(self.match)
        except Refused as refusal:  # the next request tries again
            log.error("A bot's move was not saved: %s", refusal.message)
        finally:
            self._driver = None

    async def _play_bot(self, match: Match) -> None:
        thought = self._thought = Event()
        clock = asyncio.get_running_loop().call_later(LONGEST_THOUGHT, thought.set)
        token = await self._workers.thinking.run(_think, match, thought)
        clock.cancel()
        async with self._lock:
            if self._thought is thought:
                await self._commit(lambda match: match.played(match.player, [token]))


def seat_of(key: str, grants: Sequence[Grant]) -> int:
    """Return a key's seat, or OWNER. Raises Refused if it is no key of this match."""
    wanted = keys.hashed(key)
    for grant in grants:
        if grant.hash == wanted:
            return grant.seat
    raise Refused(403, "bad-key", _("That key opens no seat in this match."))


def _think(match: Match, stop: Event) -> str:
    seat = match.player
    return bot(match.setup.seats[seat].player).choose(match.state, match.seen(seat), stop=stop)


def check_ply(match: Match, ply: int) -> Match:
    if ply != match.ply:
        raise Refused(409, "stale-ply", _("The match has moved on. Look at the board again."))
    return match
