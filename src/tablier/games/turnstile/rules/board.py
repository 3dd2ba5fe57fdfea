"""Texas Turnstile's rules: the phases of a round, folding, the showdown and the end.

`cards` explains the numbers, `table` the fields, and `ranking` which hand is better.
"""

from tablier.core import bits
from tablier.core.board import Features, Moves
from tablier.core.players import CHANCE, OVER
from tablier.core.rng import Rng
from tablier.games.turnstile.rules import ranking, secrets
from tablier.games.turnstile.rules.cards import (
    DEAL,
    DEALT,
    DRAW,
    ENDED,
    FIRST_COVER,
    FIRST_DISCARD,
    FIRST_MELD,
    FIRST_SWAP,
    FLIP,
    FOLD,
    FOLDED,
    FULL_HAND,
    FULL_LOAD,
    FULL_MELD,
    LOAD,
    MELD,
    OUT_OF_CARDS,
    PLAY,
    RED,
    ROUND_LIMIT,
    SHOWDOWN,
    SLOTS,
)
from tablier.games.turnstile.rules.table import CardTable

WAYS = 1 + FULL_MELD + SLOTS  # to spend a card: discard it, swap it, or cover a slot


def colours_differ(card: int, other: int) -> bool:
    return RED >> card & 1 != RED >> other & 1


def append_each(moves: Moves, first: int, cards: int) -> None:
    while cards:
        moves.append(first + bits.lowest(cards))
        cards &= cards - 1


