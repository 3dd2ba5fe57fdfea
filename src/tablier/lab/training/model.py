"""A network in floating point, as it is trained: one hidden layer, and Adam."""

import math
import zlib
from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from tablier.lab.training.selfplay import Experience
from tablier.search.networks import INPUT_UNIT, WEIGHT_UNIT, Heading, Network, rows

Floats = NDArray[np.float32]

BATCH = 128
FEWEST_SAMPLES, MOST_PASSES = 10_000, 10
MOMENTUM, STEADINESS = 0.9, 0.999  # Adam's usual two
SHRINKING = 0.02  # weight decay, as a share of the rate
LARGEST_WEIGHT = 32767 / WEIGHT_UNIT


class Samples(NamedTuple):
    """Each array is by position, then by seat."""

    inputs: NDArray[np.int16]
    base: Floats
    targets: Floats
    scores: Floats

    @classmethod
    def of(cls, games: Sequence[Experience], inputs: int) -> Self:
        seats = len(games[0].scores)

        def table(found: list[list[float]]) -> Floats:
            return np.array(found, np.float32).reshape(-1, seats)

        data = b"".join(zlib.decompress(game.inputs) for game in games)
        return cls(
            np.frombuffer(data, np.int16).reshape(-1, seats, inputs),
            table([row for game in games for row in game.base]),
            table([row for game in games for row in game.targets]),
            table([game.scores for game in games for _row in game.base]),
        )


@dataclass
class Model:
    """`state` holds the weights, and Adam's two running means of their slopes."""

    heading: Heading
    scales: Floats
    state: Floats  # each row is the first layer, then its biases, then the last layer
    steps: int = 0

    @classmethod
    def untrained(cls, heading: Heading, scales: Floats, seed: int) -> Self:
        """Its last layer is zero, so it starts out as strong as the game's own evaluation."""
        state = np.zeros((3, rows(heading) + 2, heading.hidden), np.float32)
        state[0, :-2] = np.random.default_rng(seed).normal(0, 0.05, state[0, :-2].shape)
        return cls(heading, scales, state)

    def network(self) -> Network:
        whole = np.rint(self.state[0] * WEIGHT_UNIT).astype(np.int16)
        biases = whole[-2].astype(np.int32) * INPUT_UNIT
        return Network(
            self.heading,
            array("f", self.scales.tobytes()),
            array("h", whole[:-2].tobytes()),
            array("i", biases.tobytes()),
            array("h", whole[-1].tobytes()),
        )

    def chances(self, samples: Samples) -> Floats:
        parts = [slice(at, at + BATCH) for at in range(0, len(samples.base) or 1, BATCH)]
        return np.concatenate([self._forward(samples, part)[2] for part in parts])

    def learn(self, samples: Samples, rate: float, seed: int) -> None:
        """Move towards the samples' targets: in one pass, or in several if they are few."""
        count, rng = len(samples.base), np.random.default_rng(seed)
        passes = min(max(FEWEST_SAMPLES // max(count, 1), 1), MOST_PASSES)
        order = np.concatenate([rng.permutation(count) for _pass in range(passes)])
        weights, mean, spread = self.state
        for start in range(0, len(order), BATCH):
            slopes = self.slopes(samples, order[start : start + BATCH])
            self.steps += 1
            mean += (1 - MOMENTUM) * (slopes - mean)
            spread += (1 - STEADINESS) * (slopes * slopes - spread)
            pace = rate * math.sqrt(1 - STEADINESS**self.steps) / (1 - MOMENTUM**self.steps)
            weights -= pace * mean / (np.sqrt(spread) + 1e-6) + rate * SHRINKING * weights
            np.clip(weights, -LARGEST_WEIGHT, LARGEST_WEIGHT, out=weights)

    def slopes(self, samples: Samples, part: NDArray[np.intp]) -> Floats:
        """Return the slope of the mean cross-entropy along each weight."""
        inputs, hidden, chances = self._forward(samples, part)
        errors = (chances - samples.targets[part]).reshape(-1, 1) / len(part)
        back = errors * self.state[0, -1] * (hidden > 0)
        return np.vstack([inputs.T @ back, back.sum(axis=0), (errors * hidden).sum(axis=0)])

    def _forward(self, samples: Samples, part: slice | NDArray[np.intp]) -> tuple[Floats, ...]:
        weights, base = self.state[0], samples.base[part]
        inputs = samples.inputs[part].reshape(-1, len(weights) - 2) * np.float32(1 / INPUT_UNIT)
        hidden = np.maximum(inputs @ weights[:-2] + weights[-2], 0)
        return inputs, hidden, softmax(base + (hidden @ weights[-1]).reshape(base.shape))


def softmax(strengths: Floats) -> Floats:
    odds: Floats = np.exp(strengths - strengths.max(axis=1, keepdims=True))
    odds /= odds.sum(axis=1, keepdims=True)
    return odds


def surprise(chances: Floats, scores: Floats) -> float:
    """Return the mean cross-entropy of the results."""
    return float(-(scores * np.log(chances + 1e-9)).sum() / max(len(scores), 1))
