"""The slab of wood that a board is cut from, and where seeds lie in a pit. Units are cells."""

import math
from collections.abc import Iterable
from functools import lru_cache

from tablier.core.drawing.scenes import Box
from tablier.core.drawing.svg import Point
from tablier.filegames.tabletop.model.parts import BoardShape

RIM = 0.42
SEED, PIT_FLOOR = 0.105, 0.34  # a seed's radius, and how far from a pit's middle it may lie


@lru_cache(maxsize=32)
def outline(shape: BoardShape) -> list[Point]:
    """Return points round a grid and its rulers, with the corners rounded off."""
    points = [corner for cell in shape.cells for corner in cell.corners]
    inner = _hull([*points, *(ruler[:2] for ruler in shape.rulers)])
    corners = _squared(_hull((cell.x, cell.y) for cell in shape.cells), inner) or inner
    turns = [step * math.pi / 18 for step in range(36)]
    return _hull((x + RIM * math.cos(a), y + RIM * math.sin(a)) for x, y in corners for a in turns)


def _squared(figure: list[Point], points: list[Point]) -> list[Point]:
    """Return the least figure with sides parallel to this one's that holds the points."""
    lines = []
    for (ax, ay), (bx, by) in zip(figure, figure[1:] + figure[:1], strict=True):
        length = math.hypot(bx - ax, by - ay)
        nx, ny = (by - ay) / length, (ax - bx) / length
        lines.append((nx, ny, max(nx * x + ny * y for x, y in points)))
    corners = []
    for (a, b, c), (d, e, f) in zip(lines, lines[1:] + lines[:1], strict=True):
        if (sine := a * e - b * d) < 0.8:  # too sharp or too blunt to be a corner
            return []
        corners.append(((c * e - b * f) / sine, (a * f - c * d) / sine))
    return corners


@lru_cache(maxsize=32)
def bounds(shape: BoardShape) -> Box:
    across = down = 0.0
    if shape.kind == "graph":
        across = down = 0.95 if shape.wordy else 0.7
    elif shape.kind == "pits":  # the counts need room beside the rows, and not at the ends
        across, down = (1.12 + shape.cells[0].reach[0], 0.68) if shape.upright else (0.72, 1.12)
    xs, ys = zip(*([(c.x, c.y) for c in shape.cells] if across else outline(shape)), strict=True)
    width, height = max(xs) - min(xs) + 2 * across, max(ys) - min(ys) + 2 * down
    return Box(min(xs) - across, min(ys) - down, width, height)


@lru_cache(maxsize=256)
def heap(reach: Point, twist: int) -> list[Point]:
    """Return the places of seeds in a pit: a spiral from the middle, and a second on top."""
    found = []
    for start in (twist, twist + 70):
        for at in range(160):
            turn, far = math.radians(137.5 * at + start), 0.122 * math.sqrt(at + 0.45)
            x, y = far * math.cos(turn), far * math.sin(turn)
            if math.hypot(max(abs(x) - reach[0], 0), max(abs(y) - reach[1], 0)) <= PIT_FLOOR:
                found.append((x, y))
    return found


def _hull(points: Iterable[Point]) -> list[Point]:
    def half(ordered: Iterable[Point]) -> list[Point]:
        kept: list[Point] = []
        for x, y in ordered:
            while len(kept) > 1:
                (ax, ay), (bx, by) = kept[-2:]
                if (bx - ax) * (y - ay) - (by - ay) * (x - ax) > 1e-3:
                    break
                kept.pop()
            kept.append((x, y))
        return kept[:-1]

    ordered = sorted({(round(x, 4), round(y, 4)) for x, y in points})
    return half(ordered) + half(reversed(ordered))
