"""Compares the learned evaluations' winning chances with the results of fresh games.

    python benchmarks/honesty.py [--only PATTERN] [--games N] [--jobs J]

`expert` plays itself, and every position that a search could judge is rated for every seat. Each
cell is the mean score of the seats rated within five points of its column.
"""

import re
from dataclasses import dataclass

import click
import numpy as np
from strength import LEARNED, load

from tablier.bots import learned
from tablier.bots.levels import cores
from tablier.lab.match import Match
from tablier.lab.runner import Runner

TENTHS = range(1, 10)
NODES, TURNSTILE_NODES = 500, 50  # a node of Texas Turnstile is a whole playout


@dataclass(frozen=True)
class Rated:
    match: Match

    def __call__(self, number: int) -> list[list[float]]:
        """Return for each tenth how many ratings fell in it, and the sum of their scores."""
        *states, end = self.match.record(self.match.play(number)).states()
        strategy, sums = learned.shipped(end.game), np.zeros((2, 11))
        assert strategy and strategy.learned and end.scores
        evaluation = strategy.evaluation(strategy.weights())
        for board in filter(evaluation.rests, (state.board() for state in states)):
            for chance, score in zip(evaluation.chances(board), end.scores, strict=True):
                sums[:, round(10 * chance)] += 1, score
        found: list[list[float]] = sums[:, TENTHS].tolist()
        return found


@click.command(help=__doc__)
@click.option("--only", default="", help="A regular expression that a game must match.")
@click.option("--games", default=600, show_default=True)
@click.option("--jobs", default=cores(), show_default=True)
@click.option("--seed", default=1, show_default=True)
def main(only: str, games: int, jobs: int, seed: int) -> None:
    print("| Rated |", *(f"{tenth}0% |" for tenth in TENTHS), "Widest 95% interval |")
    print("| --- |" + " ---: |" * (len(TENTHS) + 1))
    for name in filter(re.compile(only).search, LEARNED):
        game = load(name)
        spec = f"expert:nodes={TURNSTILE_NODES if game.hidden else NODES}"
        with Runner(jobs) as runner:
            task = Rated(Match(game, (spec,) * game.seats, seed))
            found = np.array(list(runner.run(task, games, list[list[float]])))
        counts, scores = found[:, 0], found[:, 1]
        means = scores.sum(axis=0) / counts.sum(axis=0)
        # The ratings of one game share its result, so the error is counted by games.
        errors = np.sqrt(((scores - means * counts) ** 2).sum(axis=0)) / counts.sum(axis=0)
        cells = (f"{mean:.0%} |" for mean in means)
        print(f"| {name} |", *cells, f"±{196 * errors.max():.0f} |", flush=True)


if __name__ == "__main__":
    main()
