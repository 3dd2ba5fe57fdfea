"""Lessons, puzzles and drills: their pages, their questions, and the answers to them."""

from dataclasses import asdict
from typing import Annotated

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tablier.app.host import Job
from tablier.app.live import blunders
from tablier.app.model import lines
from tablier.app.model.lines import Token
from tablier.app.model.setups import HUMAN
from tablier.app.refusals import no_page
from tablier.app.routes.requests import (
    answer,
    browser_of,
    directory_of,
    game_of,
    host_of,
    json_of,
    redirect,
)
from tablier.app.routes.templates import page
from tablier.app.views.packing import Json
from tablier.bots.specs import FIRST_OPPONENT
from tablier.coach.exercises.lessons import lesson
from tablier.coach.exercises.practice import Drilling, Mending, Solving
from tablier.coach.exercises.puzzlefiles import puzzles
from tablier.coach.exercises.puzzles import after
from tablier.coach.exercises.question import Exercise
from tablier.core.inputs import read_number
from tablier.core.registry import load
from tablier.records.typed import tokens_of


class ExerciseAnswer(msgspec.Struct):
    moves: Annotated[list[Token], msgspec.Meta(min_length=1, max_length=200)]


Named = tuple[str, str, str] | Mending  # a game, a kind and a name; or what only the store knows


async def _named(request: Request) -> Named:
    game, kind, name = (
        game_of(request).name,
        request.path_params["kind"],
        request.path_params["name"],
    )
    if kind == "blunders":
        return await blunders.exercise(directory_of(request), game, name)
    return game, kind, name


def _exercise(named: Named) -> Exercise:
    if isinstance(named, Mending):
        return named
    game, kind, name = load(named[0]), *named[1:]
    if kind == "lesson" and (taught := lesson(game.name)) and name in taught.steps:
        return taught.steps[name]
    if kind == "puzzles" and (found := [each for each in puzzles(game.name) if each.id == name]):
        return Solving(found[0])
    seed = read_number(name)
    if kind == "drill" and seed is not None and (drill := game.tutor().drill(seed)):
        return Drilling(drill)
    raise no_page()


def _question(named: Named) -> Json:
    asked = _exercise(named).question()
    facts = {key: value for key, value in vars(asked).items() if key not in ("start", "moves")}
    return {"line": lines.facts(asked.start, asked.moves), **facts}


async def question(request: Request) -> Response:
    named, host = await _named(request), host_of(request)
    if isinstance(named, Mending):  # its solution takes a search
        return answer(await host.think(Job.COACH, game_of(request).name, _question, named))
    return answer(await host.run(Job.PICTURES, _question, named))


def _judged(named: Named, texts: list[str]) -> Json:
    exercise = _exercise(named)
    asked = exercise.question()
    return asdict(exercise.answer(tokens_of(after(asked.start, asked.moves), texts)))


async def judge(request: Request) -> Response:
    played = (await json_of(request, ExerciseAnswer)).moves
    named, game = await _named(request), game_of(request).name
    return answer(await host_of(request).think(Job.COACH, game, _judged, named, played))


async def lesson_screen(request: Request) -> Response:
    game = game_of(request)
    taught = await host_of(request).run(Job.READING, lesson, game.name)
    if taught is None:
        return redirect(request, f"/rules/{game.name}")
    seats = [HUMAN, *[FIRST_OPPONENT] * (taught.match.seats - 1)]
    match = {"game": game.name, "options": taught.match.options, "seats": seats}
    return page(request, "lesson", game=game, painter=game.painter(), lesson=taught, match=match)


async def puzzle_screen(request: Request) -> Response:
    game = game_of(request)
    found = await host_of(request).run(Job.READING, puzzles, game.name)
    if not found:
        raise no_page()
    return page(request, "puzzles", game=game, painter=game.painter(), puzzles=found, own=False)


async def blunder_screen(request: Request) -> Response:
    game = game_of(request)
    found = await blunders.names(directory_of(request), browser_of(request), game.name)
    if not found:
        return redirect(request, "/matches")
    listed = [{"id": name, "grade": "own"} for name in found]
    return page(request, "puzzles", game=game, painter=game.painter(), puzzles=listed, own=True)


async def drill_screen(request: Request) -> Response:
    game = game_of(request)
    if not game.tutor().drill_title:
        raise no_page()
    return page(request, "drill", game=game, painter=game.painter())


ROUTES = [
    Route("/api/exercises/{game}/{kind}/{name}", question),
    Route("/api/exercises/{game}/{kind}/{name}", judge, methods=["POST"]),
    Route("/learn/{game}", lesson_screen),
    Route("/puzzles/{game}", puzzle_screen),
    Route("/drill/{game}", drill_screen),
    Route("/blunders/{game}", blunder_screen),
]
