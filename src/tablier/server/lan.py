"""Opens the running app to the local network, and closes it again."""

import asyncio
import ipaddress
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from contextvars import Context

import ifaddr
import uvicorn
from starlette.types import ASGIApp

from tablier.core.errors import TablierError
from tablier.core.language import _
from tablier.server import listening
from tablier.server.site import Site
from tablier.server.workers import log

HOME_NETWORKS = [*map(ipaddress.ip_network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12"))]
VIRTUAL = re.compile(r"docker|br-|veth|vethernet|virbr|vmnet|vbox|virtual|tun|tap|wg|utun", re.I)


class Guest(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # they are the main server's


class Lan:
    def __init__(self, site: Site) -> None:
        self._site, self._turn = site, asyncio.Lock()
        self._serving: tuple[Guest, asyncio.Task[None]] | None = None
        self.addresses: list[str] = []  # that are open, the likeliest first

    async def open(self, app: ASGIApp, port: int) -> None:
        """Raises TablierError if there is no local network, or the port is taken there."""
        async with self._turn:
            if self._serving:
                return
            addresses = own_addresses(self._site)
            if not addresses:
                raise TablierError(
                    _("This computer is on no home network. Connect it to the Wi-Fi.")
                )
            with ExitStack() as opened:
                sockets = [opened.enter_context(listening.listen(at, [port])) for at in addresses]
                opened.pop_all()
            server = Guest(listening.config(app, lifespan=False))
            self._serving = server, asyncio.create_task(server.serve(sockets), context=Context())
            self.addresses = addresses
            log.info("Phones may join at %s", ", ".join(addresses))

    async def close(self) -> None:
        """Stop listening, and end every connection that came that way."""
        async with self._turn:
            if self._serving:
                server, task = self._serving
                server.should_exit = True
                await task
                self._serving, self.addresses = None, []
                log.info("Phones may no longer join")


def own_addresses(site: Site) -> list[str]:
    """Return this machine's private IPv4 addresses, but for those of containers and tunnels."""
    found = [
        ipaddress.ip_address(each.ip)
        for adapter in ([] if site.lan else ifaddr.get_adapters())
        for each in adapter.ips
        if isinstance(each.ip, str) and not VIRTUAL.match(adapter.nice_name)
    ]
    private = [str(at) for network in HOME_NETWORKS for at in found if at in network]
    return list(dict.fromkeys(site.lan or private))
