"""What a game tells the coach, so that it can teach in the game's own words.

A tutor states only what can be checked on the board. Under hidden information, the boards that it
is given are one arbitrary world that agrees with the learner's view: it must not read the rest.
"""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, ClassVar, Generic, NamedTuple

from tablier.core.drawing.known import B, Known
from tablier.core.game import Game
from tablier.core.language import N_, _
from tablier.core.options import Value
from tablier.core.state import State

WINS = (
    N_("It wins at once."),
    N_("It threatens to win."),
    N_("{seat} then wins."),
    N_("{seat} threatens to win."),
)


class Mood(IntEnum):
    """How a turn is spoken of. "It" is the move that the coach has just named."""

    DOES = 0  # "It takes four stones at d3."
    PREPARES = 1  # "It threatens to take four stones at d3."
    THEN = 2  # "Silver then takes four stones at d3."
    THREATENS = 3  # "Silver threatens to take four stones at d3."


class Remark(NamedTuple):
    text: str
    spots: tuple[str, ...] = ()  # those of the painter's table to point at
    line: tuple[str, ...] = ()  # moves from the position in question that show it, chance's too


class HeadStart(NamedTuple):
    """Options that favour one seat."""

    seat: int
    options: Mapping[str, Value]


class Drill(NamedTuple):
    """A question of which a game can make any number, answered by a move."""

    start: State[Any]
    intro: tuple[str, ...]  # moves that lead to the question
    question: str
    answer: str  # the right move's token
    working: str  # why it is right


@dataclass(frozen=True)
class Turn(Generic[B]):
    """One seat's moves in a row."""

    boards: tuple[B, ...]  # before each move, and after the last
    actions: tuple[int, ...]

    @property
    def seat(self) -> int:
        return self.boards[0].player

    @property
    def wins(self) -> bool:
        return self.boards[-1].winners == 1 << self.seat


class Tutor(Generic[B]):
    """The defaults suit any game, and know nothing of it but who has won."""

    pace: int = 20_000  # about how many nodes `master` searches in a second, by the heuristic
    blunder: float = 0.3  # the winning chance lost; half is a mistake, a quarter a slip
    rules: ClassVar[Mapping[str, str]] = {}  # by code, marked with `N_`, each explained once
    # By heading of the English rule page: the codes of the `rules` that are set out under it.
    rule_headings: ClassVar[Mapping[str, str]] = {}  # the codes have spaces between them
    drill_title: ClassVar[str | None] = None  # marked with `N_`, if `drill` is overridden

    def __init__(self, game: Game[B]) -> None:
        self.game = game
        if game.pace:
            self.pace = game.pace.nodes if game.strategy() else game.pace.playouts

    def arising(self, known: Known[B]) -> Iterable[str]:
        """Return the codes of the `rules` that the last move showed, or the next choice needs.

        Once the game is over, name no way to win or to end but the one that ended it.
        """
        return ()

    def thought(self, board: B) -> float:
        """Return the share of its time that the coach gives a choice: 1 at most.

        Less suits a game of hundreds of choices, and the later moves of one turn.
        """
        return 1

    def name(self, board: B, action: int) -> str:
        """Return a move, or an outcome of chance, in a few words that could label a button."""
        return self.game.token(board, action)

    def captions(self, board: B, action: int) -> list[str]:
        """Return what the board's buttons call a move, besides its `name`. These may be typed."""
        return []

    def chance_prompt(self, board: B) -> str:
        """Say what chance is about to decide, for whoever chooses it on the analysis board."""
        return _("Choose what chance brings.")

    def nudge(self, board: B, action: int) -> Remark | None:
        """Return the first stage of a hint: where to look, without giving the move away."""
        return None

    def merit(self, turn: Turn[B]) -> Remark | None:
        """Say what is good about the best play, when no turn of any `worth` explains it."""
        return None

    def fault(self, board: B, played: int, best: int) -> Remark | None:
        """Say how a move falls short of the best, when no turn of any `worth` explains it."""
        return None

    def head_start(self) -> HeadStart | None:
        """Return a handicap to offer someone who has lost to the lowest level."""
        return None

    def drill(self, seed: int) -> Drill | None:
        return None

    # In a game without chance or secrets, the coach finds threats and refutations with these three.

    def worth(self, turn: Turn[B], victim: int | None) -> float:
        """Return how much a turn takes from a seat, or from any: 0 if it is not worth a word."""
        return math.inf if turn.wins else 0

    def tell(self, turn: Turn[B], mood: Mood) -> Remark:
        """Say what a turn of some `worth` does."""
        return Remark(_(WINS[mood]).format(seat=self.game.seat_title(turn.seat)))

    def handed(self, board: B, seat: int) -> B | None:
        """Return the position as if a seat were to start its turn, or None if it could not."""
        return None

    # Any other game has these two.

    def together(self, board: B, action: int) -> bool:
        """Return whether the seat moves again, having learned nothing: a hint then gives both."""
        return False

    def threats(self, board: B, seat: int) -> list[Remark]:
        """Return what the seat to move has to fear, the worst first."""
        return []
