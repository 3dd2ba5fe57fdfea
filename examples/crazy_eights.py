"""Crazy Eights, a traditional card game. Try `tablier serve --game examples/crazy_eights.py`."""

import tablier

SUITS = {"c": "clubs", "d": "diamonds", "s": "spades", "h": "hearts"}
RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
PACK = [rank + suit for suit in SUITS for rank in RANKS]
HIDDEN = "?"


class CrazyEights(tablier.Rules):
    """Follow the suit or the rank of the last card, and be first to empty your hand.

    Each player gets five cards, or seven if two play, and one more starts the pile. An eight may
    go on any card, and names the suit to follow. If you cannot play, draw until you can; or pass,
    once the stock is gone. If everyone passes, the fewest cards win.
    """

    seats = tablier.option(2, range(2, 6), "How many play.")

    def start(self):
        self.hands = [[] for seat in range(self.seats)]
        self.pile = []
        self.suit = None
        self.turn = 0  # who plays next, or gets the next card
        self.passes = 0
        self.player = tablier.CHANCE

    def stock(self):
        """Return the cards that are not known to be in a hand or the pile."""
        out = {card for cards in [*self.hands, self.pile] for card in cards}
        return [card for card in PACK if card not in out]

    def left(self):
        return len(PACK) - len(self.pile) - sum(map(len, self.hands))

    def chances(self):
        dealt = not self.pile and len(self.hands[-1]) == (7 if self.seats == 2 else 5)
        return [f"{'start' if dealt else 'deal'} {card}" for card in self.stock()]

    def moves(self):
        found = []
        for card in self.hands[self.player]:
            if card[0] == "8":
                found += [f"{card} {suit}" for suit in SUITS.values()]
            elif card[-1] == self.suit or card[:-1] == self.pile[-1][:-1]:
                found.append(card)
        return found or ["draw" if self.left() else "pass"]

    def play(self, move):
        first, *rest = move.split()
        hand, following = self.hands[self.turn], (self.turn + 1) % self.seats
        self.passes = self.passes + 1 if first == "pass" else 0
        if first == "deal":
            hand[:] = sorted(hand + rest, key=PACK.index)
            self.turn = self.turn if self.pile else following
        elif first == "start":
            self.pile, self.suit = rest, rest[0][-1]
        elif first != "draw":
            if first != "pass":
                hand.remove(first)
                self.pile.append(first)
                self.suit = rest[0][0] if rest else first[-1]
            self.turn = following
        self.player = self.turn if self.pile and first != "draw" else tablier.CHANCE
        sizes = [len(cards) for cards in self.hands]
        if not hand and first in PACK:
            self.finish(sizes.index(0), reason="no cards left")
        elif self.passes == self.seats:
            fewest = [seat for seat in range(self.seats) if sizes[seat] == min(sizes)]
            self.finish(*fewest, reason="everyone passed")

    def hide(self, seat):
        for other, hand in enumerate(self.hands):
            if other != seat:
                hand[:] = [HIDDEN] * len(hand)

    def guess(self, random):
        unseen = self.stock()
        random.shuffle(unseen)
        for hand in self.hands:
            cards = [unseen.pop() if card == HIDDEN else card for card in hand]
            hand[:] = sorted(cards, key=PACK.index)

    def seen(self, move, seat):
        return "deal ?" if move.startswith("deal") and seat != self.turn else move

    def describe(self, move):
        if move.startswith("deal"):
            return ""
        first, *rest = move.split()
        who = f"Player {self.turn + 1}"
        if first in PACK:
            return f"{who} plays {first}" + (f", and names {rest[0]}." if rest else ".")
        if first == "start":
            return f"The pile starts with {rest[0]}."
        return f"{who} draws." if first == "draw" else f"{who} passes."

    def tabletop(self, table):
        for seat, hand in enumerate(self.hands):
            table.hand(seat, hand)
        table.deck("Stock", self.left(), touch="draw")
        table.pile("Pile", self.pile)
        table.value("Suit", SUITS.get(self.suit))
