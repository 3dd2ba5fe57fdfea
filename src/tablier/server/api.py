"""The JSON routes under /api."""

from typing import Annotated, Any

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tablier.core.catalogue import facts, installed
from tablier.core.language import _
from tablier.core.players import OVER
from tablier.core.registry import load
from tablier.records import write
from tablier.server import setups, views
from tablier.server.keys import OWNER
from tablier.server.live import LiveMatch
from tablier.server.match import Match
from tablier.server.refusals import Refused
from tablier.server.requests import (
    LARGEST_RECORD,
    answer,
    body_of,
    browser_of,
    game_of,
    hall_of,
    json_of,
    key_of,
)

Ply = Annotated[int, msgspec.Meta(ge=0, le=2**31)]
Token = Annotated[str, msgspec.Meta(max_length=200)]


class NewMatch(msgspec.Struct):
    game: str
    seats: list[str]
    options: dict[str, Any] | None = None
    names: list[str] = []
    settings: dict[str, Any] = {}


class Moves(msgspec.Struct):
    ply: Ply
    move: Token | None = None
    moves: Annotated[list[Token], msgspec.Meta(min_length=1, max_length=64)] | None = None


class TakeBack(msgspec.Struct):
    ply: Ply


async def games(request: Request) -> Response:
    return answer([facts(game) for game in installed()])


async def game(request: Request) -> Response:
    """One game, under the options in the query."""
    return answer(facts(game_of(request, **request.query_params)))


async def create(request: Request) -> Response:
    asked = await json_of(request, NewMatch)
    rules = load(asked.game, **asked.options or {})
    setup = setups.checked(rules, asked.seats, asked.names, asked.settings)
    match, keys = await hall_of(request).create(setup, browser_of(request))
    return answer(_keys(match.id, match.game.seats, keys), 201)


async def import_records(request: Request) -> Response:
    data = await body_of(request, LARGEST_RECORD)
    made = await hall_of(request).import_records(data, browser_of(request))
    return answer([_keys(match.id, match.game.seats, keys) for match, keys in made], 201)


async def show(request: Request) -> Response:
    live, seat = await _caller(request)
    live.attend()
    return answer(views.whole(live.match, None if seat == OWNER else seat))


async def move(request: Request) -> Response:
    live, seat = await _seated(request)
    asked = await json_of(request, Moves)
    if (asked.move is None) == (asked.moves is None):
        raise Refused(400, "bad-request", _('Send either "move" or "moves".'))
    tokens = [live.match.game.normalise(text) for text in asked.moves or [asked.move or ""]]
    await live.move(seat, asked.ply, tokens)
    return answer(views.whole(live.match, seat))


async def take_back(request: Request) -> Response:
    live, seat = await _caller(request)
    if seat != OWNER and live.match.setup.people != [seat]:
        raise Refused(403, "not-owner", _("Only whoever started this match may take a move back."))
    await live.take_back((await json_of(request, TakeBack)).ply)
    return answer(views.whole(live.match, None if seat == OWNER else seat))


async def resign(request: Request) -> Response:
    live, seat = await _seated(request)
    await live.resign(seat)
    return answer(views.whole(live.match, seat))


async def rematch(request: Request) -> Response:
    live, seat = await _caller(request)
    if seat is None:
        raise _spectator()
    return answer({"id": await hall_of(request).rematch(live)}, 201)


async def delete(request: Request) -> Response:
    await hall_of(request).delete(request.path_params["id"], key_of(request) or "")
    return Response(status_code=204)


async def browser_keys(request: Request) -> Response:
    """This browser's keys. Showing a key first makes its seat this browser's too."""
    hall, match_id, browser = hall_of(request), request.path_params["id"], browser_of(request)
    if (key := key_of(request)) and browser:
        await hall.claim(match_id, key, browser)
    held = await hall.keys_of(match_id, browser)
    if key and not browser:  # with cookies off, the link is all that the page has
        held[(await hall.find(match_id)).seat_of(key)] = key
    return answer(_keys(match_id, max(held, default=-1) + 1, held))


async def record(request: Request) -> Response:
    match: Match = (await hall_of(request).find(request.path_params["id"])).match
    if match.game.hidden and match.player != OVER:
        sentence = _("The record shows every card, so it can be had only once the match is over.")
        raise Refused(409, "not-over", sentence)
    text = await hall_of(request).workers.reading.run(write, match.record())
    name = f"{match.game.name}-{match.id[:6]}.tablier"
    headers = {"Content-Disposition": f'attachment; filename="{name}"', "Cache-Control": "no-store"}
    return Response(text.encode(errors="replace"), 200, headers, "text/plain; charset=utf-8")


def _keys(match_id: str, seats: int, keys: dict[int, str]) -> dict[str, object]:
    by_seat = [keys.get(seat) for seat in range(seats)]
    return {"id": match_id, "keys": by_seat, "owner": keys.get(OWNER)}


async def _caller(request: Request) -> tuple[LiveMatch, int | None]:
    """Return the match, and the caller's seat: OWNER too, or None for a spectator."""
    live, key = await hall_of(request).find(request.path_params["id"]), key_of(request)
    return live, None if key is None else live.seat_of(key)


async def _seated(request: Request) -> tuple[LiveMatch, int]:
    live, seat = await _caller(request)
    if seat is None or seat == OWNER:
        raise _spectator()
    return live, seat


def _spectator() -> Refused:
    return Refused(403, "not-your-seat", _("You are watching this match, not playing in it."))


ROUTES = [
    Route("/api/games", games),
    Route("/api/games/{game}", game),
    Route("/api/imports", import_records, methods=["POST"]),
    Route("/api/matches", create, methods=["POST"]),
    Route("/api/matches/{id}", show),
    Route("/api/matches/{id}", delete, methods=["DELETE"]),
    Route("/api/matches/{id}/moves", move, methods=["POST"]),
    Route("/api/matches/{id}/takeback", take_back, methods=["POST"]),
    Route("/api/matches/{id}/resignation", resign, methods=["POST"]),
    Route("/api/matches/{id}/rematch", rematch, methods=["POST"]),
    Route("/api/matches/{id}/keys", browser_keys, methods=["POST"]),
    Route("/api/matches/{id}/record", record),
]
