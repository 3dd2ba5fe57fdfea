"""Fits Texas Turnstile's policy to its own play, and writes it to the game's `weights.json`.

    python tools/turnstile/fit_policy.py [--steps N] [--decisions D]

At each decision of self-play, every option is played out with the same cards and luck. A step moves
the weights so that the options' merits differ as their results do, the likeliest options above all.
"""

import random
from collections.abc import Iterator

import click
import numpy as np

import tablier
from tablier.core.players import CHANCE, OVER
from tablier.core.rng import Rng
from tablier.games.turnstile.bot.policy import Policy
from tablier.games.turnstile.bot.policy_terms import NAMES
from tablier.games.turnstile.bot.strategy import WEIGHTS
from tablier.games.turnstile.rules.board import Turnstile
from tablier.lab.training.linear import Array, stored_with

DOUBT = 0.08  # an option with this much less merit counts e times less
STRAYING = 0.12  # the share of moves that are random, so that it learns to meet other players
RIDGE = 2e-4


class Practice:
    def __init__(self) -> None:
        self.policy, self._rng, self._random = Policy([]), Rng(1), random.Random(1)
        self._boards = self._decisions()

    def _decisions(self) -> Iterator[Turnstile]:
        game = tablier.load("turnstile")
        while True:
            board = game.opening()
            while board.player != OVER:
                if board.player == CHANCE:
                    move = board.random_action(self._rng)
                else:
                    yield board
                    move = self.policy.choose(board, self._rng)
                    if self._random.random() < STRAYING:
                        move = self._random.choice(board.actions()[:-1])
                board = board.after(move)

    def slope(self, weights: Array, decisions: int) -> Array:
        """Return the slope of the squared error, over some more decisions."""
        self.policy = Policy(weights.tolist())
        terms: list[int] = []
        sizes, results, choices = [], [], []
        for _ in range(decisions):
            board, seed = next(self._boards), self._rng.new_seed()
            weighed = self.policy.weighed(board, self._rng)
            choices.append(len(weighed))
            for option, its_terms in weighed.items():
                terms += its_terms
                sizes.append(len(its_terms))
                results.append(self.policy.outcome(board, option, seed))
        used, option_of = np.array(terms), np.repeat(np.arange(len(sizes)), sizes)
        decision_of = np.repeat(np.arange(decisions), choices)
        merits = np.bincount(option_of, weights[used])
        shares = np.exp(merits / DOUBT)
        shares /= np.bincount(decision_of, shares)[decision_of]
        errors = merits - results
        errors -= np.bincount(decision_of, shares * errors)[decision_of]
        slope: Array = np.bincount(used, (shares * errors)[option_of], len(weights)) / decisions
        return slope + RIDGE * weights


@click.command(help=__doc__)
@click.option("--steps", default=2000, show_default=True)
@click.option("--decisions", default=600, show_default=True, help="For each step.")
def main(steps: int, decisions: int) -> None:
    practice = Practice()
    weights, drift, spread = np.zeros((3, len(NAMES)))
    for step in range(1, steps + 1):  # Adam, with a pace that falls to nothing
        slope = practice.slope(weights, decisions)
        drift, spread = 0.9 * drift + 0.1 * slope, 0.99 * spread + 0.01 * slope**2
        pace = 0.008 * (1 - step / steps) ** 2
        weights -= pace * drift / (np.sqrt(spread / (1 - 0.99**step)) + 1e-5)
    command = f"python tools/turnstile/fit_policy.py --steps {steps} --decisions {decisions}"
    named = dict(zip(NAMES, weights, strict=True))
    WEIGHTS.write_bytes(stored_with(WEIGHTS, "instinct", named, command))


if __name__ == "__main__":
    main()
