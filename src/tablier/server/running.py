"""Runs the app on uvicorn."""

import errno
import logging
import socket
from collections.abc import Callable
from pathlib import Path

import uvicorn

from tablier.core.errors import TablierError
from tablier.core.language import _
from tablier.server import app

USUAL_PORT = 8642
SPARE_PORTS = 20  # tried in turn, when no port is asked for and the usual one is taken
LARGEST_FRAME = 16_000  # from a browser
EVERYWHERE = {"0.0.0.0": "127.0.0.1", "::": "::1", "": "127.0.0.1"}


def run(folder: Path, host: str, port: int | None, ready: Callable[[str], None]) -> None:
    """Serve until stopped. `ready` is given the address. Raises TablierError if it cannot start."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    with _listen(host, port) as listener:
        config = uvicorn.Config(
            app.create(folder, host),
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            ws_max_size=LARGEST_FRAME,
            timeout_graceful_shutdown=5,
        )
        shown = EVERYWHERE.get(host, host)
        shown = f"[{shown}]" if ":" in shown else shown
        ready(f"http://{shown}:{listener.getsockname()[1]}/")
        uvicorn.Server(config).run([listener])


def _listen(host: str, port: int | None) -> socket.socket:
    ports = range(USUAL_PORT, USUAL_PORT + SPARE_PORTS) if port is None else [port]
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for each in ports:
        try:
            listener = socket.create_server((host, each), family=family, backlog=2048)
        except (OSError, UnicodeError, TypeError) as error:
            failure = error
            if getattr(error, "errno", None) != errno.EADDRINUSE:
                break
        else:
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # connections inherit it
            return listener
    sentence = _("Cannot listen at {host}, port {port}: {reason}. Try another --host or --port.")
    reason = str(getattr(failure, "strerror", failure)).partition(" (")[0]
    raise TablierError(sentence.format(host=host, port=each, reason=reason))
