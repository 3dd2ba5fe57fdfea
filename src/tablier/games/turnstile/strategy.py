"""How the levels play Texas Turnstile."""

from functools import partial
from pathlib import Path

from tablier.core.strategy import Handicap, Strategy, stored_weights
from tablier.games.turnstile import hunches, terms
from tablier.games.turnstile.evaluation import Judge

WEIGHTS = Path(__file__).with_name("weights.json")
# Chosen with `benchmarks/strength.py`, so that each level beats the one below.
HANDICAPS = Handicap(0, 3.0), Handicap(0, 0.85), Handicap(1, 0.4), Handicap(2, 0.13)
HUNCHES = stored_weights(WEIGHTS, "instinct", hunches.NAMES)
# The round limit is among the terms, so one set of weights serves every option.
STRATEGY = Strategy("worlds", partial(Judge, HUNCHES), terms.NAMES, WEIGHTS, "all", HANDICAPS)
