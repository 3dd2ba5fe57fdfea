"""Connect Four's rules: dropping a disc, and the end. `geometry` explains the numbers."""

from tablier.core import bits
from tablier.core.board import Board, Features, Moves
from tablier.core.rng import Rng
from tablier_connect_four import geometry
from tablier_connect_four.geometry import (
    ALL_CELLS,
    BOTTOM_ROW,
    CELLS,
    COLUMNS,
    FOUR_IN_A_ROW,
    FULL_GRID,
    STRIDE,
)

COLUMN_CELLS = geometry.COLUMN_CELLS
PLACE_IN_PLANE = geometry.PLACE_IN_PLANE


def fours(discs: int, step: int) -> int:
    """Return the cells that start a line of four, each `step` bits from the last."""
    pairs = discs & discs >> step
    return pairs & pairs >> 2 * step


def has_four(discs: int) -> bool:
    upright, level = fours(discs, 1), fours(discs, STRIDE)
    rising, falling = fours(discs, STRIDE + 1), fours(discs, STRIDE - 1)
    return (upright | level | rising | falling) != 0


class Grid(Board):
    """A Connect Four board. A new one is the opening position."""

    discs: list[int]  # each seat's set of cells
    filled: int  # both together

    def landings(self) -> int:
        """Return the lowest empty cell of each column that has one."""
        return (self.filled + BOTTOM_ROW) & ALL_CELLS

    def legal(self, moves: Moves) -> None:
        landings = self.landings()
        count = moves.count
        for column in range(COLUMNS):  # with no branch: a full column is written over
            moves.items[count] = column
            count += 1 if landings & COLUMN_CELLS[column] else 0
        moves.count = count

    def random_move(self, moves: Moves, rng: Rng) -> int:
        while True:
            column = rng.below(COLUMNS)
            if self.landings() & COLUMN_CELLS[column]:
                return column

    def apply(self, move: int) -> None:
        cell = self.landings() & COLUMN_CELLS[move]
        self.discs[self.player] |= cell
        self.filled |= cell
        self.end_turn()

    def end_turn(self) -> None:
        if has_four(self.discs[self.player]):
            self.finish(1 << self.player, FOUR_IN_A_ROW)
        elif self.filled == ALL_CELLS:
            self.finish(0, FULL_GRID)
        else:
            self.player = 1 - self.player

    def observe(self, seat: int, features: Features) -> None:
        """Write three planes, bottom row first: own discs, the rival's, and "it is my move"."""
        discs, rivals = self.filled, self.discs[1 - seat]
        while discs:  # with no test for each cell, which would halve benchmarks/batch.py's figure
            cell = bits.lowest(discs)
            discs &= discs - 1
            features.flag((rivals >> cell & 1) * CELLS + PLACE_IN_PLANE[cell])
        features.fill(2 * CELLS, CELLS, self.player == seat, 1)
