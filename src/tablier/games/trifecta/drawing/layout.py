"""Where Trifecta's things lie in a picture: the chamber, and a tray in each corner beside it."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from tablier.core.drawing import svg
from tablier.core.drawing.scenes import Box, Spot
from tablier.core.drawing.svg import Point
from tablier.games.trifecta.rules.creatures import ARMY
from tablier.games.trifecta.rules.geometry import CENTRES, NAMES, ROWS, vertices

Tiles = tuple[int, ...]

UNIT = 100  # a tile's edge in the art of pieces and marks, which is scaled to suit the chamber
SLANT = math.sqrt(3)
SIDE, FRAME, EDGE = 1000, 34, 12
WIDTH, HEIGHT = SIDE + 2 * FRAME + 4, round(SIDE * SLANT / 2) + 2 * FRAME + EDGE + 4
TIP = (WIDTH / 2, FRAME + 2)
TRAY_HEIGHT, TRAY_WIDTH = 244, 452
GROOVE_RADIUS = 21
LEAST_FOCUS = 5.4  # tile edges: enough to see what stands round a creature

PLAQUE_MIDDLE = WIDTH - 170
GAUGE = Box(PLAQUE_MIDDLE - 125, 206, 250, 14)


def mean(points: Iterable[Point]) -> Point:
    xs, ys = zip(*points, strict=True)
    return sum(xs) / len(xs), sum(ys) / len(ys)


def _flat(point: tuple[int, int]) -> Point:
    return point[0] * UNIT / 2, point[1] * UNIT * SLANT / 6


def inset(corners: Sequence[Point], depth: float) -> list[Point]:
    """Return a convex outline with every side moved inward."""
    moved = []
    for i, corner in enumerate(corners):
        back = svg.toward(corner, corners[i - 1], 1)
        on = svg.toward(corner, corners[(i + 1) % len(corners)], 1)
        moved.append(svg.toward(corner, mean([back, on]), 2 * depth / math.dist(back, on)))
    return moved


@cache
def bodies(tiles: Tiles) -> list[list[Point]]:
    """Return the corners of a footprint about its centre: one body, or the Gigas's three."""
    x, y = mean(_flat(CENTRES[tile]) for tile in tiles)
    parts = [vertices(CENTRES[tile]) for tile in tiles]
    uses = Counter(vertex for part in parts for vertex in part)
    if len(uses) == len(tiles) + 2:  # joined by edges; a vertex of three tiles lies along a side
        parts = [[vertex for vertex, count in uses.items() if count < 3]]
    shifted = [[(a - x, b - y) for a, b in map(_flat, part)] for part in parts]
    return [_clockwise(part) for part in shifted]


def _clockwise(corners: list[Point]) -> list[Point]:
    x, y = mean(corners)
    return sorted(corners, key=lambda corner: math.atan2(corner[1] - y, corner[0] - x - 0.01))


@cache
def outline(tiles: Tiles, depth: float, rounding: float) -> str:
    """Return a path about a footprint's centre, this far inside its edges."""
    return "".join(svg.polygon(inset(body, depth), rounding) for body in bodies(tiles))


def tray(right: bool, depth: float = 0) -> str:
    """Return the outline of a tray, whose inner side follows the chamber's."""
    foot = TRAY_WIDTH - TRAY_HEIGHT / SLANT
    corners = [(2, 2), (TRAY_WIDTH, 2), (foot, TRAY_HEIGHT), (2, TRAY_HEIGHT)]
    moved = [(WIDTH - x if right else x, y) for x, y in inset(corners, depth)]
    return svg.polygon(moved, 30 - depth)


def groove(seat: int) -> Box:
    """Return where an army's captured pieces lie."""
    return Box(22, 71 + 53 * seat, 350 - 29 * seat, 2 * GROOVE_RADIUS + 4)


def in_groove(seat: int, number: int) -> Point:
    x, y, width, height = groove(seat)
    return x + height / 2 + 2 + number * (width - height - 4) / (len(ARMY) - 1), y + height / 2 - 1


def lamp(seat: int) -> Point:
    """Return where a faction's emblem shows whether it is to move."""
    return PLAQUE_MIDDLE + 92 * (seat - 1), 108


@dataclass(frozen=True)
class TrifectaLayout:
    size: int

    @property
    def rows(self) -> int:
        return ROWS[self.size]

    @property
    def tiles(self) -> range:
        return range(self.rows**2)

    @property
    def scale(self) -> float:
        return SIDE / self.rows / UNIT

    def point(self, point: tuple[int, int]) -> Point:
        x, y = _flat(point)
        return TIP[0] + x * self.scale, TIP[1] + y * self.scale

    @property
    def tips(self) -> list[Point]:
        rows = self.rows
        return [self.point(tip) for tip in ((0, 0), (rows, 3 * rows), (-rows, 3 * rows))]

    def centre(self, tiles: Tiles) -> Point:
        return _centre(self, tiles)

    def at(self, tiles: Tiles, *art: str) -> str:
        """Return art, drawn for tiles `UNIT` long, centred on these tiles."""
        return svg.placed(*self.centre(tiles), *art, scale=self.scale)

    def spot(self, tile: int) -> Spot:
        corners = [self.point(vertex) for vertex in vertices(CENTRES[tile])]
        return Spot(svg.polygon(corners), *self.centre((tile,)))

    def spots(self) -> dict[str, Spot]:
        return {NAMES[tile]: self.spot(tile) for tile in self.tiles}

    def focus(self, tiles: Iterable[int]) -> Box:
        """Return a box within the picture that shows these tiles, and some ground round them."""
        xs, ys = zip(*map(_centres(self).__getitem__, tiles), strict=True)
        edge = UNIT * self.scale

        def span(values: Sequence[float], most: int) -> tuple[int, int]:
            length = min(max(max(values) - min(values) + 1.5 * edge, LEAST_FOCUS * edge), most)
            start = (max(values) + min(values) - length) / 2
            return int(min(max(start, 0), most - length)), int(length)

        (x, width), (y, height) = span(xs, WIDTH), span(ys, HEIGHT)
        return Box(x, y, width, height)


@cache
def _centres(layout: TrifectaLayout) -> list[Point]:
    return [layout.centre((tile,)) for tile in layout.tiles]


@cache
def _centre(layout: TrifectaLayout, tiles: Tiles) -> Point:
    x, y = mean(layout.point(CENTRES[tile]) for tile in tiles)
    return round(x, 1), round(y, 1)
