"""The routes by which people agree on something."""

from collections.abc import Callable

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tablier.app.host import Job
from tablier.app.live.live_match import LiveMatch, check_ply
from tablier.app.live.presence import seconds_to_abandon, seconds_to_invite
from tablier.app.model import proposals
from tablier.app.model.agreements import Kind, Proposal
from tablier.app.model.keys import OWNER
from tablier.app.model.lines import Ply
from tablier.app.model.match import Match
from tablier.app.refusals import Refused
from tablier.app.routes.requests import answer, caller, host_of, json_of, seated, spectator
from tablier.app.views import status
from tablier.bots.specs import OPPONENTS
from tablier.core.errors import TablierError, quoted
from tablier.core.inputs import lower
from tablier.core.language import _


class TakeBack(msgspec.Struct):
    ply: Ply
    anyones: bool = False  # the last choice of any person, as at a shared device


class StandIn(msgspec.Struct):
    seat: int
    level: str = "club"


class Invitation(msgspec.Struct):
    seat: int


class Answer(msgspec.Struct):
    kind: Kind
    agreed: bool


async def take_back(request: Request) -> Response:
    (live, seat), asked = await seated(request), await json_of(request, TakeBack)
    seen = check_ply(live.match, asked.ply)
    seats = seen.setup.people if asked.anyones else [seat]
    ply = await host_of(request).run(Job.READING, proposals.take_back_to, seen, seats)

    def propose(match: Match) -> Match:
        same = (match.moves, match.player, match.sitting) == (seen.moves, seen.player, seen.sitting)
        check_ply(match, asked.ply if same else -1)
        return proposals.proposed(match, Proposal("takeback", seat, frozenset([seat]), ply=ply))

    return await _changed(live, seat, propose)


async def draw(request: Request) -> Response:
    live, seat = await seated(request)
    offer = Proposal("draw", seat, frozenset([seat]))
    return await _changed(live, seat, lambda match: proposals.proposed(match, offer))


async def stand_in(request: Request) -> Response:
    (live, seat), asked = await seated(request), await json_of(request, StandIn)
    level, patience = lower(asked.level), host_of(request).abandoned_after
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
        return proposals.proposed(match, proposal)

    return await _changed(live, seat, propose)


async def invite_again(request: Request) -> Response:
    """Whoever is connected must agree. With nobody there, the owner may do it too."""
    (live, seat), asked = await caller(request), await json_of(request, Invitation)
    if seat is None or (seat == OWNER and live.present):
        raise spectator()

    def propose(match: Match) -> Match:
        if (
            asked.seat == seat
            or seconds_to_invite(live, asked.seat, host_of(request).abandoned_after) != 0
        ):
            sentence = _("A seat is offered again only in a live match, while its player is away.")
            raise Refused(409, "not-absent", sentence)
        if seat == OWNER:
            return match.agreeing(proposal=None).reopened(asked.seat)
        agreed = frozenset({seat, *match.setup.people} - (live.present - {seat}))
        return proposals.proposed(match, Proposal("invitation", seat, agreed, seat=asked.seat))

    await live.change(propose)
    return answer(status.whole(live.match, None if seat == OWNER else seat))


async def reply(request: Request) -> Response:
    (live, seat), said = await seated(request), await json_of(request, Answer)
    return await _changed(
        live, seat, lambda match: proposals.answered(match, seat, said.kind, agreed=said.agreed)
    )


async def come_back(request: Request) -> Response:
    live, seat = await seated(request)
    return await _changed(live, seat, lambda match: proposals.returned(match, seat))


async def _changed(live: LiveMatch, seat: int, change: Callable[[Match], Match]) -> Response:
    await live.change(change)
    return answer(status.whole(live.match, seat))


ROUTES = [
    Route(f"/api/matches/{{id}}/{path}", route, methods=["POST"])
    for path, route in {
        "takeback": take_back,
        "draw": draw,
        "stand-in": stand_in,
        "invite-again": invite_again,
        "answer": reply,
        "return": come_back,
    }.items()
]
