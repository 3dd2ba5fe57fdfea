"""Links and their QR codes, joining by one, and letting phones join."""

import hmac

import msgspec
import segno
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tablier.core.language import _
from tablier.server import keys
from tablier.server.callers import caller, spectator
from tablier.server.lan import Lan, own_addresses
from tablier.server.limits import client
from tablier.server.refusals import Refused
from tablier.server.requests import answer, browser_of, hall_of, json_of, key_of, site_of
from tablier.server.setups import checked_name
from tablier.server.site import is_loopback, origin
from tablier.server.wire import Json


class Joining(msgspec.Struct):
    invitation: str
    seat: int
    name: str = ""


class Switch(msgspec.Struct):
    open: bool


def at_the_host(request: Request) -> bool:
    """Return whether the caller is on this machine, directly, and the server is not hosted."""
    site = site_of(request)
    return client.get() is None and site.public is None and is_loopback(site.host)


def _lan(request: Request) -> Lan:
    lan: Lan = request.app.state.lan
    return lan


def _origins(request: Request) -> list[str]:
    """Return where other people can reach the server, the likeliest first; maybe nowhere."""
    site, port = site_of(request), request.scope["server"][1]
    if site.public:
        return [site.public]
    if client.get() is not None:
        return [str(request.base_url).rstrip("/")]
    shared = [] if is_loopback(site.host) else own_addresses(site)
    return [origin(address, port) for address in shared or _lan(request).addresses]


def _link(address: str) -> Json:
    code = segno.make(address, error="m", micro=False)
    return {"url": address, "qr": code.svg_inline(dark="#000", light="#fff", omitsize=True)}


def _phones(request: Request) -> Json | None:
    if not at_the_host(request):
        return None
    found = [f"{each}/" for each in _origins(request)]
    return {"open": bool(found), "addresses": found, "link": _link(found[0]) if found else None}


async def phones(request: Request) -> Response:
    # A proxy that adds no header still passes on its page's `Origin`, which the guard refuses.
    if not at_the_host(request):
        sentence = _("Only a browser on the computer that runs Tablier can let phones join.")
        raise Refused(403, "not-the-host", sentence)
    if request.method == "POST":
        wanted, lan = (await json_of(request, Switch)).open, _lan(request)
        await (lan.open(request.app, request.scope["server"][1]) if wanted else lan.close())
    return answer(_phones(request))


async def links(request: Request) -> Response:
    """A seat's own link holds the key that it was asked with, so it tells nothing new."""
    live, seat = await caller(request)
    if seat is None:
        raise spectator()
    match, origins = live.match, _origins(request)
    page = f"{origins[0] if origins else str(request.base_url).rstrip('/')}/match/{match.id}"
    table, vacant = f"{page}#invitation={match.invitation}", sorted(match.accord.vacant)

    def draw() -> Json:
        return {
            "table": _link(table) if vacant else None,
            "seats": [(each, _link(f"{table}&seat={each}")) for each in vacant],
            "spectators": _link(page),
            "own": None if seat == keys.OWNER else _link(f"{page}#key={key_of(request)}"),
            "reachable": bool(origins),
            "phones": _phones(request),
        }

    return answer(await hall_of(request).workers.coaching.run(draw))


async def join(request: Request) -> Response:
    hall = hall_of(request)
    live, asked = await hall.find(request.path_params["id"]), await json_of(request, Joining)
    if not hmac.compare_digest(keys.hashed(asked.invitation), keys.hashed(live.match.invitation)):
        sentence = _("That is not this match's invitation. Ask for the whole link again.")
        raise Refused(403, "bad-invitation", sentence)
    key = await hall.join(live, asked.seat, checked_name(asked.name), browser_of(request))
    return answer({"id": live.match.id, "seat": asked.seat, "key": key}, 201)


ROUTES = [
    Route("/api/phones", phones, methods=["GET", "POST"]),
    Route("/api/matches/{id}/links", links),
    Route("/api/matches/{id}/join", join, methods=["POST"]),
]
