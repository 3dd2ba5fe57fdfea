"""Where the spots of each kind of board lie."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import combinations, pairwise
from typing import Literal

from tablier.core.drawing.svg import Point
from tablier.core.errors import quoted
from tablier.core.language import N_, _
from tablier.filegames.tabletop.model.parts import BoardShape, Cell, mistake

Name = tuple[str, str]  # as a move spells it, and as it is shown
Rows = tuple[tuple[Name | None, ...], ...]  # from the top; None is a gap
Places = tuple[tuple[Name, float, float], ...]  # y grows upwards
Tiling = Literal["squares", "hexes", "triangles"]

RISE = math.sqrt(3) / 2
TRIANGLE = 1.6  # a side, which leaves room for a piece
SPACING = 1.1  # between the nearest spots of a graph
PIT_ROWS = 1.15
WIDER, OVAL = 1.5, 0.32  # how upright rows are spread, and their pits stretched
LEANS = "right", "left", "zigzag"
SIDES = {
    "top": N_("top"),
    "bottom": N_("bottom"),
    "left": N_("left"),
    "right": N_("right"),
    "upper left": N_("upper left"),
    "upper right": N_("upper right"),
    "lower left": N_("lower left"),
    "lower right": N_("lower right"),
}
COORDINATE = re.compile(r"([a-z])([0-9]{1,2})")


@lru_cache(maxsize=32)
def from_rows(kind: Tiling, rows: Rows, lean: str) -> BoardShape:
    """Rows of equal length are stacked or sheared, and any others are centred."""
    lengths = [*map(len, rows)]
    even = len({*lengths}) == 1
    if not even and any((a - b) % 2 != (kind == "hexes") for a, b in pairwise(lengths)):
        sentence = _("Rows of {lengths} spots do not fit together. Centred rows differ by {step}.")
        step = "1, 3, 5…" if kind == "hexes" else "0, 2, 4…"
        raise mistake(sentence, lengths=", ".join(map(str, lengths)), step=step)
    widening = next((b > a for a, b in pairwise(lengths) if a != b), True)
    cells = []
    for down, row in enumerate(rows):
        shift = (lengths[0] - len(row)) / 2
        if even and kind == "hexes":
            shift = {"right": -down, "left": down, "zigzag": down % 2}[lean] / 2
        cells += [
            _tile(kind, name, across + shift, down, widening)
            for across, name in enumerate(row)
            if name
        ]
    return _tiled(kind, cells)


@lru_cache(maxsize=32)
def from_places(kind: Tiling, places: Places, lean: str) -> BoardShape:
    _refuse_crowding(places)
    cells = []
    for name, x, y in places:
        if x % 1 or y % 1:
            raise mistake(_("On a grid, the place of {name} is two whole numbers."), name=name[1])
        shift = {"right": y, "left": -y, "zigzag": y % 2}[lean] / 2 if kind == "hexes" else 0
        cells.append(_tile(kind, name, x + shift, -y, True))
    return _tiled(kind, sorted(cells, key=lambda cell: (round(_level(cell), 3), cell.x)))


def _tile(kind: Tiling, name: Name, across: float, down: float, upright: bool) -> Cell:
    if kind == "squares":
        x, y, corners, radius, turn = across, down, 4, math.sqrt(0.5), 45
    elif kind == "hexes":
        x, y, corners, radius, turn = across, down * RISE, 6, 0.5 / RISE, 30
    else:
        up, radius = ((across + down) % 2 == 0) == upright, TRIANGLE / 2 / RISE
        x, y = across * TRIANGLE / 2, down * TRIANGLE * RISE + (radius if up else -radius) / 4
        corners, turn = 3, 30 if up else 90
    angles = [math.radians(turn + 360 * each / corners) for each in range(corners)]
    points = tuple((x + radius * math.cos(a), y + radius * math.sin(a)) for a in angles)
    return Cell(*name, x, y, points)


def _level(cell: Cell) -> float:
    """Return the height of a cell's row, which triangles share whichever way they point."""
    heights = [y for _x, y in cell.corners] or [cell.y]
    return (min(heights) + max(heights)) / 2


