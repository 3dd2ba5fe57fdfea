"""Texas Turnstile positions that several test files start from."""

import tablier
from tablier.games.turnstile.rules.cards import NAMES

from support.playing import played

DEALT = (
    "1 load 2d2h2s3c3h3s4c4d4s5c5d5h6c6d6h6s7c7d/7s8h8s9c9d9stdthjcjdjsqcqhkdksacadah"
    " 2c4h7h9hjhqskckh/3d5s8c8dtctsqdas -/- -/- - -/-"
    " 0....1....0....1......0.11....0.1..1..0..1.00.0....1 -"
)
LOADS = "load:9h load:4h load:7h load:8c load:3d load:5s"
MELDS = "meld:kh meld:jh meld:tc meld:ts"
FLIPS = "flip:7h flip:8c flip:4h flip:9h flip:3d"
TO_PLAY = f"{LOADS} {MELDS} {FLIPS}"
TO_LAST_TURN = f"{TO_PLAY} discard:2c cover:as:9h cover:kc:3d cover:qd:kc swap:qs:jh"


def worked(moves="", **options):
    """Return the state after some moves from the deal above."""
    return played(tablier.load("turnstile", **options).parse(DEALT), moves)


def arranged(south, north, *, south_owns=26, **options):
    """Return round 1 after the draw, with these hands of eight."""
    hands = [south.split(), north.split()]
    rest = [name for name in NAMES if name not in hands[0] + hands[1]]
    stocks = [rest[: south_owns - 8], rest[south_owns - 8 :]]
    pairs = [
        "/".join("".join(sorted(half, key=NAMES.index)) or "-" for half in pair)
        for pair in (stocks, hands)
    ]
    marks = "".join("0" if n in hands[0] else "1" if n in hands[1] else "." for n in NAMES)
    position = f"1 load {pairs[0]} {pairs[1]} -/- -/- - -/- {marks} -"
    return tablier.load("turnstile", **options).parse(position)


def worked_with(south_owns, moves, **options):
    """Return what `worked` does, but with the stocks split unevenly."""
    hands = "2c 4h 7h 9h jh qs kc kh", "3d 5s 8c 8d tc ts qd as"
    return played(arranged(*hands, south_owns=south_owns, **options), moves)
