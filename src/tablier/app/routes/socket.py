"""The WebSocket of a match. It only shows the match: moves are made over HTTP.

The browser sends `look` first, and again whenever its seats or settings change. Keys travel in
that message, as a socket cannot send `Authorization` and addresses end up in logs.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import msgspec
from msgspec import structs
from starlette.websockets import WebSocket, WebSocketDisconnect, WebSocketDisconnected

from tablier.app.live import series
from tablier.app.live.directory import Directory
from tablier.app.live.live_match import LiveMatch, Watcher
from tablier.app.live.presence import presence
from tablier.app.refusals import Refused, faulty_game, no_match
from tablier.app.storage.rows import Scores
from tablier.app.views import frames
from tablier.app.views.frames import Framer, ScreenMessage
from tablier.app.views.packing import Json
from tablier.app.views.replicas import Replica
from tablier.core.errors import RulesError, named
from tablier.core.language import _

SECONDS_TO_LOOK = 20
POLICY_VIOLATION = 1008


class TouchMessage(msgspec.Struct, tag="attempt"):
    draft: str
    spot: str


class ChoicesWanted(msgspec.Struct, tag="choices"):
    """A screen that is not on turn gets its frame's half-made choices only if it asks."""


class Ping(msgspec.Struct, tag="ping"):
    """A page cannot see the protocol's own pings, and needs to know when its line has gone dead."""


Heard = ScreenMessage | TouchMessage | ChoicesWanted | Ping


class Connection:
    def __init__(
        self, socket: WebSocket, directory: Directory, live: LiveMatch, watcher: Watcher
    ) -> None:
        self._socket, self._directory, self._live, self._watcher = socket, directory, live, watcher
        self._framer: Framer | None = None
        self._drawn: Replica | None = None
        self._keys: list[str] = []
        self._choices_wanted = False

    async def listen(self) -> None:
        while True:
            async with asyncio.timeout(None if self._framer else SECONDS_TO_LOOK):
                received = await self._socket.receive()
            if received["type"] == "websocket.disconnect":
                return
            self._directory.host.allow_message()
            try:
                text = received.get("text") or received.get("bytes") or ""
                message = msgspec.json.decode(text, type=Heard)
            except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
                sentence = _("That message cannot be read: {reason}.").format(reason=named(error))
                raise Refused(400, "bad-request", sentence) from error
            if isinstance(message, ScreenMessage):
                await self._look(message)
            elif isinstance(message, Ping):
                await self._socket.send_json({"type": "pong"})
            elif isinstance(message, ChoicesWanted):
                self._choices_wanted = True
                self._watcher.changed.set()
            elif self._framer and self._drawn:
                await self._explain(self._framer, self._drawn, message)

    async def _explain(self, framer: Framer, drawn: Replica, touch: TouchMessage) -> None:
        work = partial(frames.refusal_of, framer, drawn, touch.draft, touch.spot)
        if why := await self._directory.host.draw(drawn.id, lambda: work):
            await self._socket.send_json({"type": "refusal", "message": why})

    async def _look(self, look: ScreenMessage) -> None:
        self._keys = [*look.keys, *look.waiting]
        found = [*map(self._live.seat_of, self._keys)]
        seats = sorted({seat for seat in found[: len(look.keys)] if seat >= 0})
        held = sorted({seat for seat in found if seat >= 0})
        if self._live.match.game.hidden and len(seats) > 1:
            raise Refused(400, "bad-request", _("A screen shows one seat's cards at a time."))
        self._framer = Framer(seats, structs.replace(look, keys=[], waiting=[]), held=held)
        self._drawn, self._watcher.seats = None, frozenset(held)
        for seat in held:
            await self._live.notice(seat)
        self._live.tell_watchers()

    async def push(self) -> None:
        """Send the latest state after each change. A slow browser skips frames, never moves."""
        score, told = await series.score_before(self._directory, self._live.match), None
        patience = self._directory.host.abandoned_after
        while await self._watcher.changed.wait():
            self._watcher.changed.clear()
            if self._live.deleted:
                raise no_match()
            for key in self._keys:  # its seat may have changed hands
                self._live.seat_of(key)
            if self._framer is None:
                continue
            if Replica.of(self._live.match) != self._drawn:
                await self._send_frame(self._framer, score)
            if self._drawn and (news := presence(self._live, patience)) != told:
                await self._socket.send_json({"type": "presence", **(told := news)})
            if self._drawn and not self._watcher.changed.is_set():  # the next board comes first
                await self._send_choices(self._framer, self._drawn)

    async def _send_frame(self, before: Framer, score: Scores) -> None:
        drawn = None

        def latest() -> Callable[[], tuple[Framer, Json]]:
            nonlocal drawn
            drawn = Replica.of(self._live.match)
            return partial(frames.packed, before, drawn, score)

        framer, frame = await self._directory.host.draw(self._live.match.id, latest)
        if self._framer is before:  # or else the screen has changed meanwhile
            self._framer, self._drawn = framer, drawn
            await self._socket.send({"type": "websocket.send", **frame})

    async def _send_choices(self, before: Framer, drawn: Replica) -> None:
        wanted, self._choices_wanted = self._choices_wanted or before.on_turn, False
        if wanted and before.owes_choices:
            work = partial(frames.packed_choices, before, drawn)
            framer, choices = await self._directory.host.draw(drawn.id, lambda: work, later=True)
            if self._framer is before:
                self._framer = framer
                await self._socket.send({"type": "websocket.send", **choices})


async def serve(socket: WebSocket) -> None:
    directory: Directory = socket.app.state.directory
    await socket.accept()
    with suppress(WebSocketDisconnect, WebSocketDisconnected, TimeoutError):
        try:
            with directory.host.socket():
                live = await directory.find(socket.path_params["id"])
                with live.watched() as watcher:
                    await _until_one_ends(Connection(socket, directory, live, watcher))
        except Refused as refusal:
            closing = {"code": refusal.code, "message": refusal.message, "retry": refusal.retry}
            await socket.send_json({"type": "closed", **closing})
            await socket.close(POLICY_VIOLATION)


async def _until_one_ends(connection: Connection) -> None:
    tasks = [asyncio.create_task(connection.listen()), asyncio.create_task(connection.push())]
    try:
        done, _pending = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        await asyncio.gather(*done)
    except RulesError as error:
        raise faulty_game(error) from error
    finally:
        for task in tasks:
            task.cancel()
