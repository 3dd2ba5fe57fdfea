"""What a designer subclasses. docs/python-games.md lists the optional methods."""

from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any, overload

if TYPE_CHECKING:
    from tablier.core.game import Game
    from tablier.core.state import State

END = "_end"  # the attribute in which `finish` keeps the winners, the reason and any points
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
    "tabletop": ("table",),
    "diagram": (),
    "describe": ("move",),
    "evaluate": ("seat",),
    "all_moves": (),
}
VARIANT_METHODS = {"start": ("state",), "allows": ("move",), "judge": ()}
RULES_SETTINGS = ("title", "seats", "teams", "goal", "max_length", "rules_version")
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

    def finish(
        self,
        *winners: int,
        reason: str = USUAL_REASON,
        points: Iterable[float] | float | None = None,
    ) -> None:
        """End the game. Write the reason out, as `reason="..."`. A winner's whole team wins.

        `points` has a number for each seat or team, and the highest wins unless winners are named.
        With neither, the game is drawn; or lost, if all are one team.
        """
        if END in vars(self):
            raise RuntimeError("finish() was called twice in one move")
        end = (winners, reason) if points is None else (winners, reason, _plain(points))
        setattr(self, END, end)


def _plain(points: Any) -> object:
    """Return points as a tuple of plain numbers, where they are such. They are checked later."""
    if isinstance(points, Mapping) and set(points) == set(range(len(points))):
        points = [points[seat] for seat in range(len(points))]
    if isinstance(points, str | bytes | Mapping | Set):
        return points
    return tuple(
        int(each) if isinstance(each, Integral) else float(each) if isinstance(each, Real) else each
        for each in (points if isinstance(points, Iterable) else [points])
    )


class Rules(FileEnding):
    """A game in plain Python. Its state is the attributes that `start` sets.

    Their values are numbers, text, None, and lists, tuples, sets and dicts of those. Each method
    is called on a copy, so `play` may change it freely. Rules draw no random numbers: chance is a
    player, whose outcomes `chances` lists.

    The class may set `teams`, such as `((0, 2), (1, 3))`, and `goal = "points"`.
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
