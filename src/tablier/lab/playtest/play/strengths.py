"""The bots at whose strengths the seats are measured."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from tablier.bots.levels import HEURISTIC
from tablier.bots.specs import read_spec
from tablier.core.game import Game

STEP = 4  # in nodes, from one strength to the next
MOST_NODES = 10**15  # that a spec may give
ROUND = (1, 1.5, 2, 3, 5, 7)


@dataclass(frozen=True)
class Strength:
    spec: str
    games: int


def is_trained(game: Game[Any]) -> bool:
    strategy = game.strategy()
    return bool(strategy and (strategy.network or strategy.advice))


def usual(games: Sequence[Game[Any]], nodes: int) -> str:
    """Return the lab's own bot, whose small errors of judgement keep games apart.

    Trained weights that only some variants have would make their bot the stronger.
    """
    mixed = len(set(map(is_trained, games))) > 1
    return f"expert:nodes={nodes}" + f",evaluation={HEURISTIC}" * mixed


def weak(nodes: int) -> str:
    return f"casual:nodes={nodes // STEP}"


def nodes_of(spec: str) -> int:
    """Return the nodes of `expert` or `master`. A bot of another kind, or with a clock, has 0."""
    name, settings = read_spec(spec)
    nodes = settings.get("nodes")
    counted = name in ("expert", "master") and "seconds" not in settings
    return nodes if counted and isinstance(nodes, int) else 0


def stronger(spec: str, times: float) -> str:
    """Return `master` with more nodes, on the weights that a spec names or else the game's best.

    More nodes for `expert` would often change nothing, as its depth ends its search.
    """
    weights = read_spec(spec)[1].get("weights")
    nodes = min(round(nodes_of(spec) * times), MOST_NODES)
    return f"master:nodes={nodes}" + (f",weights={weights}" if weights else "")


def rounded_up(nodes: float) -> int:
    unit = 10 ** (len(str(int(nodes))) - 1)
    return next(int(each * unit) for each in (*ROUND, 10) if int(each * unit) >= nodes)