def rows_of(cells: Sequence[Cell]) -> list[list[int]]:
    rows: dict[float, list[int]] = {}
    for at, cell in enumerate(cells):
        rows.setdefault(round(_level(cell), 3), []).append(at)
    return [sorted(rows[level], key=lambda at: cells[at].x) for level in sorted(rows)]


def _tiled(kind: Tiling, cells: list[Cell]) -> BoardShape:
    rows = rows_of(cells)
    sides = {"top": rows[0], "bottom": rows[-1]}
    for side, end, outwards in (("left", 0, -1), ("right", -1, 1)):
        along = sides[side] = [row[end] for row in rows]
        reach = [round(outwards * cells[at].x, 3) for at in along]
        first, last = reach.index(max(reach)), len(reach) - 1 - reach[::-1].index(max(reach))
        if 0 < first >= last - 1 and last < len(rows) - 1:  # it comes to a point, as a hexagon's
            sides[f"upper {side}"], sides[f"lower {side}"] = along[: first + 1], along[last:]
    long = {side: tuple(along) for side, along in sides.items() if len(along) > 1}
    return BoardShape(kind, tuple(cells), sides=long, rulers=_rulers(kind, cells, rows))


def _rulers(
    kind: Tiling, cells: list[Cell], rows: list[list[int]]
) -> tuple[tuple[float, float, str], ...]:
    """Return letters and numbers for the margin, if they would name every cell."""
    table = [[cells[at] for at in row] for row in rows]
    letters, numbers = [cell.name[0] for cell in table[-1]], [row[0].name[1:] for row in table]
    named = [[letter + number for letter in letters] for number in numbers]
    if kind == "triangles" or named != [[cell.name for cell in row] for row in table]:
        return ()
    if len(rows) < 2 or not all(COORDINATE.fullmatch(cell.name) for cell in cells):
        return ()
    foot, above = table[-1][0], table[-2][0]
    straight = abs(table[0][0].x - foot.x - (above.x - foot.x) * (len(rows) - 1)) < 0.01
    slant, away = (foot.x - above.x) * straight, 1.06 if kind == "hexes" else 0.92
    below = [(cell.x + slant * 1.15, cell.y + away - 0.04, cell.name[0]) for cell in table[-1]]
    return *below, *((row[0].x - away, row[0].y, row[0].name[1:]) for row in table)


@lru_cache(maxsize=32)
def graph(places: Places, lines: tuple[tuple[int, int], ...]) -> BoardShape:
    _refuse_crowding(places)
    gaps = (math.dist(one[1:], other[1:]) for one, other in combinations(places, 2))
    wordy = any(len(name[1]) > 3 for name, _x, _y in places)
    scale = SPACING * (1.4 if wordy else 1) / min(gaps, default=1)
    cells = tuple(Cell(*name, x * scale, -y * scale) for name, x, y in places)
    return BoardShape("graph", cells, lines, wordy=wordy)


def placed_by_name(names: Sequence[Name]) -> Places:
    """Return the places of spots such as `a1` and `d7`. Other names go round a circle."""
    found = [COORDINATE.fullmatch(word) for word, _title in names]
    if all(found):
        pairs = zip(names, filter(None, found), strict=True)
        return tuple((name, ord(each[1]), int(each[2])) for name, each in pairs)
    turns = [2 * math.pi * at / len(names) for at in range(len(names))]
    return tuple((name, math.sin(a), math.cos(a)) for name, a in zip(names, turns, strict=True))


def _refuse_crowding(places: Places) -> None:
    taken: dict[Point, str] = {}
    for (_word, title), x, y in places:
        if (other := taken.setdefault((round(x, 6), round(y, 6)), title)) != title:
            sentence = _("The spots {one} and {other} are in the same place.")
            raise mistake(sentence, one=quoted(other), other=quoted(title))


