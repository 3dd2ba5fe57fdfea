"""Adds up the points of a series of games."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from tablier.lab.intervals import Moments

KEPT = 10_000  # the first games, from which the quantiles and the plot are made


@dataclass
class Amounts:
    moments: Moments = field(default_factory=Moments)
    kept: list[float] = field(default_factory=list)

    def add(self, value: float, *, repeat: bool) -> None:
        self.moments.add(value, repeat=repeat)
        if len(self.kept) < KEPT:
            self.kept.append(round(value, 9))


class PointsTally:
    def __init__(self) -> None:
        self.scored: list[Amounts] = []  # by side
        self.margin, self.lead = Amounts(), Amounts()

    def add(self, points: Sequence[float], margin: float | None, *, repeat: bool) -> None:
        self.scored = self.scored or [Amounts() for _side in points]
        for amounts, each in zip(self.scored, points, strict=True):
            amounts.add(each, repeat=repeat)
        if margin is not None:
            self.margin.add(margin, repeat=repeat)
        if len(points) == 2:
            self.lead.add(points[0] - points[1], repeat=repeat)

    @property
    def telling(self) -> Amounts:
        """The one number that says most of a game: the lead, or the margin, or the points."""
        return next(
            (each for each in (self.lead, self.margin, *self.scored) if each.kept), self.lead
        )
