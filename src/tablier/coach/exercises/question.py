"""What a lesson's step, a puzzle and a drill have in common: a question on the board."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from tablier.core.state import State


@dataclass(frozen=True)
class ExerciseQuestion:
    start: State[Any]
    moves: tuple[str, ...]  # from `start` to the question
    shown: int  # how many of the last of those the learner watches
    seat: int
    text: str
    all_seeing: bool = False
    spots: tuple[str, ...] = ()  # to point at
    # It is answered by moves, by trying a refused move, by a choice, or else only read.
    solution: tuple[str, ...] = ()
    refused: str | None = None  # the refusal's code
    choices: tuple[tuple[str, str, bool], ...] = ()  # a caption, what is said to it, and if right
    done: str = ""  # said once the refusal has been met


@dataclass(frozen=True)
class ExerciseOutcome:
    status: Literal["right", "more", "wrong"]
    text: str = ""
    replies: tuple[str, ...] = ()  # the other seats' and chance's moves, to play now
    solution: tuple[str, ...] = ()  # the way on after those, if there is more to do


class Exercise(ABC):
    @abstractmethod
    def question(self) -> ExerciseQuestion: ...

    @abstractmethod
    def answer(self, played: Sequence[str]) -> ExerciseOutcome:
        """Judge all the moves since the question, the learner's last. Raises IllegalMove."""
