"""Opens the running app to the local network, and closes it again."""

import asyncio
import ipaddress
import re
import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import Context
from pathlib import Path

import ifaddr
import uvicorn
from starlette.types import ASGIApp

from tablier.app.host import log
from tablier.core.errors import TablierError
from tablier.core.language import _
from tablier.server import listening
from tablier.server.addresses import Site

HOME_NETWORKS = [*map(ipaddress.ip_network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12"))]
# By an adapter's name, or on Windows by its description, such as "TAP-Windows Adapter V9".
TUNNEL = re.compile(
    r"^(?:u?tun|tap|wg|ppp|ipsec|zt)|vpn|tunnel|wintun|wireguard|tailscale|zerotier|anyconnect"
    r"|pangp|fortinet|nordlynx|\btap\b",
    re.IGNORECASE,
)
VIRTUAL = re.compile(r"^(?:docker|br-|veth|virbr|vmnet|vbox)|virtual|vmware", re.IGNORECASE)
FAR_AWAY = ("192.0.2.1", 9)  # an address that is kept for examples


class PhoneServer(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # they are the main server's


class Phones:
    def __init__(self, site: Site, folder: Path) -> None:
        self._site, self._turn = site, asyncio.Lock()
        self._note = folder / "phones.txt"  # it stays until the host switches them off
        self._serving: tuple[PhoneServer, asyncio.Task[None]] | None = None
        self.addresses: list[str] = []  # that are open, the likeliest first

    @property
    def cut_off(self) -> bool:
        """Whether phones were let in when the server last stopped, and have not been since."""
        return self._site.on_loopback and not self._serving and self._note.exists()

    async def switch_off(self) -> None:
        await self.close()
        with suppress(OSError):
            self._note.unlink()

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
            server = PhoneServer(listening.config(app, main=False))
            self._serving = server, asyncio.create_task(server.serve(sockets), context=Context())
            self.addresses = addresses
            with suppress(OSError):
                self._note.write_text("Phones were let in.\n", encoding="utf-8")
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
    """Return this machine's private IPv4 addresses, but for those of containers and tunnels.

    That of the default route comes first, even on a virtual switch.
    """
    if site.lan:
        return list(dict.fromkeys(site.lan))
    usual = default_route_address()
    found = [
        ipaddress.ip_address(each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str) and not TUNNEL.search(adapter.nice_name)
        if each.ip == usual or not VIRTUAL.search(adapter.nice_name)
    ]
    private = [str(at) for network in HOME_NETWORKS for at in found if at in network]
    return sorted(dict.fromkeys(private), key=lambda address: address != usual)


def default_route_address() -> str | None:
    """Connecting a datagram socket only looks the route up: nothing is sent."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(FAR_AWAY)
        return str(probe.getsockname()[0])
    return None
