"""Decides who is ahead: by proof, or where the strongest bots agree, or not at all.

A *side* is the seats that always win together: a team, or most often one seat.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import inf
from typing import Literal

from tablier.lab.intervals import ALPHA, Figure, difference, repeated, share, two_digits
from tablier.lab.playtest.analysis import claims
from tablier.lab.playtest.play.plan import Plan
from tablier.lab.playtest.play.tally import GameTally
from tablier.lab.playtest.play.variety import WIDEST, VarietyStanding, Winners

Side = tuple[int, ...]
Kind = Literal[
    "proved",
    "together",  # the seats are one side
    "ahead",
    "behind",
    "even",
    "skill",  # the strongest disagree
    "overturned",  # they agree, but a stronger bot yet does better from the other side
    "secrets",  # bluffing might close the gap
    "unconfirmed",  # one of the strongest shows a gap, and the other has too few games
    "unsure",
]

# The second of two tests of one claim adds no risk of a false one, so it may be the milder.
CONFIRMING = 0.1
NEARLY_ALL = 0.95
BLUFFING = 0.4  # of the way from an even score to all: 20 points with two sides. Set by judgement


@dataclass(frozen=True)
class Judgement:
    kind: Kind
    sides: Sequence[Side] = ()  # those that it speaks of
    needed: int | None = None  # about how many games would tell

    @property
    def favoured(self) -> list[int]:
        named = self.sides if self.kind in ("proved", "ahead") else ()
        return sorted(seat for side in named for seat in side)


def sides_of(results: Iterable[Winners], seats: int) -> list[Side]:
    """Seats that never won are a side only in a game that no seat won alone."""
    won = sorted(set(filter(None, results)))
    teams = bool(won) and min(map(len, won)) > 1
    found = defaultdict(list)
    for seat in range(seats):
        wins = tuple(seat in winners for winners in won)
        found[wins if teams or any(wins) else seat].append(seat)
    return [tuple(side) for side in found.values()]


class Contest:
    """One variant's games between equal bots, at each strength."""

    def __init__(self, plan: Plan, at: int, tally: GameTally) -> None:
        self._plan, self._tally, self._game = plan, tally, plan.variants[at].game
        self.standings = [tally.standing(series) for series in plan.by_strength(at)]
        self.challenge = tally.standing(plan.challenge(at, ()))
        results = (winners for each in tally.standings.values() for winners in each.played)
        self.cooperative = len(self._game.sides) == 1
        known = self.cooperative or len(self._game.sides) < self._game.seats
        self.sides = list(self._game.sides) if known else sides_of(results, self._game.seats)
        self._even = 1 / len(self.sides)
        self._bar = self._even + BLUFFING * (1 - self._even)
        self._alpha = claims.seat_alpha(len(self.sides), len(plan.variants))

    def score(self, results: Counter[Winners], side: Side, alpha: float = ALPHA) -> Figure:
        """Return a side's score. The sides that win share a point, and all share a draw."""
        if self.cooperative:
            return share(results.total() - results[()], results.total(), alpha)
        total = 0.0
        for winners, games in results.items():
            sharers = self._winning(winners) or self.sides
            total += games * (side in sharers) / len(sharers)
        return share(total, results.total(), alpha)

    def measured(self, standing: VarietyStanding, side: Side, alpha: float = ALPHA) -> Figure:
        """Return a side's score in all the games, as surely as those that were no repeat allow."""
        whole = self.score(standing.played, side)
        return repeated(whole.value * whole.count, whole.count, standing.counted.total(), alpha)

    def _winning(self, winners: Winners) -> list[Side]:
        return [side for side in self.sides if side[0] in winners]

    def _decisive(self, results: Counter[Winners]) -> Counter[Winners]:
        some = range(1, len(self.sides))
        return Counter({won: n for won, n in results.items() if len(self._winning(won)) in some})

    def _lean(self, standing: VarietyStanding, side: Side, alpha: float) -> int:
        """Return 1 if a side surely has more than its share of the wins, -1 if less, or else 0.

        It is a sign test on the games that count, with which all the games must agree. But a game
        may have too few lines for that: then a side must win nearly all, under the widest leeway.
        """
        whole = self.score(self._decisive(standing.played), side, alpha)
        sure = self.score(self._decisive(standing.counted), side, alpha)
        if standing.leeway == WIDEST and self.score(standing.played, side).value >= NEARLY_ALL:
            sure = whole
        if sure.low > self._even and whole.value > self._even:
            return 1
        return -1 if sure.high < self._even and whole.value < self._even else 0

    @property
    def leans(self) -> bool:
        """Whether either of the two strongest bots shows a gap."""
        judges = self.standings[-2:] if len(self.sides) > 1 else ()
        return any(self._lean(each, side, self._alpha) for each in judges for side in self.sides)

    def challengers(self) -> list[int]:
        """Return the seats that should try to overturn the verdict, if it calls for that.

        With two sides and no chance or secrets, best play has one result. Bots that all overlook
        the same narrow way to it would agree on the other.
        """
        if len(self.sides) != 2 or self._game.hidden or self._game.chance_actions:
            return []
        favoured = self.judgement().favoured
        return [seat for seat in range(self._game.seats) if favoured and seat not in favoured]

    def judgement(self) -> Judgement:
        if (proof := self._tally.proof) and not self.cooperative:
            won = proof.winners in self._game.sides
            return Judgement("proved", [proof.winners] if won else [])
        if len(self.sides) == 1:
            return Judgement("together")
        if not self.leans:
            return self._level()
        for way in (1, -1):
            if agreed := [side for side in self.sides if self._agreed(side) == way]:
                return self._checked(Judgement("ahead" if way > 0 else "behind", agreed))
        if self._game.hidden:
            return Judgement("secrets")
        if self._differ():
            return Judgement("skill")
        both = self.standings[-2].counted + self.standings[-1].counted
        return Judgement("unconfirmed", needed=self._as_games(self._to_name(both)))

    def _agreed(self, side: Side) -> int:
        """Return the lean that the two strongest both show, one of them by the full test."""
        judges = self.standings[-2:]
        mild = {self._lean(each, side, CONFIRMING) for each in judges}
        full = any(self._lean(each, side, self._alpha) for each in judges)
        return mild.pop() if len(mild) == 1 and full else 0

    def _checked(self, claim: Judgement) -> Judgement:
        """Return a claim, unless something else that is known speaks against it."""
        way = 1 if claim.kind == "ahead" else -1
        main, judges = self._tally.main, self.standings[-2:]
        for side in claim.sides:
            # A `--bot` that is no judge may yet be the strongest of all.
            if not self._plan.random and self._lean(main, side, CONFIRMING) == -way:
                return Judgement("skill")
            results = self.challenge.played, self.challenge.counted
            if any(each and self.score(each, side).value <= self._even for each in results):
                return Judgement("overturned", [side])
        if not self._game.hidden:
            return claim
        clear = [
            side
            for side in claim.sides
            if self.measured(judges[0], side, self._alpha).low > self._bar
            and self.measured(judges[1], side).value > self._bar
        ]
        return Judgement("ahead", clear) if clear else Judgement("secrets")

    def _differ(self) -> bool:
        """Return whether the two strongest bots' scores are surely apart."""
        return any(
            difference(
                *(self.measured(one, side, CONFIRMING) for one in self.standings[-2:])
            ).excludes(0)
            for side in self.sides
        )

    def _level(self) -> Judgement:
        """Neither of the strongest shows a gap."""
        results = self.standings[-2].counted
        scores = [self.measured(self.standings[-2], side) for side in self.sides]
        claim = claims.failing_a_gap(scores, self._even, self._alpha)
        if self._game.hidden and all(score.high < self._bar for score in scores):
            return Judgement("secrets")
        if claim.needed is None:
            return Judgement("skill" if self._differ() else "even")
        # Scores near to even would be shown to be so before a seat could be named.
        near = all(abs(score.value - self._even) < claims.MARGIN / 2 for score in scores)
        needed = min(self._to_name(results), claim.needed if near else inf)
        return Judgement("unsure", needed=self._as_games(needed))

    def _to_name(self, results: Counter[Winners]) -> float:
        """Return about how many of the judge's games would name a seat, if it wins as here."""
        decisive = self._decisive(results)
        wins = [self.score(decisive, side).value * decisive.total() for side in self.sides]
        usual, strongest = (
            claims.games_to_part(wins, results.total(), alpha)
            for alpha in (self._alpha, CONFIRMING)
        )
        fewer = max(self._plan.strengths[-2].games / self._plan.confirming_games, 2)
        return min(max(usual, strongest * fewer), claims.MOST_ADVISED)

    def _as_games(self, counted: float) -> int | None:
        """Return the games at which the judge would count so many; None if it has no more lines."""
        judge = self.standings[-2]
        new = judge.counted.total() / judge.played.total()
        if judge.leeway == WIDEST and new < 1 / 2:
            return None
        return two_digits(max(counted / new, claims.MORE * judge.played.total()))
