"""Intervals for what games measure, and a test that says when to stop playing them."""

from dataclasses import dataclass
from math import exp, log, sqrt
from typing import Literal

Z_95 = 1.959963984540054
ELO = 400 / log(10)  # in one unit of log-odds
ENOUGH = log(20)  # evidence that a false claim reaches at most once in twenty


def wilson(total: float, games: int) -> tuple[float, float]:
    """Return the 95% Wilson interval for a mean score, given the scores' sum.

    Draws only lower the variance, so with them it errs on the wide side.
    """
    if not games:
        return 0.0, 1.0
    mean, pull = total / games, Z_95**2 / games
    centre = (mean + pull / 2) / (1 + pull)
    radius = Z_95 * sqrt(max(mean * (1 - mean), 0) / games + pull / (4 * games)) / (1 + pull)
    return max(min(centre - radius, mean), 0.0), min(max(centre + radius, mean), 1.0)


@dataclass
class SequentialTest:
    """Wald's test of whether a bot is `low` or `high` Elo above the others at its table.

    If it is `low` above them or less, the answer is "above" at most once in twenty. If it is `high`
    or more, the same holds for "below". Both hold with draws and uneven seats, which only make the
    test more careful, provided that it is asked after whole rotations of the seats.
    """

    low: float
    high: float
    seats: int
    evidence: float = 0  # the log-likelihood ratio of `high` to `low`

    def add(self, score: float) -> None:
        low, high = (expected_score(elo, self.seats) for elo in (self.low, self.high))
        self.evidence += score * log(high / low) + (1 - score) * log((1 - high) / (1 - low))

    @property
    def answer(self) -> Literal["above", "below"] | None:
        """Above `low`, below `high`, or None while it is too soon to say."""
        if abs(self.evidence) < ENOUGH:
            return None
        return "above" if self.evidence > 0 else "below"


def expected_score(elo: float, seats: int) -> float:
    """Return the mean score of a bot that is so much stronger than each of its rivals."""
    return 1 / (1 + (seats - 1) * exp(-elo / ELO))
