"""Reads the rival: plays its round again by the policy, and says how likely what was seen would be.

Each of its choices is drawn from those that agree with what was seen, and the world is weighed by
their share. The policy is softened, so that an odd or bluffing rival is never ruled out.
"""

from tablier.core import bits
from tablier.core.rng import Rng
from tablier.games.turnstile.bot import policy_score
from tablier.games.turnstile.bot.notes import (
    COLLECTED,
    COVERED,
    DISCARDED,
    KEPT,
    PLAYS,
    SWAPPED,
    UNSEEN,
)
from tablier.games.turnstile.bot.policy import Policy
from tablier.games.turnstile.rules.board import Turnstile
from tablier.games.turnstile.rules.cards import (
    ACTIONS,
    FIRST_COVER,
    FIRST_DISCARD,
    FIRST_MELD,
    FIRST_SWAP,
    FULL_HAND,
    FULL_LOAD,
    FULL_MELD,
    PLAY,
    SLOTS,
    TURNS,
)

# In place of the policy's temper: about how far its merits are out, before the play and in it.
DOUBT, PLAYING_DOUBT = 0.03, 0.06
WHIM = 0.04  # the share of moves that are taken to be random
LEAST = 1e-20


class Reader:
    # The round's turns of play so far, both seats'. Unless `ordered`, they are not known.
    kinds: list[int]
    cards: list[int]
    slots: list[int]
    turns: int
    ordered: bool
    # The rival's hidden cards, while its round is played again.
    hand: int
    meld: int
    thrown: int
    reserved: int  # those that it was seen to play from its hand, later on
    weight: float

    def __init__(self, policy: Policy) -> None:
        self.policy, self.past = policy, Turnstile.__new__(Turnstile)
        # The table before the flip, and before the play.
        self.bare, self.flipped = Turnstile.__new__(Turnstile), Turnstile.__new__(Turnstile)

    def heed(self, table: Turnstile, notes: list[int]) -> None:
        self.kept, self.collected = notes[KEPT + 1 - table.player], notes[COLLECTED]
        left = bits.count(table.hands[0] | table.hands[1])
        self.turns = 2 * TURNS - left if table.phase == PLAY else 0
        self.ordered = self.unwind(table, notes[PLAYS])

    def unwind(self, table: Turnstile, plays: int) -> bool:
        """Take the covers off `flipped`, the latest first. Return whether the turns fit."""
        self.flipped.load(table)
        for turn in range(self.turns - 1, -1, -1):
            kind, card, seat = plays >> 6 & 3, plays & 63, table.leader ^ turn & 1
            self.kinds[turn], self.cards[turn], slot, plays = kind, card, 0, plays >> 8
            if kind == COVERED:
                while slot < SLOTS - 1 and self.flipped.tops[slot] != card:
                    slot += 1
                pile, self.slots[turn] = self.flipped.buried[slot], slot
                if not pile or self.flipped.tops[slot] != card or not table.laid[seat] >> card & 1:
                    return False
                self.flipped.tops[slot], self.flipped.buried[slot] = (pile & 0xFF) - 1, pile >> 8
                self.flipped.laid[seat] = self.flipped.laid[seat] ^ bits.only(card)
            elif not kind or (table.discards_up and not table.discards[seat] >> card & 1):
                return False
        return bits.count(self.flipped.laid[0] | self.flipped.laid[1]) == table.filled

    def arrange(self, world: Turnstile, rival: int, rng: Rng) -> float:
        """Rearrange the cards that the rival drew in this world, and return how plausible it is."""
        eight, self.rival = world.hands[rival] | world.staked(rival), rival
        shown = policy_score.bottoms(world) & eight
        self.weight, self.hand, self.meld, self.thrown = self.fit_of_draw(eight), eight, 0, 0
        if bits.count(shown | world.loads[rival]) != FULL_LOAD:
            return self.weight
        self.reserved = world.laid[rival] ^ shown
        self.policy.terms.count_cards(world, rival)
        if self.ordered:
            self.past.load(self.flipped)
        else:
            self.past.load(world)
        self.bare.load(world)
        self.bare.filled = self.bare.laid[0] = self.bare.laid[1] = 0
        load = self.replay_load(shown, rng)
        if bits.count(world.melds[rival]) == FULL_MELD:
            self.replay_meld(load, rng)
        if not self.ordered:
            self.hand &= ~self.reserved
        for turn in range(self.turns):
            if world.leader ^ turn & 1 == rival:
                if self.ordered or bits.count(self.thrown) < bits.count(world.discards[rival]):
                    self.replay_turn(turn, rng)
            elif self.ordered and self.kinds[turn] == COVERED:
                self.past.lay(1 - rival, self.cards[turn], self.slots[turn])
        if (
            not self.weight
            or bits.count(self.hand) != bits.count(world.hands[rival])
            or (world.discards_up and self.thrown != world.discards[rival])
        ):
            return LEAST  # the world stays as it was dealt
        world.hands[rival], world.loads[rival] = self.hand, load ^ shown
        world.melds[rival], world.discards[rival] = self.meld, self.thrown
        return max(self.weight, LEAST)

    def fit_of_draw(self, eight: int) -> float:
        """Return the chance that the cards kept through a fold include none that were collected."""
        weight, others = 1.0, bits.count(eight & ~self.collected)
        for card in range(self.kept):
            weight *= max(others - card, 0) * 1.0 / (FULL_HAND - card)
        return max(weight, LEAST)

    def pick(self, rng: Rng) -> int:
        """Draw one of the options that still have shares, and weigh the world by those."""
        total = 0.0
        for i in range(self.policy.listed):
            total += self.policy.shares[i]
        self.weight *= total
        return self.policy.options[self.policy.draw(total, rng)]

    def replay_load(self, shown: int, rng: Rng) -> int:
        load = 0
        for place in range(FULL_LOAD):
            allowed = shown
            if bits.count(shown & ~load) < FULL_LOAD - place:
                allowed = ~(
                    self.reserved | (self.bare.discards[self.rival] * self.bare.discards_up)
                )
            self.policy.weigh_loads(self.bare, self.rival, self.hand, load)
            self.policy.mix(DOUBT, WHIM)
            for i in range(self.policy.listed):
                if not allowed >> self.policy.options[i] & 1:
                    self.policy.shares[i] = 0
            card = bits.only(self.pick(rng))
            load, self.hand = load | card, self.hand ^ card
        return load

    def replay_meld(self, load: int, rng: Rng) -> None:
        if self.past.flip_first:
            self.policy.weigh_melds(self.past, self.rival, self.hand, 0, load)
        else:
            self.policy.weigh_melds(self.bare, self.rival, self.hand, 0, load)
        self.policy.mix(DOUBT, WHIM)
        for i in range(self.policy.listed):
            if self.spent_by(self.policy.options[i]) & self.reserved:
                self.policy.shares[i] = 0
        self.meld = self.spent_by(self.pick(rng))
        self.hand ^= self.meld

    def replay_turn(self, turn: int, rng: Rng) -> None:
        if not self.weight or not self.hand:
            return
        # With no order to go by, its hand has lost its covers, and so stands for a later turn's.
        moment = turn if self.ordered else 2 * (TURNS - bits.count(self.hand)) + turn % 2
        self.policy.weigh_plays(self.past, self.rival, self.hand, self.meld, moment)
        self.policy.mix(PLAYING_DOUBT, WHIM)
        for i in range(self.policy.listed):
            if not self.fits(turn, self.policy.options[i]):
                self.policy.shares[i] = 0
        move = self.pick(rng)
        spent = self.spent_by(move)
        self.hand ^= spent
        if move >= FIRST_COVER:
            self.past.lay(self.rival, bits.lowest(spent), (move - FIRST_COVER) % SLOTS)
            return
        thrown = self.thrown_by(move)
        self.thrown, self.meld = self.thrown | thrown, self.meld ^ spent ^ thrown

    def spent_by(self, move: int) -> int:
        """Return the cards that an option takes from the hand."""
        if move >= ACTIONS:
            return bits.only(move // ACTIONS - FIRST_MELD) | bits.only(move % ACTIONS - FIRST_MELD)
        if move >= FIRST_COVER:
            return bits.only((move - FIRST_COVER) // SLOTS)
        if move >= FIRST_SWAP:
            return bits.only((move - FIRST_SWAP) // FULL_MELD)
        return bits.only(move - FIRST_DISCARD)

    def thrown_by(self, move: int) -> int:
        if move < FIRST_SWAP:
            return self.spent_by(move)
        higher = (move - FIRST_SWAP) % FULL_MELD
        return bits.only(bits.highest(self.meld) if higher else bits.lowest(self.meld))

    def fits(self, turn: int, move: int) -> bool:
        """Return whether a move of the rival's would have looked as this turn did."""
        kind = COVERED if move >= FIRST_COVER else SWAPPED if move >= FIRST_SWAP else DISCARDED
        if kind == COVERED:
            seen = FIRST_COVER + SLOTS * self.cards[turn] + self.slots[turn]
            return self.ordered and self.kinds[turn] == COVERED and move == seen
        if self.spent_by(move) & self.reserved or (self.ordered and kind != self.kinds[turn]):
            return False
        if self.ordered and self.cards[turn] != UNSEEN:
            return self.thrown_by(move) == bits.only(self.cards[turn])
        return (
            not self.past.discards_up or self.thrown_by(move) & self.past.discards[self.rival] != 0
        )
