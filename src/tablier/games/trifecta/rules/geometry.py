"""Trifecta's chamber: a triangle of triangular tiles, numbered by rows.

    a        0
    b      1 2 3
    c    4 5 6 7 8   and so on, to 80, 143 or 224

A smaller chamber is the top rows of a larger one, so a tile has the same number in every size.
Ivory tiles point up and obsidian tiles down. A point is (u, v): half edges to the right of the top
vertex, and thirds of a row below it.
"""

Point = tuple[int, int]

SEATS = 3
NOBODY = -1
SIZES = {"classic": 9, "grand": 12, "imperial": 15}
ROWS = list(SIZES.values())  # by size
PLACES = [(row, number) for row in range(ROWS[-1]) for number in range(1, 2 * row + 2)]
NAMES = [f"{chr(ord('a') + row)}{number}" for row, number in PLACES]
CENTRES = [(number - 1 - row, 3 * row + 1 + number % 2) for row, number in PLACES]
TILE_AT = {centre: tile for tile, centre in enumerate(CENTRES)}
OUTSIDE = len(PLACES)  # stands for every tile beyond the largest chamber, and is always empty
LATTICE_STEPS = [(-1, -3), (1, -3), (-2, 0), (2, 0), (-1, 3), (1, 3)]


def is_ivory(centre: Point) -> bool:
    return centre[1] % 3 == 2


def links(centre: Point) -> list[Point]:
    """Return the centres across a tile's three edges: left, right and vertical."""
    (u, v), down = centre, 1 if is_ivory(centre) else -1
    return [(u - 1, v - down), (u + 1, v - down), (u, v + 2 * down)]


def vertices(centre: Point) -> list[Point]:
    (u, v), down = centre, 1 if is_ivory(centre) else -1
    return [(u, v - 2 * down), (u - 1, v + down), (u + 1, v + down)]


def shifted(point: Point, step: Point) -> Point:
    return point[0] + step[0], point[1] + step[1]


def rotated(point: Point, vertex: Point, sense: int) -> Point:
    """Turn a point sixty degrees about a vertex: clockwise if `sense` is 1, and back if -1."""
    a, b = point[0] - vertex[0], point[1] - vertex[1]
    return shifted(vertex, ((a - sense * b) // 2, (b + sense * 3 * a) // 2))


def for_seat(tile: int, seat: int, size: int) -> int:
    """Return the tile that is to a seat what this one is to the first seat."""
    centre = CENTRES[tile]
    for _sixth in range(2 * seat):
        centre = rotated(centre, (0, 2 * ROWS[size]), 1)
    return TILE_AT[centre]


def _for_all(name: str) -> list[list[int]]:
    tile = NAMES.index(name)
    return [[for_seat(tile, seat, size) for seat in range(SEATS)] for size in range(len(ROWS))]


IVORY = [*map(is_ivory, CENTRES), False]
KEEPS = _for_all("a1")  # by size, then seat
GATES = _for_all("b2")
