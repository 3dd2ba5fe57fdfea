"""Trifecta's silhouettes, as path data within 50 of the origin. Inner outlines are cut out."""

import math
import re

from tablier.core.drawing import svg

_PAIR = re.compile(r"(-?[\d.]+) (-?[\d.]+)")


def _mirrored(half: str) -> str:
    """Return a right half with its left. It must have absolute points alone, each as `x y`."""
    return half + _PAIR.sub(lambda pair: f"{svg.number(-float(pair[1]))} {pair[2]}", half)


def _turned(path: str, degrees: float) -> str:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))

    def turn(pair: re.Match[str]) -> str:
        x, y = float(pair[1]), float(pair[2])
        return f"{x * cos - y * sin:.1f} {x * sin + y * cos:.1f}"

    return _PAIR.sub(turn, path)


def _twins(x: float, y: float, radius: float) -> str:
    return svg.circle(x, y, radius) + svg.circle(-x, y, radius)


def _star(points: int, outer: float, inner: float) -> str:
    angles = [math.pi * i / points for i in range(2 * points)]
    radii = [outer, inner] * points
    return svg.polygon(
        [
            (round(r * math.sin(a), 1), round(-r * math.cos(a), 1))
            for a, r in zip(angles, radii, strict=True)
        ]
    )


EAGLE = (
    "M-37 33C-33 20 -33 10 -32 2L-42 4C-39 -4 -35 -11 -31 -16L-41 -18C-30 -33 -12 -40 5 -37"
    "C13 -36 19 -32 22 -27C37 -27 48 -17 47 -3C47 3 44 8 40 11C40 4 37 0 32 -1L5 -2L30 4"
    "C25 9 17 9 13 13C12 22 16 30 21 38L8 32L4 47L-7 34L-16 45L-22 30z"
    "M-11 -25L14 -19C11 -11 1 -10 -3 -18zM22 -23C22 -15 19 -9 13 -5L17 -5C23 -9 25 -15 25 -23z"
    "M-22 4C-21 12 -19 18 -15 24C-16 17 -16 11 -15 6zM-6 10C-5 16 -3 21 1 26C0 20 0 15 1 11z"
)
SWALLOW = _turned(
    _mirrored(
        "M0 -46L3 -38Q10 -34 9 -24C25 -33 45 -17 52 14C39 0 25 -4 10 0C9 6 7 11 6 14"
        "C10 25 15 36 18 50C11 39 5 32 0 27z"
    ),
    40,
)
OWL = _mirrored(
    "M0 -27C11 -32 24 -30 36 -41C40 -33 39 -26 35 -20C43 -9 43 7 36 19C29 32 14 41 0 44z"
    "M0 7L6 14L0 29zM12 24L18 30L24 21L18 25z"
    "M3 -7C11 -16 21 -19 29 -16C36 -7 34 10 20 12C10 13 3 4 3 -7z"
) + _twins(18, -2, 7)
WOLF = _mirrored(
    "M0 -28L12 -27C18 -37 26 -46 35 -51C39 -40 39 -27 35 -17L44 -3L38 -2L47 13L37 12L39 25"
    "L27 23L16 34C14 44 8 50 0 50z"
    "M19 -25C22 -31 26 -36 31 -40C32 -33 32 -27 30 -20z"
    "M8 3C11 -5 19 -9 28 -9C25 -1 18 3 12 2L10 10z"
    "M0 28L7 28Q9 33 2 37L2 40L9 40Q5 44 0 43z"
    "M10 14C11 20 13 25 14 30L17 25C14 22 12 18 10 14z"
    "M0 -20L3 -13L0 -3zM25 8L33 6L24 15z"
)
BEAR = _mirrored(
    "M0 -38C8 -38 15 -37 20 -34C24 -47 44 -46 45 -31C45 -25 42 -21 38 -19C43 -11 45 -2 45 5"
    "L49 15L43 14L44 26L37 23L34 35L28 32C21 42 11 47 0 47z"
    "M26 -31C29 -39 39 -38 38 -30C38 -27 36 -25 34 -24C32 -27 29 -29 26 -31z"
    "M9 -7L25 -14C25 -6 20 -2 13 -4z"
    "M0 11C6 11 10 12 10 16C10 20 5 23 1.5 24L1.5 28C5 31 9 31 13 29C10 35 4 35 0 32z"
    "M9 -1C11 6 18 12 19 22C19 28 17 33 13 38C20 34 23 28 23 21C22 11 13 6 9 -1z"
    "M0 -27L2.5 -20L0 -10z"
)
TITAN = _mirrored(
    "M0 -38L7 -20L14 -22C27 -24 31 -34 27 -49C46 -37 46 -15 28 -5L36 7L25 8L24 22L14 25"
    "L10 40L0 50zM5 5L21 -8C21 2 15 8 5 5zM0 22L9 19L6 31L3 26L0 33z"
)
FEATHER = _turned(
    "M0 -50C18 -36 22 -16 18 0L9 5L17 7C14 19 8 27 2.5 30L2.5 50L-2.5 50L-2.5 30"
    "C-14 24 -20 8 -19 -8L-10 -5L-18 -17C-16 -30 -10 -41 0 -50zM0 -32L2.5 24L-2.5 24z",
    35,
)
WING = _mirrored(  # it spreads upward from the origin, to fill a tile
    "M0 -30C3 -45 6 -58 0 -74z"
    "M3 -29C9 -42 16 -54 14 -70C8 -58 7 -43 3 -29z"
    "M7 -29C16 -41 26 -56 30 -73C19 -61 14 -44 7 -29z"
)

