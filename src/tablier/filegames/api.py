"""What a designer subclasses. docs/python-games.md lists the optional methods."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, overload

if TYPE_CHECKING:
    from tablier.core.game import Game
    from tablier.core.state import State

END = "_end"  # the attribute in which `finish` keeps the winners and the reason
USUAL_REASON = "end"
# What Tablier looks for in a class: each method with its parameters, and the other names.
RULES_METHODS = {
    "start": (),
    "moves": (),
    "play": ("move",),
    "chances": (),
    "hide": ("seat",),
    "guess": ("random",),
    "seen": ("move", "seat"),
    "grid": (),
    "diagram": (),
    "describe": ("move",),
    "evaluate": ("seat",),
    "all_moves": (),
}
VARIANT_METHODS = {"start": ("state",), "allows": ("move",), "judge": ()}
RULES_SETTINGS = ("title", "seats", "max_length", "rules_version")
VARIANT_SETTINGS = ("title", "original", "rules_version")


@dataclass(frozen=True)
class Declared:
    """An option as a file gives it. It is checked when the file is loaded."""

    default: object
    choices: Iterable[object]
    meaning: str


@overload
def option(default: bool, choices: Iterable[bool] = (), meaning: str = "") -> bool: ...
@overload
def option(default: int, choices: Iterable[int] = (), meaning: str = "") -> int: ...
@overload
def option(default: str, choices: Iterable[str] = (), meaning: str = "") -> str: ...
@overload
def option(default: int | str, choices: Iterable[int | str], meaning: str = "") -> int | str: ...
def option(default: int | str, choices: Iterable[int | str] = (), meaning: str = "") -> Any:
    """Declare an option as a class attribute. The rules read its value as `self.NAME`.

    The choices are a range, or a list of numbers or words. True and False need none.
    """
    return Declared(default, choices, meaning)


class FileEnding:
    """What a game and a variant share."""

    def finish(self, *winners: int, reason: str = USUAL_REASON) -> None:
        """End the game. With no winner it is drawn. Write the reason out, as `reason="..."`."""
        if END in vars(self):
            raise RuntimeError("finish() was called twice in one move")
        setattr(self, END, (winners, reason))


class Rules(FileEnding):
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


class Variant(FileEnding):
    """Another start, ending or set of legal moves for an installed game, whose board it keeps.

    Supply any of the three methods. They may read the attributes below, and keep nothing from one
    call to the next.
    """

    original: "str | Game[Any]"  # a name; or `tablier.load(name, ...)`, to change the defaults
    state: "State[Any]"  # under the original's rules; searches slow down if it is read
    player: int  # who is to move
    played: int  # how many moves the seats have made

    def start(self, state: "State[Any]") -> "State[Any]":
        """Return the position to start from, given the original's opening."""
        return state

    def allows(self, move: str) -> bool:
        """Return whether a seat may play a move of the original. If none is allowed, all are."""
        return True

    def judge(self) -> None:
        """After each move, call `finish` to end the game, or to overrule the original's result."""
