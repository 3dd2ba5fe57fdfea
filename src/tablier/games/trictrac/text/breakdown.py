"""A roll's worth item by item, from the same compiled scoring that the rules use."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from tablier.games.trictrac.rules import plays, scoring
from tablier.games.trictrac.rules.board import TrictracBoard
from tablier.games.trictrac.rules.geometry import CONTRE_TWO_TABLES
from tablier.games.trictrac.text import notation

CODES = (
    *("rencontre", "six-tables", "two-tables", "mezeas", "hit", "coin", "fill", "conserve"),
    *("pile", "pile-kept", "exit"),
    *("contre-two-tables", "contre-mezeas", "false-hit", "margot", "helpless"),
)


@dataclass(frozen=True)
class Item:
    """One reason for points. All points of the board are in the roller's numbers.

    `starts` has a tuple for each way, with the points of its checkers: one for a hit, two for the
    coin, none for `conserve` or `helpless`. `targets` says likewise where each could go; 25 is off.
    """

    jan: str  # one of CODES
    at: int | None  # the blot that is hit, Margot's gap, or the first point of the jan that is full
    ways: int
    points: int  # for all the ways together
    receiver: int  # a seat
    starts: tuple[tuple[int, ...], ...]
    targets: tuple[tuple[int, ...], ...]

    def __str__(self) -> str:
        at = "" if self.at is None else f"@{self.at}"
        return f"{self.jan}{at}*{self.ways}={self.points}"


@dataclass(frozen=True)
class Breakdown:
    """All that a roll scores, the roller's items first. It prints as `mezeas*1=4 hit@18*1=2`."""

    roller: int
    items: tuple[Item, ...]

    @property
    def gain(self) -> int:
        """The roller's points."""
        return sum(item.points for item in self.received_by(self.roller))

    @property
    def gift(self) -> int:
        """The opponent's points."""
        return sum(item.points for item in self.received_by(1 - self.roller))

    def received_by(self, seat: int) -> list[Item]:
        return [item for item in self.items if item.receiver == seat]

    def __iter__(self) -> Iterator[Item]:
        return iter(self.items)

    def __len__(self) -> int:
        return len(self.items)

    def __str__(self) -> str:
        return " ".join(map(str, self.items))


def break_down(board: TrictracBoard, high: int, low: int) -> Breakdown:
    """Return what these dice score for the seat in turn, with the checkers as they stand."""
    roller, items = board.turn, []
    ways = sorted(scoring.ways(board, roller, high, low))
    for (jan, at), group in groupby(ways, key=lambda way: way[:2]):
        alike = list(group)
        paths = [notation.unpack(plays.parts_of(steps)) for *_rest, steps in alike]
        item = Item(
            jan=CODES[jan],
            at=at or None,
            ways=len(alike),
            points=sum(points for _jan, _at, points, _steps in alike),
            receiver=roller if jan < CONTRE_TWO_TABLES else 1 - roller,
            starts=tuple(tuple(start for start, _end in path) for path in paths),
            targets=tuple(tuple(end for _start, end in path) for path in paths),
        )
        items.append(item)
    return Breakdown(roller, tuple(items))
