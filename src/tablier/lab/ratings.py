"""Ratings from games at tables of any size.

A bot's expected share of a game's point is its strength, 10 ** (elo / 400), over the sum of the
strengths at its table. For two seats that is Elo's scale, and Bradley and Terry's model.

An interval holds the ratings that a score test would not refuse, with the spread of each table's
rotations as its variance. For two bots it is exactly the interval of the score, in Elo.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from math import exp, inf, sqrt
from operator import mul

from tablier.lab.rotations import RotationTable
from tablier.lab.statistics import ELO, Z_95, Scores

PRIOR_GAMES = 0.5  # drawn, for each bot, so that one who wins every game has a finite rating
FAINT_GAMES = 1e-6  # the same for the bounds, which it must not move
MOST_STEPS, CLOSE = 200, 1e-5
NEAR = 0.01  # a step of Newton's method so short that the next would hardly count

Vector = list[float]
Matrix = list[Vector]


@dataclass(frozen=True)
class Rating:
    elo: float  # against the mean of the anchors
    interval: tuple[float, float] | None  # 95%; infinite where the games set no bound


def ratings(tables: Sequence[RotationTable], anchors: Sequence[int] = ()) -> list[Rating]:
    """Return the likeliest ratings of the bots, which are numbered from 0.

    The tables must link all the bots, but may have no games yet. The mean rating of the `anchors`,
    or else of all the bots, is 0.
    """
    logs, faint = _Model(tables, PRIOR_GAMES).likeliest(), _Model(tables, FAINT_GAMES)
    bots = range(len(logs))
    anchors, reached, found = anchors or bots, _reached(tables, len(logs)), []
    for bot in bots:
        lead = [(other == bot) - (other in anchors) / len(anchors) for other in bots]
        # Nothing holds a bot up but points taken from others, nor down but points given to them.
        floored = all(anchor in reached[bot] for anchor in anchors)
        capped = all(bot in reached[anchor] for anchor in anchors)
        low = faint.bound(logs, lead, -1) if floored else -inf
        high = faint.bound(logs, lead, 1) if capped else inf
        found.append(Rating(ELO * _dot(lead, logs), (ELO * low, ELO * high)))
    return found


def _reached(tables: Sequence[RotationTable], count: int) -> list[set[int]]:
    """For each bot: itself, those that it has scored against, those that they have, and so on."""
    reached = [{bot} for bot in range(count)]
    for table in tables:
        for shares, _times in table.results():
            for bot, share in zip(table.bots, shares, strict=True):
                reached[bot].update(table.bots if share else ())
    for middle in range(count):
        for others in reached:
            if middle in others:
                others |= reached[middle]
    return reached


class _Model:
    """The likelihood of log-strengths, given the tables' rotations and some drawn games."""

    def __init__(self, tables: Sequence[RotationTable], prior: float) -> None:
        self._size = 1 + max(max(table.bots) for table in tables)
        self._tables = [(table, table.results()) for table in tables]
        self._drawn = prior * self._size / (len(tables) * len(tables[0].bots) ** 2)
        self._totals = [0.0] * self._size
        for table, results in self._tables:
            for place, bot in enumerate(table.bots):
                self._totals[bot] += self._drawn / len(table.bots)
                self._totals[bot] += sum(shares[place] * times for shares, times in results)

    def likeliest(self) -> Vector:
        logs = [0.0] * self._size
        for _step in range(MOST_STEPS):  # Newton's method
            slope, information = self._derivatives(logs)
            (step,) = _solved(information, [slope])
            logs = _moved(logs, step)
            if max(map(abs, step)) < CLOSE:
                break
        return logs

    def bound(self, start: Vector, lead: Vector, side: int) -> float:
        """Return the least or the greatest `lead`, a weighted sum of the logs, that is credible."""
        if not any(lead):
            return 0.0
        logs, centre = list(start), _dot(lead, start)
        surprise = partial(self._surprise, logs, lead)
        return centre + side * _root(lambda gap: -side * surprise(centre + side * gap) - Z_95)

    def _surprise(self, logs: Vector, lead: Vector, value: float) -> float:
        """Return by how many standard errors the results put the lead above this value.

        `logs` becomes the likeliest with that lead.
        """
        for _step in range(MOST_STEPS):
            slope, information = self._derivatives(logs)
            free, influence = _solved(information, [slope, lead])
            pull = (value - _dot(lead, logs) - _dot(lead, free)) / _dot(lead, influence)
            step = [own + pull * each for own, each in zip(free, influence, strict=True)]
            logs[:] = _moved(logs, step)
            if max(map(abs, step)) < NEAR:
                break
        variance = 0.0
        for table, results in self._tables:
            weights = [influence[bot] for bot in table.bots]
            least, span = min(weights), max(weights) - min(weights)
            if results and span:
                weights = [(weight - least) / span for weight in weights]
                scores = Scores.of((_dot(weights, shares), times) for shares, times in results)
                spread = scores.variance(_dot(weights, _shares(logs, table.bots)))
                variance += spread * (span * table.rotations) ** 2 / table.evidence
        return -pull * _dot(lead, influence) / max(sqrt(variance), 1e-12)

    def _derivatives(self, logs: Vector) -> tuple[Vector, Matrix]:
        """Return the log-likelihood's slope, and Fisher's information."""
        slope, information = list(self._totals), [[0.0] * self._size for _bot in logs]
        for table, _results in self._tables:
            count = table.rotations + self._drawn
            shares = list(zip(table.bots, _shares(logs, table.bots), strict=True))
            for bot, share in shares:
                slope[bot] -= count * share
                for other, theirs in shares:
                    information[bot][other] += count * share * ((bot == other) - theirs)
        return slope, information


def _shares(logs: Vector, bots: Sequence[int]) -> Vector:
    strengths = [exp(logs[bot]) for bot in bots]
    whole = sum(strengths)
    return [strength / whole for strength in strengths]


def _dot(one: Sequence[float], other: Sequence[float]) -> float:
    return float(sum(map(mul, one, other)))


def _moved(logs: Vector, step: Vector) -> Vector:
    """Take a step, held to a length at which Newton's method does not overshoot."""
    scale = max(*map(abs, step), 1)
    return [old + change / scale for old, change in zip(logs, step, strict=True)]


def _solved(information: Matrix, sides: Sequence[Vector]) -> list[Vector]:
    """Divide each vector by the information, for logs whose mean is 0: it says nothing of that."""
    size = len(information)
    rows = [
        [value + 1 / size for value in row] + [side[i] for side in sides]
        for i, row in enumerate(information)
    ]
    for i in range(size):  # Gauss and Jordan; a positive definite matrix needs no pivoting
        pivot = [value / rows[i][i] for value in rows[i][i:]]
        for row in rows:
            factor = row[i]
            row[i:] = [a - factor * b for a, b in zip(row[i:], pivot, strict=True)]
        rows[i][i:] = pivot
    return [[row[size + place] for row in rows] for place in range(len(sides))]


def _root(rising: Callable[[float], float]) -> float:
    """Return where a rising function first reaches 0, from 0 up, by the Illinois method."""
    near, far = 0.0, 0.25
    if (short := rising(near)) >= 0:
        return near
    while (over := rising(far)) < 0:
        near, short, far = far, over, far + min(far, 1)
    for _step in range(MOST_STEPS):
        middle = far - over * (far - near) / (over - short)
        value = rising(middle)
        near, short = (far, over) if value * over < 0 else (near, short / 2)
        far, over = middle, value
        if abs(value) < CLOSE:
            break
    return far
