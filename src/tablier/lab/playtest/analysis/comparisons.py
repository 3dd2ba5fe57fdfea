"""How each variant differs from the one that it changes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from tablier.lab.intervals import ALPHA, Figure, difference
from tablier.lab.playtest.analysis import claims
from tablier.lab.playtest.analysis.points import mean_of
from tablier.lab.playtest.analysis.summary import LevelSummary
from tablier.lab.playtest.play.plan import Plan
from tablier.lab.playtest.play.tally import GameTally

Measure = Literal["score", "draws", "length", "points"]
FEWEST_LENGTHS = 20  # a few games may all be alike by luck, and then any gap would look sure


@dataclass(frozen=True)
class VariantChange:
    variant: int
    against: int
    measure: Measure
    seat: int | None  # whose score
    before: float
    after: float
    change: Figure  # with its 95% interval
    sure: Figure  # with an interval that allows for all the other changes
    alpha: float  # that interval's


def changes(plan: Plan, tallies: Sequence[GameTally]) -> list[VariantChange]:
    """Variants share their seeds, which makes them more alike than the intervals suppose."""
    wanted = [
        (at, variant.against, measure, seat)
        for at, variant in enumerate(plan.variants)
        if variant.against is not None
        for measure, seat in _measures(plan, tallies, at, variant.against)
    ]
    found, alpha = [], claims.VARIANTS / max(len(wanted), 1)
    for at, against, measure, seat in wanted:
        after, before, sure_after, sure_before = (
            _figure(tallies[each], measure, seat, level)
            for level in (ALPHA, alpha)
            for each in (at, against)
        )
        if after and before and sure_after and sure_before:
            gaps = difference(after, before), difference(sure_after, sure_before)
            found.append(
                VariantChange(at, against, measure, seat, before.value, after.value, *gaps, alpha)
            )
    return found


def _measures(
    plan: Plan, tallies: Sequence[GameTally], at: int, against: int
) -> Iterator[tuple[Measure, int | None]]:
    new, old, one, other = plan.variants[at], plan.variants[against], tallies[at], tallies[against]
    lone = [len(each.game.sides) == 1 for each in (new, old)]
    if all(lone):
        if not new.unopposed:
            yield "score", 0
    elif new.teams == old.teams and not any(lone):
        teams = new.teams[:1] if len(new.teams) == 2 else new.teams
        yield from (("score", team[0]) for team in teams)
    if not any(lone):
        yield "draws", None
    if min(one.main.counted.total(), other.main.counted.total()) >= FEWEST_LENGTHS:
        yield "length", None
        if len(one.main.points.scored) == len(other.main.points.scored) > 0:
            yield "points", None


def _figure(tally: GameTally, measure: Measure, seat: int | None, alpha: float) -> Figure | None:
    if measure == "length":
        return tally.length.figure(alpha)
    if measure == "points":
        return mean_of(tally.main.points.telling, alpha)
    return tally.share(tally.main.played[()] if seat is None else tally.scores[seat], alpha)


def tilt(level: LevelSummary, variants: int) -> Figure:
    """Return how far from even the worst side scores. All variants' intervals hold at once."""
    even, alpha = 1 / len(level.scores), claims.seat_alpha(len(level.scores), variants)
    sure = [claims.widened(score, alpha) for score in level.scores]
    return Figure(
        max(abs(each.value - even) for each in sure),
        max(max(each.low - even, even - each.high, 0) for each in sure),
        max(max(each.high - even, even - each.low) for each in sure),
        level.counted,
    )
