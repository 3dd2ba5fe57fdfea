"""Trains Texas Turnstile's policy by self-play, or a player that is out to beat it.

    python tools/turnstile/fit_policy.py [--steps N]
    python tools/turnstile/fit_policy.py --exploit [--steps N]

At each decision, every option is played out with the same cards and luck, and the merits move
towards the results. Play is regularised: the policy mixes, some moves are random, and both seats
are played by a running average of the weights, so that they chase no passing habit.
"""

import math
import random
from array import array
from collections.abc import Iterator
from itertools import cycle

import click
import numpy as np

import tablier
from tablier.core import bits
from tablier.core.players import CHANCE, OVER
from tablier.core.rng import Rng
from tablier.games.turnstile.bot import policy_file
from tablier.games.turnstile.bot.policy import Policy
from tablier.games.turnstile.bot.policy_file import HIDDEN, LARGEST, UNIT
from tablier.games.turnstile.bot.policy_terms import COUNT
from tablier.games.turnstile.rules.board import Turnstile
from tablier.games.turnstile.rules.cards import LOAD, MELD
from tablier.lab.training import kernels
from tablier.lab.training.model import AVERAGE, MOMENTUM, PARTS, STEADINESS, WEIGHTS
from tablier.lab.training.samples import Floats
from tablier.search.network.weights import INPUT_UNIT

DECISIONS, RATE, MEMORY = 400, 0.006, 0.02  # for each step
SCALE = 0.25  # of the output, as in policy.py
DOUBT = 0.1  # an option with this much less merit counts e times less
LEVEL = 0.3  # how much the options' mean merit counts, against their differences
STRAYING = 0.04
TESTED_ROUNDS = 100_000
USUAL = tablier.load("turnstile")
GAMES = [*[USUAL] * 6, *(tablier.load("turnstile", **{key: value}) for key, value in
                         (("flip", "before-meld"), ("discards", "up")))]  # fmt: skip


def playing(weights: Floats) -> Policy:
    return Policy(array("h", np.rint(weights * UNIT).astype(np.int16).tobytes()))


class Practice:
    def __init__(self, state: Floats, rival: Policy | None) -> None:
        """With a `rival`, the learner has the first seat alone, under the default options."""
        self.state, self.rival, self.policy = state, rival, playing(state[AVERAGE])
        self._rng, self._random, self._boards = Rng(1), random.Random(1), self._decisions()
        self._slopes = np.zeros_like(state[WEIGHTS])

    def _decisions(self) -> Iterator[Turnstile]:
        for game in cycle([USUAL] if self.rival else GAMES):
            board = game.opening()
            while board.player != OVER:
                if board.player == CHANCE:
                    move = board.random_action(self._rng)
                elif self.rival and board.player:
                    move = self.rival.choose(board, self._rng)
                else:
                    if not (board.phase == MELD and board.melds[board.player]):
                        yield board
                    move = self.policy.choose(board, self._rng)
                    if self._random.random() < STRAYING:
                        move = self._random.choice(
                            board.actions()[: -1 if board.phase != LOAD else None]
                        )
                board = board.after(move)

    def step(self, number: int, rate: float) -> None:
        self.policy = policy = playing(self.state[AVERAGE])
        lessons = [
            policy.lesson(next(self._boards), self.rival or policy, self._rng.new_seed())
            for _decision in range(DECISIONS)
        ]
        terms = np.frombuffer(b"".join(each[0] for each in lessons), np.int16)
        inputs = np.stack([terms, np.full_like(terms, INPUT_UNIT)], axis=1)
        starts = np.cumsum([0, *(size for each in lessons for size in each[1])])
        results = np.array([result for each in lessons for result in each[2]])
        decision = np.repeat(np.arange(DECISIONS), [len(each[1]) for each in lessons])
        which = inputs, starts, np.arange(len(results)), np.arange(COUNT, dtype=np.int32)

        rows, slopes = self.state[WEIGHTS].reshape(-1, HIDDEN), self._slopes.reshape(-1, HIDDEN)
        hidden = np.empty((len(results), HIDDEN), np.float32)
        kernels.through(hidden, rows, *which, False)
        merits = 1 / (1 + np.exp(-SCALE * (np.maximum(hidden, 0, out=hidden) @ rows[-1])))
        shares = np.exp(merits / DOUBT)
        shares /= np.bincount(decision, shares)[decision]
        errors = merits - results
        errors -= (1 - LEVEL) * np.bincount(decision, shares * errors)[decision]
        errors = (shares * errors / DECISIONS).astype(np.float32)
        slopes[-1] = errors @ hidden
        kernels.through(np.outer(errors, rows[-1]) * (hidden > 0), slopes, *which, True)
        pace = {"momentum": MOMENTUM, "steadiness": STEADINESS, "largest": LARGEST}
        pace["pace"] = rate * math.sqrt(1 - STEADINESS**number) / (1 - MOMENTUM**number)
        kernels.step(self._slopes, self.state, pace | {"shrinking": 0.03 * rate, "memory": MEMORY})


def share_of_rounds(first: Policy, second: Policy) -> tuple[float, float]:
    """Return the first policy's share of the rounds, and its standard error."""
    rng, shares = Rng(2), list[float]()
    while len(shares) < TESTED_ROUNDS:
        board = USUAL.opening()
        while board.player != OVER:
            if board.player == CHANCE:
                board = board.after(board.random_action(rng))
                continue
            last = not board.hands[1 - board.player]
            after = board.after((second if board.player else first).choose(board, rng))
            if last:
                gain = bits.count(after.owned(0)) - bits.count(board.owned(0))
                shares.append(((gain > 0) + (gain >= 0)) / 2)
            board = after
    return float(np.mean(shares)), float(np.std(shares)) / math.sqrt(len(shares))


@click.command(help=__doc__)
@click.option("--steps", default=5000, show_default=True)
@click.option("--exploit", is_flag=True, help="Start from the policy, and leave its file alone.")
def main(steps: int, exploit: bool) -> None:
    state = np.zeros((len(PARTS), (COUNT + 1) * HIDDEN), np.float32)
    state[WEIGHTS] = np.random.default_rng(1).normal(0, 0.05, state.shape[1])
    state[WEIGHTS, -HIDDEN:] = np.resize([1, -1], HIDDEN)
    rival = Policy(policy_file.shipped()) if exploit else None
    if rival:
        state[WEIGHTS] = np.array(policy_file.shipped()) / UNIT
    state[AVERAGE] = state[WEIGHTS]
    practice = Practice(state, rival)
    for step in range(1, steps + 1):
        practice.step(step, RATE * (0.3 if rival else 1) * (1.02 - step / steps))
        if not rival and (step == steps or step % 500 == 0):
            weights = np.rint(state[AVERAGE] * UNIT).astype("<i2")
            policy_file.PATH.write_bytes(policy_file.HEADING + weights.tobytes())
    if rival:
        share, error = share_of_rounds(playing(state[AVERAGE]), rival)
        click.echo(f"It wins {share:.1%} ± {1.96 * error:.1%} of rounds against the policy.")


if __name__ == "__main__":
    main()
