"""A player's rules of thumb for splitting eight cards, from which the policy starts."""

from tablier.core import bits
from tablier.games.turnstile.rules.cards import CLUBS


def next_pair(cards: int, pair: int) -> int:
    """Return the two cards that come after these two, or the first after 0, or 0 after the last."""
    if pair:
        higher = cards >> bits.highest(pair) + 1
        if higher:
            return bits.only(bits.lowest(pair)) | bits.only(
                bits.highest(pair) + 1 + bits.lowest(higher)
            )
        cards &= ~(2 * bits.only(bits.lowest(pair)) - 1)
    others = cards & cards - 1
    return cards ^ (others & others - 1) if others else 0


def promise(meld: int, others: int) -> int:
    """Return points for a meld, given the other cards that are or could be put on the board."""
    low, high = bits.lowest(meld), bits.highest(meld)
    if low >> 2 == high >> 2:
        more = bits.count(others >> (low & ~3) & 0xF)
        return 50 + 35 * more + (low >> 2) if more else 32 + 2 * (low >> 2)
    points = lone_promise(low, others) + lone_promise(high, others)
    if low & 3 == high & 3:
        suited = bits.count(others >> (low & 3) & CLUBS)
        points += 36 if suited > 2 else 5 * suited
    return points


def lone_promise(card: int, others: int) -> int:
    rank, more = card >> 2, bits.count(others >> (card & ~3) & 0xF)
    return 3 + 22 * more + 3 * rank // 2 if more else 2 * rank // 3


def best_meld(hand: int, others: int) -> int:
    best, most, meld = 0, -1, next_pair(hand, 0)
    while meld:
        points = promise(meld, (hand | others) ^ meld)
        if points > most:
            best, most = meld, points
        meld = next_pair(hand, meld)
    return best
