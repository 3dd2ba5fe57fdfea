"""Keeps other sites' pages away from the server, and sets the headers that every answer has."""

import ipaddress
import re
import socket
from collections.abc import Collection

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tablier.core.inputs import lower
from tablier.core.language import _
from tablier.server.refusals import Refused
from tablier.server.requests import refusal_answer

HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::[0-9]{1,5})?")
LONGEST_PATH = 1000  # the router would fail on a number of several thousand digits
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
        " connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


class Guard:
    """Refuses a foreign `Origin`, and a `Host` that is not ours, as under DNS rebinding."""

    def __init__(self, app: ASGIApp, host: str) -> None:
        self._app, self._shared = app, not is_loopback(host)
        machine = lower(socket.gethostname())
        self._names: Collection[str] = (
            (lower(host), machine, f"{machine}.local") if self._shared else ()
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        if scope["type"] == "lifespan" or not (refusal := self._refusal(scope)):
            await self._app(scope, receive, send_with_headers)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})  # before accepting, this answers 403
        else:
            await refusal_answer(refusal)(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> Refused | None:
        headers = Headers(scope=scope)
        host, origin = lower(headers.get("host", "")), headers.get("origin")
        found = HOST.fullmatch(host)
        if not (found and self._is_ours(found[1] or found[2])):
            return Refused(403, "foreign-host", _("This server does not go by that name."))
        scheme = "https" if scope["scheme"] in ("https", "wss") else "http"
        if origin is not None and lower(origin) != f"{scheme}://{host}":
            sentence = _("Pages of other sites may not use this server.")
            return Refused(403, "foreign-origin", sentence)
        if len(scope["path"]) > LONGEST_PATH:
            return Refused(414, "too-large", _("That address is too long."))
        return None

    def _is_ours(self, name: str) -> bool:
        if is_loopback(name) or name in self._names:
            return True
        try:
            ipaddress.ip_address(name)
        except ValueError:
            return False
        return self._shared  # rebinding needs a name, so a bare address is safe
