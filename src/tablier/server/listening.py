"""Listening sockets, and uvicorn's settings for them."""

import asyncio
import errno
import socket
from collections.abc import Iterable

import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.h11_impl import H11Protocol

from tablier.core.errors import TablierError
from tablier.core.language import _

LARGEST_FRAME = 16_000  # from a browser
GRACE_SECONDS, PHONES_GRACE_SECONDS = 4, 1  # five in all: the phones' server stops last
SECONDS_FOR_HEADERS = 10


class Http(H11Protocol):
    """uvicorn times a silence only after an answer, and only until the next byte."""

    _awaiting: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._await_headers()

    def on_response_complete(self) -> None:
        self._await_headers()
        super().on_response_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        if self._awaiting:
            self._awaiting.cancel()
        super().connection_lost(exc)

    def _await_headers(self) -> None:
        if self._awaiting:
            self._awaiting.cancel()
        self._awaiting = self.loop.call_later(SECONDS_FOR_HEADERS, self._give_up, self.scope)

    def _give_up(self, last_request: object) -> None:
        if self.scope is last_request:  # each request's headers, a socket's too, make a new scope
            self.transport.close()


def config(app: ASGIApp, *, main: bool) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        http=Http,
        lifespan="on" if main else "off",
        log_config=None,
        access_log=False,
        proxy_headers=False,  # the guard reads them
        server_header=False,
        ws_max_size=LARGEST_FRAME,
        ws_per_message_deflate=False,  # it costs each socket 300 kB; frames come compressed
        timeout_graceful_shutdown=GRACE_SECONDS if main else PHONES_GRACE_SECONDS,
    )


def listen(host: str, ports: Iterable[int]) -> socket.socket:
    """Listen at the first of these ports that is free, or raise TablierError."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for port in ports:
        try:
            listener = socket.create_server((host, port), family=family, backlog=2048)
        except (OSError, UnicodeError, TypeError) as error:
            failure = error
            if getattr(error, "errno", None) != errno.EADDRINUSE:
                break
        else:
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # connections inherit it
            return listener
    sentence = _("Cannot listen at {host}, port {port}: {reason}. Try another --host or --port.")
    reason = str(getattr(failure, "strerror", failure)).partition(" (")[0]
    raise TablierError(sentence.format(host=host, port=port, reason=reason))
