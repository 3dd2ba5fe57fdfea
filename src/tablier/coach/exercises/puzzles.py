"""Puzzles: what one is, and how an attempt is judged."""

import hashlib
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Any, Literal, NamedTuple

from tablier.core.state import State
from tablier.search.choosing.tactics import Tactics
from tablier.search.parts.clock import Clock

Goal = Literal["win", "best"]
Grade = Literal["easy", "medium", "hard"]
GRADES: tuple[Grade, ...] = ("easy", "medium", "hard")
Moves = tuple[str, ...]

# docs/puzzles.md explains the scale.
MEDIUM, HARD = 0.3, 0.5


def after(state: State[Any], moves: Iterable[str]) -> State[Any]:
    return reduce(State.play, moves, state)


class PuzzleTurn(NamedTuple):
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
    def _turns(self) -> list[PuzzleTurn]:
        turns: list[PuzzleTurn] = []
        state = self.state
        for token in self.line:
            if state.player != self.state.player:
                turns[-1].replies.append(token)
            elif turns and not turns[-1].replies:
                turns[-1].ways[0] += (token,)
            else:
                others = [way for number, way in self.also if number == len(turns)]
                turns.append(PuzzleTurn(state, [(token,), *others], []))
            state = state.play(token)
        return turns


def _begun(turn: PuzzleTurn, moves: Moves) -> Moves | None:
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


def holds_together(puzzle: Puzzle) -> bool:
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
