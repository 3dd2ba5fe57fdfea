"""How the levels play Trictrac."""

from pathlib import Path

from tablier.core.strategy import Handicap, Strategy
from tablier.games.trictrac import terms
from tablier.games.trictrac.evaluation import Judge

WEIGHTS = Path(__file__).with_name("weights.json")
# Chosen with `benchmarks/strength.py`, so that each level beats the one below.
HANDICAPS = Handicap(1, 0.5), Handicap(1, 0.17), Handicap(1, 0.08), Handicap(1, 0.035)
STRATEGY = Strategy("maxn", Judge, terms.NAMES, WEIGHTS, "all", HANDICAPS, width=2)
