"""Joining a match by its invitation."""

from typing import Annotated

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tablier.app.live import series
from tablier.app.model import keys
from tablier.app.model.setups import checked_name
from tablier.app.routes.requests import answer, browser_of, directory_of, json_of


class Showing(msgspec.Struct):
    invitation: str
    seat: int | None = None


class Joining(msgspec.Struct):
    invitation: str
    seat: int
    name: str = ""
    # A caller's own random text, with which a request whose answer was lost can be sent again.
    attempt: Annotated[str, msgspec.Meta(min_length=32)] | None = None


async def invitation(request: Request) -> Response:
    """Where an invitation now leads: the series' live match, and the seats that it is for."""
    directory = directory_of(request)
    live, asked = await directory.find(request.path_params["id"]), await json_of(request, Showing)
    now, seats, _rounds = await series.invited(directory, live, asked.invitation)
    wanted = None if asked.seat is None else series.seat_in(now.match, live.match, asked.seat)
    opening = [seat for seat in seats if seat in now.match.accord.vacant]
    code = now.match.invitation_to(opening[0]) if opening else asked.invitation
    return answer({"id": now.match.id, "seats": seats, "seat": wanted, "invitation": code})


async def join(request: Request) -> Response:
    directory = directory_of(request)
    live, asked = await directory.find(request.path_params["id"]), await json_of(request, Joining)
    name, purpose = checked_name(asked.name), (live.match.id, asked.seat, asked.attempt)
    key = keys.derived(live.match.secret, *purpose) if asked.attempt else keys.new_secret()
    found = await series.join(
        directory, live, asked.invitation, asked.seat, name, key, browser_of(request)
    )
    return answer(dict(zip(("id", "seat", "key"), found, strict=True)), 201)


ROUTES = [
    Route("/api/matches/{id}/invitation", invitation, methods=["POST"]),
    Route("/api/matches/{id}/join", join, methods=["POST"]),
]
