"""Puzzles: what one is, how an attempt is judged, and the `puzzles.json` that holds a game's."""

import hashlib
import inspect
import json
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, reduce
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

import msgspec

from tablier.core.errors import TablierError
from tablier.core.game import Game
from tablier.core.language import _
from tablier.core.registry import load
from tablier.core.state import State
from tablier.search.clock import Clock
from tablier.search.tactics import Tactics

FORMAT = 1
Goal = Literal["win", "best"]
Grade = Literal["easy", "medium", "hard"]
GRADES: tuple[Grade, ...] = ("easy", "medium", "hard")
Moves = tuple[str, ...]
Share = Annotated[float, msgspec.Meta(ge=0, le=1)]

# docs/puzzles.md explains the scale.
MEDIUM, HARD = 0.3, 0.5


def after(state: State[Any], moves: Iterable[str]) -> State[Any]:
    return reduce(State.play, moves, state)


class Turn(NamedTuple):
    """One of the solver's turns."""

    state: State[Any]
    ways: list[Moves]  # to play it right, the line's first
    replies: list[str]


@dataclass(frozen=True)
class Puzzle:
    """A forced win in so many turns, or one clearly best move. Tokens are in lower case."""

    start: State[Any]
    intro: Moves  # from `start` to the puzzle
    line: Moves  # the solution, with the rivals' most stubborn replies
    goal: Goal
    missed: float = 0  # the share of the lower levels' tries at the first turn that failed
    also: tuple[tuple[int, Moves], ...] = ()  # a turn's number from 0, and another way to play it
    best: float | None = None  # for "best", the winning chance after the answer,
    second: float | None = None  # and after the best of the wrong moves

    @cached_property
    def state(self) -> State[Any]:
        """The position after the intro. The seat to move is the solver."""
        return after(self.start, self.intro)

    @cached_property
    def id(self) -> str:
        return hashlib.sha256(self.state.position.encode()).hexdigest()[:8]

    @property
    def turns(self) -> int:
        """How many turns the solver takes. A turn is one seat's moves in a row."""
        return len(self._turns)

    @property
    def difficulty(self) -> float:
        return round(self.missed * (self.turns / 2 if self.goal == "win" else 1), 3)

    @property
    def grade(self) -> Grade:
        return GRADES[(self.difficulty >= MEDIUM) + (self.difficulty >= HARD)]

    def answer(self, played: Sequence[str]) -> Moves | None:
        """Return the replies to play now, maybe none, or None if the solver has gone wrong.

        `played` holds all the moves since the intro, and ends with the solver's latest.
        """
        return self._judged(tuple(played))[0]

    def solved(self, played: Sequence[str]) -> bool:
        """Return whether these moves, all since the intro, are a whole solution."""
        return self._judged(tuple(played))[1]

    def _judged(self, rest: Moves) -> tuple[Moves | None, bool]:
        *earlier, last = self._turns
        for turn in earlier:
            way = next((way for way in turn.ways if rest[: len(way)] == way), None)
            if way is None:
                return _begun(turn, rest), False
            rest, replies = rest[len(way) :], tuple(turn.replies)
            if not rest:
                return replies, False
            if rest[: len(replies)] != replies:
                return None, False
            rest = rest[len(replies) :]
        if self.goal == "win":
            return _finishing(last.state, rest)
        return _begun(last, rest), rest in last.ways

    @cached_property
    def _turns(self) -> list[Turn]:
        turns: list[Turn] = []
        state = self.state
        for token in self.line:
            if state.player != self.state.player:
                turns[-1].replies.append(token)
            elif turns and not turns[-1].replies:
                turns[-1].ways[0] += (token,)
            else:
                others = [way for number, way in self.also if number == len(turns)]
                turns.append(Turn(state, [(token,), *others], []))
            state = state.play(token)
        return turns


def _begun(turn: Turn, moves: Moves) -> Moves | None:
    return () if any(way[: len(moves)] == moves for way in turn.ways) else None


def _finishing(state: State[Any], moves: Moves) -> tuple[Moves | None, bool]:
    """Judge a last turn by the rules, since any way to win is right."""
    for token in moves:
        if token not in state.legal_moves():
            return None, False
        if not Tactics(state.board(), Clock(None, math.inf, None)).wins(state.action(token)):
            return None, False
        state = state.play(token)
    return (), state.winners is not None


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
    path = Path(inspect.getfile(type(game))).with_name("puzzles.json")
    return read(path, game.name) if path.is_file() else ()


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
        if not _holds_together(puzzle):
            raise TablierError(_("Its solution does not reach its goal."))
    except TablierError as error:
        sentence = _("Puzzle {number} is damaged. {reason}")
        raise TablierError(sentence.format(number=number, reason=error)) from error
    return puzzle


def _holds_together(puzzle: Puzzle) -> bool:
    """Check all that replaying can show. An illegal move raises IllegalMove."""
    state, game = puzzle.state, puzzle.state.game
    if state.player < 0 or not puzzle.line:
        return False
    turns = puzzle._turns
    ends = [{after(turn.state, way) for way in turn.ways} for turn in turns]
    if turns[-1].replies or not all(0 <= turn < len(turns) and way for turn, way in puzzle.also):
        return False
    if puzzle.goal == "best":
        rated = puzzle.best is not None and puzzle.second is not None
        return (
            rated and all(len(way) == 1 for turn in turns for way in turn.ways) and len(ends) == 1
        )
    certain = not (game.hidden or game.chance_actions)
    won = all(end.winners == (state.player,) for end in ends[-1])
    return certain and won and all(len(each) == 1 for each in ends[:-1])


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
