"""White's chance of winning a partie à écrire between two marqués, given the sheet.

It is worked back from the settlement. Each marqué to come is as likely to go to either side.
"""

import math

from cython.cimports.libc.math import tanhf

from tablier.games.trictrac.rules import marques
from tablier.games.trictrac.rules.geometry import LIMIT_HOLES, MOST_REFAITS

REACH = 400  # a balance beyond this counts as this
CHEAPEST, DEAREST = marques.price(7, 6, False, 0), marques.price(LIMIT_HOLES, 0, True, MOST_REFAITS)
# The price is about log-normal. These are from 160 marqués between two `expert`s.
MEDIAN_PRICE, PRICE_SPREAD = 9.5, 0.65
# So that jetons still count for a little when the match is as good as decided.
PRIDE, PRIDE_JETONS = 0.002, 150.0


def _price_odds() -> list[float]:
    density = [
        math.exp(-((math.log(price / MEDIAN_PRICE) / PRICE_SPREAD) ** 2) / 2) / price
        for price in range(CHEAPEST, DEAREST + 1)
    ]
    return [0.0] * CHEAPEST + [each / sum(density) for each in density]


PRICE_ODDS = _price_odds()


def column(balance: int) -> int:
    return REACH + min(max(balance, -REACH), REACH)


class Ledger:
    """It never changes, so threads share it."""

    chances: list[list[list[float]]]  # by the marqués that White and Black lost, and by `column`

    def __init__(self, quota: int, queued: bool) -> None:
        for played in range(2 * quota, -1, -1):
            for lost in range(played + 1):
                other = played - lost
                for balance in range(-REACH, REACH + 1):
                    if played == 2 * quota:
                        chance = settled(marques.total(balance, lost, other, quota, queued))
                    else:
                        won = self.after(balance, lost, other, 0)
                        chance = (won + self.after(balance, lost, other, 1)) / 2
                    self.chances[lost][other][column(balance)] = chance

    def chance(self, balance: int, lost: int, other: int) -> float:
        return self.chances[lost][other][column(balance)]

    def after(self, balance: int, lost: int, other: int, winner: int) -> float:
        """Return the chance if this seat wins the next marqué, at any price."""
        chance, sign = 0.0, 1 - 2 * winner
        for price in range(CHEAPEST, DEAREST + 1):
            then = self.chance(balance + sign * price, lost + winner, other + 1 - winner)
            chance += PRICE_ODDS[price] * then
        return chance


def settled(total: int) -> float:
    result = 1.0 if total > 0 else 0.0 if total < 0 else 0.5
    pride: float = tanhf(total / PRIDE_JETONS)
    return (1 - PRIDE) * result + PRIDE * (1 + pride) / 2
