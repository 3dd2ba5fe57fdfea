"""Where Tricala's things lie in a picture: the pits, a bowl for each seat, and the hand."""

import math
from dataclasses import dataclass
from functools import cache

from tablier.core.drawing import svg
from tablier.core.drawing.scenes import Spot
from tablier.core.drawing.svg import Point
from tablier.games.tricala.rules.geometry import CORNER_PITS, NAMES, PLACES, ROWS

PITCH, PIT, RIM, EDGE = 156, 66, 100, 14
ROW = PITCH * math.sqrt(3) / 2
TOP = RIM + 4  # the centre of a1
HEIGHT = 900
BOWL, PLAQUE_WIDTH, PLAQUE_HEIGHT = 86, 204, 82
CHOICE = 41  # the radius of a colour to choose, which fits between three pits' stones
CHOICE_ANGLES = (150, 30, 90)
GOLDEN_TURN = math.radians(137.5)


@dataclass(frozen=True)
class TricalaLayout:
    seats: int
    tall: bool

    @property
    def extent(self) -> tuple[int, int]:
        if self.seats == 2:
            return (990 if self.tall else 1040), HEIGHT
        return (990, HEIGHT + 2 * BOWL + 30) if self.tall else (1180, HEIGHT)

    def centre(self, pit: int) -> Point:
        row, number = PLACES[pit]
        return self.extent[0] / 2 + (number - row / 2) * PITCH, TOP + row * ROW

    def outline(self, margin: float) -> str:
        """Return the rounded triangle that passes this far outside the outer pits' centres."""
        path = ""
        for side, pit in enumerate(CORNER_PITS):
            start, end = (
                around(self.centre(pit), margin, turn - 120 * side) for turn in (-30, -150)
            )
            path += f"{'L' if side else 'M'}{start[0]:.1f} {start[1]:.1f}"
            path += f"A{margin} {margin} 0 0 0 {end[0]:.1f} {end[1]:.1f}"
        return path + "z"

    def bowl(self, seat: int) -> Point:
        width, top = self.extent[0], BOWL + 8
        if seat == 2:
            return (width / 2 - 96, HEIGHT + top + 4) if self.tall else (108, 372)
        inset = 108 if self.tall else 128 if self.seats == 2 else 246
        return (width - inset if seat else inset), top

    def plaque(self, seat: int) -> Point:
        """Return the centre of the plate that shows a seat's progress."""
        x, y = self.bowl(seat)
        return (x + 200, y) if seat == 2 and self.tall else (x, y + BOWL + PLAQUE_HEIGHT / 2 + 2)

    @property
    def quiet_count(self) -> Point:
        return self.extent[0] - (128 if self.seats == 2 and not self.tall else 108), 316

    def hand(self, pit: int) -> Point:
        """Return where the hand hovers over a pit: between two rows, so that it hides little."""
        x, y = self.centre(pit)
        return x, y - 72

    def outside(self, pit: int) -> Point:
        """Return the point on the board's rim beside an edge pit."""
        row, number = PLACES[pit]
        if row == ROWS - 1:
            return around(self.centre(pit), 88, 90)
        return around(self.centre(pit), 100, -150 if number == 0 else -30)

    def choice(self, pit: int, colour: int) -> Point:
        """Return where a colour is offered, beside the pit that waits for it."""
        x, y = around(self.centre(pit), 92, CHOICE_ANGLES[colour])
        (width, height), margin = self.extent, CHOICE + 4
        return min(max(x, margin), width - margin), min(y, height - margin)

    def spots(self) -> dict[str, Spot]:
        def spot(centre: Point, radius: float) -> Spot:
            return Spot(svg.circle(*centre, radius), *centre)

        found = {name: spot(self.centre(pit), PITCH / 2 - 1) for pit, name in enumerate(NAMES)}
        for seat in range(self.seats):
            found[bowl_spot(seat)] = spot(self.bowl(seat), BOWL)
            for pit in range(len(NAMES)):
                reach = 66 if self.seats == 2 else 50
                found[choice_spot(pit, seat)] = spot(self.choice(pit, seat), reach)
        return found

    def lines(self) -> list[tuple[Point, Point]]:
        """Return the ends of the straight lines that a sowing can follow."""
        last = ROWS - 1
        ends = [
            pair
            for i in range(last)
            for pair in (
                ((i + 1, 0), (i + 1, i + 1)),
                ((i, 0), (last, last - i)),
                ((i, i), (last, i)),
            )
        ]
        return [(self.centre(PLACES.index(a)), self.centre(PLACES.index(b))) for a, b in ends]


def bowl_spot(seat: int) -> str:
    return f"bowl{seat}"


def choice_spot(pit: int, colour: int) -> str:
    return f"{NAMES[pit]}-colour{colour}"


def around(centre: Point, distance: float, degrees: float) -> Point:
    angle = math.radians(degrees)
    return centre[0] + distance * math.cos(angle), centre[1] + distance * math.sin(angle)


def spiral(number: int, spacing: float) -> Point:
    distance, angle = spacing * math.sqrt(number + 0.55), number * GOLDEN_TURN
    return distance * math.cos(angle), distance * math.sin(angle)


@cache
def nest(count: int) -> tuple[float, list[Point]]:
    """Return the radius of this many stones in a pit, and where they lie about its centre."""
    if count <= 4:
        radius, spread, first = [(29, 0, 0), (27, 27, 190), (25, 28, 150), (23, 32, 135)][count - 1]
        return radius, [
            around((0, -9 if count < 3 else -5), spread, first + i * 360 / count)
            for i in range(count)
        ]
    if count <= 7:
        ringed = min(count, 6)
        ring = [around((0, -4), 5.6 * ringed + 4, 126 + i * 360 / ringed) for i in range(ringed)]
        return 19.5, [*ring, (0, -4)][:count]
    return 18, [spiral(i, 44 / math.sqrt(count)) for i in reversed(range(count))]
