"""Adds up the `policy_terms` for one move: about the chance of the round that it gains or loses."""

from collections.abc import Sequence

from tablier.core import bits
from tablier.games.turnstile.bot.policy_terms import (
    CARD_ALIKE,
    CARD_RANK,
    CARD_RISK,
    CATEGORIES,
    COVER,
    COVER_RISK,
    COVERED_HEIGHT,
    COVERED_RISK,
    DECIDING,
    LOAD_ALIKE,
    LOAD_COLOUR,
    LOAD_FLUSHING,
    LOAD_PLACE,
    LOAD_RANK,
    LOAD_RISK,
    LOAD_ROLE,
    LOAD_SUITED,
    MATCHING,
    MELD_COLOURS,
    MELD_RANK,
    MELD_REST,
    MELD_RUN,
    MELD_SUITED,
    PAIR_ALIKE,
    PAIR_RANK,
    RANKS,
    REST_MATCHING,
    REST_ON_BOARD,
    REST_PAIRED,
    REST_RANK,
    REST_RUN,
    REST_SUITED,
    RISKS,
    ROLES,
    SUITED,
    SWAP,
)
from tablier.games.turnstile.rules import ranking, secrets
from tablier.games.turnstile.rules.board import Turnstile
from tablier.games.turnstile.rules.cards import CLUBS, RED

MOST_TERMS = 640


def alike(cards: int) -> int:
    """Return all four cards of each of these cards' ranks."""
    return ((cards | cards >> 1 | cards >> 2 | cards >> 3) & CLUBS) * 0xF


def matches(card: int, cards: int) -> int:
    """Return how many of the cards have this one's rank, up to two."""
    return min(bits.count(cards >> (card & ~3) & 0xF), 2)


def suited(card: int, cards: int) -> int:
    return bits.count(cards >> (card & 3) & CLUBS)


def is_paired(cards: int) -> int:
    return 1 if bits.count(alike(cards)) < 4 * bits.count(cards) else 0


def run(meld: int, cards: int) -> int:
    """Return the most ranks held of any straight that has all of the meld's. Aces are high."""
    ranks, most = alike(meld | cards) & CLUBS, 0
    for low in range(max((bits.highest(meld) >> 2) - 4, 0), (bits.lowest(meld) >> 2) + 1):
        most = max(most, bits.count(ranks >> 4 * low & 0xFFFFF))
    return most


