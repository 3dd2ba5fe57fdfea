"""How the levels play Ticgotac."""

from functools import partial
from pathlib import Path

from tablier.core.strategy import Handicap, Selective, Strategy, mirrored
from tablier.games.ticgotac.bot import features, terms
from tablier.games.ticgotac.bot.evaluation import TicgotacEvaluation
from tablier.games.ticgotac.rules.board import Grid
from tablier.games.ticgotac.rules.geometry import BLOCK

WEIGHTS = Path(__file__).with_name("weights.json")
NETWORKS = {size: WEIGHTS.with_name(f"size{size}.network") for size in range(4, 10)}
# Chosen with `benchmarks/strength.py`, so that each level beats the one below.
HANDICAPS = Handicap(1, 2.2, 0.75), Handicap(1, 0.5, 0.3), Handicap(2, 0.25), Handicap(4, 0.12)
# By size. As trained, this network is too sure of fresh games' results.
TRUST = {7: 0.5}
# By size, for the networks. Fitted with `benchmarks/honesty.py --fit`, on 1,200 to 3,000 games.
CURVES = {
    4: mirrored((0.02, 0.045, 0.133, 0.172, 0.185, 0.316, 0.392)),
    5: mirrored((0.009, 0.022, 0.066, 0.141, 0.249, 0.33, 0.394)),
    7: mirrored((0.005, 0.01, 0.024, 0.093, 0.198, 0.302, 0.39)),
}
SELECTIVE = Selective(margin=0.4)  # chosen by matches at equal nodes
JITTER, LARGE_JITTER = 0.05, 0.015  # a long game has more moves to vary, and to lose by
LARGE = 7  # from this size on, captures decide more games than lines


def strategy(board: Grid, changed: set[str]) -> Strategy:
    large = board.sides[BLOCK] >= LARGE
    variant = "large" if large else "lattice" if board.lattice else "small"
    if board.paths:
        variant = "paths"
    return Strategy(
        "alphabeta",
        TicgotacEvaluation,
        terms.NAMES,
        WEIGHTS,
        variant,
        HANDICAPS,
        described=features.count(board),
        symmetries=partial(features.symmetries, board),
        network=NETWORKS.get(board.sides[BLOCK]) if changed <= {"size"} else None,
        choosing=partial(TicgotacEvaluation, sparing=True) if large and not board.lattice else None,
        selective=SELECTIVE,
        jitter=LARGE_JITTER if large else JITTER,
        curve=CURVES.get(board.sides[BLOCK], ()) if changed <= {"size"} else (),
        trust=TRUST.get(board.sides[BLOCK], 1),
    )
