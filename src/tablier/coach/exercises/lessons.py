"""Guided lessons, read from `lesson.toml` in a game's folder. docs/lessons.md has the format."""

import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cache, cached_property
from typing import Annotated, Any, Literal

import msgspec

from tablier.coach.exercises.puzzles import after
from tablier.coach.exercises.question import Exercise, ExerciseOutcome, ExerciseQuestion
from tablier.core.errors import IllegalMove, TablierError
from tablier.core.game import Game
from tablier.core.language import _
from tablier.core.options import read_pairs
from tablier.core.registry import load
from tablier.core.state import State


class Wrong(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    moves: str
    why: str


class Reply(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    caption: str
    why: str
    right: bool = False


class Script(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A step as its file has it."""

    say: str
    options: str | None = None
    position: str | None = None
    moves: str = ""
    show: str = ""
    seat: int | None = None
    open: bool = False
    point: tuple[str, ...] = ()
    answers: tuple[str, ...] = ()
    reply: str = ""
    wrong: tuple[Wrong, ...] = ()
    otherwise: str = ""
    tries: str = ""
    choice: tuple[Reply, ...] = ()
    done: str = ""


class ChapterScript(msgspec.Struct, forbid_unknown_fields=True):
    title: str
    step: Annotated[list[Script], msgspec.Meta(min_length=1)]


class LessonScript(msgspec.Struct, forbid_unknown_fields=True):
    format: Literal[1]
    chapter: Annotated[list[ChapterScript], msgspec.Meta(min_length=1)]
    options: str = ""
    match: str = ""
    basics: Annotated[int, msgspec.Meta(ge=1)] | None = None


@dataclass(frozen=True)
class LessonStep(Exercise):
    script: Script
    start: State[Any]
    before: tuple[str, ...]  # the moves from `start` to the question, those shown among them
    seat: int

    def question(self) -> ExerciseQuestion:
        script, state = self.script, after(self.start, self.before)
        return ExerciseQuestion(
            start=self.start,
            moves=self.before,
            shown=len(script.show.split()),
            seat=self.seat,
            text=self._said(script.say),
            all_seeing=script.open,
            spots=script.point,
            solution=self.solution(),
            refused=_refusal(state, script.tries) if script.tries else None,
            choices=tuple(
                (self._said(each.caption), self._said(each.why), each.right)
                for each in script.choice
            ),
            done=self._said(script.done),
        )

    def solution(self) -> tuple[str, ...]:
        """Return the first moves that fit the first answer, and then the reply."""
        if not self.script.answers:
            return ()
        lines = _fitting(after(self.start, self.before), self.script.answers[0].split())
        if (line := next(lines, None)) is None:
            raise TablierError(
                _("No legal moves fit {moves}.").format(moves=self.script.answers[0])
            )
        return (*line, *self.script.reply.split())

    def answer(self, played: Sequence[str]) -> ExerciseOutcome:
        script, state = self.script, after(self.start, [*self.before, *played])
        fitting = [each for each in map(str.split, script.answers) if _fits(played, each)]
        if not fitting:
            wrong = (each.why for each in script.wrong if _begins(played, each.moves.split()))
            why = self._said(next(wrong, script.otherwise))
            return ExerciseOutcome(
                "wrong", why or _("That is a legal move, but not the one we want here.")
            )
        rest, replies = fitting[0][len(played) :], []
        while rest and state.player != self.seat:
            replies.append(rest.pop(0))
            state = state.play(replies[-1])
        if rest:
            return ExerciseOutcome("more", "", tuple(replies), next(_fitting(state, rest), ()))
        return ExerciseOutcome("right", self._said(script.done), (*replies, *script.reply.split()))

    def _said(self, sentence: str) -> str:
        return sentence and self.start.game.translated(sentence)


@dataclass(frozen=True)
class Chapter:
    title: str  # not yet translated
    steps: tuple[LessonStep, ...]


@dataclass(frozen=True)
class Lesson:
    chapters: tuple[Chapter, ...]
    match: Game[Any]  # what the learner plays against `novice` at the end
    basics: int  # the chapters after which that match is offered; any others go further

    @property
    def last_basic_step(self) -> str:
        return f"{self.basics}.{len(self.chapters[self.basics - 1].steps)}"

    @cached_property
    def steps(self) -> dict[str, LessonStep]:
        """The steps by name: `2.3` is the third of the second chapter."""
        return {
            f"{number}.{place}": step
            for number, chapter in enumerate(self.chapters, 1)
            for place, step in enumerate(chapter.steps, 1)
        }


@cache
def lesson(name: str) -> Lesson | None:
    """Return a game's lesson, if it has one. Raises TablierError if the file is faulty."""
    path = load(name).file("lesson.toml")
    if path is None:
        return None
    try:
        script = msgspec.convert(tomllib.loads(path.read_text("utf-8-sig")), LessonScript)
        chapters = [Chapter(each.title, _steps(name, script, each)) for each in script.chapter]
        basics = min(script.basics or len(chapters), len(chapters))
        return Lesson(tuple(chapters), _game(name, script.match), basics)
    except (ValueError, msgspec.ValidationError) as error:
        sentence = _("The lesson of {game} cannot be read: {reason}")
        raise TablierError(sentence.format(game=name, reason=error)) from error


def _steps(name: str, whole: LessonScript, chapter: ChapterScript) -> tuple[LessonStep, ...]:
    """A step with no position of its own goes on from the solution of the one before."""
    steps: list[LessonStep] = []
    for number, script in enumerate(chapter.step, 1):
        try:
            if steps and script.position is None and script.options is None:
                last = steps[-1]
                start, before, seat = last.start, (*last.before, *last.solution()), last.seat
            else:
                game = _game(name, whole.options if script.options is None else script.options)
                start = game.parse(script.position) if script.position else game.start()
                before, seat = (), 0
            before = (*before, *script.moves.split(), *script.show.split())
            mover = after(start, before).player
            seat = mover if script.answers or script.tries else seat
            steps.append(
                LessonStep(script, start, before, seat if script.seat is None else script.seat)
            )
            after(start, [*before, *steps[-1].solution()])
        except TablierError as error:
            raise TablierError(f"{chapter.title}, {number}: {error}") from error
    return tuple(steps)


def _game(name: str, options: str) -> Game[Any]:
    return load(name, **read_pairs(options.split()))


def _refusal(state: State[Any], token: str) -> str:
    try:
        state.action(token)
    except IllegalMove as error:
        return error.code
    raise TablierError(_("{move} is legal, and so cannot show a refusal.").format(move=token))


def _fits(played: Sequence[str], patterns: Sequence[str]) -> bool:
    """Return whether the moves are the start of what the patterns describe."""
    return len(played) <= len(patterns) and all(map(fnmatchcase, played, patterns))


def _begins(played: Sequence[str], patterns: Sequence[str]) -> bool:
    return len(played) >= len(patterns) and all(map(fnmatchcase, played, patterns))


def _fitting(state: State[Any], patterns: Sequence[str]) -> Iterator[tuple[str, ...]]:
    if not patterns:
        yield ()
        return
    for token in state.legal_moves():
        if fnmatchcase(token, patterns[0]):
            yield from ((token, *rest) for rest in _fitting(state.play(token), patterns[1:]))
