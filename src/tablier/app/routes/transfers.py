"""Games on their way elsewhere: one as a link, or all of a browser's as a file."""

from dataclasses import replace
from typing import Annotated

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tablier.app.host import Job
from tablier.app.live import exporting, importing
from tablier.app.live.exporting import ExportedPart
from tablier.app.model import analyses, game_links
from tablier.app.model.lines import LARGEST_LINE, Line
from tablier.app.model.match import Match, begun
from tablier.app.refusals import Refused
from tablier.app.routes.requests import answer, browser_of, directory_of, host_of, json_of
from tablier.app.routes.templates import page
from tablier.core.inputs import read_number
from tablier.core.language import _
from tablier.records.playtesting import BEST_RATING, LONGEST_REMARK, Opinion, without


class PastedLink(msgspec.Struct):
    link: str


class GivenOpinion(msgspec.Struct, forbid_unknown_fields=True):
    seat: int
    rating: Annotated[int, msgspec.Meta(ge=1, le=BEST_RATING)] | None = None
    remark: Annotated[str, msgspec.Meta(max_length=LONGEST_REMARK)] = ""


class GivenOpinions(msgspec.Struct, forbid_unknown_fields=True):
    opinions: list[GivenOpinion] = []


def _rated(match: Match, opinions: list[GivenOpinion]) -> Match:
    """Return a copy for a link. Nothing is stored, so no other player reads an opinion."""
    tags = match.setup.tags
    for each in opinions:
        if each.seat not in match.setup.people:
            raise Refused(422, "bad-seat", _("Only a person who played can rate a game."))
        tags = without(tags, *Opinion(each.seat, BEST_RATING, "any").tags())
        tags |= Opinion(each.seat, each.rating, each.remark).tags()
    return replace(match, setup=msgspec.structs.replace(match.setup, tags=tags))


def _fragment(match: Match) -> str:
    return game_links.fragment_of(analyses.labelled_text(match, 1))


def _position_fragment(line: Line) -> str:
    return _fragment(begun(analyses.setup_at(line.played().state)))


async def game_link(request: Request) -> Response:
    match = (await directory_of(request).find(request.path_params["id"])).match
    if match.conceals:
        sentence = _("The record shows every card, so it can be had only once the match is over.")
        raise Refused(409, "not-over", sentence)
    if request.method == "POST":
        match = _rated(match, (await json_of(request, GivenOpinions)).opinions)
    return answer({"fragment": await host_of(request).run(Job.READING, _fragment, match)})


async def position_link(request: Request) -> Response:
    line = await json_of(request, Line, LARGEST_LINE)
    return answer({"fragment": await host_of(request).run(Job.READING, _position_fragment, line)})


async def open_link(request: Request) -> Response:
    link = (await json_of(request, PastedLink)).link
    match = await importing.opened(directory_of(request), link, browser_of(request))
    board = f"/analysis/{match.game.name}?board={match.id}"
    return answer(
        {"id": match.id, "path": board if match.setup.analysis else f"/review/{match.id}"}
    )


async def export(request: Request) -> Response:
    skip, found = (
        read_number(request.query_params.get("skip", "")) or 0,
        ExportedPart("", 0, {}, None),
    )
    if browser := browser_of(request):
        found = await exporting.part(directory_of(request), browser, skip)
    return answer(found._asdict() | {"text": found.text.encode(errors="replace").decode()})


async def shared(request: Request) -> Response:
    return page(request, "shared")


ROUTES = [
    Route("/api/matches/{id}/share", game_link, methods=["GET", "POST"]),
    Route("/api/study/share", position_link, methods=["POST"]),
    Route("/api/shared", open_link, methods=["POST"]),
    Route("/api/browser/export", export),
    Route("/shared", shared),
]
