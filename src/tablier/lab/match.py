"""Bots against bots, with the seats rotated."""

import multiprocessing
import signal
from collections.abc import Callable, Generator
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations
from typing import Any

from tablier.bots.bot import Bot
from tablier.bots.levels import cores
from tablier.bots.specs import bot
from tablier.core.errors import TablierError
from tablier.core.game import Game
from tablier.core.language import _
from tablier.core.players import CHANCE, OVER
from tablier.core.seeds import chance_move, derived
from tablier.lab.statistics import wilson
from tablier.records import Record

BATCH = 4096  # games handed to the workers at a time, so that memory stays flat


@dataclass(frozen=True)
class Played:
    """One game. Its winners and scores are by bot, not by seat."""

    record: Record
    winners: tuple[int, ...]
    scores: tuple[float, ...]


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
        if len(self.specs) != self.game.seats:
            sentence = _("{game} has {seats} seats here, so name {seats} bots, not {count}.")
            raise TablierError(
                sentence.format(game=self.game.title, seats=self.game.seats, count=len(self.specs))
            )

    @cached_property
    def _orders(self) -> list[tuple[int, ...]]:
        """Every seating of the bots, with the rotations of each order of play together."""
        circles = [(0, *rest) for rest in permutations(range(1, self.game.seats))]
        return [order[shift:] + order[:shift] for order in circles for shift in range(len(order))]

    def fitting_jobs(self) -> int:
        """Return how many games at once leave each bot the cores that it thinks with."""
        return max(cores() // max(self.make(spec).threads for spec in self.specs), 1)

    def play(self, number: int) -> Played:
        order = self._orders[number % len(self._orders)]
        seats = range(self.game.seats)
        bots = [
            self.make(self.specs[order[s]], seed=derived(self.seed, number, s, 0)) for s in seats
        ]
        start = state = self.game.start()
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
        return Played(
            Record(start, tuple(moves), {f"Seat{s}": self.specs[order[s]] for s in seats}),
            tuple(order[seat] for seat in state.winners),
            tuple(state.scores[order.index(each)] for each in seats),
        )

    def run(self, games: int, jobs: int) -> Generator[Played, None, None]:
        """Yield the games in order, played by this many processes."""
        jobs = min(jobs, games)
        if jobs == 1:
            yield from map(self.play, range(games))
            return
        # Ctrl-C reaches the workers too. They leave it to this process, which ends them.
        with multiprocessing.Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
            for first in range(0, games, BATCH):
                numbers = range(first, min(first + BATCH, games))
                yield from pool.imap(self.play, numbers, chunksize=1 + len(numbers) // (128 * jobs))
