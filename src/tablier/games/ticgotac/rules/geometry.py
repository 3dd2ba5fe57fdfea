"""Ticgotac's spots, numbered the same on every size. A gap ends each rank.

    11 12 13 ...
     0  1  2 ...   a1 is spot 0

The pegs' grid is number 0. The blocks' is the same one, or number 1 on the lattice. A cell names
both at once: `GRID_CELLS * grid + spot`.
"""

from collections.abc import Iterable
from itertools import product
from typing import Any

WIDEST = 10
STRIDE = WIDEST + 1
GRID_CELLS = 128

PEG, BLOCK = range(2)
EMPTY = -1  # otherwise a cell holds the piece `2 * seat + kind`
NO_CELL = -1

ALLOWED, CENTRE_FIRST, SUICIDE, UNDOABLE = range(4)
LINE, MOST_CAPTURES, NO_LINE = range(3)
PLANES = 12


def _spots(places: Iterable[tuple[int, int]]) -> Any:
    """Return files and ranks as the struct in spots.pxd."""
    high, low = divmod(sum(1 << rank * STRIDE + file for file, rank in places), 2**64)
    return {"low": low, "high": high}


FILES = [_spots((file, rank) for rank in range(WIDEST)) for file in range(WIDEST)]
RANKS = [_spots((file, rank) for file in range(WIDEST)) for rank in range(WIDEST)]


def area(side: int) -> Any:
    return _spots(product(range(side), range(side)))


def diagonals(side: int) -> list[Any]:
    return [_spots(enumerate(ranks)) for ranks in (range(side), reversed(range(side)))]


def auto_supply(side: int) -> int:
    """Return two fifths of a grid's spots, rounded up."""
    return (2 * side * side + 4) // 5


def file_and_rank(cell: int) -> tuple[int, int]:
    rank, file = divmod(cell % GRID_CELLS, STRIDE)
    return file, rank


def spot_name(cell: int) -> str:
    file, rank = file_and_rank(cell)
    return f"{'abcdefghij'[file]}{rank + 1}"
