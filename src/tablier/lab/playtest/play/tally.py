"""Adds games up as they come, in order, in memory that does not grow with their number."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from hashlib import blake2b

from tablier.core.players import Teams, apart
from tablier.lab.intervals import ALPHA, Figure, Moments, repeated
from tablier.lab.playtest.play.leads import Story
from tablier.lab.playtest.play.plan import FOLLOWED, Series
from tablier.lab.playtest.play.playing import Outcome, kind_of
from tablier.lab.playtest.play.proving import Proved
from tablier.lab.playtest.play.variety import COMPARED, WIDEST, VarietyStanding

CANDIDATES = 200  # the first games, among which a typical one is looked for
TENTHS = 10


@dataclass
class Score:
    total: float = 0
    games: int = 0
    repeats: int = 0

    def add(self, score: float, *, repeat: bool = False) -> None:
        self.total += score
        self.games += 1
        self.repeats += repeat

    def figure(self) -> Figure:
        return repeated(self.total, self.games, self.games - self.repeats)

    def discounted(self) -> "Score":
        """Return the same mean, over the games that were no repeat."""
        figure = self.figure()
        return Score(figure.value * figure.count, figure.count) if self.repeats else self


@dataclass
class Uses:
    """In how many games each move was on offer, and in how many it was played."""

    offered: Counter[str] = field(default_factory=Counter)
    chosen: Counter[str] = field(default_factory=Counter)


class GameTally:
    """One variant's games."""

    def __init__(self, seats: int, teams: Teams = ()) -> None:
        self.teams = teams or apart(seats)
        self.proof: Proved | None = None
        self.best_play: float | None = None  # what a lone side achieves
        self.main = VarietyStanding()
        self.standings = defaultdict(VarietyStanding, {("main", 0): self.main})  # by part and rung
        self.games = self.followed = 0  # of the main series
        self.scores = [0.0] * seats
        self.reasons: Counter[str] = Counter()
        self.lengths: Counter[int] = Counter()
        self.length, self.branching, self.forced = Moments(), Moments(), Moments()
        self.changes, self.decided, self.comebacks = Moments(), Moments(), Score()
        self.decided_by: Counter[int] = Counter()  # by tenth of the game
        self.moves, self.kinds = Uses(), Uses()
        self.first_choices: defaultdict[str, Score] = defaultdict(Score)  # as the bots chose
        self.openings: defaultdict[str, Score] = defaultdict(Score)  # as they were forced to
        self.ladder: defaultdict[int, Score] = defaultdict(Score)
        self.candidates: list[Outcome] = []
        self.extremes: list[Outcome] = []  # the shortest and the longest
        self.distinct: set[bytes] = set()
        self.digest = b""  # of every move of every game

    def standing(self, series: Series) -> VarietyStanding:
        return self.standings[series.part, series.rung]

    def share(self, total: float, alpha: float = ALPHA) -> Figure:
        """Return a sum over the main series as a share of its games."""
        return repeated(total, self.games, self.main.counted.total(), alpha)

    def add(self, series: Series, number: int, outcome: Outcome, *, random: bool = False) -> None:
        thinker = self.teams[number % len(self.teams)][0] if series.part == "ladder" else 0
        repeat = not self.standing(series).add(outcome, thinker, random=random)
        if series.part == "ladder":
            self.ladder[series.rung].add(outcome.scores[thinker], repeat=repeat)
        if outcome.opening and series.part in ("main", "openings"):
            seat, token = outcome.opening
            scores = self.first_choices if series.part == "main" else self.openings
            scores[token].add(outcome.scores[seat], repeat=repeat)
        if series.part == "main":
            self._add_result(outcome)
            self._add_course(outcome, repeat)
            self._keep(outcome)
            # Under the widest leeway, a move that is still not played is one that the bots reject.
            if number < FOLLOWED and (series.leeway == WIDEST or not repeat):
                self._add_uses(outcome)
            if outcome.story:
                self._add_story(outcome.story, repeat)

    def _add_result(self, outcome: Outcome) -> None:
        self.games += 1
        for seat, score in enumerate(outcome.scores):
            self.scores[seat] += score
        self.reasons[outcome.reason] += 1

    def _add_course(self, outcome: Outcome, repeat: bool) -> None:
        # Each game gives one number, as the moves of one game are not independent.
        self.lengths[outcome.length] += 1
        self.length.add(outcome.length, repeat=repeat)
        if outcome.length:
            self.forced.add(1 - outcome.choices / outcome.length, repeat=repeat)
        if outcome.choices:
            self.branching.add(outcome.branches / outcome.choices, repeat=repeat)

    def _add_uses(self, outcome: Outcome) -> None:
        self.followed += 1
        self.moves.offered.update(outcome.offered)
        self.moves.chosen.update(outcome.chosen)
        self.kinds.offered.update(set(map(kind_of, outcome.offered)))
        self.kinds.chosen.update(set(map(kind_of, outcome.chosen)))

    def _add_story(self, story: Story, repeat: bool) -> None:
        self.changes.add(story.changes, repeat=repeat)
        if story.decided is not None:
            self.comebacks.add(bool(story.comeback), repeat=repeat)
            self.decided.add(story.decided, repeat=repeat)
            self.decided_by[math.ceil(round(story.decided * TENTHS, 9))] += 1

    def _keep(self, outcome: Outcome) -> None:
        facts = outcome.moves, outcome.winners, *(outcome.points or ())
        mark = blake2b(repr(facts).encode(), digest_size=8).digest()
        self.digest = blake2b(self.digest + mark, digest_size=16).digest()
        if self.games <= COMPARED:
            self.distinct.add(mark)
        if self.games <= CANDIDATES:
            self.candidates.append(outcome)
        rivals = [*self.extremes, outcome]
        self.extremes = [pick(rivals, key=lambda each: each.length) for pick in (min, max)]
