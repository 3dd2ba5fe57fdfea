"""The routes that only a server has: links with their QR codes, and letting phones join."""

from typing import cast

import msgspec
import segno
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tablier.app.host import Job
from tablier.app.model import keys
from tablier.app.refusals import Refused
from tablier.app.routes.requests import (
    answer,
    caller,
    directory_of,
    host_of,
    json_of,
    key_of,
    spectator,
)
from tablier.app.views.packing import Json
from tablier.core.language import _
from tablier.server.addresses import is_loopback, origin
from tablier.server.host import ServerHost
from tablier.server.limits import client
from tablier.server.phones import own_addresses


class Switch(msgspec.Struct):
    open: bool


def _host(request: Request) -> ServerHost:
    return cast(ServerHost, directory_of(request).host)


def _origins(request: Request) -> list[str]:
    """Return where other people can reach the server, the likeliest first; maybe nowhere."""
    site, port = _host(request).site, request.scope["server"][1]
    if site.public:
        return [site.public]
    if client.get() is not None:
        return [str(request.base_url).rstrip("/")]
    shared = [] if is_loopback(site.host) else own_addresses(site)
    return [origin(address, port) for address in shared or _host(request).phones.addresses]


def _link(address: str) -> Json:
    code = segno.make(address, error="m", micro=False)
    return {"url": address, "qr": code.svg_inline(dark="#000", light="#fff", omitsize=True)}


def _phones(request: Request) -> Json | None:
    if _host(request).sharing() != "phones":
        return None
    found = [f"{each}/" for each in _origins(request)]
    link = _link(found[0]) if found else None
    return {
        "open": bool(found),
        "addresses": found,
        "link": link,
        "cut_off": _host(request).phones.cut_off,
    }


async def phones(request: Request) -> Response:
    # A proxy that adds no header still passes on its page's `Origin`, which the guard refuses.
    if _host(request).sharing() != "phones":
        sentence = _("Only a browser on the computer that runs Tablier can let phones join.")
        raise Refused(403, "not-the-host", sentence)
    if request.method == "POST":
        wanted, lan = (await json_of(request, Switch)).open, _host(request).phones
        await (lan.open(request.app, request.scope["server"][1]) if wanted else lan.switch_off())
    return answer(_phones(request))


async def links(request: Request) -> Response:
    """A seat's own link holds the key that it was asked with, so it tells nothing new."""
    live, seat = await caller(request)
    if seat is None:
        raise spectator()
    match, origins = live.match, _origins(request)
    page = f"{origins[0] if origins else str(request.base_url).rstrip('/')}/match/{match.id}"
    tables = {
        each: f"{page}#invitation={match.invitation_to(each)}" for each in match.accord.vacant
    }
    shared = {*tables.values()}

    def draw() -> Json:
        return {
            "table": _link(*shared) if len(shared) == 1 else None,
            "seats": [(each, _link(f"{tables[each]}&seat={each}")) for each in sorted(tables)],
            "spectators": _link(page),
            "own": None if seat == keys.OWNER else _link(f"{page}#key={key_of(request)}"),
            "reachable": bool(origins),
            "phones": _phones(request),
        }

    return answer(await host_of(request).run(Job.COACH, draw))


ROUTES = [
    Route("/api/phones", phones, methods=["GET", "POST"]),
    Route("/api/matches/{id}/links", links),
]
