"""The door: who a request is from, whether it may come in, and the headers of every answer."""

import ipaddress
import logging
import re
import socket
import time
from contextlib import suppress
from urllib.parse import quote_from_bytes

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tablier.app.host import log
from tablier.app.refusals import Refused
from tablier.app.routes.requests import COOKIE, NO_STORE, refusal_answer
from tablier.core.inputs import lower
from tablier.core.language import _
from tablier.server.addresses import Site, is_loopback, origin
from tablier.server.limits import Limits, client
from tablier.server.phones import Phones

HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::[0-9]{1,5})?")
LONGEST_PATH = 1000  # the router would fail on a number of several thousand digits
FORWARDING = re.compile(r"forwarded|via|x-forwarded-.*|x-real-ip")
QUIET_SECONDS = 10  # between two lines in the log about refusals at the door
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
    " form-action 'self'; base-uri 'none'; frame-ancestors 'none'; connect-src 'self'"
)
HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}
_HEADERS = [(lower(name).encode(), value.encode()) for name, value in HEADERS.items()]


class Guard:
    """Refuses a foreign `Origin`, a `Host` that is not ours, and a client that asks too much."""

    def __init__(self, app: ASGIApp, site: Site, phones: Phones, limits: Limits) -> None:
        self._app, self._site, self._phones, self._limits = app, site, phones, limits
        self._shared, machine = not is_loopback(site.host), lower(socket.gethostname())
        self._names = (lower(site.host), machine, f"{machine}.local") if self._shared else ()
        self._scheme, _marks, self._public_host = (site.public or "").partition("://")
        self._quiet_until = 0.0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
                message["headers"].append((b"content-security-policy", policy.encode()))
                if log.isEnabledFor(logging.DEBUG):  # the route's pattern holds no id and no key
                    route = getattr(scope.get("route"), "path", "-")
                    log.debug("%s %s %s: %s", who, scope["method"], route, message["status"])
            await send(message)

        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        headers, policy = Headers(scope=scope), POLICY
        who = self._client(scope, headers)
        client.set(who)
        try:
            self._admit(scope, headers)
        except Refused as refusal:
            self._note(who, refusal, headers)
            if scope["type"] == "websocket":
                return await send({"type": "websocket.close"})  # before accepting, this answers 403
            return await refusal_answer(refusal)(scope, receive, send_with_headers)
        # Before 16.4, Safari's 'self' leaves out sockets. A policy cannot name an IPv6 address.
        if "[" not in (host := lower(Headers(scope=scope)["host"])):
            policy += f" {'wss' if scope['scheme'] == 'https' else 'ws'}://{host}"
        await (self._detour(scope, who) or self._app)(scope, receive, send_with_headers)

    def _detour(self, scope: Scope, who: str | None) -> ASGIApp | None:
        """Lead the host's browser from `localhost` to the address at which it keeps its matches.

        One that already has a cookie at `localhost` has matches of its own there, and stays.
        """
        if who is not None or scope.get("method") != "GET":
            return None
        asked, (listener, _port) = HTTPConnection(scope), scope["server"]
        page = "text/html" in asked.headers.get("accept", "")
        if not page or lower(asked.url.hostname or "") != "localhost" or COOKIE in asked.cookies:
            return None
        home = origin(listener, asked.url.port)
        path = quote_from_bytes(scope["raw_path"], "/%")
        query = quote_from_bytes(scope["query_string"], "/%=&+")
        return RedirectResponse(f"{home}{path}{'?' * bool(query)}{query}", 303, NO_STORE)

    def _client(self, scope: Scope, headers: Headers) -> str | None:
        """Return the address that limits count against; None for the host's own computer.

        A hosted server has none, as its proxy may add nothing to show that it is one.
        """
        peer, (listener, _port) = scope["client"][0], scope["server"]
        found = HOST.fullmatch(lower(headers.get("host", "")))
        named_loopback = found and is_loopback(found[1] or found[2])
        proxied = any(map(FORWARDING.fullmatch, headers.keys())) or not named_loopback
        proxied = proxied or self._site.public is not None
        if is_loopback(peer) and not proxied and listener not in self._phones.addresses:
            return None
        # Each proxy appends the address that it saw. Only what ours append can be believed.
        hops = [hop.strip() for hop in ",".join(headers.getlist("x-forwarded-for")).split(",")]
        address = ipaddress.ip_address(peer)
        with suppress(ValueError):
            while hops and self._is_proxy(address):
                address = ipaddress.ip_address(hops.pop())
        if isinstance(address, ipaddress.IPv6Address):  # one household has a whole /64
            return str(address.ipv4_mapped or ipaddress.ip_network((int(address) >> 64 << 64, 64)))
        return str(address)

    def _is_proxy(self, address: ipaddress.IPv4Address | ipaddress.IPv6Address) -> bool:
        named = any(address in network for network in self._site.proxies)
        return named or (address.is_loopback and self._site.public is not None)

    def _admit(self, scope: Scope, headers: Headers) -> None:
        self._limits.request()
        host, source = lower(headers.get("host", "")), headers.get("origin")
        found = HOST.fullmatch(host)
        if not (found and (host == self._public_host or self._is_ours(found[1] or found[2]))):
            sentence = _("This server does not go by that name. Its host can set --public-url.")
            raise Refused(403, "foreign-host", sentence)
        if source is not None and lower(source) not in (self._site.public, self._own(host)):
            raise Refused(403, "foreign-origin", _("Pages of other sites may not use this server."))
        if len(scope["path"]) > LONGEST_PATH:
            raise Refused(414, "too-large", _("That address is too long."))
        if scope["type"] == "http" and self._site.public:
            scope["scheme"] = self._scheme  # for cookies and redirections
            MutableHeaders(scope=scope)["host"] = self._public_host

    def _own(self, host: str) -> str | None:
        return self._site.public if host == self._public_host else f"http://{host}"

    def _is_ours(self, name: str) -> bool:
        if is_loopback(name) or name in self._names or name in self._phones.addresses:
            return True
        try:
            ipaddress.ip_address(name)
        except ValueError:
            return False
        return self._shared  # rebinding needs a name, so a bare address is safe

    def _note(self, who: str | None, refusal: Refused, headers: Headers) -> None:
        if time.monotonic() >= self._quiet_until:
            self._quiet_until = time.monotonic() + QUIET_SECONDS
            host, source = headers.get("host"), headers.get("origin")
            log.info("Refused %s: %s (Host %.80r, Origin %.80r)", who, refusal.code, host, source)
