"""Numbers two-seat Tricala's positions of up to six stones, for the endgame tables.

A *spread* is where one colour's stones lie, numbered first by how many they are. A position is the
mover's spread, the rival's, and the mover's pile; of its six images, the least is the one kept.
Layer n holds the positions with n + 2 stones.
"""

from math import comb

import cython

from tablier.core import bits
from tablier.core.board import Board
from tablier.core.endgames import Numbering
from tablier.games.tricala.rules import board as rules, geometry
from tablier.games.tricala.rules.board import Triangle
from tablier.games.tricala.rules.geometry import LIFT, PITS

MOST_STONES = 6
NEAR = 10  # stones on the board
SYMMETRIES = geometry.SYMMETRIES
CHOOSE = [[comb(n, k) for k in range(6)] for n in range(26)]


class Endings(Numbering):
    images: list[list[int]]  # each spread under each symmetry
    class_of: list[int]  # for a spread that is its own least image, its place among those
    first_of_class: list[int]  # the other way round
    first_spread: list[int]  # by stones
    first_class: list[int]
    lowest_pile: list[int]  # by stones on the board; no pile has reached the goal
    splits: list[int]
    offsets: list[list[int]]  # by the mover's stones and the rival's

    def __init__(self, goal: int, score_on_board: bool) -> None:
        self.goal, classes = goal, 0
        for stones in range(MOST_STONES):
            first = self.first_spread[stones]
            self.first_spread[stones + 1] = first + CHOOSE[PITS - 1 + stones][stones]
            for spread in range(first, self.first_spread[stones + 1]):
                self.find_images(spread, stones)
                if self.least_image(spread, 0) >> 32 == spread:
                    self.class_of[spread], self.first_of_class[classes] = classes, spread
                    classes += 1
            self.first_class[stones + 1] = classes
        starts = [0]
        for total in range(2, MOST_STONES + 1):
            captured, count = 2 * goal - total, starts[-1]
            self.lowest_pile[total] = max(captured - goal + 1, 0)
            self.splits[total] = captured - 2 * self.lowest_pile[total] + 1
            for own in range(1, total):
                self.offsets[own][total - own] = count
                if max(own, total - own) <= goal:
                    spreads = self.first_spread[total - own + 1] - self.first_spread[total - own]
                    classes = self.first_class[own + 1] - self.first_class[own]
                    count += classes * spreads * self.splits[total]
            starts.append(count)
        tiebreak = "board" if score_on_board else "captured"
        super().__init__(f"tricala-1-{goal}-{tiebreak}", starts)

    def spread(self, board: Triangle, seat: int) -> int:
        rank, placed, pits = 0, 0, board.holding[seat]
        while pits:
            pit = bits.lowest(pits)
            pits &= pits - 1
            for _ in range(board.pits[pit] >> 8 * seat & 0xFF):
                placed += 1
                rank += CHOOSE[pit + placed - 1][placed]
        return self.first_spread[placed] + rank

    def unrank(self, spread: int, stones: int, pits: list[int]) -> None:
        """Write a spread's pits, in rising order."""
        rank, pit = spread - self.first_spread[stones], PITS - 1
        for placed in range(stones, 0, -1):
            while CHOOSE[pit + placed - 1][placed] > rank:
                pit -= 1
            rank -= CHOOSE[pit + placed - 1][placed]
            pits[placed - 1] = pit

    def find_images(self, spread: int, stones: int) -> None:
        pits = [0] * 5
        self.unrank(spread, stones, pits)
        for symmetry in range(6):
            rank = 0
            for i in range(stones):
                pit, placed = SYMMETRIES[symmetry][pits[i]], 1
                for j in range(stones):
                    other = SYMMETRIES[symmetry][pits[j]]
                    placed += 1 if other * 8 + j < pit * 8 + i else 0
                rank += CHOOSE[pit + placed - 1][placed]
            self.images[spread][symmetry] = self.first_spread[stones] + rank

    def least_image(self, own: int, rival: int) -> int:
        """Return the least image of two spreads, the first in the upper 32 bits."""
        least = 2**62
        for symmetry in range(6):
            image = cython.cast(cython.longlong, self.images[own][symmetry]) << 32
            least = min(least, image | self.images[rival][symmetry])
        return least

    def layer(self, board: Board) -> int:
        if cython.cast(Triangle, board).swap_open:
            return -1
        stones = rules.size(cython.cast(Triangle, board).in_play)
        return (
            stones - 2
            if cython.cast(Triangle, board).stage == LIFT and stones <= MOST_STONES
            else -1
        )

    def number(self, board: Board) -> int:
        return self.number_of(cython.cast(Triangle, board))

    def number_of(self, board: Triangle) -> int:
        mover = board.player
        own, rival = board.in_play >> 8 * mover & 0xFF, board.in_play >> 8 * (1 - mover) & 0xFF
        image = self.least_image(self.spread(board, mover), self.spread(board, 1 - mover))
        place = self.class_of[image >> 32] - self.first_class[own]
        spreads = self.first_spread[rival + 1] - self.first_spread[rival]
        pair = place * spreads + (image & 0xFFFFFF) - self.first_spread[rival]
        split = board.piles[mover] - self.lowest_pile[own + rival]
        return self.offsets[own][rival] + pair * self.splits[own + rival] + split

    def set_up(self, number: int, board: Board) -> bool:
        return self.set_up_triangle(number, cython.cast(Triangle, board))

    def set_up_triangle(self, number: int, board: Triangle) -> bool:
        own = rival = 1
        for total in range(2, MOST_STONES + 1):
            for stones in range(1, total):
                if self.offsets[stones][total - stones] <= number:
                    own, rival = stones, total - stones
        within, splits = (
            cython.cast(cython.int, number - self.offsets[own][rival]),
            self.splits[own + rival],
        )
        pair, spreads = within // splits, self.first_spread[rival + 1] - self.first_spread[rival]
        first = self.first_of_class[self.first_class[own] + pair // spreads]
        second = self.first_spread[rival] + pair % spreads
        if self.least_image(first, second) & 0xFFFFFF != second:
            return False
        board.clear()
        self.lay(board, 0, first, own)
        self.lay(board, 1, second, rival)
        board.piles[0] = self.lowest_pile[own + rival] + within % splits
        board.piles[1] = 2 * self.goal - own - rival - board.piles[0]
        board.test_end()
        return True

    def lay(self, board: Triangle, seat: int, spread: int, stones: int) -> None:
        pits = [0] * 5
        self.unrank(spread, stones, pits)
        for i in range(stones):
            board.put(pits[i], seat)
        board.in_play += stones << 8 * seat

    def slack(self, board: Board) -> int:
        return cython.cast(Triangle, board).quiet_limit - cython.cast(Triangle, board).quiet

    def is_near(self, board: Board) -> bool:
        piles = cython.cast(Triangle, board).piles
        return 2 * self.goal - piles[0] - piles[1] <= NEAR
