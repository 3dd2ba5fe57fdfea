"""What a poker hand is worth: the best five of up to seven cards, as a number to compare.

In hexadecimal a value is its category and then five digits: the ranks that decide within the
category, weightiest first, padded with zeros. Queens and eights with a king are 0x2A6B00.

A set of ranks is held as the clubs of those ranks, so that a shift moves any suit onto it.
"""

from tablier.core import bits
from tablier.games.turnstile.rules.cards import (
    CLUBS,
    FLUSH,
    FOUR_OF_A_KIND,
    FULL_HOUSE,
    HIGH_CARD,
    PAIR,
    STRAIGHT,
    STRAIGHT_FLUSH,
    SUITS,
    THREE_OF_A_KIND,
    TWO_PAIR,
)


def value(cards: int) -> int:
    """Return the value of a set of at most seven cards. The higher value wins."""
    clubs, diamonds = cards & CLUBS, cards >> 1 & CLUBS
    hearts, spades = cards >> 2 & CLUBS, cards >> 3 & CLUBS
    ranks = clubs | diamonds | hearts | spades
    twice = (clubs & diamonds) | (hearts & spades) | ((clubs | diamonds) & (hearts | spades))
    thrice = (clubs & diamonds & (hearts | spades)) | (hearts & spades & (clubs | diamonds))
    four = clubs & diamonds & hearts & spades
    suited = flush(cards)

    if suited and straight_tops(suited):
        return pack(STRAIGHT_FLUSH, straight_tops(suited), 1, 0, 0)
    if four:
        return pack(FOUR_OF_A_KIND, four, 1, ranks & ~four, 1)
    if thrice and bits.count(twice) > 1:
        return pack(FULL_HOUSE, thrice, 1, twice & ~best(thrice), 1)
    if suited:
        return pack(FLUSH, suited, 5, 0, 0)
    if straight_tops(ranks):
        return pack(STRAIGHT, straight_tops(ranks), 1, 0, 0)
    if thrice:
        return pack(THREE_OF_A_KIND, thrice, 1, ranks & ~thrice, 2)
    if bits.count(twice) > 1:
        pairs = best(twice) | best(twice & ~best(twice))
        return pack(TWO_PAIR, pairs, 2, ranks & ~pairs, 1)
    if twice:
        return pack(PAIR, twice, 1, ranks & ~twice, 3)
    return pack(HIGH_CARD, ranks, 5, 0, 0)


def category(worth: int) -> int:
    return worth >> 20


def deciding_rank(worth: int, place: int) -> int:
    """Return one of the ranks that a value compares; place 0 is the weightiest."""
    return worth >> 16 - 4 * place & 0xF


def flush(cards: int) -> int:
    """Return the ranks in the suit that has five cards or more, if there is one."""
    for suit in range(SUITS):
        if bits.count(cards >> suit & CLUBS) >= 5:
            return cards >> suit & CLUBS
    return 0


def straight_tops(ranks: int) -> int:
    """Return the ranks that are the top of five in sequence."""
    # Everything moves up a rank, which makes room for the ace below the two.
    row = ranks << 4 | ranks >> 48
    return (row & row << 4 & row << 8 & row << 12 & row << 16) >> 4


def best(ranks: int) -> int:
    """Return the set of the highest rank alone."""
    return bits.only(bits.highest(ranks))


def pack(kind: int, ranks: int, count: int, kickers: int, kicker_count: int) -> int:
    """Return the value that compares the `count` highest ranks, then the highest kickers."""
    worth = with_digits(with_digits(kind, ranks, count), kickers, kicker_count)
    return worth << 4 * (5 - count - kicker_count)


def with_digits(worth: int, ranks: int, count: int) -> int:
    for _digit in range(count):
        worth <<= 4
        if ranks:
            worth |= bits.highest(ranks) >> 2
            ranks ^= best(ranks)
    return worth
