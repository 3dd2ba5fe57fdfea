"""The five levels. They search alike; the lower ones see less far, judge worse and miscount."""

import math
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from threading import Event
from time import perf_counter
from typing import TYPE_CHECKING, Any

from tablier.bots.baselines import DEFAULT_MEGABYTES, FEWEST, MEGABYTE, PATIENCE, visits_and_totals
from tablier.bots.bot import Bot
from tablier.bots.mastery import mastered
from tablier.core.board import Board
from tablier.core.game import Game
from tablier.core.players import bounded
from tablier.core.state import State
from tablier.core.strategy import Handicap, Strategy
from tablier.search.choosing.by_name import SEARCHES
from tablier.search.choosing.question import DEEPEST, Question, Ranking, chance_of, odds_of, ranked
from tablier.search.choosing.tactics import MOST_NODES, Tactics
from tablier.search.endgames import files
from tablier.search.endgames.tables import Tables
from tablier.search.parts.budget import Budget
from tablier.search.parts.clock import Clock
from tablier.search.parts.threads import cores, threads_for
from tablier.search.proving.expectation import can_expect, expect, expect_by_table

if TYPE_CHECKING:
    from tablier.search.network.weights import Network
    from tablier.search.playing.movers import Mover

LEARNED, HEURISTIC = EVALUATIONS = "learned", "heuristic"
MASTER_SECONDS = 1.0
LOWER_NODES = 1_000_000  # the other levels' depth nearly always ends their search before this
# Valuing every position gets so many of them for each playout, and at most this share of a second.
EXACT_A_PLAYOUT, EXACT_SHARE, EXACT_DIGITS = 4, 0.2, 9
PROVING_NODES = 200_000  # with fewer, `master` does not wait for tables before an ending
TABLE_SHARE = 0.9  # of the memory; the rest is for the threads' stacks and boards


@dataclass(frozen=True)
class Level:
    rung: int  # from 0; which of a game's handicaps it has, if any
    miscounts: float  # how often it counts wrong, where a game lets it
    sound: bool  # whether it never misses a win in one turn, its own or the next seat's
    simulations: int | None  # in a game with no strategy of its own
    thought: float  # where rules run in Python: about how many seconds its default budget is worth
    strongest: bool = False  # whether it takes the stronger evaluation, unless told which


LEVELS = {
    "novice": Level(0, 0.25, False, 30, 0.02),
    "casual": Level(1, 0.1, False, 150, 0.06),
    "club": Level(2, 0.02, True, 1000, 0.2),
    "expert": Level(3, 0, True, 20_000, 0.5, strongest=True),
    "master": Level(4, 0, True, None, MASTER_SECONDS, strongest=True),
}


