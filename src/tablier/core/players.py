"""Who can be to act, beside the seats, which count from 0; and what each scores."""

from collections.abc import Collection
from typing import Literal

CHANCE = -1
OVER = -2

Teams = tuple[tuple[int, ...], ...]  # every seat once
Goal = Literal["win", "points", "fewest points"]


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
