"""Compares the winning chances that the coach shows with the results of fresh games.

    python benchmarks/honesty.py [--only PATTERN] [--games N] [--jobs J] [--seed S] [--fit]

`expert` plays itself, after up to two random moves. The coach rates some choices of each game for
the seat to move, and so for the rival too in a game for two. Each cell is the mean score of the
seats rated within five points of its column, less their mean rating.

With `--fit`, it prints each game's `Strategy.curve` instead, from other games: those with even
numbers are for fitting, and those with odd numbers for checking.
"""

import random
import re
from dataclasses import dataclass

import click
import numpy as np
from numpy.typing import NDArray
from sparring import spar
from strength import load

from tablier.coach.advice import position_analysis, searching, shown_chances
from tablier.coach.advice.analyst import SECONDS
from tablier.coach.advice.moments import Moment
from tablier.core.seeds import derived
from tablier.core.strategy import CURVE_ODDS
from tablier.lab.jobs.runner import Runner
from tablier.records import Record
from tablier.search.choosing.question import chance_of, odds_of
from tablier.search.parts.scores import PROVED, UNIT
from tablier.search.parts.threads import cores

GAMES = (
    "ticgotac",
    *(f"ticgotac size={size}" for size in (4, 6, 7, 8, 9)),
    "tricala",
    "tricala players=3",
    "trictrac",
    "trifecta",
    "trifecta size=grand",
    "trifecta size=imperial",
    "turnstile",
)
TENTHS = range(1, 10)
NODES, TURNSTILE_NODES = 500, 50  # a node of Texas Turnstile is a whole playout
RATED, EFFORT = 8, 0.02  # a game's choices, or a sixth if more; a share of the usual thought
STIFFNESS = 700  # about how many ratings it takes to bend a curve
LEAST_RISE = 0.005  # from one point to the next, so that a better move always shows as better

Numbers = NDArray[np.float64]


def rated(record: Record, seed: int, effort: float) -> list[list[float]]:
    """Return the search's chance and the final score, for some choices that it could not prove."""
    *states, end = record.states()
    game, boards, found = end.game, [state.board() for state in states], []
    assert end.scores
    plies = [ply for ply, each in enumerate(boards) if each.player >= 0 and each.actions()[1:]]
    for ply in random.Random(seed).sample(plies, min(max(RATED, len(plies) // 6), len(plies))):
        moment = Moment.after(game, boards, record.moves[:ply])
        seconds = effort * SECONDS * position_analysis.CHOOSING * game.tutor().thought(moment.board)
        odds = next(iter(searching.ranking(moment, seconds).odds.values()))
        if abs(odds) * UNIT < PROVED:
            found.append([chance_of(odds), end.scores[moment.seat]])
    return found + [[1 - chance, 1 - score] for chance, score in found if game.seats == 2]


@dataclass(frozen=True)
class Rated:
    name: str
    seed: int
    effort: float
    fitting: bool

    def __call__(self, place: int) -> list[list[float]]:
        number = 2 * place + (not self.fitting)
        game, seed = load(self.name), derived(self.seed, number)
        spec = f"expert:nodes={TURNSTILE_NODES if game.hidden else NODES}"
        return rated(spar(game, [spec] * game.seats, seed, number % 3), seed, self.effort)


def fitted(games: list[list[list[float]]]) -> list[float]:
    """Return the rising curve of least squared error. Where ratings are few, it changes little."""
    chances, scores = np.array([pair for pairs in games for pair in pairs]).T
    odds, count = list(map(odds_of, chances)), len(CURVE_ODDS)
    plain = np.array([0, *map(chance_of, CURVE_ODDS[1:-1]), 1])
    shares = np.array([np.interp(odds, CURVE_ODDS, row) for row in np.eye(count)]).T
    rows = np.vstack([shares, np.sqrt(STIFFNESS) * np.diff(np.eye(count), axis=0)])
    wanted = np.concatenate([scores - shares @ plain, np.zeros(count - 1)])
    points = plain[1:-1] + np.linalg.lstsq(rows[:, 1:-1], wanted, rcond=None)[0]
    least = LEAST_RISE * np.arange(1, count - 1)
    rest = np.clip(points - least, 0, 1 - LEAST_RISE * (count - 1))
    rest = (np.maximum.accumulate(rest) + np.minimum.accumulate(rest[::-1])[::-1]) / 2
    return [round(float(point), 3) for point in rest + least]


def errors(curve: list[float], games: list[list[list[float]]]) -> tuple[Numbers, Numbers]:
    """Return for each tenth by how much the scores beat the chances, and its standard error."""
    counts, sums = np.zeros((2, len(games), 11))
    for number, pairs in enumerate(games):
        for chance, score in pairs:
            shown = shown_chances.along(curve, chance)
            counts[number, round(10 * shown)] += 1
            sums[number, round(10 * shown)] += score - shown
    counts, sums = counts[:, TENTHS], sums[:, TENTHS]
    total = np.maximum(counts.sum(axis=0), 1)
    means = sums.sum(axis=0) / total
    # The ratings of one game share its result, so the error is counted by games.
    return means, np.sqrt(((sums - means * counts) ** 2).sum(axis=0)) / total


def row(name: str, games: list[list[list[float]]]) -> str:
    strategy = load(name).strategy()
    means, spreads = errors(list(strategy.curve) if strategy else [], games)
    cells = " ".join(f"{round(100 * mean, 1) + 0:+.1f} |" for mean in means)
    return f"| {name} | {len(games):,} | {cells} ±{196 * spreads.max():.1f} |"


@click.command(help=__doc__)
@click.option("--only", default="", help="A regular expression that a game must match.")
@click.option("--games", default=1000, show_default=True)
@click.option("--jobs", default=cores(), show_default=True)
@click.option("--seed", default=1, show_default=True)
@click.option("--effort", default=EFFORT, show_default=True)
@click.option("--fit", is_flag=True)
def main(only: str, games: int, jobs: int, seed: int, effort: float, fit: bool) -> None:
    if not fit:
        print("| Game | Games |", *(f"{tenth}0% |" for tenth in TENTHS), "Widest 95% interval |")
        print("| --- |" + " ---: |" * (len(TENTHS) + 2))
    for name in filter(re.compile(only).search, GAMES):
        with Runner(jobs) as runner:
            found = list(runner.run(Rated(name, seed, effort, fit), games, list[list[float]]))
        print(f"{name}: {tuple(fitted(found))}" if fit else row(name, found), flush=True)


if __name__ == "__main__":
    main()
