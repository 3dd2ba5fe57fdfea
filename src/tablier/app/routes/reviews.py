"""The review of a match. Each request judges a few more moves, so leaving the page stops it."""

import asyncio
from dataclasses import replace

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tablier.app.host import Job
from tablier.app.live import blunders
from tablier.app.model import lines, remarks
from tablier.app.model.keys import OWNER
from tablier.app.model.match import Match
from tablier.app.model.opponents import offered
from tablier.app.refusals import Refused
from tablier.app.routes.requests import (
    answer,
    browser_of,
    caller,
    directory_of,
    host_of,
    record_file,
)
from tablier.app.routes.templates import page
from tablier.app.views import reviews, status
from tablier.app.views.reviews import Reviewed
from tablier.coach.advice.review import choices_among
from tablier.core.inputs import read_number
from tablier.core.language import _
from tablier.core.players import OVER
from tablier.core.state import State
from tablier.search.parts.threads import cores

BATCH_SECONDS = 0.5
LARGEST_BATCH, MOST_THREADS = 100, 2


async def _review(request: Request) -> tuple[Match, Reviewed, list[int]]:
    """Return the match, what is reviewed of it, and the plies of the choices in that.

    Of an unfinished match, only what was imported can be reviewed, and only by its owner.
    """
    live, seat = await caller(request)
    match = live.match
    if match.player != OVER and not (seat == OWNER and match.setup.brought):
        raise Refused(409, "not-over", _("A match can be reviewed once it is over."))
    moves = match.moves if match.player == OVER else match.moves[: match.setup.imported]
    choices = await host_of(request).run(Job.READING, choices_among, match.boards[: len(moves)])
    return match, Reviewed(State(match.game, match.boards[0]), moves), choices


async def outline(request: Request) -> Response:
    match, (start, moves), choices = await _review(request)
    return answer(
        {
            "line": lines.facts(start, moves),
            "movers": [board.player for board in match.boards[: len(moves)]],
            "choices": choices,
            "notes": remarks.notes(match.comments, len(moves)),
            "seats": status.seats(match, ()),
            "people": match.setup.people,
            "verdict": match.verdict() if match.player == OVER else "",
        }
    )


async def verdicts(request: Request) -> Response:
    """The verdicts after the first `skip`, as many as a moment allows; at last the standings.

    There may be none for a while, as the coach looks through the whole game first.
    """
    match, reviewed, choices = await _review(request)
    skip, host = read_number(request.query_params.get("skip", "")) or 0, host_of(request)
    wanted, game = choices[skip : skip + LARGEST_BATCH], match.game.name
    forgotten = await host.think(Job.COACH, game, reviews.unjudged, reviewed)  # as after a restart
    clock, waiting = asyncio.get_running_loop(), iter(wanted or forgotten)
    deadline, judged = clock.time() + BATCH_SECONDS, list[int]()

    async def work() -> None:
        while await host.think(Job.COACH, game, reviews.prepare, reviewed):
            if clock.time() > deadline:
                return
        for ply in waiting:
            await host.think(Job.COACH, game, reviews.judge, reviewed, ply)
            judged.append(ply)
            if clock.time() > deadline:
                return

    await asyncio.gather(*(work() for _core in range(min(cores(), MOST_THREADS))))
    shown = sorted(judged) if wanted else []
    batch = await host.think(Job.COACH, game, reviews.batch, reviewed, shown)
    await blunders.keep(directory_of(request), browser_of(request), match, batch["verdicts"])
    return answer(batch)


async def annotated(request: Request) -> Response:
    match, reviewed, _choices = await _review(request)
    host, game = host_of(request), match.game.name
    while await host.think(Job.COACH, game, reviews.prepare, reviewed):
        pass
    for ply in await host.think(Job.COACH, game, reviews.unjudged, reviewed):
        await host.think(Job.COACH, game, reviews.judge, reviewed, ply)
    record = replace(match.record(), moves=reviewed.moves)
    text = await host.think(Job.COACH, game, reviews.annotated, reviewed, record)
    return record_file(text, f"{game}-{match.id[:6]}-review")


async def screen(request: Request) -> Response:
    match = (await directory_of(request).find(request.path_params["id"])).match
    game = match.game
    values = {"game": game, "painter": game.painter(), "opponents": offered(game)}
    return page(request, "review", id=match.id, conceals=match.conceals, **values)


ROUTES = [
    Route("/api/matches/{id}/review", outline),
    Route("/api/matches/{id}/review/verdicts", verdicts),
    Route("/api/matches/{id}/review/record", annotated),
    Route("/review/{id}", screen),
]
