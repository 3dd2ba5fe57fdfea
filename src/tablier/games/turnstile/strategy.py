"""How the levels play Texas Turnstile."""

from pathlib import Path

from tablier.core.strategy import Handicap, Strategy
from tablier.games.turnstile import terms
from tablier.games.turnstile.evaluation import Judge

WEIGHTS = Path(__file__).with_name("weights.json")
# Chosen with `benchmarks/strength.py`, so that each level beats the one below.
HANDICAPS = Handicap(0, 2.0), Handicap(1, 0.6, 0.3), Handicap(2, 0.2), Handicap(4, 0.06)
# The round limit is among the terms, so one set of weights serves every option.
STRATEGY = Strategy("worlds", Judge, terms.NAMES, WEIGHTS, "all", HANDICAPS)
