"""AlphaZero on a pool of states: a small network learns Ticgotac from its own searches.

    pip install torch
    python examples/research/alphazero.py --minutes 5
    tablier match ticgotac examples/research/alphazero.py club

The first command writes `alphazero.pt` here, and the second plays this file as an agent with it.
The search is that of Danihelka and others, "Policy improvement by planning with Gumbel" (2022),
without its halving. Only the network knows which game this is.
"""

import argparse
from collections import deque
from functools import cache
from time import monotonic
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn

import tablier
from tablier.adapters import batch

GAME, GAMES = tablier.load("ticgotac"), ["ticgotac"]
WEIGHTS = "alphazero.pt"
WIDTH, LAYERS = 24, 2
TREES, MOVES, SIMULATIONS = 192, 10, 16  # in a round: games at once, moves in each, nodes for each
PLAYING_SIMULATIONS = 300
KEPT_ROUNDS, LESSONS, LESSON_SIZE, RATE = 40, 40, 128, 0.006
DECAY = 0.7  # lambda: how much of a value's target comes from the searches after it
SHARPNESS, PRIOR_VISITS = 0.4, 20  # how far the values that a search finds outweigh the policy
WHIM = 4  # Random moves seldom make a line. So in half the games each seat favours one, by this
NONE = -1

Array = NDArray[Any]


