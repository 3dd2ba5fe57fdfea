"""The WebSocket of a match. It only shows the match: moves are made over HTTP.

The browser sends `look` first, and again whenever its seats or settings change. Keys travel in
that message, as a socket cannot send `Authorization` and addresses end up in logs.
"""

import asyncio
from contextlib import suppress

import msgspec
from starlette.websockets import WebSocket, WebSocketDisconnect, WebSocketDisconnected

from tablier.core.language import _
from tablier.server.frames import Framer, Look
from tablier.server.hall import Hall
from tablier.server.live import LiveMatch
from tablier.server.refusals import Refused, no_match

SECONDS_TO_LOOK = 20
POLICY_VIOLATION = 1008


class Attempt(msgspec.Struct, tag="attempt"):
    draft: str
    spot: str


class Connection:
    def __init__(
        self, socket: WebSocket, hall: Hall, live: LiveMatch, changed: asyncio.Event
    ) -> None:
        self._socket, self._hall, self._live, self._changed = socket, hall, live, changed
        self._framer: Framer | None = None

    async def listen(self) -> None:
        while True:
            async with asyncio.timeout(None if self._framer else SECONDS_TO_LOOK):
                received = await self._socket.receive()
            if received["type"] == "websocket.disconnect":
                return
            try:
                message = msgspec.json.decode(
                    received.get("text") or received.get("bytes") or "", type=Look | Attempt
                )
            except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
                sentence = _("That message cannot be read: {reason}.").format(reason=error)
                raise Refused(400, "bad-request", sentence) from error
            if isinstance(message, Look):
                self._look(message)
            elif self._framer:
                drawing = self._hall.workers.drawing
                if why := await drawing.run(self._framer.refusal, message.draft, message.spot):
                    await self._socket.send_json({"type": "refusal", "message": why.message})

    def _look(self, look: Look) -> None:
        seats = sorted({seat for seat in map(self._live.seat_of, look.keys) if seat >= 0})
        if self._live.match.game.hidden and len(seats) > 1:
            raise Refused(400, "bad-request", _("A screen shows one seat's cards at a time."))
        self._framer = Framer(seats, look)
        self._changed.set()

    async def push(self) -> None:
        """Send the latest state after each change. A slow browser skips frames, never moves."""
        series = await self._hall.series(self._live.match)
        while await self._changed.wait():
            self._changed.clear()
            if self._live.deleted:
                raise no_match()
            if framer := self._framer:
                frame = await self._hall.workers.drawing.run(framer.frame, self._live.match, series)
                await self._socket.send_text(msgspec.json.encode(frame).decode())


async def serve(socket: WebSocket) -> None:
    hall: Hall = socket.app.state.hall
    await socket.accept()
    with suppress(WebSocketDisconnect, WebSocketDisconnected, TimeoutError):
        try:
            live = await hall.find(socket.path_params["id"])
            with live.watched() as changed:
                await _until_one_ends(Connection(socket, hall, live, changed))
        except Refused as refusal:
            await socket.send_json(
                {"type": "closed", "code": refusal.code, "message": refusal.message}
            )
            await socket.close(POLICY_VIOLATION)


async def _until_one_ends(connection: Connection) -> None:
    tasks = [asyncio.create_task(connection.listen()), asyncio.create_task(connection.push())]
    try:
        done, _pending = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        await asyncio.gather(*done)
    finally:
        for task in tasks:
            task.cancel()
