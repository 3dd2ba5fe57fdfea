"""Tasks for the runner. Workers import them from here."""

import os
import signal
from dataclasses import dataclass
from pathlib import Path

from tablier import load
from tablier.core.errors import TablierError


def square(number):
    return number * number


@dataclass(frozen=True)
class Failing:
    error: Exception

    def __call__(self, number):
        if number >= 40:
            raise self.error
        return number


REFUSING = Failing(TablierError("No such move."))


@dataclass(frozen=True)
class Killing:
    """Kills its worker at one number: the first time, or with no mark to leave, every time."""

    task: object
    at: int
    mark: Path | None

    def __call__(self, number):
        if number == self.at and not (self.mark and self.mark.exists()):
            if self.mark:
                self.mark.touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return self.task(number)


def first_move(roster, spec, _number):
    return roster(spec).choose(load("ticgotac").start())
