"""How the levels play Texas Turnstile."""

from collections.abc import Sequence
from pathlib import Path

from tablier.core.strategy import Handicap, Strategy, mirrored
from tablier.games.turnstile.bot import features, policy_file, terms
from tablier.games.turnstile.bot.evaluation import TurnstileEvaluation
from tablier.games.turnstile.bot.policy import Policy

WEIGHTS = Path(__file__).with_name("weights.json")
NETWORK = WEIGHTS.with_name("all.network")
# Chosen with `benchmarks/strength.py`, so that each level beats the one below.
HANDICAPS = Handicap(0, 3.0), Handicap(0, 0.85), Handicap(1, 0.4), Handicap(2, 0.13)
MIXING = 0.006  # about 0.4% of a round. Set by judgement: the cost grows as its square
TRUST = 1.35  # a search turns a lead into a win more often than its training did
# For the network. Fitted with `benchmarks/honesty.py --fit`.
CURVE = mirrored((0.007, 0.02, 0.063, 0.127, 0.223, 0.312, 0.41))


def evaluation(weights: Sequence[float]) -> TurnstileEvaluation:
    return TurnstileEvaluation(Policy(policy_file.shipped()), weights)


def strategy(changed: set[str]) -> Strategy:
    """The round limit is among the terms and inputs, so the weights serve any."""
    return Strategy(
        "worlds",
        evaluation,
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
