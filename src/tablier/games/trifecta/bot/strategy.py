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
# By size, for the networks. Fitted with `benchmarks/honesty.py --fit`, on 900, 550 and 250 games.
CURVES = (
    (0.017, 0.056, 0.145, 0.237, 0.3, 0.346, 0.395, 0.453, 0.514, 0.566,
     0.644, 0.749, 0.841, 0.926, 0.97),
    (0.013, 0.034, 0.105, 0.203, 0.263, 0.329, 0.401, 0.481, 0.539, 0.584,
     0.655, 0.748, 0.857, 0.933, 0.97),
    (0.024, 0.052, 0.099, 0.139, 0.199, 0.289, 0.426, 0.543, 0.634, 0.689,
     0.735, 0.794, 0.848, 0.906, 0.956),
)  # fmt: skip


def strategy(board: Chamber, changed: set[str]) -> Strategy:
    trained = changed <= {"limit", "size"}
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
        network=NETWORKS[board.size] if trained else None,
        curve=CURVES[board.size] if trained else (),
    )
