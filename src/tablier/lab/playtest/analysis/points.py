"""Points and margins as figures, and in sentences."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from tablier.core.game import Game
from tablier.lab.intervals import ALPHA, Figure
from tablier.lab.playtest.analysis.claims import Finding
from tablier.lab.playtest.analysis.wording import amount, as_mean, listed, number
from tablier.lab.playtest.play.points import Amounts, PointsTally

MOST_BINS = 24


@dataclass(frozen=True)
class Scatter:
    mean: Figure | None
    deviation: float
    least: float
    low: float  # a tenth of the games are at or below this, and
    median: float
    high: float  # a tenth at or above this
    most: float


@dataclass(frozen=True)
class Bin:
    first: float
    last: float
    games: int


@dataclass(frozen=True)
class PointsSummary:
    fewest: bool  # whether fewer are better
    games: int  # those that ended with points
    titles: list[str]  # of each team, or else seat
    scored: list[Scatter]  # likewise
    margin: Scatter | None  # between the best and the next
    lead: Scatter | None  # with two sides: the first's points less the second's
    bins: list[Bin]  # of the lead, or else the margin, or else the points


def mean_of(amounts: Amounts, alpha: float = ALPHA) -> Figure | None:
    return amounts.moments.figure(alpha, least=-math.inf)


def summed_up(game: Game[Any], tally: PointsTally) -> PointsSummary | None:
    if not (tally.scored and game.stakes):
        return None
    titles = [listed([*map(game.seat_title, side)], game.seats) for side in game.sides]
    margin, lead = (_spread(each) if each.kept else None for each in (tally.margin, tally.lead))
    games, scored = tally.scored[0].moments.count, [*map(_spread, tally.scored)]
    bins = _bins(tally.telling.kept)
    return PointsSummary(game.stakes.sign < 0, games, titles, scored, margin, lead, bins)


def _spread(amounts: Amounts) -> Scatter:
    kept, moments = sorted(amounts.kept), amounts.moments
    tenth = (len(kept) - 1) // 10
    marks = (kept[at] for at in (0, tenth, (len(kept) - 1) // 2, -1 - tenth, -1))
    return Scatter(mean_of(amounts), moments.deviation, *marks)


def _bins(values: Sequence[float]) -> list[Bin]:
    """Whole numbers get whole bins, on their own step: a lead in Kalah is always even."""
    least, span = min(values), max(values) - min(values)
    if all(each == int(each) for each in values):
        step: float = math.gcd(*(int(each - least) for each in values)) or 1
        width = step * (span // step // MOST_BINS + 1)
        count = int(span // width) + 1
    else:
        step, width, count = 0, span / MOST_BINS or 1, MOST_BINS if span else 1
    games = Counter(min(int((each - least) // width), count - 1) for each in values)
    return [
        Bin(least + at * width, least + (at + 1) * width - step, games[at]) for at in range(count)
    ]


def finding(points: PointsSummary, *, sought: bool) -> Finding:
    """`sought` is whether the bots played for the points."""
    aim = "" if sought else " The bots play to win, and do not try to widen a margin."
    if points.margin is None:
        only = points.scored[0]
        headline = f"A usual game scores {amount(only.median)}."
        return Finding("points", "note", headline, f"The mean is {_told(only)}.")
    detail = f"The margin between the best and the next is {_told(points.margin)}."
    if points.lead:
        first, second = points.titles
        detail += f" The points of {first} less those of {second} are {_told(points.lead)}."
    else:
        means = [f"{t} {_mean(each)}" for t, each in zip(points.titles, points.scored, strict=True)]
        detail += f" Mean points: {'; '.join(means)}."
    usual = points.margin.median
    headline = f"A usual margin is {amount(usual)} point{'s' * (usual != 1)}."
    return Finding("points", "note", headline, detail + aim)


def _mean(spread: Scatter) -> str:
    return as_mean(spread.mean) if spread.mean else amount(spread.median)


def _told(spread: Scatter) -> str:
    if spread.least == spread.most:
        return f"{amount(spread.least)} in every game"
    return (
        f"{_mean(spread)} with a standard deviation of {number(spread.deviation)}, and from"
        f" {amount(spread.low)} to {amount(spread.high)} in four games out of five"
    )
