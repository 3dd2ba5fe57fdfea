"""Lists the `policy_terms` of a move."""

import cython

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
    HEIGHTS,
    KEPT_HEIGHT,
    KEPT_RISK,
    KEPT_SUIT,
    LEADING,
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
    MOMENT,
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
    RIVAL_COVERS,
    RIVAL_HIDDEN,
    RIVAL_RISK,
    ROLES,
    SIGNS,
    STAGES,
    SUITED,
    SWAP,
    TOP_BEATEN,
    TOP_RANK,
    TOP_RUN,
    TOP_SIGN,
    TOP_SUIT,
)
from tablier.games.turnstile.rules import ranking, secrets
from tablier.games.turnstile.rules.board import Turnstile
from tablier.games.turnstile.rules.cards import CLUBS, RED

USUAL_HIDDEN = (
    30.0  # a rank's risk is how many of it so many of the rival's hidden cards would hold
)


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


def bottoms(table: Turnstile) -> int:
    """Return the cards at the bottom of the piles: those that were flipped."""
    loaded = 0
    for slot in range(table.filled):
        pile = table.buried[slot]
        card = (pile >> (bits.highest(pile) & ~7)) - 1 if pile else table.tops[slot]
        loaded |= bits.only(card)
    return loaded


class Terms:
    noted: list[int]  # those that a decision's moves share, and then one move's own
    count: int
    shared: int
    risks: list[int]  # by rank
    signs: list[int]
    hidden: int  # how many of the rival's cards lie unseen
    laid: int  # its cards on the board
    covers: int  # those of them that it covered with

    def count_cards(self, table: Turnstile, seat: int) -> None:
        hidden, strangers = secrets.concealed(table, 1 - seat), secrets.unknown(table, seat)
        known, self.hidden = hidden & table.exposed, bits.count(hidden)
        share = (self.hidden - bits.count(known)) / (bits.count(strangers) + 1e-6)
        for rank in range(RANKS):
            held = bits.count(known >> 4 * rank & 0xF) + share * bits.count(
                strangers >> 4 * rank & 0xF
            )
            risk = cython.cast(cython.int, 0.99 + held * USUAL_HIDDEN / max(self.hidden, 1))
            self.risks[rank] = min(risk, RISKS - 1)

    def begin(self, table: Turnstile, seat: int, moment: int, stage: int) -> None:
        """Note what a decision's moves share, with the cards as last counted."""
        self.laid, buried, self.count = table.laid[1 - seat], 0, 0
        self.covers = self.laid & ~bottoms(table)
        for slot in range(table.filled):
            pile, above = table.buried[slot], table.tops[slot]
            while pile:
                buried |= (self.laid >> above & 1) << (pile & 0xFF) - 1
                pile, above = pile >> 8, (pile & 0xFF) - 1
        for rank in range(RANKS):
            sign = matches(4 * rank, self.laid ^ self.covers)
            if matches(4 * rank, self.covers):
                sign = 3 + min(sign, 1)
            self.signs[rank] = SIGNS - 1 if matches(4 * rank, buried) else sign
            self.add(RIVAL_RISK + 3 * rank + (self.risks[rank] + 1) // 3)
        self.add(MOMENT + 2 * moment + table.flip_first)
        self.add(LEADING + 2 * moment + (1 if table.leader == seat else 0))
        self.add(RIVAL_HIDDEN + min(self.hidden // 5, 8))
        self.add(RIVAL_COVERS + STAGES * min(bits.count(self.covers), 3) + stage)
        self.shared = self.count

    def add(self, term: int) -> None:
        self.noted[self.count] = term
        self.count += 1

    def risk(self, card: int) -> int:
        return self.risks[card >> 2]

    def load(self, card: int, plan: int, hand: int, loaded: int) -> None:
        """Note loading a card from the hand, when the meld that looks best is `plan`."""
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

    def kept(self, phase: int, meld: int, rest: int, shown: int) -> None:
        """Note the seat's cards by rank and suit: in a load, a meld, or a meld after the flip."""
        left = alike(meld | rest | shown) & CLUBS
        while left:
            card = bits.lowest(left)
            left &= left - 1
            melded, laid = matches(card, meld), matches(card, shown)
            held = min(bits.count(rest >> card & 0xF), 3)
            row = ((3 * phase + melded) * 4 + held) * 3 + laid
            self.add(KEPT_HEIGHT + HEIGHTS * row + HEIGHTS * card // (4 * RANKS))
            if laid or melded:
                row = ((2 * phase + min(melded, 1)) * 3 + min(held, 2)) * 2 + min(laid, 1)
                self.add(KEPT_RISK + RISKS * row + self.risk(card))
        for suit in range(4):
            row = (3 * phase + suited(suit, meld)) * 6 + min(suited(suit, rest), 5)
            self.add(KEPT_SUIT + 4 * row + min(suited(suit, shown), 3))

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

    def play(self, stage: int, meld: int, tops: int, rest: int) -> None:
        """Note what a turn of play leaves."""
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
        self.tops(stage, meld, tops, rest, value)

    def tops(self, stage: int, meld: int, tops: int, rest: int, value: int) -> None:
        """Note what each rank and suit on top may do for either seat."""
        ranks, late, longest = alike(tops) & CLUBS, stage // 2, 0
        left = ranks
        while left:
            card = bits.lowest(left)
            left &= left - 1
            count, melded = min(bits.count(tops >> card & 0xF), 3) - 1, matches(card, meld)
            sign = self.signs[card >> 2]
            row = ((3 * stage + count) * 3 + melded) * 2 + min(matches(card, rest), 1)
            self.add(TOP_SIGN + SIGNS * row + sign)
            row = (3 * late + self.needed(card, tops, meld | rest, value)) * SIGNS + sign
            self.add(TOP_BEATEN + RISKS * row + self.risk(card))
            row = (2 * min(count, 1) + min(melded, 1)) * 2 + (1 if 0 < sign < SIGNS - 1 else 0)
            self.add(TOP_RANK + RANKS * row + (card >> 2))
            longest = max(longest, bits.count(ranks >> card & 0xFFFFF))
        self.add(TOP_RUN + 6 * late + longest)
        for suit in range(4):
            if suited(suit, tops) > 1:
                row = ((4 * late + suited(suit, tops) - 2) * 3 + suited(suit, meld)) * 3
                row += suited(suit, rest)
                self.add(TOP_SUIT + 4 * row + min(suited(suit, self.laid), 3))

    def needed(self, card: int, tops: int, own: int, value: int) -> int:
        """Return how many cards of this rank the rival needs so as to beat a hand, or 0."""
        others, theirs = alike(bits.only(card)) & ~(tops | own), tops
        for count in range(1, 3):
            if not others:
                break
            theirs |= bits.only(bits.lowest(others))
            others &= others - 1
            if ranking.value(theirs) > value:
                return count
        return 0

    def rest(self, stage: int, meld: int, tops: int, rest: int) -> None:
        """Note what the one or two cards left in hand could still do."""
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
