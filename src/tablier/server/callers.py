"""Who is asking about a match."""

from starlette.requests import Request

from tablier.core.language import _
from tablier.server.keys import OWNER
from tablier.server.live import LiveMatch
from tablier.server.refusals import Refused
from tablier.server.requests import hall_of, key_of


async def caller(request: Request) -> tuple[LiveMatch, int | None]:
    """Return the match, and the caller's seat: OWNER too, or None for a spectator."""
    live, key = await hall_of(request).find(request.path_params["id"]), key_of(request)
    return live, None if key is None else live.seat_of(key)


async def seated(request: Request) -> tuple[LiveMatch, int]:
    live, seat = await caller(request)
    if seat is None or seat == OWNER:
        raise spectator()
    return live, seat


def spectator() -> Refused:
    return Refused(403, "not-your-seat", _("You are watching this match, not playing in it."))