class LevelBot(Bot):
    def __init__(
        self,
        level: Level,
        seed: int,
        *,
        nodes: int | None = None,
        seconds: float = math.inf,
        threads: int | None = None,
        memory: int = DEFAULT_MEGABYTES,
        evaluation: str | None = None,
        weights: "Network | Path | None" = None,
        tables: bool = True,
    ) -> None:
        super().__init__(seed)
        self._network, self._uses_tables = weights, tables
        self._evaluation = evaluation or (None if level.strongest else HEURISTIC)
        master = self._master = level.simulations is None
        self._by_default = nodes is None and seconds == math.inf
        if self._by_default:
            nodes, seconds = (None, MASTER_SECONDS) if master else (LOWER_NODES, seconds)
        self._level, self._budget, self._memory = level, Budget(nodes, seconds), memory * MEGABYTE
        # A count of nodes repeats exactly on one thread alone.
        self.threads = threads or (cores() if master and nodes is None else 1)
        self._random = random.Random(seed)

    def chances(
        self, state: State[Any], history: Sequence[str] = (), *, stop: Event | None = None
    ) -> dict[str, float]:
        """Return the winning chance after each legal move, best first, from the mover's view."""
        game, board = state.game, self._world(state)
        ranking = self.rank(game, board, history, stop, every_move=True)
        return {game.token(board, move): chance_of(odds) for move, odds in ranking.odds.items()}

    def rank(
        self,
        game: Game[Any],
        board: Board,
        history: Sequence[str] = (),
        stop: Event | None = None,
        *,
        every_move: bool = False,
        exact: bool = False,
        valued: bool = False,
        playing: bool = False,
        moves: Sequence[int] | None = None,
        weights: Sequence[float] | None = None,
        started: float | None = None,
    ) -> Ranking:
        """Return what this level's search finds, before its judgement blurs it.

        Unless `exact`, lesser moves may only be known to be lesser. `every_move` also ranks those
        that the game thinks not worth a thought, and `moves` ranks only these, exactly. If
        `valued`, even a lone move is searched. If `playing`, only the choice matters, and the
        chances are not shown. The time is counted from `started`.
        """
        started, strategy = started or perf_counter(), self.strategy(game, playing)
        if not game.individual and (known := self._rank_exactly(game, board, moves, stop)):
            return known
        if strategy is None:
            return self._rank_by_playouts(game, board, stop)
        weights, handicap = weights or strategy.weights(), self._handicap(strategy)
        given = board.actions() if every_move else moves
        tried = list(given or strategy.evaluation(weights).worthwhile(board))
        if len(tried) == 1 and not (every_move or valued):
            return Ranking({tried[0]: 0}, 0, 0)
        self._random.shuffle(tried)
        glances = not every_move and self._random.random() < handicap.glance
        budget = self._paced(game, playouts=False)
        question = Question(
            game=game,
            strategy=strategy,
            weights=weights,
            board=board,
            history=history,
            moves=tried,
            depth=0 if glances else handicap.depth,
            exact=exact or given is not None or handicap.blur > 0,
            threads=threads_for(game, self.threads),
            memory=int(TABLE_SHARE * self._memory),
            seed=self._rng.new_seed(),
            stop=stop,
            tables=self._tables(strategy, board),
            mastering=playing and self._master and self._network is None,
            budget=Budget(budget.steps, budget.seconds + started - perf_counter()),
        )
        duel = question.mastering and strategy.search == "alphabeta" and not game.pace
        search = partial(mastered, patient=self._by_default) if duel else SEARCHES[strategy.search]
        ranking = search(question)
        board.check()
        return ranking

    def _decide(
        self, game: Game[Any], board: Board, history: Sequence[str], stop: Event | None
    ) -> int:
        return self._chosen(game, board, history, stop, None)

    def _chosen(
        self,
        game: Game[Any],
        board: Board,
        history: Sequence[str],
        stop: Event | None,
        odds: dict[int, float] | None,
    ) -> int:
        """Return its action, from these odds or else from a search."""
        started, legal, strategy = perf_counter(), board.actions(), self.strategy(game)
        if len(legal) == 1:
            return legal[0]
        tactics = None
        if self._is_sound(game):
            clock = Clock(MOST_NODES, math.inf, stop)
            if game.pace:
                clock = Clock(game.pace.nodes, PATIENCE, stop)
            tactics = Tactics(board if game.individual else game.sided(board), clock)
            winning = next(filter(tactics.wins, legal), None)
            clock.check()
            if winning is not None:
                return winning
        odds = odds or self.rank(game, board, history, stop, playing=True, started=started).odds
        if strategy and (blur := self._blur(strategy)):
            odds = ranked({move: each + self._random.gauss(0, blur) for move, each in odds.items()})
        move = next(iter(odds))
        if tactics:
            move = next(filter(tactics.is_safe, dict.fromkeys([*odds, *legal])), move)
            clock.check()
        if strategy and self._random.random() < self._level.miscounts:
            slips = strategy.evaluation(strategy.weights()).miscounts(board, move)
            return self._random.choice(slips or [move])
        return move

    def weighed(self, state: State[Any], history: Sequence[str]) -> tuple[int, dict[int, float]]:
        """`master` plays from the one search. A lower level's own is quick, and has its faults."""
        game, board = state.game, self._world(state)
        odds = self.rank(game, board, history, every_move=True).odds
        action = self._chosen(game, board, history, None, odds if self._master else None)
        return action, {move: chance_of(each) for move, each in odds.items()}

    def mover(self, game: Game[Any]) -> "Mover | None":
        from tablier.search.playing import making  # late: the browser has none

        level, strategy, sound = self._level, self.strategy(game, True), self._is_sound(game)
        if game.pace or self.threads > 1 or not game.individual:
            return None
        if strategy is None:
            return making.by_playouts(game, self._simulations(game), self._memory, sound=sound)
        if self._master and (strategy.endings or strategy.book or strategy.search == "worlds"):
            return None
        handicap = replace(self._handicap(strategy), blur=self._blur(strategy))
        master = self._master and self._network is None
        return making.by_search(
            game, strategy, self._budget, handicap, level.miscounts, sound=sound, master=master
        )

    def prepare(self, game: Game[Any], progress: Callable[[float], None]) -> None:
        if (strategy := self.strategy(game)) and self._master and strategy.endings:
            files.built(strategy.endings(), game.opening(), cores(), progress)

    def strategy(self, game: Game[Any], playing: bool = False) -> Strategy | None:
        """Return how it plays a game, with whatever it has learned."""
        if self._network is None and self._evaluation == HEURISTIC:
            return game.strategy()
        from tablier.bots import learned  # late, so that `import tablier` stays light

        if isinstance(self._network, Path):
            return learned.strategy_with(game, learned.named(self._network, game))
        if self._network:
            return learned.strategy_with(game, self._network)
        return learned.shipped(game, playing)

    def _tables(self, strategy: Strategy, board: Board) -> Tables | None:
        if not (self._master and self._uses_tables and strategy.endings):
            return None
        # From the book's end, they make a proof tens of times shorter.
        proving = strategy.book and board.player == strategy.book.winner
        proving = proving and (self._budget.steps or math.inf) >= PROVING_NODES
        if not (proving or strategy.endings().is_near(board)):
            return None
        if self._budget.seconds < math.inf:
            return files.soon(strategy.endings(), board)
        # A count of nodes must give the same move whether or not the tables were there before.
        return files.built(strategy.endings(), board, cores())

    def _paced(self, game: Game[Any], *, playouts: bool) -> Budget:
        """Return the budget. The default one is meant for compiled rules, so others get less."""
        if not (game.pace and self._by_default) or self._master:
            return self._budget
        pace = game.pace.playouts if playouts else game.pace.nodes
        return Budget(max(int(self._level.thought * pace), FEWEST << self._level.rung), PATIENCE)

    def _is_sound(self, game: Game[Any]) -> bool:
        contested = game.goal == "win" and len(game.sides) > 1
        return self._level.sound and contested and not (game.hidden or game.chance_actions)

    def _blur(self, strategy: Strategy) -> float:
        return max(self._handicap(strategy).blur, strategy.mixing * strategy.learned)

    def _simulations(self, game: Game[Any]) -> Budget:
        budget = self._paced(game, playouts=True)
        limits = [each for each in (self._level.simulations, budget.steps) if each]
        return Budget(min(limits, default=None), budget.seconds)

    def _handicap(self, strategy: Strategy) -> Handicap:
        return (*strategy.handicaps, Handicap(DEEPEST))[self._level.rung]

    def _rank_exactly(
        self, game: Game[Any], board: Board, moves: Sequence[int] | None, stop: Event | None
    ) -> Ranking | None:
        """Against the game alone, the strongest levels first try to value all that is left."""
        state = State(game, board)
        if not (self._level.strongest and game.pace and can_expect(state)):
            return None
        by_playouts = game.strategy() is None
        steps = self._paced(game, playouts=by_playouts).steps or math.inf
        most = min(steps * (EXACT_A_PLAYOUT if by_playouts else 1), EXACT_SHARE * game.pace.nodes)
        budget = Budget(int(most) + 1, min(self._budget.seconds * EXACT_SHARE, PATIENCE))
        hurried = not self._by_default and self._budget.seconds < MASTER_SECONDS
        found = (None if hurried else expect_by_table(state, stop)) or expect(state, budget, stop)
        if not found:
            return None
        tried = list(moves or found.after)
        self._random.shuffle(tried)
        worths = {move: round(found.after[move], EXACT_DIGITS) for move in tried}
        if game.stakes and game.goal != "win":
            worths = {move: bounded(game.stakes.worth(each)) for move, each in worths.items()}
        odds = {move: odds_of(worth) for move, worth in worths.items()}
        return Ranking(ranked(odds), found.nodes, 0)

    def _rank_by_playouts(self, game: Game[Any], board: Board, stop: Event | None) -> Ranking:
        budget = self._simulations(game)
        sums = visits_and_totals(game, board, budget, self.threads, self._memory, self._rng, stop)
        tried = board.actions()
        self._random.shuffle(tried)  # or ties would all go one way, which may suit one seat
        tried.sort(key=sums.__getitem__, reverse=True)
        # One even game is added to each move's results, so that few visits claim little.
        even = 1 / game.seats if game.individual else 1 / max(len(game.sides), 2)
        means = {move: (sums[move][1] + even) / (sums[move][0] + 1) for move in tried}
        if game.goal != "win":
            means = {move: bounded(sums[move][1] / max(sums[move][0], 1)) for move in tried}
        odds = {move: odds_of(mean) for move, mean in means.items()}
        best = odds[tried[0]]
        nodes = int(sum(visits for visits, _total in sums.values()))
        return Ranking(ranked({move: min(each, best) for move, each in odds.items()}), nodes, 0)
