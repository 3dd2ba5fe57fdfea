"""Where Trictrac's things lie in a picture.

Places go *along* the board from the talons' end, and *across* it from its middle line towards a
seat. A tall picture is a wide one given a quarter turn, with thinner ends and broader points.
"""

from dataclasses import dataclass
from functools import cached_property

from tablier.core.drawing import svg
from tablier.core.drawing.scenes import Box, Spot
from tablier.games.trictrac.rules.geometry import COIN, HOLE, OFF, POINTS, QUARTER, TALON, pegged

LENGTH, EDGE = 1000, 10
IN_LINE = 4  # checkers that lie flat on a point; the rest are piled on the last of them
TOKEN_POINTS = {2: 2, 4: 4, 6: 6, 8: 7, 10: 12}  # a score, and the point at whose tip it is marked
DICE_SPOT = "dice"


@dataclass(frozen=True)
class TrictracLayout:
    tall: bool
    facing: int
    tray: int  # the width of the end that holds the checkers borne off
    pitch: int  # of a point
    bar: int
    rail: int  # the width of a side, with its numbers and peg holes
    depth: int  # from the middle line to the foot of the points
    type_size: int

    @classmethod
    def fitting(cls, tall: bool, facing: int) -> "TrictracLayout":
        if tall:
            return cls(tall, facing, tray=52, pitch=76, bar=24, rail=74, depth=370, type_size=30)
        return cls(tall, facing, tray=76, pitch=72, bar=36, rail=68, depth=350, type_size=22)

    @cached_property
    def half(self) -> int:
        return self.depth + self.rail

    @cached_property
    def radius(self) -> float:
        return self.pitch * 0.465

    @property
    def tip(self) -> float:
        """How far across the tips of the points are."""
        return self.depth - 2 * IN_LINE * self.radius - 8

    @property
    def extent(self) -> tuple[int, int]:
        return (2 * self.half, LENGTH + EDGE) if self.tall else (LENGTH, 2 * self.half + EDGE)

    @property
    def hinge(self) -> float:
        return self.along(QUARTER) + (self.pitch + self.bar) / 2

    def at(self, seat: int, along: float, across: float) -> svg.Point:
        across = self.half + (across if seat == self.facing else -across)
        return (across, LENGTH - along) if self.tall else (along, across)

    def box(self, seat: int, along: tuple[float, float], across: tuple[float, float]) -> Box:
        (x, y), (far_x, far_y) = (self.at(seat, *ends) for ends in zip(along, across, strict=True))
        return Box(min(x, far_x), min(y, far_y), abs(x - far_x), abs(y - far_y))

    def along(self, column: float) -> float:
        """Return the middle of a side's point from 1 to 12, or for 0 that of the tray."""
        if not column:
            return self.tray / 2
        return self.tray + (column - 0.5) * self.pitch + self.bar * (column > QUARTER)

    def on(self, seat: int, point: int, across: float) -> svg.Point:
        """Return a place on the axis of a seat's point, or of its tray."""
        side, column = _side_and_column(seat, point)
        return self.at(side, self.along(column), across)

    def strip(self, seat: int, first: int, last: int, inner: float = 0, outer: float = 0) -> Box:
        """Return the ground of some points in a row, from `inner` to `outer` beyond their feet."""
        side, column = _side_and_column(seat, first)
        low, high = sorted((column, _side_and_column(seat, last)[1]))
        half = (self.pitch if column else self.tray) / 2
        along = (self.along(low) - half, self.along(high) + half)
        return self.box(side, along, (inner, self.depth + outer))

    def checker(self, seat: int, point: int, below: int) -> svg.Point:
        """Return the centre of a checker that has this many before it on its point."""
        if point == OFF:
            return self.on(seat, OFF, self.depth - 16 - 19 * below)
        flat = min(below, IN_LINE - 1)
        x, y = self.on(seat, point, self.depth - 3 - (2 * flat + 1) * self.radius)
        lift = (below - flat) ** 0.7 * (1.6 if self.tall else 2.6)
        return x - lift * (1 if self.tall else 0.3), y - lift

    def number(self, seat: int, point: int) -> svg.Point:
        return self.on(seat, point, self.depth + self.rail * 0.31)

    def hole(self, seat: int, holes: int) -> svg.Point:
        return self.on(seat, pegged(holes), self.depth + self.rail * (0.77 if self.tall else 0.72))

    def token(self, seat: int, points: int, aside: float = 0) -> svg.Point:
        return self.at(seat, self.along(TOKEN_POINTS[points]) + aside, self.tip - 16)

    def waiting_token(self, number: int) -> svg.Point:
        return self.at(self.facing, self.along(TALON), (number - 1) * self.pitch * 0.58)

    def die(self, number: int, spent: bool = False) -> svg.Point:
        if spent:
            return self.at(self.facing, self.hinge, (number - 0.5) * self.pitch * 0.64)
        return self.at(self.facing, self.along(3.5 + (number - 0.5) * 1.2), 0)

    def middle(self, table: int) -> svg.Point:
        """Return the centre of the half with the talons, or for 1 of that with the coins."""
        return self.at(0, self.along(3.5 + QUARTER * table), 0)

    def spots(self) -> dict[str, Spot]:
        found = {}
        for seat, point in [(0, point) for point in range(TALON, OFF)] + [(0, OFF), (1, OFF)]:
            outline = svg.rectangle(*self.strip(seat, point, point, 40, self.rail * 0.55), 8)
            found[point_spot(seat, point)] = Spot(outline, *self.on(seat, point, self.depth * 0.6))
        dice = self.box(0, (self.along(2.2), self.along(4.8)), (-46, 46))
        found[DICE_SPOT] = Spot(svg.rectangle(*dice, 16), *self.middle(0))
        for seat in range(2):
            for points in TOKEN_POINTS:
                x, y = self.token(seat, points)
                found[token_spot(seat, points)] = Spot(svg.circle(x, y, self.pitch * 0.6), x, y)
        home = svg.rectangle(*self.box(0, (0, self.along(1.5)), (-self.tip, self.tip)), 16)
        found[token_spot(0, HOLE)] = Spot(home, *self.waiting_token(1))
        return found


def _side_and_column(seat: int, point: int) -> tuple[int, int]:
    return (seat, point) if point <= COIN else (1 - seat, OFF - point)


def point_spot(seat: int, point: int) -> str:
    """Return the spot of a seat's point. Spots go by White's numbers, whoever rolls."""
    if point > POINTS:
        return f"off{seat}"
    return f"point{OFF - point if seat else point}"


def token_spot(seat: int, points: int) -> str:
    """Return the spot where a token marks these points. Twelve bring it home."""
    return "tokens" if points == HOLE else f"token{seat}-{points}"