class Scales:
    weights: list[float]
    merit: float  # of the move so far
    noted: list[int]  # its terms
    count: int
    known: int  # the rival's hidden cards that the mover can name
    strangers: int  # those whose owner it cannot tell

    def __init__(self, weights: Sequence[float]) -> None:
        if len(weights) > MOST_TERMS:
            raise ValueError(f"an policy has at most {MOST_TERMS} terms")
        for term, weight in enumerate(weights):
            self.weights[term] = weight

    def count_cards(self, table: Turnstile) -> None:
        self.known = secrets.concealed(table, 1 - table.player) & table.exposed
        self.strangers = secrets.unknown(table, table.player)

    def add(self, term: int) -> None:
        self.merit += self.weights[term]
        self.noted[self.count] = term
        self.count += 1

    def risk(self, card: int) -> int:
        rank = alike(bits.only(card))
        return min(2 * bits.count(self.known & rank) + bits.count(self.strangers & rank), RISKS - 1)

    def load(self, card: int, plan: int, hand: int, loaded: int) -> None:
        """Weigh loading a card from the hand, when the meld that looks best is `plan`."""
        rest, place, melded = hand ^ bits.only(card), bits.count(loaded), 0
        role = min(matches(card, plan), 1)
        if plan >> card & 1:
            role, melded = 2 + is_paired(plan), 1
        same = 3 * matches(card, rest) + matches(card, loaded)
        flushing = suited(card, plan) // 2
        self.add(LOAD_RANK + RANKS * role + (card >> 2))
        self.add(LOAD_ALIKE + 9 * role + same)
        self.add(LOAD_RISK + RISKS * role + self.risk(card))
        self.add(LOAD_ROLE + ROLES * place + role)
        self.add(LOAD_PLACE + 9 * place + same)
        self.add(LOAD_SUITED + 12 * flushing + 6 * melded + min(suited(card, rest | loaded), 5))
        self.add(LOAD_FLUSHING + 3 * flushing + suited(card, loaded))
        self.add(
            LOAD_COLOUR + min(bits.count(rest & ~plan & (RED if RED >> card & 1 else ~RED)), 5)
        )

    def meld(self, meld: int, rest: int, shown: int) -> None:
        low, high = bits.lowest(meld), bits.highest(meld)
        if is_paired(meld):
            self.add(PAIR_RANK + (low >> 2))
            self.add(PAIR_ALIKE + 3 * matches(low, shown) + matches(low, rest))
        else:
            self.meld_card(low, rest, shown)
            self.meld_card(high, rest, shown)
            self.add(MELD_RUN + run(meld, rest | shown))
        if low & 3 == high & 3:
            self.add(MELD_SUITED + 4 * min(suited(low, shown), 3) + suited(low, rest))
        self.add(MELD_REST + 3 * is_paired(rest) + min(bits.count(rest & alike(shown)), 2))
        self.add(MELD_COLOURS + bits.count(rest & RED))

    def meld_card(self, card: int, rest: int, shown: int) -> None:
        self.add(CARD_RANK + RANKS * min(matches(card, rest | shown), 1) + (card >> 2))
        self.add(CARD_ALIKE + 3 * matches(card, shown) + matches(card, rest))
        self.add(CARD_RISK + self.risk(card))

    def swap(self, stage: int) -> None:
        self.add(SWAP + stage)

    def cover(self, stage: int, card: int, covered: int, whose: int) -> None:
        self.add(COVER + 3 * stage + whose)
        self.add(COVERED_RISK + RISKS * whose + self.risk(covered))
        self.add(COVERED_HEIGHT + 4 * whose + covered // RANKS)
        self.add(COVER_RISK + self.risk(card))

    def play(self, stage: int, meld: int, tops: int, rest: int) -> int:
        """Weigh what a turn of play leaves, and return the value of the seat's hand then."""
        value, pair = ranking.value(meld | tops), is_paired(meld)
        own, board = ranking.category(value), min(5 - bits.count(alike(tops)) // 4, 3)
        self.add(CATEGORIES + 28 * stage + 7 * board + min(own, 6))
        self.add(MATCHING + 6 * stage + 3 * pair + bits.count(meld & alike(tops)))
        self.add(MELD_RANK + (bits.highest(meld) >> 2))
        if meld >> 4 * ranking.deciding_rank(value, 0) & 0xF and own:
            self.add(DECIDING + ranking.deciding_rank(value, 0))
        longest = 0
        for suit in range(4):
            if suited(suit, tops) > 2:
                longest = 3 * min(suited(suit, tops) - 2, 2) + suited(suit, meld)
        self.add(SUITED + 9 * (stage // 2) + longest)
        if rest:
            self.rest(stage, meld, tops, rest)
        return value

    def rest(self, stage: int, meld: int, tops: int, rest: int) -> None:
        """Weigh what the one or two cards left in hand could still do."""
        own, mixed = alike(meld), 1 if rest & RED and rest & ~RED else 0
        self.add(REST_MATCHING + 6 * stage + 3 * is_paired(meld) + bits.count(rest & own))
        self.add(REST_ON_BOARD + 3 * stage + bits.count(rest & ~own & alike(tops)))
        self.add(REST_PAIRED + 2 * is_paired(rest) + mixed)
        self.add(REST_RANK + (bits.highest(rest) >> 2))
        if not is_paired(meld):
            self.add(REST_RUN + 6 * stage + run(meld, tops | rest))
        for suit in range(4):
            shown = suited(suit, meld | tops)
            if shown > 2 and suited(suit, meld):
                self.add(REST_SUITED + 3 * suited(suit, rest) + min(shown - 3, 2))
