"""Makes the ranker, and the mover, that suit a strategy."""

import math
from typing import Any, cast

from tablier.core.evaluation import Evaluation
from tablier.core.game import Game
from tablier.core.guessing import Guesser
from tablier.core.strategy import Handicap, Strategy
from tablier.search.choosing.alphabeta import AlphaBeta
from tablier.search.choosing.question import maxn_for, positions_in
from tablier.search.choosing.tactics import MOST_NODES, Tactics
from tablier.search.choosing.uct import Tree
from tablier.search.choosing.worlds import Worlds
from tablier.search.parts.budget import Budget
from tablier.search.parts.clock import Clock
from tablier.search.parts.scores import UNIT
from tablier.search.parts.transpositions import Transpositions
from tablier.search.playing.movers import Mover, SearchingMover
from tablier.search.playing.rankers import (
    AlphaBetaRanker,
    MaxNRanker,
    PlayoutRanker,
    Ranker,
    WorldsRanker,
)

MEMORY = 16_000_000  # it is cleared for every move


def ranker_for(
    game: Game[Any], strategy: Strategy, budget: Budget, depth: int, *, master: bool
) -> Ranker:
    """Return one for searches of at most this depth. Only `master` trusts a margin."""
    board, evaluation = game.opening(), strategy.evaluation(strategy.weights())
    clock = Clock(budget.steps, budget.seconds, None)
    if strategy.search == "maxn":
        return MaxNRanker(maxn_for(strategy, board, evaluation, clock), evaluation, clock)
    if strategy.search == "worlds":
        worlds = Worlds(board, cast(Guesser, evaluation), True, 0, clock)
        return WorldsRanker(worlds, evaluation, clock)
    table = Transpositions(positions_in(budget, 1, depth), MEMORY)
    best_reply = strategy.search == "best-reply"
    search = AlphaBeta(board, game.actions, evaluation, best_reply, table, None, clock)
    search.margin = round(UNIT * strategy.trusted.margin) if master else 0
    ranker = AlphaBetaRanker(search, evaluation, clock)
    ranker.sparing = master
    return ranker


def by_search(
    game: Game[Any],
    strategy: Strategy,
    budget: Budget,
    handicap: Handicap,
    miscounts: float,
    *,
    sound: bool,
    master: bool,
) -> Mover:
    ranker = ranker_for(game, strategy, budget, handicap.depth, master=master)
    blur = max(handicap.blur, strategy.jitter * master)
    if type(ranker.evaluation).miscounts is Evaluation.miscounts:
        miscounts = 0
    tactics = _tactics(game, sound)
    return SearchingMover(ranker, handicap.depth, blur, handicap.glance, miscounts, tactics)


def by_playouts(game: Game[Any], budget: Budget, memory: int, *, sound: bool) -> Mover:
    board = game.opening()
    board.player = max(board.player, 0)  # it only gives the tree its boards' class
    tree = Tree(board, game.seats, game.actions, game.hidden, 0, memory, game.payoff(bent=False))
    clock = Clock(budget.steps, budget.seconds, None)
    ranker = PlayoutRanker(tree, Evaluation(game.seats, ()), clock)
    return SearchingMover(ranker, 1, 0, 0, 0, _tactics(game, sound))


def _tactics(game: Game[Any], sound: bool) -> Tactics | None:
    return Tactics(game.opening(), Clock(MOST_NODES, math.inf, None)) if sound else None
