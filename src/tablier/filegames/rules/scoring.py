"""What a call of `finish` comes to: who has won, and with what points."""

from collections.abc import Sequence
from typing import Any

from tablier.core.errors import quoted
from tablier.core.language import _
from tablier.core.players import MOST_POINTS, Goal, Teams, apart
from tablier.filegames.declaration import Declaration
from tablier.filegames.source import Breach

DIGITS = 9  # so that 0.1 + 0.2 ties with 0.3


class Scoring:
    """Methods that take `end`, which is what `finish` kept, raise Breach."""

    def __init__(self, design: Declaration, seats: int, teams: Teams, goal: Goal) -> None:
        self._design, self.seats, self.goal = design, seats, goal
        self.teams = teams or apart(seats)
        self._masks = [sum(1 << seat for seat in team) for team in self.teams]
        # A lone team has nobody to outscore. If the file ever names it, it wins only then.
        self._by_points = len(self.teams) > 1 or not any(each.named for each in design.finishes)

    def ending(self, end: Any, method: str) -> tuple[int, int]:
        """Return the winners as bits, whole teams, and the reason's index."""
        named, reason = self._design.ending(end[:2], self.seats, method)
        points = self.by_team(end, method)
        if points is None and self.goal != "win":
            sentence = _("The goal is points, so every finish() must give them, as points=[...].")
            raise Breach(method, sentence)
        if named or points is None or not self._by_points:
            return sum(mask for mask in self._masks if mask & named), reason
        best = min(points) if self.goal == "fewest points" else max(points)
        won = [mask for mask, each in zip(self._masks, points, strict=True) if each == best]
        return 0 if 1 < len(won) == len(points) else sum(won), reason

    def by_team(self, end: Any, method: str = "play") -> tuple[float, ...] | None:
        """Return each team's points: its own number, or the sum of its seats'."""
        given = self._given(end, method)
        if given is None or len(given) == len(self.teams) < self.seats:
            return given
        return tuple(round(sum(given[seat] for seat in team), DIGITS) for team in self.teams)

    def by_seat(self, end: Any) -> tuple[float, ...] | None:
        """Return each seat's points: its own number, or its team's."""
        given = self._given(end, "play")
        if given is None or len(given) == self.seats:
            return given
        own = {seat: each for team, each in zip(self.teams, given, strict=True) for seat in team}
        return tuple(own[seat] for seat in range(self.seats))

    def _given(self, end: Any, method: str) -> tuple[float, ...] | None:
        if len(end) == 2:
            return None
        (points,) = end[2:]
        sizes = {self.seats, len(self.teams)}
        if not (isinstance(points, tuple) and len(points) in sizes and _are_numbers(points)):
            sentence = _("points lists a number for each of the {seats} seats, not {value}.")
            if len(sizes) > 1:
                sentence = _(
                    "points lists a number for each team ({teams}) or seat ({seats}), not {value}."
                )
            elif self.seats == 1:
                sentence = _("points is one number, in a game for one, not {value}.")
            shown = quoted(list(points) if isinstance(points, tuple) else points)
            raise Breach(
                method, sentence.format(seats=self.seats, teams=len(self.teams), value=shown)
            )
        if not all(abs(each) <= MOST_POINTS for each in points):
            sentence = _("points must be finite, and within {most} of 0, not {value}.")
            raise Breach(method, sentence.format(most="10**12", value=quoted(list(points))))
        return tuple(round(each, DIGITS) for each in points)


def _are_numbers(points: Sequence[object]) -> bool:
    return all(type(each) in (int, float) for each in points)
