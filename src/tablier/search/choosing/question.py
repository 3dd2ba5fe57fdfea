"""What every search is asked, and what it answers."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from threading import Event
from typing import Any

from tablier.core.board import Board
from tablier.core.evaluation import Evaluation
from tablier.core.game import Game
from tablier.core.keys import HORIZON
from tablier.core.strategy import Strategy
from tablier.search.choosing.maxn import MaxN
from tablier.search.endgames.tables import Tables
from tablier.search.parts.budget import Budget
from tablier.search.parts.clock import Clock

DEEPEST = HORIZON - 1
STORED_A_SECOND = 1_000_000  # about how many positions one thread puts in alpha-beta's table
NODES_A_POSITION = 4


@dataclass(frozen=True)
class Question:
    """Which of these moves is best, for the seat to move?"""

    game: Game[Any]
    strategy: Strategy
    weights: Sequence[float]
    board: Board  # under hidden information, any one world that agrees with the seat's view
    history: Sequence[str]  # as the seat saw it
    moves: Sequence[int]  # ties go to the earlier
    depth: int  # the most to look ahead; 0 is a glance, which follows no reply at all
    exact: bool  # whether the lesser moves need their values too, or only to be known as lesser
    budget: Budget  # its steps are nodes
    threads: int
    memory: int  # in bytes
    seed: int
    stop: Event | None
    tables: Tables | None = None
    mastering: bool = (
        False  # whether only the choice matters, with the strategy's margin and jitter
    )

    def evaluation(self) -> Evaluation:
        return self.strategy.evaluation(self.weights)

    def clocks(self) -> list[Clock]:
        """Return a clock for each thread, with its share of the nodes."""
        nodes = self.budget.steps and max(self.budget.steps // self.threads, 1)
        return [Clock(nodes, self.budget.seconds, self.stop) for _ in range(self.threads)]


@dataclass(frozen=True)
class Ranking:
    odds: dict[int, float]  # the log-odds of winning after each move, the best first
    nodes: int
    depth: int


def positions_in(budget: Budget, threads: int, depth: int) -> float:
    """Return about how many positions alpha-beta will want to remember."""
    by_nodes = (budget.steps or math.inf) / NODES_A_POSITION
    return min(budget.seconds * STORED_A_SECOND * threads, by_nodes, math.pow(8, depth + 1))


def maxn_for(strategy: Strategy, board: Board, evaluation: Evaluation, clock: Clock) -> MaxN:
    search = MaxN(board, evaluation, strategy.width, clock)
    if sketch := strategy.trusted.sketch:
        search.sift_by(sketch.evaluation(), sketch.kept)
    return search


def ranked(odds: dict[int, float]) -> dict[int, float]:
    return dict(sorted(odds.items(), key=lambda pair: -pair[1]))


def odds_of(chance: float) -> float:
    chance = min(max(chance, 1e-12), 1 - 1e-12)
    return math.log(chance / (1 - chance))


def chance_of(odds: float) -> float:
    return (1 + math.tanh(odds / 2)) / 2
