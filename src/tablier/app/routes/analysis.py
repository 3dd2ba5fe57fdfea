"""A board with no match behind it, for analysis, reviews, lessons and puzzles.

The page keeps the line and sends it whole each time, so the server holds nothing.
"""

import secrets
from functools import partial
from typing import Annotated

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tablier.app.host import Job
from tablier.app.model.lines import LARGEST_LINE, Line, Ply, Token
from tablier.app.model.match import Match
from tablier.app.model.opponents import offered
from tablier.app.routes.requests import answer, game_of, host_of, json_of
from tablier.app.routes.templates import page
from tablier.app.views import coach
from tablier.app.views.frames import Framer, ScreenMessage
from tablier.app.views.packing import Json
from tablier.bots.rollouts import can_roll_out
from tablier.coach.advice import hints
from tablier.core.players import CHANCE
from tablier.core.seeds import chance_move


class LineScreen(Line):
    seat: int = 0  # at the near edge, and the one that moves
    every_seat: bool = False  # whether the others move from this screen too
    all_seeing: bool = False
    acts: bool = True
    tall: bool = False
    settings: dict[str, str] = msgspec.field(default_factory=dict)
    since: Ply | None = None  # the ply from which the moves are told as a story
    kept: Ply = 0  # how many moves the page's log already has
    roll: bool = False  # whether chance then makes its moves, at random

    def framer(self, match: Match) -> Framer:
        game, seats = match.game, [match.game.checked_seat(self.seat)]
        if self.every_seat:
            seats += [seat for seat in range(game.seats) if seat != self.seat]
        since = match.ply if self.since is None else self.since
        look = ScreenMessage(tall=self.tall, settings=self.settings, since=since)
        return Framer(seats, look, all_seeing=self.all_seeing, acts=self.acts)


class LineTouch(LineScreen, kw_only=True):
    draft: str
    spot: str


class TriedMoves(Line, kw_only=True):
    tried: Annotated[list[Token], msgspec.Meta(min_length=1, max_length=64)]


def _frame(screen: LineScreen) -> Json:
    match = screen.played()
    while screen.roll and match.player == CHANCE:
        match = match.after([chance_move(match.state, secrets.randbits(64))])
    frame = screen.framer(match).frame(match, kept=min(screen.kept, match.ply))
    if screen.all_seeing:
        frame["match"]["position"] = match.state.position
    frame["moves"], frame["movers"] = match.moves, [board.player for board in match.boards[:-1]]
    frame["chance"] = _outcomes(match) if match.player == CHANCE and screen.every_seat else None
    return frame


def _outcomes(match: Match) -> Json:
    game, board, tutor = match.game, match.boards[-1], match.game.tutor()
    named = [(game.token(board, each), tutor.name(board, each)) for each in board.actions()]
    return {"prompt": tutor.chance_prompt(board), "outcomes": named}


def _refusal(attempt: LineTouch) -> Json | None:
    match = attempt.played()
    why = attempt.framer(match).refusal(match, attempt.draft, attempt.spot)
    return {"code": why.code, "message": why.message} if why else None


def _hint(line: Line) -> Json:
    return coach.hint(line.played())


def _rollout(line: Line) -> Json:
    return coach.rollout(line.played())


def _verdict(asked: TriedMoves) -> Json:
    match = asked.played()
    tokens = match.spelt(match.player, match.ply, asked.tried)
    return coach.verdict(hints.worst(coach.moment_of(match), tokens)[1])


async def frame(request: Request) -> Response:
    screen = await json_of(request, LineScreen, LARGEST_LINE)
    return answer(await host_of(request).draw(screen.game, lambda: partial(_frame, screen)))


async def attempt(request: Request) -> Response:
    asked = await json_of(request, LineTouch, LARGEST_LINE)
    return answer(await host_of(request).draw(asked.game, lambda: partial(_refusal, asked)))


async def hint(request: Request) -> Response:
    line = await json_of(request, Line, LARGEST_LINE)
    return answer(await host_of(request).think(Job.COACH, line.game, _hint, line))


async def rollout(request: Request) -> Response:
    line = await json_of(request, Line, LARGEST_LINE)
    return answer(await host_of(request).think(Job.COACH, line.game, _rollout, line))


async def verdict(request: Request) -> Response:
    asked = await json_of(request, TriedMoves, LARGEST_LINE)
    return answer(await host_of(request).think(Job.COACH, asked.game, _verdict, asked))


async def analysis_board(request: Request) -> Response:
    game = game_of(request)
    shown = {"painter": game.painter(), "opponents": offered(game), "rolls": can_roll_out(game)}
    return page(request, "analysis", game=game, **shown)


ROUTES = [
    *(
        Route(f"/api/study/{route.__name__}", route, methods=["POST"])
        for route in (frame, attempt, hint, rollout, verdict)
    ),
    Route("/analysis/{game}", analysis_board),
]
