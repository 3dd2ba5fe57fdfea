"""Links and their QR codes, joining by one, and letting phones join."""

from typing import Annotated

import msgspec
import segno
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tablier.core.language import _
from tablier.server import keys, series
from tablier.server.callers import caller, spectator
from tablier.server.lan import Lan, own_addresses
from tablier.server.limits import client
from tablier.server.refusals import Refused
from tablier.server.requests import answer, browser_of, hall_of, json_of, key_of, site_of
from tablier.server.setups import checked_name
from tablier.server.site import is_loopback, origin
from tablier.server.wire import Json


class Showing(msgspec.Struct):
    invitation: str
    seat: int | None = None


class Joining(msgspec.Struct):
    invitation: str
    seat: int
    name: str = ""
    # A caller's own random text, with which a request whose answer was lost can be sent again.
    attempt: Annotated[str, msgspec.Meta(min_length=32)] | None = None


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
    link = _link(found[0]) if found else None
    return {"open": bool(found), "addresses": found, "link": link, "cut_off": _lan(request).cut_off}


async def phones(request: Request) -> Response:
    # A proxy that adds no header still passes on its page's `Origin`, which the guard refuses.
    if not at_the_host(request):
        sentence = _("Only a browser on the computer that runs Tablier can let phones join.")
        raise Refused(403, "not-the-host", sentence)
    if request.method == "POST":
        wanted, lan = (await json_of(request, Switch)).open, _lan(request)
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

    return answer(await hall_of(request).workers.coaching.run(draw))


async def invitation(request: Request) -> Response:
    """Where an invitation now leads: the series' live match, and the seats that it is for."""
    hall = hall_of(request)
    live, asked = await hall.find(request.path_params["id"]), await json_of(request, Showing)
    now, seats, _rounds = await series.invited(hall, live, asked.invitation)
    wanted = None if asked.seat is None else series.seat_in(now.match, live.match, asked.seat)
    opening = [seat for seat in seats if seat in now.match.accord.vacant]
    code = now.match.invitation_to(opening[0]) if opening else asked.invitation
    return answer({"id": now.match.id, "seats": seats, "seat": wanted, "invitation": code})


async def join(request: Request) -> Response:
    hall = hall_of(request)
    live, asked = await hall.find(request.path_params["id"]), await json_of(request, Joining)
    name, purpose = checked_name(asked.name), (live.match.id, asked.seat, asked.attempt)
    key = keys.derived(live.match.secret, *purpose) if asked.attempt else keys.new_secret()
    found = await series.join(
        hall, live, asked.invitation, asked.seat, name, key, browser_of(request)
    )
    return answer(dict(zip(("id", "seat", "key"), found, strict=True)), 201)


ROUTES = [
    Route("/api/phones", phones, methods=["GET", "POST"]),
    Route("/api/matches/{id}/links", links),
    Route("/api/matches/{id}/invitation", invitation, methods=["POST"]),
    Route("/api/matches/{id}/join", join, methods=["POST"]),
]
