"""The slab of wood that a board is cut from, and where seeds lie in a pit. Units are cells."""

import math
from collections.abc import Iterable
from functools import lru_cache

from tablier.core.drawing.scenes import Box
from tablier.core.drawing.svg import Point
from tablier.filegames.tabletop.model.parts import BoardShape

SEED, PIT_FLOOR = 0.105, 0.34  # a seed's radius, and how far from a pit's middle it may lie


@lru_cache(maxsize=32)
def outline(shape: BoardShape) -> list[Point]:
    """Return points round a grid and its rulers, with the corners rounded off."""
    inner = _hull(corner for cell in shape.cells for corner in cell.corners)
    discs = [(x, y, 0.42) for x, y in inner] + [(x, y, 0.4) for x, y, _text in shape.rulers]
    turns = [step * math.pi / 18 for step in range(36)]
    return _hull((x + r * math.cos(a), y + r * math.sin(a)) for x, y, r in discs for a in turns)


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
                if (bx - ax) * (y - ay) - (by - ay) * (x - ax) > 1e-6:
                    break
                kept.pop()
            kept.append((x, y))
        return kept[:-1]

    ordered = sorted({(round(x, 4), round(y, 4)) for x, y in points})
    return half(ordered) + half(reversed(ordered))
