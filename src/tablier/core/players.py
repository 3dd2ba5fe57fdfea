"""Who can be to act, beside the seats, which count from 0; and what each scores."""

from collections.abc import Collection
from dataclasses import dataclass
from math import copysign
from typing import Literal

CHANCE = -1
OVER = -2
MOST_POINTS = 10**12  # either way
SPAN = 0.4  # of worth, from the fewest points that random games scored to the most
STRAIGHT = 0.4  # how far from a half `bounded` changes nothing

Teams = tuple[tuple[int, ...], ...]  # every seat once
Goal = Literal["win", "points", "fewest points"]


@dataclass(frozen=True)
class Stakes:
    """What some random games show of a game's points."""

    least: float
    most: float
    total: float | None  # of all the sides, if it was always the same
    sign: int  # -1 where fewer are better, or else 1

    @property
    def width(self) -> float:
        return self.most - self.least or abs(self.most) or 1

    def worth(self, points: float) -> float:
        """Put points on the scale of winning chances. The middle of those seen is a half."""
        return 0.5 + (points - (self.least + self.most) / 2) * self.sign * SPAN / self.width

    def points_in(self, worth: float) -> float:
        """Return how many points a difference in worth stands for."""
        return worth * self.width / SPAN


def bounded(worth: float) -> float:
    """Return a worth between 0 and 1. Only the ends of the scale are bent, and order is kept."""
    beyond = abs(worth - 0.5) - STRAIGHT
    if beyond <= 0:
        return worth
    room = 0.5 - STRAIGHT
    return 0.5 + copysign(STRAIGHT + room * beyond / (room + beyond), worth - 0.5)


def apart(seats: int) -> Teams:
    """Return each seat as a team of its own."""
    return tuple((seat,) for seat in range(seats))


def shares(winners: Collection[int], seats: int, teams: Teams = ()) -> tuple[float, ...]:
    """Return each seat's share of the one point that a game is worth. All share a draw.

    A seat scores all that its team does. A lone team has nobody to draw with, and loses.
    """
    if not teams:
        sharers = winners or range(seats)
        return tuple(1 / len(sharers) if seat in sharers else 0.0 for seat in range(seats))
    won = [team for team in teams if any(seat in winners for seat in team)]
    if not won and len(teams) > 1:
        won = list(teams)
    return tuple(
        1 / len(won) if any(seat in team for team in won) else 0.0 for seat in range(seats)
    )


def figure(points: float) -> str:
    """Return points as people write them: 31, or 2.5."""
    return str(points) if isinstance(points, int) else f"{points + 0.0:.10g}"
