"""How the levels play Trifecta."""

from functools import partial
from pathlib import Path

from tablier.core.strategy import Handicap, Selective, Strategy
from tablier.games.trifecta.bot import features, terms
from tablier.games.trifecta.bot.evaluation import TrifectaEvaluation
from tablier.games.trifecta.rules.board import Chamber
from tablier.games.trifecta.rules.geometry import SIZES

WEIGHTS = Path(__file__).with_name("weights.json")
NETWORKS = [WEIGHTS.with_name(f"{size}.network") for size in SIZES]
# Chosen with `benchmarks/strength.py`, so that each level beats the one below.
HANDICAPS = Handicap(1, 1.8, 0.85), Handicap(1, 0.5, 0.4), Handicap(1, 0.24), Handicap(2, 0.07)
SELECTIVE, JITTER = Selective(margin=0.4), 0.008  # chosen by matches at equal nodes
URGE = 0.05  # likewise. Classic's keeps are within a search's sight, and it did not gain


def strategy(board: Chamber, changed: set[str]) -> Strategy:
    return Strategy(
        "best-reply",
        partial(TrifectaEvaluation, board.size),
        terms.NAMES,
        WEIGHTS,
        "classic",
        HANDICAPS,
        described=features.count(board),
        choosing=partial(TrifectaEvaluation, board.size, urge=URGE) if board.size else None,
        selective=SELECTIVE,
        jitter=JITTER,
        network=NETWORKS[board.size] if changed <= {"limit", "size"} else None,
    )
