"""What a seat knows: dealing afresh all that it does not, and the rest as numbers for learning."""

from tablier.core import bits
from tablier.core.board import Features
from tablier.core.rng import Rng
from tablier.games.turnstile.rules.cards import (
    CARDS,
    FOLDED,
    FULL_HAND,
    FULL_LOAD,
    FULL_MELD,
    MOST_BURIED,
    SHOWDOWN,
    SLOTS,
    TURNS,
)
from tablier.games.turnstile.rules.table import CardTable


def concealed(table: CardTable, seat: int) -> int:
    """Return the cards of a seat whose places its rival cannot see."""
    cards = table.stocks[seat] | table.hands[seat] | table.loads[seat] | table.melds[seat]
    return cards if table.discards_up else cards | table.discards[seat]


def unknown(table: CardTable, seat: int) -> int:
    """Return the cards of which a seat cannot tell the owner."""
    return (table.stocks[seat] & ~table.seen) | (concealed(table, 1 - seat) & ~table.exposed)


def redeal(table: CardTable, seat: int, rng: Rng) -> None:
    """Deal a world that agrees with a seat's view, taking the rival's choices to be random.

    Only the sizes of the hidden sets, and unions of them that the view fixes, are read.
    """
    rival = 1 - seat
    strangers = unknown(table, seat)
    own = pick(strangers, bits.count(table.stocks[seat] & ~table.seen), rng)
    theirs = (concealed(table, rival) | strangers) ^ own
    table.stocks[seat] = (table.stocks[seat] & table.seen) | own

    rest = theirs
    table.hands[rival] = pick(rest, bits.count(table.hands[rival]), rng)
    rest ^= table.hands[rival]
    table.loads[rival] = pick(rest, bits.count(table.loads[rival]), rng)
    rest ^= table.loads[rival]
    table.melds[rival] = pick(rest, bits.count(table.melds[rival]), rng)
    rest ^= table.melds[rival]
    if not table.discards_up:
        table.discards[rival] = pick(rest, bits.count(table.discards[rival]), rng)
        rest ^= table.discards[rival]
    table.stocks[rival] = rest
    table.seen = (table.seen & ~strangers) | (theirs ^ rest)


def pick(cards: int, count: int, rng: Rng) -> int:
    """Return `count` of the cards, every choice as likely."""
    size, rest = bits.count(cards), cards
    for taken in range(count):
        rest ^= bits.only(bits.nth(rest, rng.below(size - taken)))
    return cards ^ rest


def observe(table: CardTable, seat: int, features: Features) -> None:
    """Write 25 planes of 52 cards, from the seat's own side.

    0-5 its stock as far as it has seen it, hand, load, meld, discards and cards on the board;
    6-8 the rival's cards on the board, face-up discards, and known cards in hidden places;
    9 the cards whose owner it cannot tell; 10 those that both seats know;
    11-15 each slot's top card; 16-20 each slot's buried cards, by depth out of 6;
    21-23 the last showdown's top cards, by slot out of 5, its own meld and the rival's;
    24 holds no cards: see `observe_counts`.
    """
    rival = 1 - seat
    plane(features, 0, table.stocks[seat] & table.seen)
    plane(features, 1, table.hands[seat])
    plane(features, 2, table.loads[seat])
    plane(features, 3, table.melds[seat])
    plane(features, 4, table.discards[seat])
    plane(features, 5, table.laid[seat])
    plane(features, 6, table.laid[rival])
    if table.discards_up:
        plane(features, 7, table.discards[rival])
    plane(features, 8, concealed(table, rival) & table.exposed)
    plane(features, 9, unknown(table, seat))
    plane(features, 10, table.exposed)
    for slot in range(table.filled):
        features.flag((11 + slot) * CARDS + table.tops[slot])
        pile, depth = table.buried[slot], 1
        while pile:
            features.put((16 + slot) * CARDS + (pile & 0xFF) - 1, depth, MOST_BURIED)
            pile, depth = pile >> 8, depth + 1
    if table.last == SHOWDOWN:
        for slot in range(SLOTS):
            features.put(21 * CARDS + table.shown_tops[slot], slot + 1, SLOTS)
        plane(features, 22, table.shown_melds[seat])
        plane(features, 23, table.shown_melds[rival])
    observe_counts(table, seat, features, 24 * CARDS)


def observe_counts(table: CardTable, seat: int, features: Features, start: int) -> None:
    """Write 24 numbers: 0-6 flag the phase, and 7 is the round out of its limit.

    8-15 are for the seat and 16-23 for its rival: the sizes of its stock, hand, load, meld and
    discards, and whether it leads, is to move, and folded the last round.
    """
    features.flag(start + table.phase)
    features.put(start + 7, table.round, table.rounds)
    for turn in range(2):
        side, first = seat ^ turn, start + 8 + 8 * turn
        features.put(first, bits.count(table.stocks[side]), CARDS)
        features.put(first + 1, bits.count(table.hands[side]), FULL_HAND)
        features.put(first + 2, bits.count(table.loads[side]), FULL_LOAD)
        features.put(first + 3, bits.count(table.melds[side]), FULL_MELD)
        features.put(first + 4, bits.count(table.discards[side]), TURNS)
        features.put(first + 5, table.leader == side, 1)
        features.put(first + 6, table.player == side, 1)
        features.put(first + 7, table.last == FOLDED + side, 1)


def plane(features: Features, number: int, cards: int) -> None:
    while cards:
        features.flag(number * CARDS + bits.lowest(cards))
        cards &= cards - 1
