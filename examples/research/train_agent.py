"""Trains a small policy against `random`, with the batch environment and NumPy alone.

    python examples/research/train_agent.py
    tablier match ticgotac trained.py random

The method is REINFORCE with a learned baseline, on a network of one hidden layer.
"""

import argparse
from pathlib import Path

import numpy as np

from tablier.adapters import batch

GAMES, STEPS = 256, 32  # each update learns from so many steps of so many games
HIDDEN, RATE, DISCOUNT = 128, 0.003, 0.97
TEST_GAMES = 2000

AGENT = '''\
"""A policy that train_agent.py wrote. Its weights are beside this file."""

from pathlib import Path

import numpy as np

GAMES = [{game!r}]
with np.load(Path(__file__).with_suffix(".npz")) as file:
    FIRST, BIAS, LAST = file.values()


def act(turn):
    hidden = np.maximum(turn.observation.ravel() @ FIRST + BIAS, 0)
    logits = np.where(turn.mask, (hidden @ LAST)[:-1], -np.inf)
    return (logits + np.random.default_rng(turn.seed).gumbel(size=len(logits))).argmax()
'''


def forward(weights, observations, masks):
    """Return the hidden layer, each action's logit, and the value, which is the last output."""
    first, bias, last = weights
    hidden = np.maximum(observations.reshape(len(masks), -1) @ first + bias, 0)
    outputs = hidden @ last
    return hidden, np.where(masks, outputs[:, :-1], -np.inf), outputs[:, -1]


def choose(weights, step, rng):
    """Draw an action for each game, with the odds that the logits give."""
    logits = forward(weights, step.observations, step.masks)[1]
    return (logits + rng.gumbel(size=logits.shape)).argmax(1)


def own_rewards(step):
    """Against opponents, a row's player is always our own seat."""
    return step.rewards[np.arange(len(step.done)), step.players]


def play(envs, step, weights, rng):
    """Return the last step, and the observations, masks, actions and returns on the way to it."""
    steps, actions = [step], []
    for _ in range(STEPS):
        actions.append(choose(weights, step, rng))
        steps.append(step := envs.step(actions[-1]))
    returns = [forward(weights, step.observations, step.masks)[2]]  # a guess, for unfinished games
    for later in reversed(steps[1:]):
        returns.insert(0, np.where(later.done, own_rewards(later), DISCOUNT * returns[0]))
    columns = [s.observations for s in steps], [s.masks for s in steps], actions, returns
    return step, [np.concatenate(column[:STEPS]) for column in columns]


def gradients(weights, observations, masks, actions, returns):
    """Return the direction in which the policy earns more and the value errs less."""
    hidden, logits, values = forward(weights, observations, masks)
    odds = np.exp(logits - logits.max(1, keepdims=True))
    toward = -odds / odds.sum(1, keepdims=True)
    toward[np.arange(len(actions)), actions] += 1
    surprise = (returns - values)[:, None] / len(actions)
    outputs = np.hstack([toward * surprise, surprise])
    inner = (outputs @ weights[2].T) * (hidden > 0)
    return observations.reshape(len(masks), -1).T @ inner, inner.sum(0), hidden.T @ outputs


def evaluate(game, weights, rng):
    """Return the mean score of new games, from 0 to 1, and its 95% margin."""
    envs = batch.make(game, TEST_GAMES, seed=rng.integers(2**63), opponents="random")
    step, rewards = envs.reset(), np.full(TEST_GAMES, np.nan)
    while np.isnan(rewards).any():  # each row's first game, so that short ones count no more
        step = envs.step(choose(weights, step, rng))
        rewards = np.where(step.done & np.isnan(rewards), own_rewards(step), rewards)
    scores = (1 + (envs.game.seats - 1) * rewards) / envs.game.seats
    return scores.mean(), 1.96 * scores.std() / TEST_GAMES**0.5


def train(game, updates, seed):
    envs, rng = batch.make(game, GAMES, seed=seed, opponents="random"), np.random.default_rng(seed)
    step = envs.reset()
    inputs, outputs = step.observations[0].size, envs.game.actions + 1
    first = rng.standard_normal((inputs, HIDDEN), np.float32) / inputs**0.5
    weights = [first, np.zeros(HIDDEN, np.float32), np.zeros((HIDDEN, outputs), np.float32)]
    means, squares = ([np.zeros_like(each) for each in weights] for _ in range(2))
    for update in range(updates + 1):
        if update % 100 == 0 or update == updates:
            score, margin = evaluate(game, weights, rng)
            print(f"{update * GAMES * STEPS:>10,} steps: {score:.1%} ± {margin:.1%} against random")
        if update == updates:
            return envs.game, weights
        step, experience = play(envs, step, weights, rng)
        for at, gradient in enumerate(gradients(weights, *experience)):  # Adam
            means[at] += 0.1 * (gradient - means[at])
            squares[at] += 0.01 * (gradient**2 - squares[at])
            weights[at] += RATE * means[at] / (np.sqrt(squares[at]) + 1e-8)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game", nargs="?", default="ticgotac")
    parser.add_argument("--updates", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=Path("trained.py"), help="the agent's file")
    asked = parser.parse_args()
    if asked.out.exists() or asked.out.with_suffix(".npz").exists():
        parser.error(f"{asked.out} or its weights exist already. Choose another --out.")
    game, weights = train(asked.game, max(asked.updates, 0), asked.seed)
    np.savez(asked.out.with_suffix(".npz"), *weights)
    asked.out.write_text(AGENT.format(game=game.name), encoding="utf-8")
    print(f"Try: tablier match {asked.game} {asked.out} random")
