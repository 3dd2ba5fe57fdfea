"""Bots against bots, with the seats rotated. More bots than seats play a round robin."""

from collections import Counter
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, permutations
from typing import Any

from tablier.bots.bot import Bot
from tablier.bots.specs import bot
from tablier.core.errors import TablierError
from tablier.core.game import Game
from tablier.core.language import _
from tablier.core.players import CHANCE, OVER
from tablier.core.seeds import chance_move, derived
from tablier.lab.ratings import Rating, ratings
from tablier.lab.runner import Runner
from tablier.lab.statistics import SequentialTest, wilson
from tablier.records import Record

MOST_BOTS = 32


@dataclass(frozen=True)
class Played:
    """One game. Its winners and scores are by bot, not by seat."""

    moves: tuple[str, ...]
    winners: tuple[int, ...]
    scores: dict[int, float]  # in the order of the seats


@dataclass
class Tally:
    """One bot's results. A shared win counts as a win, and scores its share."""

    spec: str
    games: int = 0
    wins: int = 0
    draws: int = 0
    total: float = 0

    def add(self, played: Played, number: int) -> None:
        """Count a game in which this was the bot with that number."""
        self.games += 1
        self.wins += number in played.winners
        self.draws += not played.winners
        self.total += played.scores[number]

    @property
    def score(self) -> float:
        return self.total / self.games if self.games else 0

    @property
    def interval(self) -> tuple[float, float]:
        return wilson(self.total, self.games)


@dataclass(frozen=True)
class Match:
    """A game's number and the seed decide all of that game, whichever process plays it."""

    game: Game[Any]
    specs: tuple[str, ...]
    seed: int
    make: Callable[..., Bot] = bot  # given a spec and a seed; benchmarks bring bots of their own

    def __post_init__(self) -> None:
        for spec in self.specs:
            self.make(spec)
        if len(self.specs) > MOST_BOTS:
            raise TablierError(_("A match has at most {count} bots.").format(count=MOST_BOTS))
        if len(self.specs) < self.game.seats:
            sentence = _(
                "{game} has {seats} seats here, so name at least {seats} bots, not {count}."
            )
            raise TablierError(
                sentence.format(game=self.game.title, seats=self.game.seats, count=len(self.specs))
            )

    @cached_property
    def tables(self) -> list[tuple[int, ...]]:
        """Every choice of bots that fills the seats. The games go round the tables in turn."""
        return list(combinations(range(len(self.specs)), self.game.seats))

    @cached_property
    def _orders(self) -> list[tuple[int, ...]]:
        """Every seating of a table, with the rotations of each order of play together."""
        circles = [(0, *rest) for rest in permutations(range(1, self.game.seats))]
        return [order[shift:] + order[:shift] for order in circles for shift in range(len(order))]

    @property
    def rotation(self) -> int:
        """After this many games, every table has had every seating."""
        return len(self.tables) * len(self._orders)

    @property
    def threads(self) -> int:
        """How many cores one game may fill."""
        return max(self.make(spec).threads for spec in self.specs)

    def play(self, number: int) -> Played:
        turn, table = divmod(number, len(self.tables))
        order = [self.tables[table][place] for place in self._orders[turn % len(self._orders)]]
        seats = range(self.game.seats)
        bots = [
            self.make(self.specs[order[s]], seed=derived(self.seed, number, s, 0)) for s in seats
        ]
        state = self.game.start()
        moves: list[str] = []
        seen: list[list[str]] = [[] if self.game.hidden else moves for _seat in seats]
        while state.player != OVER:
            if state.player == CHANCE:
                token = chance_move(state, derived(self.seed, number, len(moves), 1))
            else:
                token = bots[state.player].choose(state, seen[state.player])
            for seat in seats if self.game.hidden else ():
                seen[seat].append(state.seen(token, seat))
            moves.append(token)
            state = state.play(token)
        assert state.winners is not None and state.scores is not None
        winners = tuple(order[seat] for seat in state.winners)
        return Played(tuple(moves), winners, dict(zip(order, state.scores, strict=True)))

    def record(self, played: Played) -> Record:
        names = {f"Seat{seat}": self.specs[bot] for seat, bot in enumerate(played.scores)}
        return Record(self.game.start(), played.moves, names)

    def run(self, games: int, jobs: int) -> Generator[Played, None, None]:
        """Yield the games in order, played by this many processes."""
        with Runner(jobs) as runner:
            yield from runner.run(self.play, games, Played)


class Standings:
    """What a match's games show so far. They are added in order."""

    def __init__(
        self, match: Match, test: SequentialTest | None = None, anchors: Sequence[int] = ()
    ) -> None:
        """`test` is of the first bot, at a match's only table. Ratings centre on the `anchors`."""
        self.match, self.test, self.anchors, self.games = match, test, anchors, 0
        self.tallies = [Tally(spec) for spec in match.specs]
        self._tables = Counter(dict.fromkeys(match.tables, 0))

    def add(self, played: Played) -> None:
        self.games += 1
        self._tables[tuple(sorted(played.scores))] += 1
        for number in played.scores:
            self.tallies[number].add(played, number)
        if self.test:
            self.test.add(played.scores[0])

    @property
    def answer(self) -> str | None:
        """The test's answer. It counts only when the seats have been shared out evenly."""
        return self.test.answer if self.test and not self.games % self.match.rotation else None

    def ratings(self) -> list[Rating]:
        return ratings([tally.total for tally in self.tallies], self._tables, self.anchors)
