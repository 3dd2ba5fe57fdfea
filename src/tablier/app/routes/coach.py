"""The coach in a live match. It is told only what the seat that asks may know."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tablier.app.host import Job
from tablier.app.live.live_match import check_ply
from tablier.app.model import lines
from tablier.app.model.lines import Ply, Token
from tablier.app.model.match import Match
from tablier.app.refusals import Refused, not_your_turn
from tablier.app.routes.requests import answer, host_of, json_of, seated
from tablier.app.views import coach
from tablier.app.views.packing import Json
from tablier.coach.advice import hints
from tablier.core.language import _


class Consent(msgspec.Struct):
    agreed: bool


class Asking(msgspec.Struct):
    ply: Ply


class Checking(Asking):
    moves: Annotated[list[Token], msgspec.Meta(min_length=1, max_length=64)]


async def consent(request: Request) -> Response:
    live, seat = await seated(request)
    agreed = (await json_of(request, Consent)).agreed

    def change(match: Match) -> Match:
        seats = match.accord.coach
        return match.agreeing(coach=seats | {seat} if agreed else seats - {seat})

    await live.change(change)
    return answer({"on": live.match.coached})


async def hint(request: Request) -> Response:
    match = await _coached(request, await json_of(request, Asking))
    return await _advice(request, coach.hint, match)


async def threats(request: Request) -> Response:
    match = await _coached(request, await json_of(request, Asking))
    return await _advice(request, coach.threats, match)


async def check(request: Request) -> Response:
    """The verdict on moves that have not been played yet."""
    asked = await json_of(request, Checking)
    match = await _coached(request, asked)
    return await _advice(request, partial(_checked, texts=asked.moves), match)


async def _advice(request: Request, give: Callable[[Match], Json], match: Match) -> Response:
    return answer(await host_of(request).think(Job.COACH, match.game.name, _by_name, give, match))


def _by_name(give: Callable[[Match], Json], match: Match) -> Json:
    with match.naming():
        return give(match)


def _checked(match: Match, texts: list[str]) -> Json:
    tokens = match.spelt(match.player, match.ply, texts)
    place, verdict = hints.worst(coach.moment_of(match), tokens)
    facts = coach.verdict(verdict) | {"before": tokens[:place], "start": None}
    if verdict.grade and not match.game.hidden:  # what a board needs to play the refutation
        facts["start"] = lines.facts(match.state, ())
    return facts


async def _coached(request: Request, asked: Asking) -> Match:
    live, seat = await seated(request)
    match = check_ply(live.match, asked.ply)
    if not match.coached:
        raise Refused(403, "no-coach", _("Between people, the coach helps only if all agree."))
    if match.player != seat:
        raise not_your_turn()
    return match


ROUTES = [
    Route(f"/api/matches/{{id}}/coach/{route.__name__}", route, methods=["POST"])
    for route in (consent, hint, threats, check)
]