# By kind of creature, and then for a Fowl whose aspect is gone.
SETS = {
    "creatures": (EAGLE, SWALLOW, OWL, WOLF, BEAR, TITAN, FEATHER),
    "symbols": (
        "M0 -44L36 0L0 44L-36 0z",
        _turned(_mirrored("M0 -48L25 -10L7 -15L7 16L19 30L19 46L0 33z"), 45),
        svg.circle(0, 0, 40) + svg.circle(0, 0, 29) + svg.circle(0, 0, 17),
        _mirrored("M6 -34L26 -34L26 34L6 34z"),
        _mirrored("M0 -34L9 -34L9 34L0 34zM19 -34L37 -34L37 34L19 34z"),
        _star(6, 46, 22),
        svg.circle(0, 0, 20),
    ),
}

FLAME = (
    "M2 -46C6 -28 30 -14 30 12C30 30 17 42 0 42C-17 42 -30 30 -30 13C-30 2 -25 -7 -18 -14"
    "C-17 -7 -15 -3 -11 -1C-14 -18 -9 -35 2 -46z"
    "M1 4C-5 12 -12 17 -12 25C-12 31 -6 35 0 35C7 35 12 31 12 24C12 16 4 12 1 4z"
)
WAVES = "".join(
    f"M-38 {y}C-24 {y - 18} -12 {y - 8} 0 {y - 3}C12 {y + 2} 24 {y + 6} 38 {y - 10}L38 {y + 3}"
    f"C24 {y + 19} 12 {y + 15} 0 {y + 10}C-12 {y + 5} -24 {y - 5} -38 {y + 13}z"
    for y in (-25, -1, 23)
)
SUN = _star(12, 46, 29) + svg.circle(0, 0, 23) + svg.circle(0, 0, 17)
FACTIONS = (FLAME, WAVES, SUN)
BURST = _star(8, 18, 9.5)

TOWER = _mirrored(
    "M0 -44L7 -44L7 -34L15 -34L15 -44L29 -44L29 -22L21 -14L24 30L33 36L33 44L10 44L10 24"
    "Q10 12 0 11zM0 -19Q4 -18 4 -13L4 -2L0 -2z"
)
PORTCULLIS = _mirrored(
    "M0 -42C20 -40 34 -26 34 -4L34 38L25 38L25 22L15 22L15 32L12 39L9 32L9 22L3 22L3 32L0 39z"
    "M3 -32Q6 -32 9 -30L9 -16L3 -16zM15 -27Q21 -23 23 -16L15 -16z"
    "M3 -10L9 -10L9 3L3 3zM15 -10L25 -10L25 3L15 3zM3 9L9 9L9 16L3 16zM15 9L25 9L25 16L15 16z"
)
CROWN = _mirrored("M0 -38L17 -6L44 -26L34 20L0 20zM0 26L34 26L34 36L0 36z")
SHIELD = "M0 -48Q18 -38 40 -38C42 6 30 34 0 50C-30 34 -42 6 -40 -38Q-18 -38 0 -48z"
PADLOCK = _mirrored(
    "M0 -42Q24 -42 24 -14L24 -8L33 -8L33 38L0 38zM0 -31Q13 -31 13 -14L13 -8L0 -8z"
    "M0 4Q9 6 4 15L6 27L0 27z"
)
