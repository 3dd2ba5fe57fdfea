"""The `puzzles.json` that holds a game's puzzles."""

import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Annotated, Any

import msgspec

from tablier.coach.exercises.puzzles import Goal, Puzzle, holds_together
from tablier.core.errors import TablierError
from tablier.core.game import Game
from tablier.core.language import _
from tablier.core.registry import load

FORMAT = 1
Share = Annotated[float, msgspec.Meta(ge=0, le=1)]


class _Entry(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    start: str
    intro: str
    line: str
    goal: Goal
    missed: Share
    also: list[tuple[int, str]] = []
    best: Share | None = None
    second: Share | None = None


class _Header(msgspec.Struct):
    format: int


class _File(_Header, forbid_unknown_fields=True):
    game: str
    options: dict[str, int | str]
    command: str
    seed: int
    puzzles: list[_Entry]


@cache
def puzzles(game_name: str) -> tuple[Puzzle, ...]:
    """Return a game's puzzles, easiest first, or raise TablierError. It may have none."""
    game = load(game_name)
    path = game.file("puzzles.json")
    return read(path, game.name) if path else ()


def read(path: Path, game_name: str) -> tuple[Puzzle, ...]:
    """Return the puzzles in a file, easiest first, or raise TablierError."""
    try:
        data = path.read_bytes()
        if (version := msgspec.json.decode(data, type=_Header).format) != FORMAT:
            sentence = _("It is in format {found}, and this Tablier reads format {known}.")
            raise TablierError(sentence.format(found=version, known=FORMAT))
        stored = msgspec.json.decode(data, type=_File)
        if stored.game != game_name:
            raise TablierError(_("It is for another game."))
        game = load(game_name, **stored.options)
        found = [_puzzle(game, entry, number) for number, entry in enumerate(stored.puzzles, 1)]
        if len({puzzle.id for puzzle in found}) < len(found):
            raise TablierError(_("It holds the same puzzle twice."))
    except (OSError, UnicodeError, msgspec.DecodeError, TablierError) as error:
        sentence = _("Cannot read the puzzles in {path}: {reason}")
        raise TablierError(sentence.format(path=path, reason=error)) from error
    return tuple(sorted(found, key=lambda puzzle: puzzle.difficulty))


def _puzzle(game: Game[Any], entry: _Entry, number: int) -> Puzzle:
    try:
        puzzle = Puzzle(
            game.parse(entry.start),
            tuple(entry.intro.split()),
            tuple(entry.line.split()),
            entry.goal,
            entry.missed,
            tuple((turn, tuple(way.split())) for turn, way in entry.also),
            entry.best,
            entry.second,
        )
        if not holds_together(puzzle):
            raise TablierError(_("Its solution does not reach its goal."))
    except TablierError as error:
        sentence = _("Puzzle {number} is damaged. {reason}")
        raise TablierError(sentence.format(number=number, reason=error)) from error
    return puzzle


def write(game: Game[Any], found: Iterable[Puzzle], command: str, seed: int) -> str:
    """Return the text of a file, with the command and the seed that made it."""
    entries = [
        _Entry(
            puzzle.start.position,
            " ".join(puzzle.intro),
            " ".join(puzzle.line),
            puzzle.goal,
            puzzle.missed,
            [(turn, " ".join(way)) for turn, way in puzzle.also],
            puzzle.best,
            puzzle.second,
        )
        for puzzle in sorted(found, key=lambda puzzle: puzzle.difficulty)
    ]
    stored = _File(FORMAT, game.name, game.options, command, seed, entries)
    return json.dumps(msgspec.to_builtins(stored), indent=1) + "\n"
