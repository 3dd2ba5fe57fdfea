"""What a network sees of Trictrac, beside the terms.

There is a block for the side that rolls next, and one for the other, each in its own numbers. The
holes count from the end of the match, so that one network serves a match of any length.
"""

from tablier.core.board import Features
from tablier.games.trictrac.rules.board import TrictracBoard
from tablier.games.trictrac.rules.geometry import (
    CHECKERS,
    HOLE,
    MOST_HOLES,
    MOST_ROLLS,
    OFF,
    POINTS,
)

DEPTH = 3  # a point's first checkers have a flag each, and the others share a number
HEAP = 4  # so many of those others count as 1

BARRED = (DEPTH + 1) * POINTS
NEEDED = BARRED + POINTS
MARKED = NEEDED + MOST_HOLES
ROLLED = MARKED + HOLE // 2
BREDOUILLE = ROLLED + MOST_ROLLS
BORNE_OFF = BREDOUILLE + 1
BLOCK_SIZE = BORNE_OFF + 1


def count() -> int:
    return 2 * BLOCK_SIZE


def describe(board: TrictracBoard, seat: int, block: int, features: Features) -> None:
    first = block * BLOCK_SIZE
    for place in range(POINTS):
        checkers, at = board.counts[seat][place + 1], first + (DEPTH + 1) * place
        if checkers:
            features.fill(at, min(checkers, DEPTH), 1, 1)
            features.put(at + DEPTH, max(checkers - DEPTH, 0), HEAP)
        features.put(first + BARRED + place, board.barred[seat] >> place + 1 & 1, 1)
    features.fill(first + NEEDED, board.goal - board.holes[seat], 1, 1)
    features.fill(first + MARKED, board.points[seat] // 2, 1, 1)
    features.fill(first + ROLLED, MOST_ROLLS - board.rolls[seat], 1, 1)
    features.put(first + BREDOUILLE, board.bredouille[seat], 1)
    features.put(first + BORNE_OFF, board.counts[seat][OFF], CHECKERS)
