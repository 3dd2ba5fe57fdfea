"""Random numbers for compiled code: SplitMix64, the same on every platform."""

from collections.abc import Callable


class Rng:
    """A seeded generator. Its methods are in rng.pxd, so that they inline."""

    word: Callable[[], int]  # 64 random bits
    below: Callable[[int], int]  # a number in range(limit)

    def __init__(self, seed: int) -> None:
        """The seed is from 0 to 2**64 - 1."""
        self.state = seed

    def new_seed(self) -> int:
        """Return 64 random bits, to seed another generator with."""
        return self.word()

    def __reduce__(self) -> tuple[object, ...]:
        return Rng, (self.state,)
