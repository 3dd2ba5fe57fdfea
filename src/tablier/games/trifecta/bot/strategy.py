"""How the levels play Trifecta."""

from functools import partial
from pathlib import Path

from tablier.core.strategy import Handicap, Strategy
from tablier.games.trifecta.bot import features, terms
from tablier.games.trifecta.bot.evaluation import TrifectaEvaluation
from tablier.games.trifecta.rules.board import Chamber

WEIGHTS = Path(__file__).with_name("weights.json")
NETWORK = WEIGHTS.with_name("classic.network")
# Chosen with `benchmarks/strength.py`, so that each level beats the one below.
HANDICAPS = Handicap(1, 1.8, 0.85), Handicap(1, 0.5, 0.4), Handicap(1, 0.24), Handicap(2, 0.07)


def strategy(board: Chamber, changed: set[str]) -> Strategy:
    return Strategy(
        "best-reply",
        partial(TrifectaEvaluation, board.size),
        terms.NAMES,
        WEIGHTS,
        "classic",
        HANDICAPS,
        described=features.count(board),
        network=NETWORK if changed <= {"limit"} else None,
    )
