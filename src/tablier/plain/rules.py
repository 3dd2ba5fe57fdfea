"""What a designer subclasses. docs/tutorial.md lists the optional methods."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

END = "_end"  # the attribute in which `finish` keeps the winners and the reason
USUAL_REASON = "end"


@dataclass(frozen=True)
class Declared:
    """An option as a file gives it. It is checked when the file is loaded."""

    default: object
    choices: Iterable[object]
    meaning: str


def option(default: int | str, choices: Iterable[int | str] = (), meaning: str = "") -> Any:
    """Declare an option as a class attribute. The rules read its value as `self.NAME`.

    The choices are a range, or a list of numbers or words. True and False need none.
    """
    return Declared(default, choices, meaning)


class Ending:
    """What a game and a variant share."""

    def finish(self, *winners: int, reason: str = USUAL_REASON) -> None:
        """End the game. With no winner it is drawn. Write the reason out, as `reason="..."`."""
        if END in vars(self):
            raise RuntimeError("finish() was called twice in one move")
        setattr(self, END, (winners, reason))


class Rules(Ending):
    """A game in plain Python. Its state is the attributes that `start` sets.

    Their values are numbers, text, None, and lists, tuples, sets and dicts of those. Each method
    is called on a copy, so `play` may change it freely. Rules draw no random numbers: chance is a
    player, whose outcomes `chances` lists.
    """

    seats: int | Sequence[str] = 2  # how many, or their names
    max_length = 5000  # a game that goes on for more moves is taken to be endless
    player: int  # a seat, from 0, or `tablier.CHANCE`; it is 0 unless `start` sets it

    def start(self) -> None:
        """Set every attribute to its opening value."""
        raise NotImplementedError

    def moves(self) -> Iterable[str]:
        """Return the legal moves of `self.player`, as text: one at least."""
        raise NotImplementedError

    def play(self, move: str) -> None:
        """Play a legal move, or an outcome of chance. Then set `self.player`, or call `finish`."""
        raise NotImplementedError
