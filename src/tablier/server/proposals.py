"""The routes by which people agree on something."""

from collections.abc import Callable

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tablier.bots.specs import OPPONENTS
from tablier.core.errors import TablierError, quoted
from tablier.core.inputs import lower
from tablier.core.language import _
from tablier.server import agreements, takebacks, views
from tablier.server.accord import Kind, Proposal
from tablier.server.callers import seated
from tablier.server.company import seconds_to_abandon
from tablier.server.lines import Ply
from tablier.server.live import LiveMatch, check_ply
from tablier.server.match import Match
from tablier.server.refusals import Refused
from tablier.server.requests import answer, hall_of, json_of, site_of


class TakeBack(msgspec.Struct):
    ply: Ply
    anyones: bool = False  # the last choice of any person, as at a shared device


class StandIn(msgspec.Struct):
    seat: int
    level: str = "club"


class Answer(msgspec.Struct):
    kind: Kind
    agreed: bool


async def take_back(request: Request) -> Response:
    (live, seat), asked = await seated(request), await json_of(request, TakeBack)
    seen = check_ply(live.match, asked.ply)
    seats = seen.setup.people if asked.anyones else [seat]
    ply = await hall_of(request).workers.reading.run(takebacks.target, seen, seats)

    def propose(match: Match) -> Match:
        check_ply(
            match, asked.ply if (match.moves, match.player) == (seen.moves, seen.player) else -1
        )
        return agreements.proposed(match, Proposal("takeback", seat, frozenset([seat]), ply=ply))

    return await _changed(live, seat, propose)


async def draw(request: Request) -> Response:
    live, seat = await seated(request)
    offer = Proposal("draw", seat, frozenset([seat]))
    return await _changed(live, seat, lambda match: agreements.proposed(match, offer))


async def stand_in(request: Request) -> Response:
    (live, seat), asked = await seated(request), await json_of(request, StandIn)
    level, patience = lower(asked.level), site_of(request).abandoned_after
    if level not in OPPONENTS:
        sentence = _("There is no level {name}. Choose from: {names}.")
        raise TablierError(sentence.format(name=quoted(asked.level), names=", ".join(OPPONENTS)))

    def propose(match: Match) -> Match:
        if asked.seat == seat or seconds_to_abandon(live, asked.seat, patience) != 0:
            sentence = _(
                "A bot can take a seat only once the match has waited {count} seconds for a player"
                " who is not connected."
            )
            raise Refused(409, "not-abandoned", sentence.format(count=round(patience)))
        # Anyone else who has been gone as long could never be asked.
        gone = {each for each in match.setup.people if (live.absence(each) or -1) >= patience}
        proposal = Proposal(
            "stand-in", seat, frozenset({seat, *gone}), seat=asked.seat, level=level
        )
        return agreements.proposed(match, proposal)

    return await _changed(live, seat, propose)


async def reply(request: Request) -> Response:
    (live, seat), said = await seated(request), await json_of(request, Answer)
    return await _changed(
        live, seat, lambda match: agreements.answered(match, seat, said.kind, agreed=said.agreed)
    )


async def come_back(request: Request) -> Response:
    live, seat = await seated(request)
    return await _changed(live, seat, lambda match: agreements.returned(match, seat))


async def _changed(live: LiveMatch, seat: int, change: Callable[[Match], Match]) -> Response:
    await live.change(change)
    return answer(views.whole(live.match, seat))


ROUTES = [
    Route(f"/api/matches/{{id}}/{path}", route, methods=["POST"])
    for path, route in {
        "takeback": take_back,
        "draw": draw,
        "stand-in": stand_in,
        "answer": reply,
        "return": come_back,
    }.items()
]
