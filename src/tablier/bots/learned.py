"""Which network a level plays a game with, and the strategy that results."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from tablier.core.evaluation import Evaluation
from tablier.core.game import Game
from tablier.core.guessing import Guesser
from tablier.core.strategy import Handicap, Sketch, Strategy
from tablier.search.network import weights
from tablier.search.network.inference import Inference
from tablier.search.network.weights import Network

# For a game with no evaluation of its own.
HANDICAPS = Handicap(1, 1.0, 0.3), Handicap(1, 0.5), Handicap(2, 0.15), Handicap(4)
WIDTH = 3


def named(path: Path, game: Game[Any]) -> Network:
    """Return the network in a file, or raise TablierError if it is not for this game."""
    try:
        return _checked(path, path.stat().st_mtime_ns, game)
    except (OSError, ValueError):
        return _checked.__wrapped__(path, 0, game)


@lru_cache(maxsize=32)
def shipped(game: Game[Any], playing: bool = False) -> Strategy | None:
    """Return a game's strategy, with the game's own network if it has one for these options.

    A search over worlds that is only `playing` takes the network as trained: it chooses worse
    from bolder chances, even where they are the truer ones to show.
    """
    strategy = game.strategy()
    if strategy and strategy.advice and (adviser := shipped(strategy.advice.game, playing)):
        evaluation = partial(strategy.advice.evaluation, adviser)
        learned, trusted = adviser.learned, adviser.trusted
        return replace(strategy, evaluation=evaluation, learned=learned, trusted=trusted)
    if not (strategy and strategy.network):
        return strategy
    network = weights.read(strategy.network)
    if reason := network.heading.misshape(game):
        raise weights.refusal(strategy.network, reason)
    as_trained = playing and strategy.search == "worlds"
    network = network if as_trained else network.tempered(strategy.trust)
    return trusting(strategy_with(game, network, playing=playing))


def trusting(strategy: Strategy) -> Strategy:
    """Return the strategy with its selective search, which a user's own weights go without."""
    trusted = strategy.selective
    if sketch := trusted.sketch:
        evaluation = partial(_sketched, sketch, _sketch_in(sketch.network))
        trusted = replace(trusted, sketch=replace(sketch, evaluation=evaluation))
    return replace(strategy, trusted=trusted)


_sketch_in = lru_cache(maxsize=4)(weights.read)


def _sketched(sketch: Sketch, network: Network) -> Evaluation:
    made = sketch.evaluation()
    made.refiner = Inference(network)
    return made


def strategy_with(game: Game[Any], network: Network, *, playing: bool = False) -> Strategy:
    base, weights = game.strategy() or _blank(game), list(network.heading.base.values())
    unlearned = (base.choosing if playing else None) or base.evaluation

    def evaluation(given: Sequence[float]) -> Evaluation:
        made = unlearned(given)
        made.refiner = Inference(network)
        return made

    return replace(base, evaluation=evaluation, file=None, given=weights, learned=True)


def _blank(game: Game[Any]) -> Strategy:
    """Return a strategy whose evaluation finds all seats equal."""
    if game.hidden:
        return Strategy("worlds", partial(Guesser, game.seats), (), None, "", HANDICAPS)
    evaluation = partial(Evaluation, game.seats)
    if game.seats == 2 and not game.chance_actions:
        return Strategy("alphabeta", evaluation, (), None, "", HANDICAPS)
    return Strategy("maxn", evaluation, (), None, "", HANDICAPS, WIDTH)


@lru_cache(maxsize=8)
def _checked(path: Path, modified: int, game: Game[Any]) -> Network:
    network = weights.read(path)
    if reason := network.heading.misfit(game):
        raise weights.refusal(path, reason)
    return network
