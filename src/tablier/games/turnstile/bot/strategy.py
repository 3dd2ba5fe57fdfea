"""How the levels play Texas Turnstile."""

from functools import partial
from pathlib import Path

from tablier.core.strategy import Handicap, Strategy, mirrored, stored_weights
from tablier.games.turnstile.bot import features, policy_terms, terms
from tablier.games.turnstile.bot.evaluation import TurnstileEvaluation

WEIGHTS = Path(__file__).with_name("weights.json")
NETWORK = WEIGHTS.with_name("all.network")
# Chosen with `benchmarks/strength.py`, so that each level beats the one below.
HANDICAPS = Handicap(0, 3.0), Handicap(0, 0.85), Handicap(1, 0.4), Handicap(2, 0.13)
POLICY_WEIGHTS = stored_weights(WEIGHTS, "instinct", policy_terms.NAMES)
MIXING = 0.006  # about 0.4% of a round. Set by judgement: the cost grows as its square
TRUST = 1.35  # a search turns a lead into a win more often than its training did
# For the network. Fitted with `benchmarks/honesty.py --fit`.
CURVE = mirrored((0.007, 0.02, 0.063, 0.127, 0.223, 0.312, 0.41))


def strategy(changed: set[str]) -> Strategy:
    """The round limit is among the terms and inputs, so the weights serve any."""
    return Strategy(
        "worlds",
        partial(TurnstileEvaluation, POLICY_WEIGHTS),
        terms.NAMES,
        WEIGHTS,
        "all",
        HANDICAPS,
        described=features.count(),
        network=NETWORK if changed <= {"rounds"} else None,
        trust=TRUST,
        curve=CURVE if changed <= {"rounds"} else (),
        mixing=MIXING,
    )
