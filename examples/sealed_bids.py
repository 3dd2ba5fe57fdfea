"""A game with hidden cards. Try `tablier play examples/sealed_bids.py`."""

import tablier

CARDS = range(1, 16)
ROUNDS = 4
HIDDEN = "?"


class SealedBids(tablier.Rules):
    """Bid your four secret cards for prizes of 1, 2, 3 and 4 points.

    The cards run from 1 to 15. In each round everyone lays a card face down. Then all are shown,
    and the highest takes the prize. The most points win.
    """

    seats = tablier.option(2, range(2, 4), "How many play.")

    def start(self):
        self.hands = [[] for seat in range(self.seats)]
        self.bids = []
        self.shown = []
        self.points = [0] * self.seats
        self.player = tablier.CHANCE

    def chances(self):
        return [f"deal {card}" for card in self.unseen()]

    def moves(self):
        return [f"bid {card}" for card in self.hands[self.player]]

    def play(self, move):
        card = int(move.split()[1])
        if self.player == tablier.CHANCE:
            self.hands[self.receiver()] = sorted([*self.hands[self.receiver()], card])
            self.player = 0 if len(self.hands[-1]) == ROUNDS else tablier.CHANCE
            return
        self.hands[self.player].remove(card)
        self.bids.append(card)
        self.player = len(self.bids) % self.seats
        if self.player == 0:
            self.points[self.bids.index(max(self.bids))] += ROUNDS - len(self.hands[0])
            self.shown, self.bids = self.shown + self.bids, []
        if not self.hands[-1]:
            best = [seat for seat in range(self.seats) if self.points[seat] == max(self.points)]
            self.finish(*best, reason="most points")

    def receiver(self):
        return sum(map(len, self.hands)) % self.seats

    def unseen(self):
        known = [card for cards in [*self.hands, self.bids, self.shown] for card in cards]
        return [card for card in CARDS if card not in known]

    # A game with secrets needs these three. A seat of None is a spectator.

    def hide(self, seat):
        for other in range(self.seats):
            if other != seat:
                self.hands[other] = [HIDDEN] * len(self.hands[other])
        self.bids = [bid if other == seat else HIDDEN for other, bid in enumerate(self.bids)]

    def guess(self, random):
        deck = self.unseen()
        random.shuffle(deck)
        for cards in [*self.hands, self.bids]:
            cards[:] = [deck.pop() if card == HIDDEN else card for card in cards]
        self.hands = [sorted(hand) for hand in self.hands]

    def seen(self, move, seat):
        if self.player == tablier.CHANCE:
            return move if seat == self.receiver() else "deal ?"
        return move if self.player == self.seats - 1 else "bid ?"  # the last bid shows them all
