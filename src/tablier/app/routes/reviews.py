"""The review of a match. Each request judges a few more moves, so leaving the page stops it."""

import asyncio
from dataclasses import replace
from functools import lru_cache
from typing import Any

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tablier.app.host import Job
from tablier.app.model import lines
from tablier.app.model.keys import OWNER
from tablier.app.model.match import Match
from tablier.app.model.opponents import offered
from tablier.app.refusals import Refused
from tablier.app.routes.requests import answer, caller, directory_of, host_of, record_file
from tablier.app.routes.templates import page
from tablier.app.views import coach, status
from tablier.app.views.packing import Json
from tablier.coach.advice.reasons import percent
from tablier.coach.advice.review import Entry, Review, signed
from tablier.core.inputs import read_number
from tablier.core.language import _
from tablier.core.players import OVER
from tablier.core.state import State
from tablier.records import Record, write
from tablier.search.parts.threads import cores

BATCH_SECONDS = 0.5
LARGEST_BATCH, MOST_THREADS = 100, 2
NOTABLE_LUCK = 0.5  # as a share of the game's blunder


@lru_cache(maxsize=16)
def _remembered(start: State[Any], moves: tuple[str, ...]) -> Review:
    return Review(Record(start, moves))


async def _review(request: Request) -> tuple[Match, Review]:
    """Of an unfinished match, only what was imported can be reviewed, and only by its owner."""
    live, seat = await caller(request)
    match, record = live.match, live.match.record()
    if match.player != OVER and not (seat == OWNER and match.setup.brought):
        raise Refused(409, "not-over", _("A match can be reviewed once it is over."))
    moves = record.moves if match.player == OVER else record.moves[: match.setup.imported]
    return match, await host_of(request).run(Job.READING, _remembered, record.start, moves)


async def outline(request: Request) -> Response:
    match, review = await _review(request)
    moves = review.record.moves
    return answer(
        {
            "line": lines.facts(review.record.start, moves),
            "movers": [board.player for board in match.boards[: len(moves)]],
            "choices": review.choices,
            "seats": status.seats(match, ()),
            "people": match.setup.people,
            "verdict": match.verdict() if match.player == OVER else "",
        }
    )


async def verdicts(request: Request) -> Response:
    """The verdicts after the first `skip`, as many as a moment allows; at last the standings.

    There may be none for a while, as the coach looks through the whole game first.
    """
    _match, review = await _review(request)
    skip, host = read_number(request.query_params.get("skip", "")) or 0, host_of(request)
    wanted = review.choices[skip : skip + LARGEST_BATCH]
    forgotten = [ply for ply in review.choices if ply not in review.entries]  # as after a restart
    clock, waiting = asyncio.get_running_loop(), iter(wanted or forgotten)
    deadline, entries = clock.time() + BATCH_SECONDS, list[Entry]()

    async def work() -> None:
        while await host.run(Job.COACH, review.prepare):
            if clock.time() > deadline:
                return
        for ply in waiting:
            entries.append(await host.run(Job.COACH, review.entry, ply))
            if clock.time() > deadline:
                return

    await asyncio.gather(*(work() for _core in range(min(cores(), MOST_THREADS))))
    entries.sort(key=lambda entry: entry.ply)
    return answer(await host.run(Job.COACH, _batch, review, entries if wanted else []))


def _batch(review: Review, entries: list[Entry]) -> Json:
    found: Json = {"verdicts": [_entry(review, entry) for entry in entries], "standings": None}
    found["progress"] = review.progress
    if not entries and len(review.entries) == len(review.choices):
        found["last"] = review.last_chances()
        found["standings"] = [
            {
                "accuracy": None if each.accuracy is None else percent(each.accuracy),
                "given": None if each.luck is None else signed(-each.given),
                "luck": None if each.luck is None else signed(each.luck),
                **each.grades,
            }
            for each in review.standings()
        ]
    return found


def _entry(review: Review, entry: Entry) -> Json:
    facts = coach.verdict(entry.verdict) | {"ply": entry.ply, "chances": entry.chances, "luck": ""}
    luck = review.luck(entry)
    if luck and abs(luck) >= NOTABLE_LUCK * review.game.tutor().blunder:
        sentence = _("Just before, luck changed the winning chance of {seat} by {amount}.")
        seat = review.game.seat_title(entry.verdict.moment.seat)
        facts["luck"] = sentence.format(seat=seat, amount=signed(luck))
    return facts


async def annotated(request: Request) -> Response:
    match, review = await _review(request)
    while await host_of(request).run(Job.COACH, review.prepare):
        pass
    for ply in review.choices:
        if ply not in review.entries:
            await host_of(request).run(Job.COACH, review.entry, ply)
    record = replace(match.record(), moves=review.record.moves)
    commented = await host_of(request).run(Job.COACH, review.annotated, record)
    return record_file(
        await host_of(request).run(Job.READING, write, commented),
        f"{match.game.name}-{match.id[:6]}-review",
    )


async def screen(request: Request) -> Response:
    game = (await directory_of(request).find(request.path_params["id"])).match.game
    values = {"game": game, "painter": game.painter(), "opponents": offered(game)}
    return page(request, "review", id=request.path_params["id"], **values)


ROUTES = [
    Route("/api/matches/{id}/review", outline),
    Route("/api/matches/{id}/review/verdicts", verdicts),
    Route("/api/matches/{id}/review/record", annotated),
    Route("/review/{id}", screen),
]
