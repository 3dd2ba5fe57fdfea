"""What a network sees of Ticgotac, beside the terms.

There is a block for each kind of each side, the viewer's first: three planes the size of the pegs'
grid (its pieces, those with one liberty and those with two), then a flag for each piece in hand,
and for each capture by which the side leads.
"""

from __future__ import annotations

from tablier.core.board import Features
from tablier.games.ticgotac.rules import images, spots
from tablier.games.ticgotac.rules.board import Grid
from tablier.games.ticgotac.rules.geometry import PEG, STRIDE

PLANES, MOST_IN_HAND, MOST_LEAD = 3, 20, 8


def block_size(grid: Grid) -> int:
    return PLANES * grid.peg_spots + MOST_IN_HAND + MOST_LEAD


def count(grid: Grid) -> int:
    return 4 * block_size(grid)


def describe(
    grid: Grid,
    seat: int,
    side: int,
    kind: int,
    gasping: spots.Spots,
    winded: spots.Spots,
    features: Features,
) -> None:
    """Write one block, for the seat if `side` is 0, and else for its rival."""
    owner, first = seat ^ side, (2 * side + kind) * block_size(grid)
    alike, area = grid.alike(owner, kind), grid.peg_spots
    show(grid, alike, first, features)
    show(grid, spots.both(alike, gasping), first + area, features)
    show(grid, spots.both(alike, winded), first + 2 * area, features)
    first += PLANES * area
    features.fill(first, min(grid.hands[owner][kind], MOST_IN_HAND), 1, 1)
    lead = grid.captures[owner] - grid.captures[1 - owner]
    features.fill(first + MOST_IN_HAND, min(lead, MOST_LEAD), 1, 1)


def show(grid: Grid, shown: spots.Spots, first: int, features: Features) -> None:
    while spots.some(shown):
        spot = spots.lowest(shown)
        shown = spots.without(shown, spots.only(spot))
        features.flag(first + spot // STRIDE * grid.sides[PEG] + spot % STRIDE)


def symmetries(grid: Grid) -> list[list[int]]:
    """Return where each of these numbers goes, under each of the board's symmetries."""
    size, found = block_size(grid), []
    for symmetry, exchange in images.symmetries(grid):
        moved = []
        for block in range(4):
            plane, first = images.plane(grid, block & 1, symmetry), (block ^ exchange) * size
            moved += [first + row * len(plane) + each for row in range(PLANES) for each in plane]
            moved += range(first + PLANES * len(plane), first + size)
        found.append(moved)
    return found
