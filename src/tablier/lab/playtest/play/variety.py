"""Keeps games apart. Bots that repeat a game are given leeway, and a repeat is no new evidence.

Random opening moves would be simpler, but would measure another game: where one first move wins and
the rest lose, they hand the game to the second seat.
"""

import random
from collections import Counter
from collections.abc import Sequence
from hashlib import blake2b
from threading import Event
from typing import Any

from tablier.bots.bot import Bot
from tablier.core.board import Board
from tablier.core.game import Game
from tablier.core.players import OVER
from tablier.core.state import State
from tablier.lab.playtest.play.playing import Outcome
from tablier.lab.playtest.play.points import PointsTally

# Each leeway: the share of choices that it touches, and the most that one may give up of a chance
# to win, with two seats. They are tried in turn, so a bot gives up no more than it has to.
LEEWAYS = ((0.0, 0.0), (0.3, 0.02), (0.6, 0.05), (1.0, 0.1))
WIDEST = len(LEEWAYS) - 1
SURE = 0.99
IN_POINTS = 0.2  # of those margins: the widest is then 5% of the span of random play's points
# A leeway is kept for good unless so many of its first games repeat. Later games do not widen it,
# or a longer run would have a weaker bot.
TRIAL, TOO_MANY = 24, 3
COMPARED = 10_000  # the first games, with which each game is compared
HABIT = 6  # choices since chance last moved. With fewer, a repeat is the dice's and not the bots'

Winners = tuple[int, ...]


class Varied(Bot):
    """Plays as a bot does, but at times takes a move that a judge finds nearly as good."""

    def __init__(self, bot: Bot, judge: Bot, leeway: int, seed: int) -> None:
        super().__init__(seed)
        self._bot, self._judge, self._random = bot, judge, random.Random(seed)
        self._often, self._margin = LEEWAYS[leeway]

    def _decide(
        self, game: Game[Any], board: Board, history: Sequence[str], stop: Event | None
    ) -> int:
        state = State(game, board)
        own = self._bot.choose(state, history, stop=stop)
        if self._random.random() >= self._often or state.play(own).player == OVER:
            return state.action(own)
        chances = self._judge.chances(state, history, stop=stop)
        best = max(chances.values())
        rivals = game.seats if game.individual else max(len(game.sides), 2)
        least = SURE if best >= SURE else best - self._margin * 2 / rivals
        if game.goal != "win":
            least = best - self._margin * IN_POINTS
        near = [move for move, chance in chances.items() if chance >= least]
        # A move that the judge thinks poor is one in which the bot has seen more.
        return state.action(self._random.choice(near) if own in near else own)


class VarietyStanding:
    """Who won a series of games: in all of them, and in those that were no repeat."""

    def __init__(self) -> None:
        self.played: Counter[Winners] = Counter()
        self.counted: Counter[Winners] = Counter()
        self.points = PointsTally()
        self.leeway = 0
        self._lines: set[bytes] = set()
        self._tried = self._repeats = 0  # at this leeway

    def add(self, outcome: Outcome, seating: int = 0, *, random: bool = False) -> bool:
        """Return whether a game counts. `seating` tells apart the ways in which the bots may sit.

        Two games are the same if they end alike, and part only in the later half of the bots' play.
        A loser has many ways to lose, and they are no news. `random` play has no habits: like the
        dice, it repeats a game as often as that game is likely.
        """
        counts = True
        unaided = outcome.length == len(outcome.moves) or outcome.unaided >= HABIT
        if unaided and not random:
            early = outcome.moves[: len(outcome.moves) - outcome.unaided // 2]
            facts = early, outcome.winners, outcome.points, seating
            line = blake2b(repr(facts).encode(), digest_size=8).digest()
            counts = line not in self._lines
            if len(self._lines) < COMPARED:
                self._lines.add(line)
        self.played[outcome.winners] += 1
        if counts:
            self.counted[outcome.winners] += 1
        if outcome.points:
            self.points.add(outcome.points, outcome.margin, repeat=not counts)
        self._tried += 1
        self._repeats += not counts and self._tried <= TRIAL
        return counts

    @property
    def is_stale(self) -> bool:
        """Whether the games repeat, and more leeway can be given."""
        return self._repeats >= TOO_MANY and self.leeway < WIDEST

    def widen(self, leeway: int) -> None:
        if leeway > self.leeway:
            self.leeway, self._tried, self._repeats = leeway, 0, 0
