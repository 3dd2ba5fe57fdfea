"""Ticgotac's symmetries: the square's eight, and each again with the kinds exchanged if alike."""

from itertools import product

from tablier.games.ticgotac.rules.board import Grid
from tablier.games.ticgotac.rules.geometry import BLOCK, PEG, PLANES

KIND_PLANES = 8  # an observation's first planes go in pairs: the pegs', then the blocks'


def symmetries(grid: Grid) -> list[tuple[int, int]]:
    """Return each as one of the square's, and whether it exchanges the kinds."""
    alike = not grid.lattice and grid.supplies[PEG] == grid.supplies[BLOCK]
    return list(product(range(8), range(1 + alike)))


def turned(side: int, width: int, symmetry: int) -> list[int]:
    """Return where each cell of a plane goes, when only a square in its corner is turned."""
    images = list(range(width * width))
    for rank, file in product(range(side), repeat=2):
        across = side - 1 - file if symmetry & 1 else file
        up = side - 1 - rank if symmetry & 2 else rank
        images[rank * width + file] = across * width + up if symmetry & 4 else up * width + across
    return images


def plane(grid: Grid, kind: int, symmetry: int) -> list[int]:
    return turned(grid.sides[kind], grid.sides[PEG], symmetry)


def of_observation(grid: Grid, symmetry: int, exchange: int) -> list[int]:
    return [
        (number ^ exchange if number < KIND_PLANES else number) * grid.peg_spots + each
        for number in range(PLANES)
        for each in plane(grid, number & 1, symmetry)  # the last plane is the blocks' too
    ]


def of_actions(grid: Grid, symmetry: int, exchange: int) -> list[int]:
    return [
        (kind ^ exchange) * grid.peg_spots + each
        for kind, side in enumerate(grid.sides)
        for each in turned(side, side, symmetry)
    ]
