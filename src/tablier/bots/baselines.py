"""The two bots that know nothing of any game. Others are measured against them."""

import math
from collections import defaultdict
from threading import Event
from typing import Any

from tablier.bots.bot import Bot
from tablier.core.board import Board
from tablier.core.game import Game
from tablier.search.budget import Budget, spend
from tablier.search.uct import Tree

DEFAULT_SIMULATIONS = 1000
DEFAULT_MEGABYTES = 256
MEGABYTE = 1_000_000


class RandomBot(Bot):
    """Plays each legal move equally often."""

    def _decide(self, game: Game[Any], board: Board, stop: Event | None) -> int:
        return board.random_action(self._rng)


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
        if simulations is None and seconds == math.inf:
            simulations = DEFAULT_SIMULATIONS
        self._budget = Budget(simulations, seconds)
        self._threads, self._memory = threads, memory * MEGABYTE // threads

    def _decide(self, game: Game[Any], board: Board, stop: Event | None) -> int:
        actions = board.actions()
        if len(actions) == 1:
            return actions[0]
        trees = [
            Tree(board, game.seats, game.actions, game.hidden, self._rng.new_seed(), self._memory)
            for _ in range(self._threads)
        ]
        spend([tree.grow for tree in trees], self._budget, stop)
        sums: dict[int, tuple[float, float]] = defaultdict(lambda: (0, 0))
        for tree in trees:
            for action, (visits, total) in tree.results().items():
                sums[action] = sums[action][0] + visits, sums[action][1] + total
        return max(sums, key=sums.__getitem__)