@lru_cache(maxsize=32)
def pits(rows: Rows, stores: int) -> BoardShape:
    """The lower rows are seat 0's. The stores come last: the left one, if any, and the right."""
    cells, widest = [], max(map(len, rows))
    for down, row in enumerate(rows):
        seat = None if len(rows) % 2 else int(down < len(rows) / 2)
        left = (widest - len(row)) / 2
        cells += [
            Cell(*name, left + across, down * PIT_ROWS, seat=seat)
            for across, name in enumerate(row)
            if name
        ]
    lines, middle = rows_of(cells), (len(rows) - 1) * PIT_ROWS / 2
    ends = [(-1.08, 1), (widest + 0.08, 0 if stores == 2 else None)][2 - stores :]
    count = len(cells)
    cells += [Cell("", "", x, middle, seat=seat, reach=(0, middle)) for x, seat in ends]
    right, left_store = [len(cells) - 1] * (stores > 0), [count] * (stores == 2)
    upper = lines[0][::-1] if len(lines) == 2 else []
    ring = (*lines[-1], *right, *upper, *left_store) if len(lines) <= 2 else ()
    return BoardShape("pits", tuple(cells), ring=ring)


@lru_cache(maxsize=32)
def turned(shape: BoardShape, quarters: int) -> BoardShape:
    """Return a board of pits turned clockwise."""
    cells = shape.cells
    for _quarter in range(quarters):
        cells = tuple(cell._replace(x=-cell.y, y=cell.x, reach=cell.reach[::-1]) for cell in cells)
    if quarters % 2:  # there is width to spare, for larger targets
        cells = tuple(
            cell._replace(x=cell.x * WIDER, reach=(cell.reach[0] * WIDER + OVAL, 0))
            for cell in cells
        )
    return replace(shape, cells=cells, upright=quarters % 2 == 1)


def borders(shape: BoardShape, side: str) -> list[tuple[Point, Point]]:
    """Return the stretches of a grid's outline along a side. A corner is shared fairly."""

    def key(one: Point, other: Point) -> Point:
        return round(one[0] + other[0], 3), round(one[1] + other[1], 3)

    cells, sides = shape.cells, shape.sides
    if f"upper {side}" in sides:
        return borders(shape, f"upper {side}") + borders(shape, f"lower {side}")
    plain = {name: _outwards(shape, name) for name in sides if f"upper {name}" not in sides}
    met: dict[Point, int] = {}
    for cell in cells:
        for ends in pairwise([*cell.corners, cell.corners[0]]):
            met[key(*ends)] = met.get(key(*ends), 0) + 1
    found = []
    for at in sides[side]:
        cell, rivals = cells[at], [name for name in plain if at in sides[name]]
        for one, other in pairwise([*cell.corners, cell.corners[0]]):
            middle = (one[0] + other[0]) / 2, (one[1] + other[1]) / 2
            for end in (one, other) if met[key(one, other)] == 1 else ():
                x, y = (end[0] + middle[0]) / 2 - cell.x, (end[1] + middle[1]) / 2 - cell.y
                facing = {name: x * plain[name][0] + y * plain[name][1] for name in rivals}
                if facing[side] == max(facing.values()) and facing[side] > -0.1:
                    found.append((middle, end))
    return found


def _outwards(shape: BoardShape, side: str) -> Point:
    if side in ("top", "bottom"):
        return 0, -1 if side == "top" else 1
    first, last = (shape.cells[shape.sides[side][end]] for end in (0, -1))
    x, y = last.x - first.x, last.y - first.y
    length = math.hypot(x, y) * (-1 if side.endswith("left") else 1)
    return y / length, -x / length


@lru_cache(maxsize=32)
def unowned(shape: BoardShape) -> BoardShape:
    """Return a board of pits for a game that does not have two seats."""
    return replace(shape, cells=tuple(cell._replace(seat=None) for cell in shape.cells))
