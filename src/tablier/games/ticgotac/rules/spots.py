"""Sets of one grid's spots. Compiled callers get two 64-bit words, and spots.pxd, instead."""

from tablier.core import bits, keys
from tablier.games.ticgotac.rules.geometry import STRIDE

Spots = int


def only(spot: int) -> Spots:
    return 1 << spot


def either(one: Spots, other: Spots) -> Spots:
    return one | other


def both(one: Spots, other: Spots) -> Spots:
    return one & other


def without(one: Spots, other: Spots) -> Spots:
    return one & ~other


def meet(one: Spots, other: Spots) -> bool:
    return bool(one & other)


def some(spots: Spots) -> bool:
    return bool(spots)


def count(spots: Spots) -> int:
    return spots.bit_count()


def lowest(spots: Spots) -> int:
    return bits.lowest(spots)


def nth(spots: Spots, place: int) -> int:
    return bits.nth(spots, place)


def mixed(key: int, spots: Spots) -> int:
    return keys.mixed(key, spots)


def beside(spots: Spots) -> Spots:
    """Return the neighbours of these spots, some of which may lie off the grid."""
    return spots << 1 | spots >> 1 | spots << STRIDE | spots >> STRIDE
