"""The sums of the partie à écrire: what a marqué costs, and what the settlement adds.

Amounts are in jetons.
"""

from tablier.games.trictrac.rules.geometry import GRANDE_HOLES

CONSOLATION = 2  # and as much again for each refait
QUEUE_STAKE = 2  # for each marqué lost
PARI, QUEUE_DES_PARIS = 8, 20


def multiplier(holes: int, pavillon: bool) -> int:
    """Return 1 for a simple marqué, 2 for a petite bredouille and 4 for a grande."""
    return 1 if not pavillon else 2 if holes < GRANDE_HOLES else 4


def consolation(refaits: int) -> int:
    """Return the consolation before it is multiplied."""
    return CONSOLATION * (refaits + 1)


def price(holes: int, other: int, pavillon: bool, refaits: int) -> int:
    """Return what the winner of a marqué is paid, given its holes and its pavillon."""
    return (holes + consolation(refaits)) * multiplier(holes, pavillon) - other


def queue(balance: int, lost: int, other_lost: int) -> int:
    """Return what a seat takes from the queue des jetons, less what it put in."""
    pool = QUEUE_STAKE * (lost + other_lost)
    taken = pool if balance > 0 else 0 if balance < 0 else pool // 2
    return taken - QUEUE_STAKE * lost


def paris(lost: int, quota: int) -> int:
    """Return what a seat pays for the marqués that it lost beyond its quota."""
    return QUEUE_DES_PARIS + PARI * (lost - quota) if lost > quota else 0


def total(balance: int, lost: int, other_lost: int, quota: int, queued: bool) -> int:
    """Return a seat's balance after the settlement."""
    settled = balance + paris(other_lost, quota) - paris(lost, quota)
    return settled + queue(balance, lost, other_lost) if queued else settled
