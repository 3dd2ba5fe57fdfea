"""What a report may claim. All its claims together are wrong in at most one report in twenty.

That 5% is shared among the topics here, and within a topic equally among all the claims that could
have been made (Bonferroni's rule). So a claim needs more than a 95% interval that leaves out even.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from typing import Literal

from tablier.lab.intervals import ALPHA, Figure, games_needed, share, student

SEATS, VARIANTS, OPENINGS, LADDER, UNUSED = 0.02, 0.01, 0.01, 0.005, 0.005
MARGIN = 0.05  # a score that is surely this near to even is called even
MORE = 1.5  # advise at least so many times the games that did not tell
MOST_ADVISED = 10**6
TOO_FEW = "Too few games to tell"
POINTS = f"{100 * MARGIN:.0f} points"

Verdict = Literal["found", "even", "unsure"]


@dataclass(frozen=True)
class Finding:
    topic: str
    verdict: Verdict | Literal["proved", "depends", "note"]  # a note claims no difference
    headline: str
    detail: str
    variant: int | None = None
    games_needed: int | None = None

    @property
    def text(self) -> str:
        return f"{self.headline} {self.detail}"


@dataclass(frozen=True)
class Claim:
    verdict: Verdict
    needed: int | None = None  # if unsure, about how many games would settle it


def widened(figure: Figure, alpha: float) -> Figure:
    """Return a share with another interval."""
    return share(figure.value * figure.count, figure.count, alpha)


def widened_mean(figure: Figure, alpha: float) -> Figure:
    """Return a mean, whose interval was not cut, with another."""
    freedom = figure.count - 1
    radius = (figure.high - figure.value) * student(alpha, freedom) / student(ALPHA, freedom)
    return Figure(figure.value, figure.value - radius, figure.value + radius, figure.count)


def seat_alpha(seats: int, variants: int) -> float:
    """With two seats, what is said of one is said of the other."""
    return SEATS / variants / (1 if seats <= 2 else seats)


def failing_a_gap(scores: Sequence[Figure], even: float, alpha: float) -> Claim:
    """No gap is shown: return whether the scores are surely near to even, or what would tell."""
    sure = [widened(score, alpha) for score in scores]
    if all(even - MARGIN < each.low and each.high < even + MARGIN for each in sure):
        return Claim("even")
    gap = max(abs(score.value - even) for score in scores)
    return unsure(gap, even * (1 - even), alpha, scores[0].count)


def games_to_part(wins: Sequence[float], games: int, alpha: float) -> float:
    """Return about how many games would show that wins in these shares are uneven."""
    even, won = 1 / len(wins), sum(wins)
    gap = max(abs(each / won - even) for each in wins) if won else 0
    return games_needed(gap, even * (1 - even) * games / won, alpha) if gap else inf


def unsure(gap: float, variance: float, alpha: float, played: int) -> Claim:
    """Advise the games that would show this gap or, if it is small, put it inside the margin."""
    return Claim("unsure", games_needed(max(gap, MARGIN - gap), variance, alpha, MORE * played))
