"""Where the server is reached, and what its host has chosen."""

import ipaddress
from dataclasses import dataclass
from urllib.parse import urlsplit

from tablier.core.errors import TablierError, quoted
from tablier.core.language import _

Network = ipaddress.IPv4Network | ipaddress.IPv6Network
USUAL_PORTS = {"http": 80, "https": 443}


@dataclass(frozen=True)
class Site:
    host: str = "127.0.0.1"  # the address that is listened at
    public: str | None = None  # the origin that people use, as in https://games.example.org
    proxies: tuple[Network, ...] = ()  # besides loopback, whose `X-Forwarded-For` is believed
    lan: tuple[str, ...] = ()  # where phones join, if not at this machine's private addresses
    abandoned_after: float = 120  # seconds

    @property
    def on_loopback(self) -> bool:
        """Whether only this computer can reach it, until phones are let in."""
        return self.public is None and is_loopback(self.host)


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def origin(host: str, port: int | None, scheme: str = "http") -> str:
    """Return an origin as a browser writes it."""
    shown = f"[{host}]" if ":" in host else host
    return f"{scheme}://{shown}" + ("" if port in (None, USUAL_PORTS[scheme]) else f":{port}")


def read_origin(text: str) -> str:
    """Return the origin that a public address names, or raise TablierError."""
    try:
        url = urlsplit(text.strip())
        bare = url.path in ("", "/") and not (url.query or url.fragment or url.username)
        if url.scheme in USUAL_PORTS and url.hostname and bare and " " not in url.hostname:
            return origin(url.hostname.encode("idna").decode(), url.port, url.scheme)
    except ValueError:
        pass
    sentence = _("Write the public address as https://games.example.org, with no path, not {text}.")
    raise TablierError(sentence.format(text=quoted(text)))


def read_network(text: str) -> Network:
    try:
        return ipaddress.ip_network(text.strip(), strict=False)
    except ValueError as error:
        sentence = _("{text} is not an IP address, such as 192.168.1.5.")
        raise TablierError(sentence.format(text=quoted(text))) from error
