"""The JSON routes under /api."""

from functools import partial
from importlib.metadata import version
from typing import Annotated, Any

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tablier.app.host import Job
from tablier.app.live import importing, series
from tablier.app.model import setups
from tablier.app.model.keys import OWNER
from tablier.app.model.lines import LARGEST_LINE, Line, Ply, Token
from tablier.app.model.setups import FRIEND, HUMAN
from tablier.app.refusals import Refused
from tablier.app.routes.requests import (
    answer,
    body_of,
    browser_of,
    caller,
    directory_of,
    game_of,
    json_of,
    key_of,
    record_file,
    seated,
    spectator,
)
from tablier.app.storage.rows import OTHER_RULES
from tablier.app.views import past, status
from tablier.app.views.frames import ScreenMessage
from tablier.app.views.replicas import Replica
from tablier.core.catalogue import facts, installed
from tablier.core.errors import TablierError
from tablier.core.inputs import lower
from tablier.core.language import _

VERSION = version("tablier")


class NewMatch(Line, kw_only=True):
    seats: list[str]
    names: tuple[str, ...] = ()
    settings: dict[str, Any] = msgspec.field(default_factory=dict)


class SentMoves(msgspec.Struct):
    ply: Ply
    move: Token | None = None
    moves: Annotated[list[Token], msgspec.Meta(min_length=1, max_length=64)] | None = None


class LookBack(msgspec.Struct):
    ply: Ply
    since: Ply
    tall: bool = False
    settings: dict[str, str] = msgspec.field(default_factory=dict)


async def health(request: Request) -> Response:
    await directory_of(request).check_disk()
    return answer({"status": "ok", "version": VERSION})


async def games(request: Request) -> Response:
    return answer([facts(game) for game in installed()])


async def game(request: Request) -> Response:
    """One game, under the options in the query."""
    return answer(facts(game_of(request, **request.query_params)))


async def create(request: Request) -> Response:
    asked = await json_of(request, NewMatch, LARGEST_LINE)
    start, directory = asked.start(), directory_of(request)
    vacant = [seat for seat, player in enumerate(asked.seats) if lower(player.strip()) == FRIEND]
    if vacant and start.game.hidden and (asked.moves or start != start.game.start()):
        sentence = _("You would know the cards, so a match with a friend starts from the opening.")
        raise TablierError(sentence)
    players = [HUMAN if seat in vacant else player for seat, player in enumerate(asked.seats)]
    setup = setups.checked(start.game, players, asked.names, asked.settings).starting_at(start)
    match, keys = await directory.create(setup, asked.tokens(start), browser_of(request), vacant)
    invited = {"invitation": match.invitation if vacant else None}
    return answer(keys_answer(match.id, match.game.seats, keys) | invited, 201)


async def import_records(request: Request) -> Response:
    data, once = await body_of(request, importing.LARGEST_RECORD), "once" in request.query_params
    made = await importing.imported(directory_of(request), data, browser_of(request), once=once)
    found = [keys_answer(*each[:3]) | ({"known": each.known} if once else {}) for each in made]
    return answer(found, 201)


async def show(request: Request) -> Response:
    live, seat = await caller(request)
    live.attend()
    return answer(status.whole(live.match, None if seat == OWNER else seat))


async def look_back(request: Request) -> Response:
    """Pictures of earlier moves, which show what the caller's seat knew then and no more."""
    live, seat = await caller(request)
    asked, replica = await json_of(request, LookBack), Replica.of(live.match)
    if asked.ply > len(replica.moves):
        raise Refused(409, "stale", _("That move has not been played, or was taken back."))
    look = ScreenMessage(
        board_first=True, tall=asked.tall, settings=asked.settings, since=asked.since
    )
    work = partial(past.pictures, replica, None if seat == OWNER else seat, asked.ply, look)
    return answer(await directory_of(request).host.draw(replica.id, lambda: work))


async def move(request: Request) -> Response:
    live, seat = await seated(request)
    asked = await json_of(request, SentMoves)
    if (asked.move is None) == (asked.moves is None):
        raise Refused(400, "bad-request", _('Send either "move" or "moves".'))
    await live.move(seat, asked.ply, asked.moves or [asked.move or ""])
    return answer(status.whole(live.match, seat))


async def resign(request: Request) -> Response:
    live, seat = await seated(request)
    await live.resign(seat)
    return answer(status.whole(live.match, seat))


async def rematch(request: Request) -> Response:
    live, seat = await caller(request)
    if seat is None:
        raise spectator()
    return answer({"id": await series.rematch(directory_of(request), live)}, 201)


async def delete(request: Request) -> Response:
    await directory_of(request).delete(request.path_params["id"], key_of(request) or "")
    return Response(status_code=204)


async def record(request: Request) -> Response:
    directory, match_id = directory_of(request), request.path_params["id"]
    sentence = _("The record shows every card, so it can be had only once the match is over.")
    try:
        match = (await directory.find(match_id)).match
    except Refused as refusal:
        if refusal.code != OTHER_RULES:
            raise
        stored = await directory.disk.run(directory.store.fetch, match_id)
        written = await directory.host.run(
            Job.READING, stored.text, await directory.grants(match_id)
        )
        if written.secret:
            raise Refused(409, "not-over", sentence) from None
        return record_file(written.text, f"match-{match_id[:6]}")
    if match.conceals:
        raise Refused(409, "not-over", sentence)
    text = await directory.host.run(Job.READING, match.text)
    return record_file(text, f"{match.game.name}-{match.id[:6]}")


def keys_answer(match_id: str, seats: int, keys: dict[int, str]) -> dict[str, object]:
    by_seat = [keys.get(seat) for seat in range(seats)]
    return {"id": match_id, "keys": by_seat, "owner": keys.get(OWNER)}


ROUTES = [
    Route("/health", health),
    Route("/api/games", games),
    Route("/api/games/{game}", game),
    Route("/api/imports", import_records, methods=["POST"]),
    Route("/api/matches", create, methods=["POST"]),
    Route("/api/matches/{id}", show),
    Route("/api/matches/{id}", delete, methods=["DELETE"]),
    Route("/api/matches/{id}/moves", move, methods=["POST"]),
    Route("/api/matches/{id}/past", look_back, methods=["POST"]),
    Route("/api/matches/{id}/resignation", resign, methods=["POST"]),
    Route("/api/matches/{id}/rematch", rematch, methods=["POST"]),
    Route("/api/matches/{id}/record", record),
]
