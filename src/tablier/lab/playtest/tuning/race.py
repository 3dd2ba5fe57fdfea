"""Lets bots choose among an option's values. Each round, only those still in doubt play more.

Nothing is assumed of how the value acts: a target may be hard when low and hard again when high. A
wide range starts as a grid, which is refined beside the best value and where the gap changes sign.
"""

import math
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import pairwise
from statistics import fmean

from tablier.core.players import Teams, shares
from tablier.lab.intervals import Moments
from tablier.lab.jobs.runner import Runner
from tablier.lab.playtest.play.plan import Plan, Series
from tablier.lab.playtest.play.playing import Outcome
from tablier.lab.playtest.play.variety import VarietyStanding
from tablier.lab.playtest.tuning.dial import Dial

WHOLE, GRID = 25, 9  # a range of up to so many values is tried whole; a wider one at so many first
FIRST_SHARE = 0.25  # of the games, for the first look at every value
BATCHES, FEWEST = 24, 6  # the rest go in about so many batches, of at least so many games
DOUBT = 2.5  # standard errors, by which a value must be worse than the best to drop out
AT_ONCE = 3  # values that play in a round


class Entrant:
    """One value's games."""

    def __init__(self, sides: int) -> None:
        self.standing = VarietyStanding()
        self.gaps = [Moments() for _side in range(sides)]  # from what is aimed at

    @property
    def games(self) -> int:
        return self.standing.played.total()

    @property
    def worst(self) -> Moments:
        return max(self.gaps, key=lambda each: abs(each.mean))

    @property
    def distance(self) -> float:
        return abs(self.worst.mean)

    def error(self, spread: float) -> float:
        """Two games of the usual spread are added, so that a few alike do not seem sure."""
        gap = self.worst
        variance = (gap.squares + 2 * spread**2) / (gap.count + 1)
        return math.sqrt(variance / max(gap.count - gap.repeats, 1))


class ValueRace:
    def __init__(
        self,
        dial: Dial,
        plan: Plan,
        target: float | None,
        runner: Runner,
        played: Callable[[str], None],
    ) -> None:
        """`plan` has the bot and the seed. `played` is given a label after each game."""
        self._dial, self._plan, self._target = dial, plan, target or 0
        self._runner, self._played = runner, played
        self.entrants: dict[int, Entrant] = {}  # by place in the range

    def run(self, places: Sequence[int], games: int) -> int:
        """Return the best of these places, after about so many games at most."""
        last = len(places) - 1
        picks = range(last + 1) if last < WHOLE else [last * n // (GRID - 1) for n in range(GRID)]
        tried = set(picks)  # as places in `places`
        for pick in picks:
            self._play(places[pick], max(int(FIRST_SHARE * games / len(picks)), FEWEST))
        batch = max(games // BATCHES, FEWEST)
        while (left := games - sum(each.games for each in self.entrants.values())) > 0:
            entrants = {pick: self.entrants[places[pick]] for pick in sorted(tried)}
            doubtful, fresh = self._doubtful(entrants), self._between(entrants)
            if len(doubtful) == 1 and not fresh:
                break
            for pick in fresh[:AT_ONCE]:
                tried.add(pick)
                self._play(places[pick], max(batch // 2, FEWEST))
            for pick in doubtful[: 1 if fresh else AT_ONCE]:
                self._play(places[pick], min(batch, left))
        return self._best(self.entrants)

    def close_to(self, best: int) -> list[int]:
        """Return the other places that the games could not tell from the best."""
        return sorted(set(self._doubtful(self.entrants)) - {best})

    def _spread(self) -> float:
        if self._dial.measure in ("score", "wins"):
            return 0.5
        return fmean(each.worst.deviation for each in self.entrants.values())

    def _best(self, entrants: dict[int, Entrant]) -> int:
        """A value that is well measured is preferred to one that may have been lucky."""
        spread = self._spread()
        return min(entrants, key=lambda at: entrants[at].distance + entrants[at].error(spread))

    def _doubtful(self, entrants: dict[int, Entrant]) -> list[int]:
        """Return the values that may be the best, those with most to hope for first."""
        spread, best = self._spread(), entrants[self._best(entrants)]
        kept = [
            at
            for at, each in entrants.items()
            if each.distance - best.distance
            <= DOUBT * math.hypot(each.error(spread), best.error(spread))
        ]
        return sorted(
            kept, key=lambda at: entrants[at].distance - DOUBT * entrants[at].error(spread)
        )

    def _between(self, entrants: dict[int, Entrant]) -> list[int]:
        """Return the untried values worth a try, halfway between two that surely differ."""
        spread, best, found = self._spread(), self._best(entrants), []
        for (low, one), (high, other) in pairwise(entrants.items()):
            before, after = one.gaps[0].mean, other.gaps[0].mean
            noise = math.hypot(one.error(spread), other.error(spread))
            apart = max(abs(before - after), abs(one.distance - other.distance)) > noise
            crosses = before * after < 0
            if high - low > 1 and apart and (crosses or best in (low, high)):
                found.append((not crosses, (low + high) // 2))
        return [pick for _beside, pick in sorted(found)]

    def _play(self, place: int, more: int) -> None:
        """All values meet the same dice. The playtest that follows meets other ones."""
        variant = self._dial.variant(place)
        plan, sides = replace(self._plan, variants=(variant,)), variant.game.sides
        entrant = self.entrants.setdefault(place, Entrant(1 if len(sides) == 2 else len(sides)))
        standing, until = entrant.standing, entrant.games + more
        while entrant.games < until:
            standing.widen(standing.leeway + standing.is_stale)
            task = partial(plan.play, Series(0, "tuning", until, leeway=standing.leeway))
            with closing(self._runner.map(task, range(entrant.games, until), Outcome)) as outcomes:
                for outcome in outcomes:
                    repeat = not standing.add(outcome, random=plan.random)
                    for gap, each in zip(entrant.gaps, self._gaps(outcome, sides), strict=False):
                        gap.add(each, repeat=repeat)
                    self._played(variant.label)
                    if standing.is_stale:
                        break

    def _gaps(self, outcome: Outcome, sides: Teams) -> list[float]:
        """Return how far above its aim each side came."""
        scores = shares(outcome.winners, len(outcome.scores), sides)
        found = (
            list(outcome.points or ())
            if self._dial.measure in ("lead", "points")
            else [scores[side[0]] for side in sides]
        )
        if len(sides) == 1:
            return [found[0] - self._target]
        if len(sides) == 2 and self._dial.measure == "lead":
            return [found[0] - found[1]]
        return [each - fmean(found) for each in found]