class Turnstile(CardTable):
    """A Texas Turnstile board."""

    def legal(self, moves: Moves) -> None:
        cards = self.available()
        if self.phase == MELD:
            append_each(moves, FIRST_MELD, cards)
            moves.append(FOLD)
        elif self.phase == PLAY:
            append_each(moves, FIRST_DISCARD, cards)
            while cards:
                card = bits.lowest(cards)
                cards &= cards - 1
                for place in range(FULL_MELD):
                    moves.append(FIRST_SWAP + FULL_MELD * card + place)
                for slot in range(SLOTS):
                    if colours_differ(card, self.tops[slot]):
                        moves.append(FIRST_COVER + SLOTS * card + slot)
            moves.append(FOLD)
        else:
            append_each(moves, 0, cards)

    def random_move(self, moves: Moves, rng: Rng) -> int:
        cards = self.available()
        count = bits.count(cards)
        if self.phase == PLAY:
            return self.random_play(cards, rng)
        if self.phase == MELD:
            ticket = rng.below(count + 1)
            return FIRST_MELD + bits.nth(cards, ticket) if ticket < count else FOLD
        return bits.nth(cards, rng.below(count))

    def random_play(self, hand: int, rng: Rng) -> int:
        """Draw among the fold and every way to spend every card, until the colours allow it."""
        while True:
            ticket = rng.below(WAYS * bits.count(hand) + 1) - 1
            if ticket < 0:
                return FOLD
            card, way = bits.nth(hand, ticket // WAYS), ticket % WAYS
            if way < SLOTS:
                if colours_differ(card, self.tops[way]):
                    return FIRST_COVER + SLOTS * card + way
            elif way < SLOTS + FULL_MELD:
                return FIRST_SWAP + FULL_MELD * card + way - SLOTS
            else:
                return FIRST_DISCARD + card

    def available(self) -> int:
        """Return the cards that the next move may take. The game is not over."""
        if self.phase == DRAW:
            return self.stocks[self.drawer()]
        if self.phase == DEAL:
            return self.stocks[1]
        if self.phase == FLIP:
            return self.loads[0] | self.loads[1]
        return self.hands[self.player]

    def apply(self, move: int) -> None:
        if self.phase == DRAW:
            self.draw(move)
        elif self.phase == LOAD:
            self.add_to_load(move)
        elif self.phase == FLIP:
            self.flip(move)
        elif self.phase == DEAL:
            self.deal(move)
        elif move == FOLD:
            self.fold()
        elif self.phase == MELD:
            self.add_to_meld(move - FIRST_MELD)
        else:
            self.play(move)
        self.pass_turn()

    def pass_turn(self) -> None:
        """Set who acts next, which the phase and the numbers of cards decide."""
        leader, follower = self.leader, 1 - self.leader
        if self.phase == LOAD:
            self.player = leader if bits.count(self.loads[leader]) < FULL_LOAD else follower
        elif self.phase == MELD:
            self.player = leader if bits.count(self.melds[leader]) < FULL_MELD else follower
        elif self.phase == PLAY:
            gap = bits.count(self.hands[0]) - bits.count(self.hands[1])
            self.player = leader if gap == 0 else follower
        else:
            self.player = OVER if self.phase == ENDED else CHANCE

    # Before the play: one card a move.

    def deal(self, card: int) -> None:
        self.stocks[1] ^= bits.only(card)
        self.stocks[0] |= bits.only(card)
        if bits.count(self.stocks[0]) == DEALT:
            self.phase = DRAW

    def drawer(self) -> int:
        """Return the seat that gets the next card drawn."""
        return 0 if bits.count(self.hands[0]) < FULL_HAND else 1

    def draw(self, card: int) -> None:
        seat = self.drawer()
        self.stocks[seat] ^= bits.only(card)
        self.hands[seat] |= bits.only(card)
        self.seen |= bits.only(card)
        if bits.count(self.hands[0] | self.hands[1]) == 2 * FULL_HAND:
            self.phase = LOAD

    def add_to_load(self, card: int) -> None:
        self.hands[self.player] ^= bits.only(card)
        self.loads[self.player] |= bits.only(card)
        if bits.count(self.loads[0] | self.loads[1]) == 2 * FULL_LOAD:
            self.phase = FLIP if self.flip_first else MELD

    def add_to_meld(self, card: int) -> None:
        self.hands[self.player] ^= bits.only(card)
        self.melds[self.player] |= bits.only(card)
        if bits.count(self.melds[0] | self.melds[1]) == 2 * FULL_MELD:
            self.phase = PLAY if self.flip_first else FLIP

    def flip(self, card: int) -> None:
        seat = self.loads[1] >> card & 1
        self.loads[seat] ^= bits.only(card)
        self.lay(seat, card, self.filled)
        if self.filled == SLOTS:
            self.phase = MELD if self.flip_first else PLAY

    def lay(self, seat: int, card: int, slot: int) -> None:
        """Put a seat's card face up on a pile, or in the lowest empty slot."""
        if slot == self.filled:
            self.filled += 1
        else:
            self.buried[slot] = self.buried[slot] << 8 | 1 + self.tops[slot]
        self.tops[slot] = card
        self.laid[seat] |= bits.only(card)
        self.exposed |= bits.only(card)

    # The play: cover, swap or discard.

    def play(self, move: int) -> None:
        seat = self.player
        if move >= FIRST_COVER:
            card = (move - FIRST_COVER) // SLOTS
            self.lay(seat, card, (move - FIRST_COVER) % SLOTS)
        elif move >= FIRST_SWAP:
            card, leaving = (move - FIRST_SWAP) // FULL_MELD, self.swapped_out(move)
            self.melds[seat] ^= bits.only(card) | bits.only(leaving)
            self.discard(leaving)
        else:
            card = move - FIRST_DISCARD
            self.discard(card)
        self.hands[seat] ^= bits.only(card)
        if not self.hands[0] | self.hands[1]:
            self.show_down()

    def swapped_out(self, swap: int) -> int:
        """Return the card that a legal swap takes from the meld."""
        meld = self.melds[self.player]
        return bits.highest(meld) if (swap - FIRST_SWAP) % FULL_MELD else bits.lowest(meld)

    def discard(self, card: int) -> None:
        self.discards[self.player] |= bits.only(card)
        if self.discards_up:
            self.exposed |= bits.only(card)

    # The end of a round.

    def fold(self) -> None:
        self.last = FOLDED + self.player
        for slot in range(SLOTS):
            self.shown_tops[slot] = 0
        self.shown_melds[0] = self.shown_melds[1] = 0
        self.collect(0, 1 - self.player)
        self.collect(1, 1 - self.player)
        self.end_round()

    def show_down(self) -> None:
        self.last = SHOWDOWN
        for slot in range(SLOTS):
            self.shown_tops[slot] = self.tops[slot]
        self.shown_melds[0], self.shown_melds[1] = self.melds[0], self.melds[1]
        self.exposed |= self.melds[0] | self.melds[1]
        margin = ranking.value(self.showing(0)) - ranking.value(self.showing(1))
        # In a tie neither is beaten, so each seat takes back its own.
        self.collect(0, 1 if margin < 0 else 0)
        self.collect(1, 0 if margin > 0 else 1)
        self.end_round()

    def showing(self, seat: int) -> int:
        """Return the cards that a seat makes its best five from: its meld and the top cards."""
        cards = self.melds[seat]
        for slot in range(self.filled):
            cards |= bits.only(self.tops[slot])
        return cards

    def staked(self, seat: int) -> int:
        """Return a seat's cards on the table, which are what a fold costs it."""
        return self.loads[seat] | self.melds[seat] | self.discards[seat] | self.laid[seat]

    def owned(self, seat: int) -> int:
        return self.stocks[seat] | self.hands[seat] | self.staked(seat)

    def collect(self, owner: int, taker: int) -> None:
        """Move one seat's cards from the table to the taker's stock. The taker looks at them."""
        self.stocks[taker] |= self.staked(owner)
        if taker != owner:
            self.exposed |= self.staked(owner)
        self.loads[owner] = self.melds[owner] = self.discards[owner] = self.laid[owner] = 0

    def end_round(self) -> None:
        self.filled = 0
        for slot in range(SLOTS):
            self.tops[slot], self.buried[slot] = 0, 0
        if not self.test_end():
            self.number_round(self.round + 1)
            self.phase = DRAW

    def number_round(self, number: int) -> None:
        """Set the round, and with it the leader: seat 0 in odd rounds."""
        self.round, self.leader = number, 1 - number % 2

    def test_end(self) -> bool:
        """After a round, end the game if it is over, and return whether it is."""
        south, north = bits.count(self.owned(0)), bits.count(self.owned(1))
        richer = 0 if south == north else 1 << (0 if south > north else 1)
        if min(south, north) < FULL_HAND:
            self.finish(richer, OUT_OF_CARDS)
        elif self.round == self.rounds:
            self.finish(richer, ROUND_LIMIT)
        else:
            return False
        self.phase = ENDED
        return True

    def redeal(self, seat: int, rng: Rng) -> None:
        secrets.redeal(self, seat, rng)

    def observe(self, seat: int, features: Features) -> None:
        """Write 25 planes of 52 cards, as `knowledge.observe` lays them out."""
        secrets.observe(self, seat, features)
