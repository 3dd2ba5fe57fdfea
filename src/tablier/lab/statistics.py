"""Intervals for what games measure, and a test that says when to stop playing them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from math import exp, log, sqrt
from typing import Literal

Z_95 = 1.959963984540054
ELO = 400 / log(10)  # in one unit of log-odds
ENOUGH = log(20)  # evidence that a false claim reaches at most once in twenty
BOLDEST = 0.75  # the most of its evidence that a test stakes on one result


def wilson(total: float, games: float) -> tuple[float, float]:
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
class Scores:
    """The sums of some independent scores, each from 0 to 1."""

    count: float = 0
    total: float = 0
    squares: float = 0

    @classmethod
    def of(cls, weighted: Iterable[tuple[float, float]]) -> "Scores":
        """Add up scores, each with how often it came."""
        scores = cls()
        for score, times in weighted:
            scores.add(score, times)
        return scores

    def add(self, score: float, times: float = 1) -> None:
        self.count += times
        self.total += times * score
        self.squares += times * score * score

    def mirrored(self) -> "Scores":
        """Return the sums of one minus each score."""
        rest = self.count - self.total
        return Scores(self.count, rest, rest - self.total + self.squares)

    def variance(self, mean: float) -> float:
        """Return the variance if enough zeros, or ones, were mixed in to give this mean.

        So scores that have all been alike are not taken to be certain. For scores that are all 0
        or 1 it is `mean * (1 - mean)`, as in Wilson's interval.
        """
        if mean * self.count > self.total:
            return max((1 - mean) * (_height(self.mirrored()) - 1 + mean), 0)
        return max(mean * (_height(self) - mean), 0)

    def interval(self, count: float) -> tuple[float, float]:
        """Return the means within 1.96 standard errors, each by its own `variance`.

        The scores are worth `count` independent ones.
        """
        return _lowest(self, count), 1 - _lowest(self.mirrored(), count)


def _height(scores: Scores) -> float:
    """Return the score that, mixed with zeros, has the same mean and variance as these."""
    return min(scores.squares / scores.total, 1) if scores.total > 1e-9 else 1


def _lowest(scores: Scores, count: float) -> float:
    if scores.total <= 1e-9:
        return 0.0
    height = _height(scores)
    return height * wilson(count * scores.total / scores.count / height, count)[0]


@dataclass
class SequentialTest:
    """A test of whether a bot is `low` or `high` Elo above the others at its table.

    If it is `low` above them or less, the answer is "above" at most once in twenty. If it is `high`
    or more, the same holds for "below". Each side bets on every result, at odds that are fair if
    its claim is just false, and by Ville's inequality seldom multiplies its stake by twenty. On
    results that are all 0 or 1 these are the bets of Wald's test; less spread makes them bolder.
    """

    low: float
    high: float
    seats: int
    _above: float = 0
    _below: float = 0
    _seen: Scores = field(default_factory=Scores)

    def add(self, *scores: float) -> None:
        """Count independent results, among which the bot has had every seating equally often."""
        low, high = (expected_score(elo, self.seats) for elo in (self.low, self.high))
        up = self._stake(self._seen, low, high)
        down = self._stake(self._seen.mirrored(), 1 - high, 1 - low)
        for score in scores:
            self._above += log(1 + up * (score - low))
            self._below += log(1 + down * (high - score))
            self._seen.add(score)

    @staticmethod
    def _stake(seen: Scores, null: float, claim: float) -> float:
        widest = null * (1 - null)
        variance = (widest + seen.count * seen.variance(null)) / (1 + seen.count)
        return max(min((claim - null) / variance, BOLDEST / null), (claim - null) / widest)

    @property
    def evidence(self) -> float:
        """The leading side's log-likelihood ratio: positive for "above", negative for "below"."""
        return max(self._above, 0) if self._above >= self._below else -max(self._below, 0)

    @property
    def answer(self) -> Literal["above", "below"] | None:
        """Above `low`, below `high`, or None while it is too soon to say."""
        if abs(self.evidence) < ENOUGH:
            return None
        return "above" if self.evidence > 0 else "below"


def expected_score(elo: float, seats: int) -> float:
    """Return the mean score of a bot that is so much stronger than each of its rivals."""
    return 1 / (1 + (seats - 1) * exp(-elo / ELO))
