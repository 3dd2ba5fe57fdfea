"""Ratings from games at tables of any size.

A bot's expected share of a game's point is its strength, 10 ** (elo / 400), over the sum of the
strengths at its table. For two seats that is Elo's scale, and Bradley and Terry's model.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import exp, sqrt
from statistics import fmean

from tablier.lab.statistics import ELO, Z_95

PRIOR_GAMES = 0.5  # drawn, for each bot, so that one who wins every game has a finite rating
MOST_STEPS = 200

Matrix = list[list[float]]


@dataclass(frozen=True)
class Rating:
    elo: float  # against the mean of the anchors
    interval: tuple[float, float]  # 95%; draws and uneven seats make it err on the wide side


def ratings(
    totals: Sequence[float], tables: Mapping[tuple[int, ...], int], anchors: Sequence[int] = ()
) -> list[Rating]:
    """Return the likeliest ratings, given each bot's total score and each table's number of games.

    A table is its bots' numbers. The tables must link all the bots, but may have no games yet.
    The mean rating of the `anchors`, or else of all the bots, is 0.
    """
    bots = range(len(totals))
    scores, games = list(totals), {}
    for table, count in tables.items():
        drawn = PRIOR_GAMES * len(bots) / (len(tables) * len(table))
        games[table] = count + drawn
        for bot in table:
            scores[bot] += drawn / len(table)
    logs = [0.0] * len(bots)
    for _step in range(MOST_STEPS):  # Newton's method, held to short steps
        expected, information = _expectations(logs, games)
        spread = _covariance(information)
        step = [sum(row[bot] * (scores[bot] - expected[bot]) for bot in bots) for row in spread]
        longest = max(map(abs, step))
        logs = [old + change / max(longest, 1) for old, change in zip(logs, step, strict=True)]
        if longest < 1e-9:
            break
    anchors = anchors or bots
    origin = fmean(logs[bot] for bot in anchors)
    shared = [fmean(row[bot] for bot in anchors) for row in spread]  # covariances with the origin
    drift = fmean(shared[bot] for bot in anchors)
    errors = [sqrt(max(spread[bot][bot] - 2 * shared[bot] + drift, 0)) for bot in bots]
    found = [(ELO * (logs[bot] - origin), ELO * Z_95 * errors[bot]) for bot in bots]
    return [Rating(elo, (elo - radius, elo + radius)) for elo, radius in found]


def _expectations(
    logs: Sequence[float], games: Mapping[tuple[int, ...], float]
) -> tuple[list[float], Matrix]:
    """Return each bot's expected total, and Fisher's information, at these log-strengths."""
    expected, information = [0.0] * len(logs), [[0.0] * len(logs) for _bot in logs]
    for table, count in games.items():
        whole = sum(exp(logs[bot]) for bot in table)
        shares = {bot: exp(logs[bot]) / whole for bot in table}
        for bot, share in shares.items():
            expected[bot] += count * share
            for other, theirs in shares.items():
                information[bot][other] += count * share * ((bot == other) - theirs)
    return expected, information


def _covariance(information: Matrix) -> Matrix:
    """Invert the information for ratings whose mean is 0: it says nothing about their mean."""
    size = len(information)
    rows = [
        [value + 1 / size for value in row] + [float(i == j) for j in range(size)]
        for i, row in enumerate(information)
    ]
    for i in range(size):  # Gauss and Jordan; a positive definite matrix needs no pivoting
        rows[i] = [value / rows[i][i] for value in rows[i]]
        for j in range(size):
            if j != i:
                rows[j] = [a - rows[j][i] * b for a, b in zip(rows[j], rows[i], strict=True)]
    return [[value - 1 / size for value in row[size:]] for row in rows]
