"""A match in memory: its changes one at a time, who is watching, and its bots' thinking."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace

from tablier.app.host import RETRY_SECONDS, Host, Job, log
from tablier.app.model import keys, opponents, proposals
from tablier.app.model.keys import Grant
from tablier.app.model.match import Match
from tablier.app.refusals import Refused, game_over, no_match
from tablier.app.storage.store import Change
from tablier.app.storage.writer import GroupWriter
from tablier.core.errors import TablierError
from tablier.core.language import _
from tablier.core.players import OVER
from tablier.search.parts.threads import Deadline

LONGEST_THOUGHT = 5  # seconds, whatever a bot's spec asks for
UNWATCHED_SECONDS = 10  # for which bots play on after the last look,
UNWATCHED_MOVES = 16  # and the moves that they may still make to reach a person's turn


@dataclass(eq=False)
class Watcher:
    """One open socket."""

    changed: asyncio.Event = field(default_factory=asyncio.Event)
    seats: frozenset[int] = frozenset()


class LiveMatch:
    """Each change is on disk before `match` shows it or anyone hears of it."""

    def __init__(
        self, match: Match, writer: GroupWriter, host: Host, sync: Callable[[str], Awaitable[None]]
    ) -> None:
        """`sync` is given the series, whenever its keys or its live match have changed."""
        self.match, self.deleted = match, False
        self.grants: Sequence[Grant] = ()
        self.rematch: str | None = None  # the series' live match, if it is another
        self.stuck = False  # whether a bot has failed to move
        self.watchers: set[Watcher] = set()
        self._writer, self._host, self._sync = writer, host, sync
        self._lock = asyncio.Lock()
        self._driver: asyncio.Task[None] | None = None
        self._thought: Deadline | None = None  # stops the search whose move is still wanted
        self._attended = self._closed = False
        # Times are monotonic, so that a clock which is set, or a restart, abandons nobody.
        self._loaded = self._turn_began = self._looked = time.monotonic()
        self._looked_at_ply = match.ply
        self._last_seen: dict[int, float] = {}  # by seat

    def seat_of(self, key: str) -> int:
        return seat_of(key, self.grants)

    @property
    def present(self) -> set[int]:
        return {seat for watcher in self.watchers for seat in watcher.seats}

    def away(self, seat: int) -> float | None:
        """Return for how many seconds a seat has been neither connected nor heard from."""
        last = self._last_seen.get(seat, self._loaded)
        return None if seat in self.present else time.monotonic() - last

    def absence(self, seat: int) -> float | None:
        """Return the same, counting only since the last move."""
        away = self.away(seat)
        return away and min(away, time.monotonic() - self._turn_began)

    async def notice(self, seat: int) -> None:
        """Note that a person is there. No proposal to replace them, or bot's thought, goes on."""
        self._last_seen[seat] = time.monotonic()
        if not self._bot_may_move:
            self._drop_thought()
        if proposals.noticed(self.match, seat) is not self.match:
            with suppress(Refused):  # with a full disk, the match can still be watched
                await self.change(lambda match: proposals.noticed(match, seat))

    @contextmanager
    def watched(self) -> Iterator[Watcher]:
        """Yield a watcher, which hears of each change.

        When the last one leaves, the bots stop; unless another person may be waiting for them.
        """
        watcher = Watcher()
        self.watchers.add(watcher)
        self.attend()
        try:
            yield watcher
        finally:
            self.watchers.remove(watcher)
            self._last_seen |= dict.fromkeys(watcher.seats, time.monotonic())
            self.tell_watchers()
            if self.watchers or len(self.match.setup.people) > 1:
                self.attend()
            else:
                self._leave()

    def attend(self) -> None:
        """Let the bots play for a while, as someone wants to know what happens."""
        self._attended = not (self.deleted or self._closed)
        self._looked, self._looked_at_ply = time.monotonic(), self.match.ply
        self._wake()

    def _wake(self) -> None:
        if self._driver is None and self._bot_may_move:
            self._driver = asyncio.create_task(self._drive())

    @property
    def _bot_may_move(self) -> bool:
        """A stand-in waits while the person whom it stands in for is connected."""
        match = self.match
        if not (self._attended and match.bot_to_move) or match.player in self.present:
            return False
        awaited = match.sitting and match.ply < self._looked_at_ply + UNWATCHED_MOVES
        return bool(self.watchers or awaited or time.monotonic() < self._looked + UNWATCHED_SECONDS)

    async def closed(self) -> None:
        self._closed = True
        self._leave()
        if self._driver:
            await self._driver

    async def move(self, seat: int, ply: int, texts: Sequence[str]) -> None:
        """Play a seat's moves, however spelt. The same again for the same ply change nothing."""

        def play(match: Match) -> Match:
            tokens = match.spelt(seat, ply, texts)
            repeated = list(match.moves[ply : ply + len(tokens)]) == tokens
            movers = {board.player for board in match.boards[ply : ply + len(tokens)]}
            if repeated and movers == {seat}:
                return match
            if seat in check_ply(match, ply).accord.stand_ins:  # to move is to come back
                match = proposals.returned(match, seat)
            return match.played(seat, tokens)

        await self.change(play)

    async def resign(self, seat: int) -> None:
        def resign(match: Match) -> Match:
            if match.player == OVER and match.resigned != seat:
                raise game_over()
            return replace(match, resigned=seat).agreeing(proposal=None)

        await self.change(resign)

    async def change(
        self, change: Callable[[Match], Match], grants: Sequence[tuple[str, Grant]] = ()
    ) -> None:
        """Store what a function makes of the match, with any new keys. It may raise Refused."""
        async with self._lock:
            await self._commit(change, grants)
        self.attend()

    async def change_slowly(self, change: Callable[[Match], Awaitable[Match]]) -> None:
        """Do the same with a function that works off the event loop."""
        async with self._lock:
            changed = await change(self.match)
            await self._commit(lambda match: changed)

    async def delete(self, remove: Callable[[], Awaitable[None]]) -> None:
        async with self._lock:
            await remove()
            self.deleted = True
        self._leave()
        self.tell_watchers()

    def tell_watchers(self) -> None:
        for watcher in self.watchers:
            watcher.changed.set()

    def _leave(self) -> None:
        self._attended = False
        self._drop_thought()

    async def _commit(
        self, change: Callable[[Match], Match], grants: Sequence[tuple[str, Grant]] = ()
    ) -> None:
        if self.deleted:
            raise no_match()
        old = self.match
        new = change(old)
        if new is old and not grants:
            return
        moved = (new.ply, new.player) != (old.ply, old.player)
        new = replace(new, updated=time.time()) if moved else new
        await self._writer.write(Change(old, new, grants))
        self.match, self.stuck = new, False
        kept = (each for each in self.grants if each.seat not in new.accord.vacant)
        self.grants = [*kept, *(grant for match_id, grant in grants if match_id == new.id)]
        self._turn_began = time.monotonic() if moved else self._turn_began
        if moved or not new.bot_to_move:
            self._drop_thought()
        if moved and (ending := new.ending):
            log.info("Match %.6s ended after %d moves: %s", new.id, new.ply, ending.reason)
        self.tell_watchers()
        if new.accord.vacant != old.accord.vacant or (new.ending and new.series != new.id):
            await self._sync(new.series)

    def _drop_thought(self) -> None:
        if self._thought:
            self._thought.set()
            self._thought = None

    async def _drive(self) -> None:
        try:
            while self._bot_may_move:
                await self._play_bot(self.match)
        except Refused as refusal:
            log.error("A bot's move in match %.6s was not saved: %s", self.match.id, refusal.code)
            self.stuck = True
            asyncio.get_running_loop().call_later(RETRY_SECONDS, self._wake)
        except TablierError as error:
            log.error("%s", error)
            self.stuck = True
        except Exception:  # a plug-in game may fail in any way; the next request tries again
            log.exception("A bot failed in match %.6s", self.match.id)
            self.stuck = True
        finally:
            self._driver = None
            self.tell_watchers()

    async def _play_bot(self, match: Match) -> None:
        thought = self._thought = Deadline()
        token = await self._host.think(Job.BOT, match.game.name, _think, match, thought)
        async with self._lock:
            if self._thought is thought:
                await self._commit(lambda match: match.played(match.player, [token]))


def seat_of(key: str, grants: Sequence[Grant]) -> int:
    """Return a key's seat, or OWNER. Raises Refused if it is no key of this match."""
    wanted = keys.hashed(key)
    for grant in grants:
        if grant.hash == wanted:
            return grant.seat
    sentence = _("That key opens no seat in this match. Ask the table to invite you again.")
    raise Refused(403, "bad-key", sentence)


def _think(match: Match, stop: Deadline) -> str:
    stop.start(LONGEST_THOUGHT)  # not while it queues
    seat = match.player
    return opponents.seated(match.played_by(seat)).choose(match.state, match.seen(seat), stop=stop)


def check_ply(match: Match, ply: int) -> Match:
    if ply != match.ply:
        raise Refused(409, "stale-ply", _("The match has moved on. Look at the board again."))
    return match
