"""Who can be to act, beside the seats, which count from 0; and what each scores."""

from collections.abc import Collection

CHANCE = -1
OVER = -2


def shares(winners: Collection[int], seats: int) -> tuple[float, ...]:
    """Return each seat's share of the one point that a game is worth. All share a draw."""
    sharers = winners or range(seats)
    return tuple(1 / len(sharers) if seat in sharers else 0.0 for seat in range(seats))
