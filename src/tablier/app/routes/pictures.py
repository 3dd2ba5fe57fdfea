"""Boards as SVG files, for the pages that only show them."""

from collections.abc import Callable
from typing import Any

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tablier.app.host import Job
from tablier.app.routes.requests import directory_of, game_of, host_of
from tablier.app.routes.static import SVG, cacheable
from tablier.core.drawing import pictures
from tablier.core.drawing.known import Known, Screen
from tablier.core.drawing.painter import Painter
from tablier.core.errors import IllegalMove
from tablier.core.game import Game


async def drawn(request: Request, draw: Callable[[], str]) -> Response:
    document = await host_of(request).run(Job.PICTURES, draw)
    return cacheable(request, document.encode(), SVG)


def whole(painter: Painter[Any]) -> str:
    return pictures.picture(painter.table(), painter.scene(None))


def _opening(game: Game[Any]) -> Painter[Any]:
    return pictures.painter_after(game.start(), (), Screen())


async def cover(request: Request) -> Response:
    """A game in full swing; or its opening, if the options in the query forbid those moves."""
    game = game_of(request, **request.query_params)
    moves = game.painter().cover.split()

    def draw() -> str:
        try:
            return whole(pictures.painter_after(game.start(), moves, Screen(seat=0)))
        except IllegalMove:
            return whole(_opening(game))

    return await drawn(request, draw)


async def badge(request: Request) -> Response:
    game = game_of(request, **request.query_params)
    seat = game.checked_seat(request.path_params["seat"])
    return await drawn(request, lambda: pictures.badge(_opening(game), seat))


async def printable(request: Request) -> Response:
    game = game_of(request, **request.query_params)
    return await drawn(request, lambda: pictures.picture(_opening(game).printable()))


async def match_picture(request: Request) -> Response:
    """A match as a spectator sees it."""
    match = (await directory_of(request).find(request.path_params["id"])).match
    screen = Screen(facing=next(iter(match.setup.people), 0))
    known = Known(match.game, match.boards, match.moves, match.ply, screen)
    return await drawn(request, lambda: whole(match.game.painter()(known)))


ROUTES = [
    Route("/pictures/{game}/cover.svg", cover),
    Route("/pictures/{game}/seat{seat:int}.svg", badge),
    Route("/pictures/{game}/print.svg", printable),
    Route("/api/matches/{id}/picture.svg", match_picture),
]
