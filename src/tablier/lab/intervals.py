"""Estimates with their intervals. `alpha` is how often an interval may miss the truth.

Shares get Clopper and Pearson's interval, which keeps its promise at any number of games. That
matters here: among fifty openings with a few games each, an approximation's tails make findings.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from statistics import NormalDist

ALPHA = 0.05
POWER = 0.8  # how likely the number of games that we advise is to settle a question
TINY, CLOSE, PRECISION = 1e-300, 1e-14, 1e-10


@dataclass(frozen=True)
class Figure:
    value: float
    low: float
    high: float
    count: int  # of the games that it rests on

    def excludes(self, value: float) -> bool:
        return not self.low <= value <= self.high


@lru_cache(maxsize=1024)
def share(total: float, games: int, alpha: float = ALPHA) -> Figure:
    """Return the mean of scores from 0 to 1. With scores between, the interval errs wide."""
    if not games:
        return Figure(0, 0, 1, 0)
    rest = games - total
    low = _beta_quantile(alpha / 2, total, rest + 1) if total > 0 else 0.0
    high = 1 - _beta_quantile(alpha / 2, rest, total + 1) if rest > 0 else 1.0
    return Figure(total / games, low, high, games)


def repeated(total: float, games: int, counted: int, alpha: float = ALPHA) -> Figure:
    """Return the share of all the games, with the interval of those that were no repeat."""
    return share(total if counted == games else total / games * counted, counted, alpha)


@dataclass
class Moments:
    """The mean and the spread of a stream of numbers, by Welford's method.

    A repeat weighs in both, but does not narrow the interval.
    """

    count: int = 0
    mean: float = 0
    squares: float = 0  # about the mean
    repeats: int = 0

    def add(self, value: float, *, repeat: bool = False) -> None:
        self.count += 1
        self.repeats += repeat
        step = value - self.mean
        self.mean += step / self.count
        self.squares += step * (value - self.mean)

    @property
    def deviation(self) -> float:
        return math.sqrt(self.squares / max(self.count - 1, 1))

    def figure(
        self, alpha: float = ALPHA, most: float = math.inf, least: float = 0.0
    ) -> Figure | None:
        """Return Student's interval, cut to what is possible, or None for too few numbers."""
        if (counted := self.count - self.repeats) < 2:
            return None
        error = math.sqrt(self.squares / (self.count - 1) / counted)
        radius = student(alpha, counted - 1) * error
        low, high = max(self.mean - radius, least), min(self.mean + radius, most)
        return Figure(self.mean, low, high, counted)


def difference(one: Figure, other: Figure) -> Figure:
    """Return `one - other`, adding the intervals' arms in quadrature, as Newcombe does."""
    gap = one.value - other.value
    below = math.hypot(one.value - one.low, other.high - other.value)
    above = math.hypot(one.high - one.value, other.value - other.low)
    return Figure(gap, gap - below, gap + above, min(one.count, other.count))


def quantile(counts: Mapping[int, int], part: float) -> int:
    """Return the least value that this part of the counted values do not exceed."""
    wanted, passed = part * sum(counts.values()), 0
    for value in sorted(counts):
        passed += counts[value]
        if passed >= wanted:
            break
    return value


def games_needed(gap: float, variance: float, alpha: float, least: float = 1) -> int:
    """Return about how many games would show a gap of this size, to two digits."""
    normal = NormalDist()
    games = variance * ((normal.inv_cdf(1 - alpha / 2) + normal.inv_cdf(POWER)) / gap) ** 2
    return two_digits(max(games, least))


def two_digits(games: float) -> int:
    """Round up."""
    unit: int = 10 ** max(len(str(math.ceil(games))) - 2, 0)
    return math.ceil(games / unit) * unit


def student(alpha: float, freedom: int) -> float:
    """Return the value that Student's t exceeds, either way, this often."""
    x = _beta_quantile(alpha, freedom / 2, 0.5)
    return math.sqrt(freedom * (1 - x) / x)


def _beta_quantile(chance: float, a: float, b: float) -> float:
    """Use Newton's method, and halve the bracket wherever a step would leave it."""
    low, high, x = 0.0, 1.0, a / (a + b)
    while high - low > CLOSE:
        excess = _beta(x, a, b) - chance
        low, high = (x, high) if excess < 0 else (low, x)
        step = excess / max(_kernel(x, a, b) / (x * (1 - x)), TINY)
        if abs(step) < PRECISION * min(x, 1 - x):
            break
        x = x - step if low < x - step < high else (low + high) / 2
    return x


def _kernel(x: float, a: float, b: float) -> float:
    scale = math.lgamma(a + b) - math.lgamma(a) - math.lgamma(b)
    return math.exp(scale + a * math.log(x) + b * math.log1p(-x))


def _beta(x: float, a: float, b: float) -> float:
    """Return the regularised incomplete beta function, by its continued fraction.

    SciPy has it, but would be several times the size of all else that Tablier installs.
    """
    if x > (a + 1) / (a + b + 2):
        return 1 - _beta(1 - x, b, a)
    fraction, upper, lower, step = 1.0, 1.0, 0.0, 0
    while True:
        step += 1
        m = step // 2
        term = -(a + m) * (a + b + m) if step % 2 else m * (b - m)
        term *= x / ((a + step - 1) * (a + step))
        upper, lower = (1 + term / upper) or TINY, 1 / ((1 + term * lower) or TINY)
        fraction *= upper * lower
        if abs(upper * lower - 1) < CLOSE:
            return _kernel(x, a, b) / a / fraction
