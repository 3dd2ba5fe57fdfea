"""The two bots that know nothing of any game. Others are measured against them."""

import math
import sys
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from threading import Event
from typing import TYPE_CHECKING, Any

from tablier.bots.bot import Bot
from tablier.core.board import Board
from tablier.core.game import Game
from tablier.core.rng import Rng
from tablier.core.state import State
from tablier.search.choosing.uct import Tree
from tablier.search.parts.budget import Budget, spend
from tablier.search.parts.threads import threads_for

if TYPE_CHECKING:
    from tablier.search.playing.movers import Mover

DEFAULT_SIMULATIONS = 1000
DEFAULT_MEGABYTES = 48 if sys.platform == "emscripten" else 256  # phones have little to spare
MEGABYTE = 1_000_000
# Where rules run in Python, a default budget is cut to the game's pace, down to so many steps. If
# the rules are far slower than their pace says, so many seconds end the search.
FEWEST, PATIENCE = 8, 5.0


class RandomBot(Bot):
    """Plays each legal move equally often."""

    def _decide(
        self, game: Game[Any], board: Board, history: Sequence[str], stop: Event | None
    ) -> int:
        return board.random_action(self._rng)

    def mover(self, game: Game[Any]) -> "Mover":
        from tablier.search.playing.movers import Mover  # late: the browser has none

        return Mover()


class MctsBot(Bot):
    """Plain UCT. Each thread grows a tree of its own, and their visits are added up."""

    def __init__(
        self,
        seed: int,
        *,
        simulations: int | None = None,
        seconds: float = math.inf,
        threads: int = 1,
        memory: int = DEFAULT_MEGABYTES,
    ) -> None:
        super().__init__(seed)
        self._by_default = simulations is None and seconds == math.inf
        if self._by_default:
            simulations = DEFAULT_SIMULATIONS
        self._budget = Budget(simulations, seconds)
        self.threads, self._memory = threads, memory * MEGABYTE

    def _decide(
        self, game: Game[Any], board: Board, history: Sequence[str], stop: Event | None
    ) -> int:
        actions = board.actions()
        if len(actions) == 1:
            return actions[0]
        sums = self._searched(game, board, stop)
        return max(sums, key=sums.__getitem__)

    def weighed(self, state: State[Any], history: Sequence[str]) -> tuple[int, dict[int, float]]:
        sums = self._searched(state.game, self._world(state), None)
        means = {move: total / visits for move, (visits, total) in sums.items() if visits}
        return max(sums, key=sums.__getitem__), means

    def mover(self, game: Game[Any]) -> "Mover | None":
        from tablier.search.playing import making  # late: the browser has none

        if game.pace or self.threads > 1:
            return None
        return making.by_playouts(game, self._budget, self._memory, sound=False)

    def _searched(
        self, game: Game[Any], board: Board, stop: Event | None
    ) -> dict[int, tuple[float, float]]:
        budget = self._budget
        if game.pace and self._by_default:
            budget = Budget(min(DEFAULT_SIMULATIONS, max(game.pace.playouts, FEWEST)), PATIENCE)
        return visits_and_totals(game, board, budget, self.threads, self._memory, self._rng, stop)


def visits_and_totals(
    game: Game[Any],
    board: Board,
    budget: Budget,
    threads: int,
    memory: int,
    rng: Rng,
    stop: Event | None,
) -> defaultdict[int, tuple[float, float]]:
    """Run UCT, and return how often each first move was tried, and what it scored in all."""
    threads = threads_for(game, threads)
    facts, payoff = (game.seats, game.actions, game.hidden), game.payoff(bent=False)
    trees = [Tree(board, *facts, rng.new_seed(), memory // threads, payoff) for _ in range(threads)]

    def grow(tree: Tree, simulations: int) -> None:
        tree.grow(simulations)
        board.check()

    spend([partial(grow, tree) for tree in trees], budget, stop)
    sums: defaultdict[int, tuple[float, float]] = defaultdict(lambda: (0, 0))
    for tree in trees:
        for action, (visits, total) in tree.results().items():
            sums[action] = sums[action][0] + visits, sums[action][1] + total
    return sums
