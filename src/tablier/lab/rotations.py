"""The evidence at one table of a match. A *rotation* is as many games in a row as there are seats.

Its games share their opening and their luck, so it is the rotation that counts as one result.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

NEARLY_ALL = 0.8
# So many different games are evidence however often each comes. Where chance deals them, as in a
# poker of three cards, a game that comes again is a fresh draw and no fault of the match's.
VARIED, VARIED_BY_CHANCE = 1000, 40
# Bots that otherwise repeat still differ near the end, where many moves win or lose alike. So
# games are compared by their first half, or by this many moves if that is more.
FEWEST_COMPARED = 8


class RotationTable:
    """The games of one choice of bots, which are added in order."""

    def __init__(self, bots: Sequence[int], *, chance: bool = False) -> None:
        self.bots, self.games, self.repeats = tuple(bots), 0, 0
        self._varied = VARIED_BY_CHANCE if chance else VARIED
        self._whole: Counter[tuple[float, ...]] = Counter()
        self._totals = [0.0] * len(bots)  # of the rotation under way
        self._lines: set[int] = set()
        self._seatings: set[tuple[int, ...]] = set()

    def add(self, moves: tuple[str, ...], scores: Mapping[int, float]) -> None:
        """Count a game. `scores` is by bot, in the order of the seats."""
        seats, seating = len(self.bots), tuple(scores)
        self.games += 1
        self._totals = [old + scores[bot] for old, bot in zip(self._totals, self.bots, strict=True)]
        if not self.games % seats:
            self._whole[tuple(total / seats for total in self._totals)] += 1
            self._totals = [0.0] * seats
        self._seatings.add(seating)
        if len(self._lines) < self._varied:
            self._lines.add(hash((seating, moves[: max(len(moves) // 2, FEWEST_COMPARED)])))
        self.repeats = self.games - len(self._lines) if len(self._lines) < self._varied else 0

    @property
    def rotations(self) -> float:
        return self.games / len(self.bots)

    @property
    def repeatable(self) -> int:
        """How many games were not the first of their seating."""
        return self.games - len(self._seatings)

    @property
    def evidence(self) -> float:
        """How many independent rotations the games are worth."""
        return (self.games - self.repeats * repeating([self])) / len(self.bots)

    def results(self) -> list[tuple[tuple[float, ...], float]]:
        """Return the mean scores of `bots` in a rotation, with how many rotations ended so.

        An unfinished rotation counts for its part.
        """
        found: list[tuple[tuple[float, ...], float]] = list(self._whole.items())
        if begun := self.games % len(self.bots):
            found.append((tuple(total / begun for total in self._totals), begun / len(self.bots)))
        return found


def repeating(tables: Iterable[RotationTable]) -> bool:
    """Return whether nearly all the games at these tables that could repeat one, do."""
    counts = [(table.repeats, table.repeatable) for table in tables]
    repeats, repeatable = sum(each[0] for each in counts), sum(each[1] for each in counts)
    return repeats > 0 and repeats >= NEARLY_ALL * repeatable
