"""Bots against bots, with the seats rotated. More bots than seats play a round robin.

A bot fills a whole team. But in a co-operative game the bots at a table are partners.
"""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations, permutations
from statistics import fmean
from typing import Any

from tablier.bots.bot import Bot
from tablier.bots.specs import bot
from tablier.core.errors import TablierError
from tablier.core.game import Game
from tablier.core.language import _
from tablier.core.players import CHANCE, OVER, Teams, apart
from tablier.core.seeds import chance_move, derived
from tablier.lab.intervals import Moments
from tablier.lab.jobs.runner import Runner
from tablier.lab.openings import check_plies, opening, usual_plies
from tablier.lab.ratings import Rating, ratings
from tablier.lab.rotations import RotationTable, repeating
from tablier.lab.statistics import Scores, SequentialTest
from tablier.records import Record

MOST_BOTS = 32
PATIENCE = 30  # rotations, after which a test gives up if nearly all games repeat


@dataclass(frozen=True)
class Played:
    """One game. Its winners and scores are by bot, not by seat."""

    moves: tuple[str, ...]
    winners: tuple[int, ...]
    scores: dict[int, float]  # in the order of the seats, or of the teams
    points: dict[int, float] | None = None


@dataclass
class TournamentTally:
    """One bot's results. A shared win counts as a win, and scores its share."""

    spec: str
    chance: bool = False  # whether the game has any
    games: int = 0
    wins: int = 0
    draws: int = 0
    total: float = 0
    points: Moments = field(default_factory=Moments)
    tables: dict[tuple[int, ...], RotationTable] = field(default_factory=dict)
    _number: int = 0

    def add(self, played: Played, number: int) -> None:
        """Count the next game in which this was the bot with that number."""
        self.games += 1
        self.wins += number in played.winners
        self.draws += not played.winners and any(played.scores.values())
        if played.points:
            self.points.add(played.points[number])
        self.total += played.scores[number]
        self._number, bots = number, tuple(sorted(played.scores))
        if bots not in self.tables:
            self.tables[bots] = RotationTable(bots, chance=self.chance)
        self.tables[bots].add(played.moves, played.scores)

    @property
    def score(self) -> float:
        return self.total / self.games if self.games else 0

    @property
    def repeats(self) -> int:
        return sum(table.repeats for table in self.tables.values())

    @property
    def repeating(self) -> bool:
        return repeating(self.tables.values())

    @property
    def interval(self) -> tuple[float, float] | None:
        """The score's 95% interval, from its rotations; None if nearly all its games repeat."""
        tables = self.tables.values()
        if self.repeating:
            return None
        if not tables:
            return 0.0, 1.0
        scores = Scores.of(
            (shares[table.bots.index(self._number)], times)
            for table in tables
            for shares, times in table.results()
        )
        low, high = scores.interval(
            scores.count**2 / sum(table.rotations**2 / table.evidence for table in tables)
        )
        return min(low, self.score), max(high, self.score)


