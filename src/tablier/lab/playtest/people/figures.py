"""The figures of people's games under one version of the rules, each beside the bots' own."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from math import inf, isclose
from statistics import fmean
from typing import Any

from tablier.core.game import Game
from tablier.core.players import Teams, apart
from tablier.lab.intervals import Figure, Moments, share
from tablier.lab.playtest.analysis.summary import Summary
from tablier.lab.playtest.analysis.wording import listed
from tablier.lab.playtest.people.games import CONCEDED, PlayedGame
from tablier.lab.playtest.people.slips import FEWEST_GAMES
from tablier.records.playtesting import BEST_RATING


@dataclass(frozen=True)
class Average:
    mean: float
    count: int
    figure: Figure | None  # None with too few numbers, or where all are alike
    bots: Figure | None = None


@dataclass(frozen=True)
class PeoplesSide:
    title: str
    seats: list[int]
    wins: int  # sole wins in all the games, whether a person or a bot sat there
    score: Figure  # in the games between people alone
    bots: Figure | None
    points: Average | None


@dataclass(frozen=True)
class WithBots:
    """How people fared on one side, at a table with these bots."""

    bots: str
    side: str
    score: Figure


@dataclass(frozen=True)
class PeoplesEnding:
    reason: str
    games: int
    share: Figure
    bots: Figure | None


@dataclass(frozen=True)
class Ratings:
    counts: list[int]  # of each rating, from 1
    average: Average


@dataclass(frozen=True)
class SaidOfGame:
    place: str
    who: str
    rating: int | None
    text: str


def average(
    numbers: Sequence[float], bots: Figure | None = None, least: float = 0, most: float = inf
) -> Average | None:
    spread = Moments()
    for number in numbers:
        spread.add(number)
    enough = len(numbers) >= FEWEST_GAMES and len({*numbers}) > 1
    figure = spread.figure(most=most, least=least) if enough else None
    return Average(fmean(numbers), len(numbers), figure, bots) if numbers else None


class Gathering:
    """The games, and who sat where."""

    def __init__(self, games: Sequence[PlayedGame], game: Game[Any], bots: Summary | None) -> None:
        """Under other rules, `game` only lends its titles and teams, and only where they fit."""
        self.bots, seats = bots, games[0].rules.seats
        fits = game.seats == seats
        self.titles = [game.seat_title(at) if fits else f"Seat {at + 1}" for at in range(seats)]
        whole = fits and all(_agrees(each, game.sides) for each in games)
        self.teams: Teams = game.sides if whole else apart(seats)
        self.games = [_by_side(each, self.teams) if whole else each for each in games]
        self.between_people = [each for each in self.games if not each.bots]
        self.played_out = [each for each in self.games if each.reason not in CONCEDED]

    def title(self, side: Iterable[int]) -> str:
        return listed([self.titles[seat] for seat in side], len(self.titles))

    def sides(self) -> list[PeoplesSide]:
        found, bots = [], self.bots
        theirs = [each.mean for each in bots.points.scored] if bots and bots.points else []
        for at, side in enumerate(self.teams):
            scores = [_score(each, side) for each in self.between_people]
            points = [g.points[at if g.record else side[0]] for g in self.games if g.points]
            beside = theirs[at] if len(theirs) == len(self.teams) else None
            found.append(
                PeoplesSide(
                    self.title(side),
                    [*side],
                    sum(_score(each, side) == 1 for each in self.games),
                    share(sum(scores), len(scores)),
                    bots.seats[side[0]].score if bots else None,
                    average(points, beside, -inf),
                )
            )
        return found

    def with_bots(self) -> list[WithBots]:
        scores: defaultdict[tuple[str, tuple[int, ...]], list[float]] = defaultdict(list)
        for game in self.games:
            for side in self.teams if game.bots else ():
                if {*side} & {*game.people}:
                    scores[listed(game.bots), side].append(_score(game, side))
        return [
            WithBots(bots, self.title(side), share(sum(each), len(each)))
            for (bots, side), each in sorted(scores.items())
        ]

    @property
    def counts_chance(self) -> bool:
        """Whether lengths are of all that was written, as old records cannot tell dice apart."""
        return any(each.length is None for each in self.games)

    def lengths(self, games: Iterable[PlayedGame]) -> list[int]:
        written = self.counts_chance
        return [len(each.moves) if written else each.length or 0 for each in games]

    def length(self, games: Iterable[PlayedGame]) -> Average | None:
        return average(self.lengths(games), self.bots.length if self.bots else None)

    def endings(self) -> list[PeoplesEnding]:
        theirs = {each.reason: each.share for each in self.bots.endings} if self.bots else {}
        counts = Counter(dict.fromkeys(theirs, 0))
        counts.update(each.reason for each in self.games)
        return [
            PeoplesEnding(reason, games, share(games, len(self.games)), theirs.get(reason))
            for reason, games in sorted(counts.items(), key=lambda pair: (-pair[1], pair[0]))
        ]

    def ratings(self) -> Ratings | None:
        given = [one.rating for each in self.games for one in each.opinions if one.rating]
        mean = average(given, least=1, most=BEST_RATING)
        return Ratings([*map(given.count, range(1, BEST_RATING + 1))], mean) if mean else None

    def remarks(self) -> list[SaidOfGame]:
        return [
            SaidOfGame(game.place, self._who(game, each.seat), each.rating, each.remark)
            for game in self.games
            for each in game.opinions
            if each.remark
        ]

    def _who(self, game: PlayedGame, seat: int | None) -> str:
        if seat is None:
            return "A player"
        name, title = game.name(seat), self.titles[seat]
        fate = {1.0: "won", 0.0: "lost"}.get(_score(game, [seat]), "drew")
        return f"{f'{name} as {title}' if name else title}, who {fate}"


def _score(game: PlayedGame, side: Sequence[int]) -> float:
    assert game.scores
    return game.scores[side[0]]


def _agrees(game: PlayedGame, sides: Teams) -> bool:
    """Return whether a result could be of these sides. A lone one scores 0 or 1."""
    scores = [{_score(game, [seat]) for seat in side} for side in sides]
    return all(len(each) == 1 for each in scores) and (len(sides) > 1 or scores[0] <= {0, 1})


def _by_side(game: PlayedGame, sides: Teams) -> PlayedGame:
    """Where teams were not declared, a record splits one point among the seats, not the sides."""
    total = sum(_score(game, side) for side in sides)
    if len(sides) == 1 or not 0 < total < 1 or isclose(total, 1):
        return game
    return replace(game, scores=(*(each / total for each in game.scores or ()),))
