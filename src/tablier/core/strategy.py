"""How the levels play one game: which search, with what evaluation, and how the weak ones err."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from tablier.core.board import Board
from tablier.core.endgames import Numbering
from tablier.core.evaluation import Evaluation
from tablier.core.rng import Rng

if TYPE_CHECKING:
    from tablier.core.game import Game

WEIGHTS_FORMAT = 1
# The log-odds at which a curve has its points. At the first and last it is 0 and 1.
CURVE_ODDS = (-20, -10, -5, -3, -2, -1.3, -0.8, -0.4, 0, 0.4, 0.8, 1.3, 2, 3, 5, 10, 20)


@dataclass(frozen=True)
class Handicap:
    """How a level falls short of `master`, however long it thinks."""

    depth: int  # short sight: how far it looks
    blur: float = 0  # poor judgement: the spread of its error in each move's log-odds
    glance: float = 0  # a missed threat: how often it does not look at replies at all


@dataclass(frozen=True)
class Pace:
    """About how much a search does in a second, where rules run in Python. It is worked out from
    counts, not timed, so that a seed gives the same moves on every machine."""

    nodes: int
    playouts: int


@dataclass(frozen=True)
class Advice:
    """For an evaluation that consults that of the same game under other options."""

    game: "Game[Any]"  # its network, if it has one, then serves these options too
    evaluation: "Callable[[Strategy, Sequence[float]], Evaluation]"  # given that game's strategy


@dataclass(frozen=True)
class Sketch:
    """A quick, rough evaluation, by which "maxn" picks the replies that are worth judging."""

    evaluation: Callable[[], Evaluation]
    network: Path
    kept: int  # how many it picks


@dataclass(frozen=True)
class Book:
    """The opening of a proof that one seat wins. From there on, `master` proves the rest itself."""

    winner: int
    moves: Callable[[Board], Sequence[int]]  # none once the opening is over, or has been left
    ends: Callable[[Board], bool]  # whether this is the winner's first choice after the opening


@dataclass(frozen=True)
class Selective:
    """How a search saves work where it has the game's own network to trust."""

    margin: float = 0  # alpha-beta: the log-odds that one more move of depth may change, at most
    sketch: Sketch | None = None


@dataclass(frozen=True)
class Strategy:
    # "alphabeta" sets one seat against the rest, "best-reply" lets only one rival answer each
    # move, "maxn" averages over chance and lets each seat play for itself, "worlds" samples.
    search: Literal["alphabeta", "best-reply", "maxn", "worlds"]
    evaluation: Callable[[Sequence[float]], Evaluation]  # makes one from the weights
    terms: Sequence[str]  # the weights' names, in the order of the evaluation's terms
    file: Path | None  # holds the weights, unless they are `given`
    variant: str  # which of the file's sets suits these options
    handicaps: tuple[Handicap, Handicap, Handicap, Handicap]  # novice, casual, club and expert
    width: int = 1  # "maxn": how many of a seat's best-looking moves are followed further
    endings: Callable[[], Numbering] | None = None  # for endgame tables
    given: Sequence[float] = ()
    described: int = 0  # how many numbers the evaluation's `describe` writes; none: observations
    symmetries: Callable[[], Sequence[Sequence[int]]] = tuple  # each says where those numbers go
    network: Path | None = None  # trained weights that suit these options
    advice: Advice | None = None  # in place of those
    # In place of `evaluation` where the game's own network chooses a move. It may leave out moves,
    # or add to its `odds` for getting on with a won game, so nothing is shown or proved by it.
    choosing: Callable[[Sequence[float]], Evaluation] | None = None
    trust: float = 1  # multiplies their log-odds, where fresh games show them too sure or too shy
    # What the coach shows for the strongest evaluation's chances, at the inner `CURVE_ODDS`.
    # It rises, and no search uses it. `benchmarks/honesty.py --fit` finds it.
    curve: Sequence[float] = ()
    mixing: float = 0  # with a network: the least blur, so that near-equal moves tell nothing
    learned: bool = False  # whether `evaluation` includes a network
    selective: Selective = Selective()  # it is used only once `learned.py` has made it `trusted`
    trusted: Selective = Selective()
    jitter: float = 0  # the spread of the log-odds by which `master` varies among its best moves
    book: Book | None = None
    scatter: Callable[[Board, Rng], None] | None = None  # varies where a training game begins

    def weights(self) -> list[float]:
        """Return the fitted weights. One that has not been fitted yet is 0."""
        if self.file is None:
            return list(self.given)
        fitted = _weight_sets(self.file).get(self.variant, {})
        return [fitted.get(term, 0.0) for term in self.terms]


def mirrored(lower: Sequence[float]) -> tuple[float, ...]:
    """Return the curve of a game for two, given its points below an even chance."""
    return (*lower, 0.5, *(1 - point for point in reversed(lower)))


@cache
def _weight_sets(file: Path) -> Mapping[str, Mapping[str, float]]:
    stored = json.loads(file.read_text(encoding="utf-8"))
    if stored["format"] != WEIGHTS_FORMAT:
        raise ValueError(f"{file} is not in format {WEIGHTS_FORMAT}")
    return {name: each["weights"] for name, each in stored["variants"].items()}
