"""Sets of one grid's spots. Compiled callers get two 64-bit words, and spots.pxd, instead."""

from tablier.core import bits, keys
from tablier.games.ticgotac.rules.geometry import STRIDE

Spots = int


def only(spot: int) -> Spots:
    return 1 << spot


def within(spots: Spots, wide: bool) -> Spots:
    """Unless `wide`, this tells the compiler that the second word is empty."""
    return spots if wide else spots & 2**64 - 1


def single(spot: int, wide: bool) -> Spots:
    return within(only(spot), wide)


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


def linked(start: Spots, among: Spots) -> Spots:
    """Return the spots of `among` that are in `start`, or linked to those through neighbours."""
    found = both(start, among)
    while some(ring := without(both(beside(found), among), found)):
        found = either(found, ring)
    return found


def breathless(pieces: Spots, empty: Spots) -> Spots:
    """Return those of one colour's pieces whose group has no liberty."""
    return without(pieces, linked(beside(empty), pieces))
