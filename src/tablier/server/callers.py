"""Who is asking about a match."""

from starlette.requests import Request

from tablier.core.language import _
from tablier.server.keys import OWNER
from tablier.server.live import LiveMatch
from tablier.server.refusals import Refused
from tablier.server.requests import LARGEST_JSON, body_of, hall_of, key_of


async def caller(request: Request) -> tuple[LiveMatch, int | None]:
    """Return the match, and the caller's seat: OWNER too, or None for a spectator."""
    live, key = await hall_of(request).find(request.path_params["id"]), key_of(request)
    if key is None:
        return live, None
    if request.method == "POST":  # a key that ends while a slow body arrives must do nothing
        await body_of(request, LARGEST_JSON)
    await live.notice(live.seat_of(key))
    return live, live.seat_of(key)


async def seated(request: Request) -> tuple[LiveMatch, int]:
    live, seat = await caller(request)
    if seat is None or seat == OWNER:
        raise spectator()
    return live, seat


def spectator() -> Refused:
    return Refused(403, "not-your-seat", _("You are watching this match, not playing in it."))
