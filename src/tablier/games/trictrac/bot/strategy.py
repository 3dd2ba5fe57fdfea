"""How the levels play Trictrac."""

from pathlib import Path

from tablier.core.strategy import Handicap, Strategy
from tablier.games.trictrac.bot import features, terms
from tablier.games.trictrac.bot.evaluation import TrictracEvaluation

WEIGHTS = Path(__file__).with_name("weights.json")
NETWORK = WEIGHTS.with_name("all.network")
# Chosen with `benchmarks/strength.py`, so that each level beats the one below.
HANDICAPS = Handicap(1, 0.9), Handicap(1, 0.26), Handicap(1, 0.125), Handicap(1, 0.055)


def strategy(changed: set[str]) -> Strategy:
    return Strategy(
        "maxn",
        TrictracEvaluation,
        terms.NAMES,
        WEIGHTS,
        "all",
        HANDICAPS,
        width=2,
        described=features.count(),
        network=NETWORK if changed <= {"holes", "marking", "opening"} else None,
    )
