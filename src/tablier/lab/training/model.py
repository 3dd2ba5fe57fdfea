"""A network in floating point, as it is trained: two hidden layers, Adam, and a running average."""

import math
from array import array
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple, Self

import numpy as np

from tablier.lab.training import kernels
from tablier.lab.training.samples import Floats, Images, Numbers, Samples
from tablier.search.network.weights import HIDDEN_UNIT, SECOND, WEIGHT_UNIT, Heading, Network

BATCH = 256
MANY = 200_000  # with more samples than this, batches are twice as large: fewer steps then do
MOMENTUM, STEADINESS = 0.9, 0.999  # Adam's usual two
SHRINKING = 0.05  # weight decay, as a share of the rate
MEMORY = 0.04  # the average reaches back over about this share of the steps so far
LARGEST_WEIGHT = 32767 / WEIGHT_UNIT
WEIGHTS, MEAN, SPREAD, AVERAGE = PARTS = range(4)


class Layers(NamedTuple):
    """Views of one row of numbers. The first layer's biases are the last input's weights."""

    first: Floats
    second: Floats
    biases: Floats
    last: Floats

    @staticmethod
    def shapes(heading: Heading) -> list[tuple[int, int]]:
        hidden = heading.hidden
        return [(heading.inputs, hidden), (hidden, SECOND), (1, SECOND), (SECOND, heading.seats)]

    @classmethod
    def of(cls, heading: Heading, numbers: Floats) -> Self:
        shapes = cls.shapes(heading)
        parts = np.split(numbers, list(accumulate(map(math.prod, shapes[:-1]))))
        return cls(*(part.reshape(shape) for part, shape in zip(parts, shapes, strict=True)))

    def forward(
        self, samples: Samples, part: Numbers, images: Images
    ) -> tuple[Floats, Floats, Floats]:
        """Return both hidden layers and the strengths of some samples, under a symmetry."""
        hidden = np.empty((len(part), self.first.shape[1]), np.float32)
        kernels.through(hidden, self.first, samples.inputs, samples.starts, part, images, False)
        second = np.maximum(np.maximum(hidden, 0, out=hidden) @ self.second + self.biases, 0)
        return hidden, second, samples.base[part] + second @ self.last

    def slopes(self, samples: Samples, part: Numbers, images: Images, into: "Layers") -> None:
        """Write, over zeros, the slope of the mean cross-entropy along each weight."""
        hidden, second, strengths = self.forward(samples, part, images)
        errors = (softmax(strengths) - samples.targets[part]) / len(part)
        back = errors @ self.last.T * (second > 0)
        np.matmul(second.T, errors, out=into.last)
        np.sum(back, axis=0, keepdims=True, out=into.biases)
        np.matmul(hidden.T, back, out=into.second)
        back = back @ self.second.T * (hidden > 0)
        kernels.through(back, into.first, samples.inputs, samples.starts, part, images, True)


@dataclass
class Model:
    """`state` holds the weights, Adam's two running means of their slopes, and their average.

    The average is what plays: it has shed the noise of the latest batches.
    """

    heading: Heading
    scales: Floats
    state: Floats
    steps: int = 0

    @classmethod
    def untrained(cls, heading: Heading, scales: Floats, seed: int) -> Self:
        """Its last layer is zero, so it starts out as strong as the game's own evaluation."""
        rng, size = np.random.default_rng(seed), sum(map(math.prod, Layers.shapes(heading)))
        state = np.zeros((len(PARTS), size), np.float32)
        layers = Layers.of(heading, state[WEIGHTS])
        layers.first[:] = rng.normal(0, 0.05, layers.first.shape)
        layers.second[:] = rng.normal(0, heading.hidden**-0.5, layers.second.shape)
        state[AVERAGE] = state[WEIGHTS]
        return cls(heading, scales, state)

    def network(self) -> Network:
        whole = Layers.of(self.heading, np.rint(self.state[AVERAGE] * WEIGHT_UNIT))
        paired = whole.second.reshape(-1, 2, SECOND).transpose(0, 2, 1)
        return Network(
            self.heading,
            array("f", self.scales.tobytes()),
            array("h", whole.first.astype(np.int16).tobytes()),
            array("h", paired.astype(np.int16).tobytes()),
            array("i", (whole.biases.astype(np.int32) * HIDDEN_UNIT).tobytes()),
            array("h", whole.last.T.astype(np.int16).tobytes()),
        )

    def strengths(self, samples: Samples) -> Floats:
        layers = Layers.of(self.heading, self.state[AVERAGE])
        unmoved = np.arange(len(self.scales), dtype=np.int32)
        parts = np.array_split(np.arange(len(samples)), len(samples) // BATCH + 1)
        return np.concatenate([layers.forward(samples, each, unmoved)[2] for each in parts])

    def learn(self, samples: Samples, count: int, images: Images, rate: float, seed: int) -> None:
        """Move towards the targets of `count` samples, each batch under one row of `images`."""
        rng, slopes = np.random.default_rng(seed), np.zeros_like(self.state[WEIGHTS])
        layers, into = Layers.of(self.heading, self.state[WEIGHTS]), Layers.of(self.heading, slopes)
        passes = -(-count // max(len(samples), 1))
        order = rng.permuted(np.tile(np.arange(len(samples)), (passes, 1)), axis=1).ravel()[:count]
        batch = 2 * BATCH if len(samples) > MANY else BATCH
        for start in range(0, len(order), batch):
            image = images[rng.integers(len(images))]
            layers.slopes(samples, order[start : start + batch], image, into)
            self.steps += 1
            pace = {
                "momentum": MOMENTUM,
                "steadiness": STEADINESS,
                "pace": rate * math.sqrt(1 - STEADINESS**self.steps) / (1 - MOMENTUM**self.steps),
                "shrinking": rate * SHRINKING,
                "largest": LARGEST_WEIGHT,
                "memory": 1 / (1 + MEMORY * self.steps),
            }
            kernels.step(slopes, self.state, pace)


def softmax(strengths: Floats) -> Floats:
    odds: Floats = np.exp(strengths - strengths.max(axis=1, keepdims=True))
    odds /= odds.sum(axis=1, keepdims=True)
    return odds


def error(chances: Floats, targets: Floats) -> float:
    """Return the root of the mean squared distance between chances and their targets."""
    return math.sqrt(float(((chances - targets) ** 2).sum()) / max(targets.size, 1))
