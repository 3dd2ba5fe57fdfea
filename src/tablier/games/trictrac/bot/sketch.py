"""What a small network sees of Trictrac, so as to pick the few plays that are worth judging.

It only orders the plays of one roll. `tools/trictrac/fit_sketch.py` teaches it the large network's
order. There is a block for the side that rolls next, and one for the other.
"""

import cython

from tablier.core import bits
from tablier.core.board import Board, Features
from tablier.core.evaluation import Evaluation
from tablier.games.trictrac.rules import geometry
from tablier.games.trictrac.rules.board import TrictracBoard
from tablier.games.trictrac.rules.geometry import FIRST_QUARTER, GRAND_JANS, OFF, POINTS, QUARTER

JANS = geometry.JANS
DEPTH, MOST_LACKING, NEAR_END, REACH = 4, 5, 3, 12

HITS = DEPTH * POINTS
FALSE_HITS = HITS + 1
PIPS = FALSE_HITS + 1
LACKING = PIPS + 1
MARKED = LACKING + len(geometry.JANS) * MOST_LACKING
NEEDED = MARKED + geometry.HOLE // 2
BLOCK_SIZE = NEEDED + NEAR_END


def count() -> int:
    return 2 * BLOCK_SIZE


def _ways(walls: int, distance: int, true: bool) -> float:
    """Return how often a checker hits from so far, given the walls on the six points before."""
    found = 11 / 36 if true and distance <= QUARTER else 0.0
    for (high, low), odds in zip(geometry.ROLLS, geometry.ODDS, strict=True):
        closed = walls >> QUARTER - high & walls >> QUARTER - low & 1
        found += odds if high + low == distance and true != closed else 0
    return found


# By `REACH * walls + REACH - distance`.
TRUE_WAYS = [_ways(walls, REACH - at, True) for walls in range(64) for at in range(REACH)]
FALSE_WAYS = [_ways(walls, REACH - at, False) for walls in range(64) for at in range(REACH)]


class TrictracSketch(Evaluation):
    def __init__(self) -> None:
        super().__init__(2, ())

    def viewpoint(self, board: Board) -> int:
        return cython.cast(TrictracBoard, board).turn

    def describe(self, board: Board, seat: int, features: Features) -> None:
        for side in range(2):
            first = side * BLOCK_SIZE
            self.describe_side(cython.cast(TrictracBoard, board), seat ^ side, first, features)
            self.describe_hits(cython.cast(TrictracBoard, board), seat ^ side, first, features)

    def describe_side(
        self, board: TrictracBoard, seat: int, first: int, features: Features
    ) -> None:
        left, pips = board.held[seat], OFF * board.counts[seat][OFF]
        while left:
            point = bits.lowest(left)
            left &= left - 1
            checkers, at = board.counts[seat][point], first + DEPTH * (point - 1)
            features.values[at], features.values[at + 1] = 1, checkers > 1
            features.values[at + 2] = checkers > 2
            features.values[at + 3] = 0.5 * max(checkers - 3, 0)
            pips += point * checkers
        features.values[first + PIPS] = pips * 0.01
        for number in range(3):
            jan = FIRST_QUARTER << JANS[number]
            lacking = 2 * QUARTER - bits.count(board.held[seat] & jan)
            lacking -= bits.count(board.paired[seat] & jan)
            if lacking < MOST_LACKING:
                features.flag(first + LACKING + MOST_LACKING * number + lacking)
        features.flag(first + MARKED + board.points[seat] // 2)
        if 0 < board.goal - board.holes[seat] <= NEAR_END:
            features.flag(first + NEEDED + board.goal - board.holes[seat] - 1)

    def describe_hits(
        self, board: TrictracBoard, seat: int, first: int, features: Features
    ) -> None:
        held, walled = cython.cast(cython.longlong, board.held[seat]), board.walled[seat]
        blots, true, false = board.opposed[seat] & ~walled, 0.0, 0.0
        while blots:
            blot = bits.lowest(blots)
            blots &= blots - 1
            row, worth = REACH * (walled << QUARTER >> blot & 63), 2 - (GRAND_JANS >> blot & 1)
            starts = held << REACH >> blot & 0xFFF
            while starts:
                true += worth * TRUE_WAYS[row + bits.lowest(starts)]
                false += worth * FALSE_WAYS[row + bits.lowest(starts)]
                starts &= starts - 1
        features.values[first + HITS], features.values[first + FALSE_HITS] = true, 2 * false
