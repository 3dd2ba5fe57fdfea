"""Runs the app on uvicorn."""

import gc
import logging
import signal
import sqlite3
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import uvicorn
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware

from tablier.app import application
from tablier.app.host import log
from tablier.app.storage.store import Store
from tablier.server import listening, sharing
from tablier.server.addresses import Site, origin
from tablier.server.guard import Guard
from tablier.server.host import ServerHost
from tablier.server.limits import SOCKETS
from tablier.server.lock import FolderLock

USUAL_PORTS = range(8642, 8662)  # tried in turn when no port is asked for
EVERYWHERE = {"0.0.0.0": "127.0.0.1", "::": "::1", "": "127.0.0.1"}
SWITCH_SECONDS = 0.001  # the longest that another thread's Python holds up the event loop
# With thousands of sockets open a full collection takes a tenth of a second, so make it rare.
COLLECTION_THRESHOLDS = 20_000, 10, 1000


class Started(NamedTuple):
    address: str
    own_link: str  # for the host's browser, which thereby keeps its seats at any address
    moved: bool  # whether that browser has matches from another address
    phones_cut_off: bool


def run(
    folder: Path, site: Site, port: int | None, level: str, ready: Callable[[Started], None]
) -> None:
    """Serve until stopped. Raises TablierError if it cannot start."""
    # Only our own log gets more talkative: the libraries' would print the keys in sockets.
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    log.setLevel(level.upper())
    ports = USUAL_PORTS if port is None else [port]
    with FolderLock(folder) as lock, listening.listen(site.host, ports) as listener:
        store, port = Store(folder), listener.getsockname()[1]
        host = ServerHost(site, port, folder)
        middleware = [
            Middleware(Guard, site=site, phones=host.phones, limits=host.limits),
            Middleware(GZipMiddleware, minimum_size=2000, compresslevel=5),
        ]
        made = application.create(store, host, routes=sharing.ROUTES, middleware=middleware)
        server = uvicorn.Server(listening.config(made, main=True))
        address = origin(EVERYWHERE.get(site.host, site.host), port) + "/"
        moved = False
        with suppress(sqlite3.Error):  # damage is told of once the server runs
            moved = not site.public and store.keys.left_behind(host.place())
        lock.announce(address)
        _tune()
        signal.signal(signal.SIGTERM, server.handle_exit)  # so that it ends with status 0
        ready(Started(address, f"{address}#host={host.voucher}", moved, host.phones.cut_off))
        log.info("Serving %s from %s", site.public or address, folder)
        server.run([listener])


def _tune() -> None:
    sys.setswitchinterval(SWITCH_SECONDS)
    gc.freeze()
    gc.set_threshold(*COLLECTION_THRESHOLDS)
    with suppress(ImportError, ValueError, OSError):  # Windows has no such limit
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2 * SOCKETS if hard == resource.RLIM_INFINITY else min(2 * SOCKETS, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
