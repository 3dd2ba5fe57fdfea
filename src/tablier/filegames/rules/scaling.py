"""Fits the numbers of a file's `evaluate` to the results of a survey's games."""

import math
from collections.abc import Sequence


def fitted_scale(results: Sequence[tuple[Sequence[float], int]]) -> float:
    """Return the factor that best turns strengths into log-odds, given the winners as bits."""
    spread = max((max(each) - min(each) for each, _winners in results), default=0) or 1

    def surprise(scale: float) -> float:
        total = 0.0
        for strengths, winners in results:
            logits = [scale * (each - max(strengths)) for each in strengths]
            won = [each for seat, each in enumerate(logits) if winners >> seat & 1] or logits
            total += math.log(sum(map(math.exp, logits))) - sum(won) / len(won)
        return total

    # The widest gap seen is worth from 1 to 11 in log-odds: never nothing, and never certainty.
    return min((2 ** (step / 2) / spread for step in range(8)), key=surprise)
