"""Games that are kept on the analysis board. Saving a line never takes another away."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tablier.app.host import Job
from tablier.app.model import analyses, lines
from tablier.app.model.keys import OWNER
from tablier.app.model.lines import LARGEST_LINE, Line
from tablier.app.model.match import Match
from tablier.app.refusals import Refused, no_match
from tablier.app.routes.requests import answer, browser_of, caller, directory_of, host_of, json_of
from tablier.core.language import _


def _facts(match: Match) -> dict[str, object]:
    start = lines.facts(match.setup.start(), ()) | {"position": match.setup.position}
    del start["moves"]
    return {"id": match.id, "start": start, "lines": [match.moves, *match.other_lines]}


async def create(request: Request) -> Response:
    asked = await json_of(request, Line, LARGEST_LINE)
    start = asked.start()
    setup = analyses.setup_at(start)
    match, keys = await directory_of(request).create(
        setup, asked.tokens(start), browser_of(request)
    )
    return answer(_facts(match) | {"owner": keys[OWNER]}, 201)


async def show(request: Request) -> Response:
    live, _seat = await caller(request)
    if not live.match.setup.analysis:
        raise no_match()
    return answer(_facts(live.match))


async def save(request: Request) -> Response:
    asked = await json_of(request, Line, LARGEST_LINE)
    live, seat = await caller(request)
    if seat != OWNER or not live.match.setup.analysis:
        raise Refused(403, "not-owner", _("Only whoever began this analysis may add to it."))
    moves = tuple(map(live.match.game.normalise, asked.moves))
    await live.change_slowly(
        lambda match: host_of(request).run(Job.READING, analyses.with_line, match, moves)
    )
    return answer(_facts(live.match))


ROUTES = [
    Route("/api/study/boards", create, methods=["POST"]),
    Route("/api/study/boards/{id}", show),
    Route("/api/study/boards/{id}", save, methods=["POST"]),
]