class Network(nn.Module):
    """Each square hears from its neighbours, and from the lines that pass through it."""

    def __init__(self) -> None:
        super().__init__()
        planes, side, _side = GAME.observation_shape
        rank, file = np.divmod(np.arange(side * side), side)
        straight = [axis == number for axis in (rank, file) for number in range(side)]
        self.lines = (
            torch.tensor(np.array([*straight, rank == file, rank + file == side - 1])) * 1.0
        )
        self.near = torch.tensor(abs(rank - rank[:, None]) + abs(file - file[:, None]) == 1) * 1.0
        self.first, self.policy = nn.Linear(planes, WIDTH), nn.Linear(WIDTH, 2)
        self.along = nn.ModuleList(nn.Linear(WIDTH, WIDTH) for _layer in range(LAYERS))
        self.mixing = nn.ModuleList(nn.Linear(3 * WIDTH, WIDTH) for _layer in range(LAYERS))
        self.value = nn.Sequential(nn.Linear(2 * WIDTH, WIDTH), nn.ReLU(), nn.Linear(WIDTH, 1))

    def forward(self, observations: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """Return each action's logit, and the value to the mover."""
        squares = self.first(observations.flatten(2).permute(2, 0, 1).contiguous())
        for along, mixing in zip(self.along, self.mixing, strict=True):
            lines = along(torch.tensordot(self.lines, squares, 1)).relu()
            heard = torch.tensordot(self.near, squares, 1), torch.tensordot(self.lines.T, lines, 1)
            squares = squares + mixing(torch.cat([squares, *heard], 2)).relu()
        value = self.value(torch.cat([squares.mean(0), squares.amax(0)], 1)).tanh()[:, 0]
        return self.policy(squares).permute(1, 2, 0).flatten(1), value


def softmax(logits: Array) -> Array:
    odds = np.exp(logits - logits.max(1, keepdims=True))
    return np.asarray(odds / odds.sum(1, keepdims=True))


class Forest:
    """Many trees that grow in step. A node is a row of the pool, and the roots are the first rows.

    Values are for the first seat, since a seat may move twice running.
    """

    def __init__(self, net: Network, trees: int, simulations: int) -> None:
        self.net, self.roots, nodes = net, np.arange(trees), trees * (simulations + 1)
        self.pool = batch.make(GAME, nodes, seed=1, threads=1, restart=False)
        self.logits, self.visits, self.totals = np.zeros((3, nodes, GAME.actions), np.float32)
        self.children = np.full((nodes, GAME.actions), NONE)
        self.values, self.signs = np.zeros((2, nodes), np.float32)  # the sign is 0 at the end

    def add(self, rows: Array, step: batch.Step) -> None:
        """Make these rows leaves, as the network judges them."""
        with torch.inference_mode():
            logits, values = (
                each.numpy() for each in self.net(torch.from_numpy(step.observations))
            )
        self.signs[rows] = signs = np.where(step.done, 0, 1 - 2 * step.players)
        self.values[rows] = signs * values + step.rewards[:, 0]
        self.logits[rows] = np.where(step.masks, logits, -1e9)
        self.visits[rows], self.totals[rows], self.children[rows] = 0, 0, NONE

    def improved(self, rows: Array) -> tuple[Array, Array]:
        """Return the nodes' logits and values, as their visits so far have corrected them."""
        visits, totals = self.visits[rows], self.totals[rows]
        values = (self.values[rows] + totals.sum(1)) / (1 + visits.sum(1))
        means = np.where(visits > 0, totals / np.maximum(visits, 1), values[:, None])
        weight = SHARPNESS * (PRIOR_VISITS + visits.max(1)) * self.signs[rows]
        return self.logits[rows] + weight[:, None] * means, values

    def search(self, noise: Array) -> tuple[batch.Step, Array, Array]:
        """Return the roots, their improved logits and their values. `noise` varies first moves."""
        roots, shown = self.roots, self.pool.observe(self.roots)
        self.add(roots, shown)
        for leaves in np.arange(len(roots), self.pool.count).reshape(-1, len(roots)):
            ends, last, going, path = roots.copy(), np.zeros_like(roots), roots, []
            while len(going):  # Each tree takes the action that is furthest short of its share.
                at = ends[going]
                shares = softmax(self.improved(at)[0] + (0 if path else noise))
                visits = self.visits[at]
                last[going] = actions = (shares - visits / (1 + visits.sum(1))[:, None]).argmax(1)
                path.append((going, at, actions))
                below = self.children[at, actions]
                deeper = (below != NONE) & (self.signs[below] != 0)
                going = going[deeper]
                ends[going] = below[deeper]
            self.pool.copy(ends, leaves)
            self.add(leaves, self.pool.step(last, rows=leaves))
            self.children[ends, last] = leaves
            for trees, at, actions in path:
                self.visits[at, actions] += 1
                self.totals[at, actions] += self.values[leaves[trees]]
        return shown, *self.improved(roots)


def self_play(forest: Forest, rng: np.random.Generator) -> list[Array]:
    """Play on in every game. Return the observations, masks, policies and values to learn."""
    made, lines = [], np.kron(np.eye(2), forest.net.lines)  # the actions on each line, by kind
    whims = WHIM * lines[rng.integers(len(lines), size=(2, TREES))] * (rng.random((TREES, 1)) < 0.5)
    for move in range(MOVES):
        noise = (rng.gumbel(size=(TREES, GAME.actions)) + whims[move % 2]).astype(np.float32)
        shown, logits, values = forest.search(noise)
        step = forest.pool.step((logits + noise).argmax(1), rows=forest.roots)
        forest.pool.put(forest.roots[step.done], GAME.start())
        made.append((shown, softmax(logits), values, step))
    lessons, later = [], made[-1][2]
    for shown, policies, values, step in reversed(made):
        later = (1 - DECAY) * values + DECAY * np.where(step.done, step.rewards[:, 0], later)
        lessons.append((shown.observations, shown.masks, policies, later * (1 - 2 * shown.players)))
    return [np.concatenate(column) for column in zip(*lessons, strict=True)]


def learn(
    net: Network, optimiser: Any, rounds: deque[list[Array]], rng: np.random.Generator
) -> float:
    """Learn from random positions, each lot turned by one of the game's symmetries."""
    kept, symmetries = (
        [np.concatenate(each) for each in zip(*rounds, strict=True)],
        GAME.symmetries(),
    )
    for _lesson in range(LESSONS):
        some = rng.integers(len(kept[0]), size=LESSON_SIZE)
        observations, masks, policies, values = (torch.from_numpy(each[some]) for each in kept)
        turn = symmetries[rng.integers(len(symmetries))]
        logits, judged = net(observations.flatten(1)[:, turn.observation].view_as(observations))
        logits = logits.masked_fill(~masks[:, turn.actions], -1e9)
        loss = nn.functional.cross_entropy(logits, policies[:, turn.actions])
        loss += 4 * (judged - values).square().mean()
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
    return float(loss.detach())


def train(minutes: float) -> None:
    torch.manual_seed(1)
    net, rng, began = Network(), np.random.default_rng(1), monotonic()
    forest, optimiser = Forest(net, TREES, SIMULATIONS), torch.optim.AdamW(net.parameters())
    rounds: deque[list[Array]] = deque(maxlen=KEPT_ROUNDS)
    while (spent := (monotonic() - began) / 60) < minutes:
        optimiser.param_groups[0]["lr"] = RATE * (1.05 - spent / minutes)
        rounds.append(self_play(forest, rng))
        print(f"{spent:.1f} minutes: loss {learn(net, optimiser, rounds, rng):.3f}", flush=True)
        torch.save(net.state_dict(), WEIGHTS)


@cache
def trained() -> Forest:
    torch.set_num_threads(1)
    net = Network()
    net.load_state_dict(torch.load(WEIGHTS))
    return Forest(net, 1, PLAYING_SIMULATIONS)


def act(turn: Any) -> int:
    forest = trained()
    forest.pool.put(forest.roots, turn.state)
    _shown, logits, _values = forest.search(np.zeros(1, np.float32))
    return int(logits.argmax())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Train, and write alphazero.pt.")
    parser.add_argument("--minutes", type=float, default=5)
    train(parser.parse_args().minutes)
