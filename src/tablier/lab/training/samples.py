"""Positions to learn from, kept sparse."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from tablier.lab.training.selfplay import Experience

Floats = NDArray[np.float32]
Numbers = NDArray[np.intp]
Images = NDArray[np.int32]  # where each input goes


@dataclass(frozen=True)
class Samples:
    """The arrays are those of `Experience`, the oldest position first."""

    sizes: NDArray[np.int32]
    inputs: NDArray[np.int16]
    base: Floats
    targets: Floats

    @classmethod
    def of(cls, games: Sequence[Experience], seats: int) -> Self:
        return cls(
            np.frombuffer(b"".join(game.sizes for game in games), np.int32),
            np.frombuffer(b"".join(game.inputs for game in games), np.int16).reshape(-1, 2),
            np.frombuffer(b"".join(game.base for game in games), np.float32).reshape(-1, seats),
            np.frombuffer(b"".join(game.targets for game in games), np.float32).reshape(-1, seats),
        )

    def __len__(self) -> int:
        return len(self.sizes)

    @cached_property
    def starts(self) -> Numbers:
        """Where each position's inputs begin, and where the last one's end."""
        return np.concatenate([[0], np.cumsum(self.sizes, dtype=np.intp)])

    def joined(self, newer: "Samples", most: int) -> "Samples":
        """Return the newer samples, after as many of the latest of these as make `most`."""
        first = min(max(len(self) + len(newer) - most, 0), len(self))
        return Samples(
            np.concatenate([self.sizes[first:], newer.sizes]),
            np.concatenate([self.inputs[self.starts[first] :], newer.inputs]),
            np.concatenate([self.base[first:], newer.base]),
            np.concatenate([self.targets[first:], newer.targets]),
        )