@dataclass(frozen=True)
class Tournament:
    """A game's number and the seed decide all of that game, whichever process plays it.

    The games of one rotation of the seats have the same random opening, dice and cards.
    """

    game: Game[Any]
    specs: tuple[str, ...]
    seed: int
    make: Callable[..., Bot] = bot  # given a spec and a seed; benchmarks bring bots of their own
    random_plies: int | None = None  # None becomes what suits the game
    paired: bool = True  # if not, each game has an opening and luck of its own

    def __post_init__(self) -> None:
        for spec in self.specs:
            self.make(spec)
        if len(self.specs) > MOST_BOTS:
            raise TablierError(_("A match has at most {count} bots.").format(count=MOST_BOTS))
        if len(self.specs) < len(self.game.teams):
            sentence = _("{game} has {teams} teams, so name at least {teams} bots, not {count}.")
            raise TablierError(
                sentence.format(game=self.game.title, teams=len(self.teams), count=len(self.specs))
            )
        if len(self.specs) < len(self.teams):
            sentence = _(
                "{game} has {seats} seats here, so name at least {seats} bots, not {count}."
            )
            raise TablierError(
                sentence.format(game=self.game.title, seats=self.game.seats, count=len(self.specs))
            )
        if self.random_plies is None:
            object.__setattr__(self, "random_plies", usual_plies(self.game))
        check_plies(self.game, self.random_plies or 0)

    @cached_property
    def teams(self) -> Teams:
        """The seats that each bot at a table fills."""
        partnered = self.cooperative and len(self.specs) > 1
        return apart(self.game.seats) if partnered or not self.game.teams else self.game.teams

    @property
    def cooperative(self) -> bool:
        """Whether the bots play against the game, and so have no ratings."""
        return len(self.game.teams) == 1

    @cached_property
    def _places(self) -> list[int]:
        """The team of each seat."""
        seats = range(self.game.seats)
        return [at for seat in seats for at, team in enumerate(self.teams) if seat in team]

    @cached_property
    def tables(self) -> list[tuple[int, ...]]:
        """Every choice of bots that fills the seats. The games go round the tables in turn."""
        return list(combinations(range(len(self.specs)), len(self.teams)))

    @cached_property
    def _orders(self) -> list[tuple[int, ...]]:
        """Every seating of a table, with the rotations of each order of play together."""
        circles = [(0, *rest) for rest in permutations(range(1, len(self.teams)))]
        return [order[shift:] + order[:shift] for order in circles for shift in range(len(order))]

    @property
    def cycle(self) -> int:
        """After this many games, every table has had every seating."""
        return len(self.tables) * len(self._orders)

    @property
    def threads(self) -> int:
        """How many cores one game may fill."""
        return max(self.make(spec).threads for spec in self.specs)

    def opening(self, rotation: int) -> list[str]:
        return opening(self.game, self.random_plies or 0, derived(self.seed, rotation, 0, 2))

    def play(self, number: int) -> Played:
        turn, table = divmod(number, len(self.tables))
        order = [self.tables[table][place] for place in self._orders[turn % len(self._orders)]]
        seats = range(self.game.seats)
        bots = [
            self.make(self.specs[order[place]], seed=derived(self.seed, number, seat, 0))
            for seat, place in enumerate(self._places)
        ]
        rotation = table + len(self.tables) * (turn // len(order) if self.paired else turn)
        rotation = turn if self.cooperative else rotation  # every table meets the same dice
        given = self.opening(rotation)
        state, draws = self.game.start(), 0
        moves: list[str] = []
        seen: list[list[str]] = [[] if self.game.hidden else moves for _seat in seats]
        while state.player != OVER:
            if len(moves) < len(given):
                token = given[len(moves)]
            elif state.player == CHANCE:
                # Counted apart from the moves, whose number differs within a rotation.
                draws += 1
                place = draws if self.paired else len(moves)
                token = chance_move(state, derived(self.seed, rotation, place, 1))
            else:
                token = bots[state.player].choose(state, seen[state.player])
            for seat in seats if self.game.hidden else ():
                seen[seat].append(state.seen(token, seat))
            moves.append(token)
            state = state.play(token)
        assert state.winners is not None and state.scores is not None
        firsts = {each: team[0] for each, team in zip(order, self.teams, strict=True)}
        points = self.game.side_points(state.board())
        points = points * len(order) if points and self.cooperative else points
        return Played(
            tuple(moves),
            tuple(each for each, seat in firsts.items() if seat in state.winners),
            {each: state.scores[seat] for each, seat in firsts.items()},
            dict(zip(order, points, strict=True)) if points else None,
        )

    def record(self, played: Played) -> Record:
        order = list(played.scores)
        names = {f"Seat{seat}": self.specs[order[at]] for seat, at in enumerate(self._places)}
        return Record(self.game.start(), played.moves, names)

    def run(self, games: int, jobs: int) -> Generator[Played, None, None]:
        """Yield the games in order, played by this many processes."""
        with Runner(jobs) as runner:
            yield from runner.run(self.play, games, Played)


class Standings:
    """What a match's games show so far. They are added in order."""

    def __init__(
        self, match: Tournament, test: SequentialTest | None = None, anchors: Sequence[int] = ()
    ) -> None:
        """`test` is of the first bot, at a match's only table. Ratings centre on the `anchors`."""
        self.match, self.test, self.anchors, self.games = match, test, anchors, 0
        self.tallies = [
            TournamentTally(spec, match.game.chance_actions > 0) for spec in match.specs
        ]
        self._untested: list[float] = []

    def add(self, played: Played) -> None:
        self.games += 1
        for number in played.scores:
            self.tallies[number].add(played, number)
        if self.test:
            self._untested.append(played.scores[0])
            if len(scores := self._untested) == self.match.cycle:
                seats, self._untested = len(self.match.teams), []
                self.test.add(
                    *(fmean(scores[at : at + seats]) for at in range(0, len(scores), seats))
                )

    @property
    def answer(self) -> str | None:
        """The test's answer. It needs every seating twice, to see whether the games repeat."""
        if not self.test or self.games < 2 * self.match.cycle or self.tallies[0].repeating:
            return None
        return self.test.answer

    @property
    def over(self) -> bool:
        """Whether there is a test, and it has its answer or can get none."""
        if not self.test or self._untested:
            return False
        futile = self.games >= PATIENCE * len(self.match.teams) and self.tallies[0].repeating
        return futile or self.answer is not None

    def ratings(self) -> list[Rating]:
        """Return each bot's rating. It has no interval where the bot's score has none."""
        tables = [
            self.tallies[bots[0]].tables.get(bots) or RotationTable(bots)
            for bots in self.match.tables
        ]
        return [
            Rating(rating.elo, None) if tally.repeating else rating
            for tally, rating in zip(self.tallies, ratings(tables, self.anchors), strict=True)
        ]
