"""Listening sockets, and uvicorn's settings for them."""

import errno
import socket
from collections.abc import Iterable

import uvicorn
from starlette.types import ASGIApp

from tablier.core.errors import TablierError
from tablier.core.language import _

LARGEST_FRAME = 16_000  # from a browser
GRACE_SECONDS = 5


def config(app: ASGIApp, *, lifespan: bool) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        lifespan="on" if lifespan else "off",
        log_config=None,
        access_log=False,
        proxy_headers=False,  # the guard reads them
        server_header=False,
        ws_max_size=LARGEST_FRAME,
        ws_per_message_deflate=False,  # it costs each socket 300 kB; frames come compressed
        timeout_graceful_shutdown=GRACE_SECONDS,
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
