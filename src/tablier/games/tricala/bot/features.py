"""What a network sees of Tricala, beside the terms.

There is a block for each seat, from the viewer's on: planes of the pits that hold one of its stones
or more, two or more, and so on; of where its last stone may fall; and of where it would capture.
"""

from tablier.core import bits
from tablier.core.board import Features
from tablier.games.tricala.rules import board as rules
from tablier.games.tricala.rules.board import Triangle
from tablier.games.tricala.rules.geometry import PITS, SYMMETRIES

DEEPEST = 5  # more stones of one colour in a pit look the same
PLANES = DEEPEST + 2


def count(board: Triangle) -> int:
    return board.seats * PLANES * PITS


def describe(
    board: Triangle, colour: int, block: int, reach: int, hits: int, features: Features
) -> None:
    first, held = block * PLANES * PITS, board.holding[colour]
    while held:
        pit = bits.lowest(held)
        held &= held - 1
        for depth in range(min(rules.stones_of(board.pits[pit], colour), DEEPEST)):
            features.flag(first + depth * PITS + pit)
    show(reach, first + DEEPEST * PITS, features)
    show(hits, first + (DEEPEST + 1) * PITS, features)


def show(pits: int, first: int, features: Features) -> None:
    while pits:
        features.flag(first + bits.lowest(pits))
        pits &= pits - 1


def symmetries(board: Triangle) -> list[list[int]]:
    planes = range(0, count(board), PITS)
    return [[first + pit for first in planes for pit in images] for images in SYMMETRIES]
