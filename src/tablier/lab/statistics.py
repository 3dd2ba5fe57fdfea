"""Intervals for what games measure."""

from math import sqrt

Z_95 = 1.959963984540054


def wilson(total: float, games: int) -> tuple[float, float]:
    """Return the 95% Wilson interval for a mean score, given the scores' sum.

    Draws only lower the variance, so with them it errs on the wide side.
    """
    if not games:
        return 0.0, 1.0
    mean, pull = total / games, Z_95**2 / games
    centre = (mean + pull / 2) / (1 + pull)
    radius = Z_95 * sqrt(max(mean * (1 - mean), 0) / games + pull / (4 * games)) / (1 + pull)
    return max(min(centre - radius, mean), 0.0), min(max(centre + radius, mean), 1.0)
