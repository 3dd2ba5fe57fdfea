"""Making the 64-bit keys that searches know positions by. Compiled callers get keys.pxd instead."""

from tablier.core.rng import Rng

HORIZON = 64  # no search looks more turns ahead, so a key may leave out what only matters later


def mixed(key: int, word: int) -> int:
    """Return a key with one more word stirred in."""
    return hash((key, word)) % 2**64


def multipliers(count: int) -> list[int]:
    """Return fixed odd numbers that look random, to make a key as a sum of products."""
    rng = Rng(count)
    return [rng.new_seed() | 1 for _ in range(count)]
