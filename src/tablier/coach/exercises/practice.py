"""Puzzles, drills and a player's own blunders, as exercises."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, takewhile
from typing import Any

from tablier.coach.advice import hints
from tablier.coach.advice.moments import Moment
from tablier.coach.exercises.puzzles import Puzzle, after
from tablier.coach.exercises.question import Exercise, ExerciseOutcome, ExerciseQuestion
from tablier.core.language import _, ngettext
from tablier.core.state import State
from tablier.core.tutor import Drill


@dataclass(frozen=True)
class Solving(Exercise):
    puzzle: Puzzle

    def question(self) -> ExerciseQuestion:
        puzzle = self.puzzle
        sentence = _("One move is clearly best for {seat}. Find it.")
        if puzzle.goal == "win":
            sentence = ngettext(
                "{seat} wins in this very turn. Find the way.",
                "{seat} can force a win in {count} turns. Find the way.",
                puzzle.turns,
            )
        title = puzzle.state.game.seat_title(puzzle.state.player)
        text = sentence.format(seat=title, count=puzzle.turns)
        return _question(puzzle.start, puzzle.intro, text, puzzle.line)

    def answer(self, played: Sequence[str]) -> ExerciseOutcome:
        puzzle = self.puzzle
        after(puzzle.state, played)
        replies = puzzle.answer(played)
        if replies is None:
            missed = (
                _("That does not win in time.") if puzzle.goal == "win" else _("There is better.")
            )
            verdict = hints.worst(self._moment(played[:-1]), played[-1:])[1]
            fault = verdict.preview() if verdict.grade else ""
            return ExerciseOutcome("wrong", f"{missed} {fault}".strip())
        if not puzzle.solved(played):
            so_far = (*played, *replies)
            rest = puzzle.line[len(so_far) :] if puzzle.line[: len(so_far)] == so_far else ()
            return ExerciseOutcome("more", _("Right so far. Go on."), replies, rest)
        if puzzle.goal == "win":
            return ExerciseOutcome("right", _("Solved."), replies)
        moment = self._moment(())
        praise = hints.praise(moment, moment.state.action(played[0]))
        return ExerciseOutcome(
            "right", f"{_('Solved.')} {praise.text if praise else ''}".strip(), replies
        )

    def _moment(self, played: Sequence[str]) -> Moment:
        return _moment(self.puzzle.start, [*self.puzzle.intro, *played])


@dataclass(frozen=True)
class Mending(Exercise):
    """A blunder to put right. Any move that the coach does not fault will do."""

    start: State[Any]
    intro: tuple[str, ...]
    blunder: str

    def question(self) -> ExerciseQuestion:
        moment = _moment(self.start, self.intro)
        name = self.start.game.tutor().name(moment.board, moment.state.action(self.blunder))
        text = _("Your move here was {move}. Find a better one.").format(move=name)
        return _question(self.start, self.intro, text, hints.hint(moment).moves[:1])

    def answer(self, played: Sequence[str]) -> ExerciseOutcome:
        after(self.start, [*self.intro, *played])
        moment = _moment(self.start, self.intro)
        verdict = hints.worst(moment, played)[1]
        # A review knows how the game went on, so it may fault a move that a hint would let pass.
        repeated = played[0] == self.blunder != verdict.token(verdict.best)
        if verdict.grade or repeated:
            fault = verdict.preview() if verdict.grade else ""
            return ExerciseOutcome("wrong", f"{_('There is better.')} {fault}".strip())
        praise = hints.praise(moment, moment.state.action(played[0]))
        return ExerciseOutcome("right", f"{_('Solved.')} {praise.text if praise else ''}".strip())


@dataclass(frozen=True)
class Drilling(Exercise):
    drill: Drill

    def question(self) -> ExerciseQuestion:
        drill = self.drill
        return _question(drill.start, drill.intro, drill.question, (drill.answer,))

    def answer(self, played: Sequence[str]) -> ExerciseOutcome:
        after(self.drill.start, [*self.drill.intro, *played])
        if list(played) == [self.drill.answer]:
            return ExerciseOutcome("right", f"{_('Right.')} {self.drill.working}")
        return ExerciseOutcome("wrong", f"{_('Not quite.')} {self.drill.working}")


def _moment(start: State[Any], moves: Sequence[str]) -> Moment:
    boards = [each.board() for each in accumulate(moves, State.play, initial=start)]
    return Moment.after(start.game, boards, moves)


def _question(
    start: State[Any], intro: tuple[str, ...], text: str, solution: tuple[str, ...]
) -> ExerciseQuestion:
    """The learner watches what has happened since their own last move."""
    *movers, seat = (each.player for each in accumulate(intro, State.play, initial=start))
    shown = len([*takewhile(lambda mover: mover != seat, reversed(movers))])
    return ExerciseQuestion(start, intro, shown, seat, text, solution=solution)
