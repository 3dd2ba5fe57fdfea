"""Reads the rival by its habits: replays its round, and asks how likely each of its choices was.

The habits are weights of the `hunches`, fitted to one player's choices by
`benchmarks/fit_habits.py`, so that an option's merit is the logarithm of its odds.
They mislead against any other player, so the levels do not read by them.
"""

from collections.abc import Sequence

from cython.cimports.libc.math import expf

from tablier.core import bits
from tablier.core.rng import Rng
from tablier.games.turnstile import reading
from tablier.games.turnstile.cards import (
    ACTIONS,
    FIRST_COVER,
    FIRST_DISCARD,
    FIRST_MELD,
    FIRST_SWAP,
    FULL_LOAD,
    FULL_MELD,
    LOAD,
    MELD,
    PLAY,
    SLOTS,
    TURNS,
)
from tablier.games.turnstile.clues import COVERED, SWAPPED, Clues
from tablier.games.turnstile.instinct import Instinct
from tablier.games.turnstile.reading import Reader
from tablier.games.turnstile.rules import Turnstile

WHIM = 0.04  # the share of choices taken to be random, so that no rival is ever ruled out


def can_replay(table: Turnstile, clues: Clues) -> bool:
    """Return whether the mover's rival has loaded, and all its turns of play are known."""
    rival = 1 - table.player
    turns = TURNS - bits.count(table.hands[rival]) if table.phase == PLAY else 0
    loaded = table.filled > 0 or table.loads[rival] != 0
    return loaded and len(clues.turns) == turns and not table.discards_up


class Replayer:
    """Each step draws a choice that fits what was seen, and weighs the world by all that do."""

    odds: list[float]  # of each listed option
    # The rival's cards, while its round is replayed.
    hand: int
    load: int
    meld: int
    thrown: int

    def __init__(self, habits: Sequence[float]) -> None:
        self.instinct, self.past = Instinct(habits), Turnstile.__new__(Turnstile)

    def arrange(self, world: Turnstile, rival: int, reader: Reader, rng: Rng) -> float:
        """Rearrange the cards that the rival drew in this world, and return how plausible it is."""
        eight, bottoms = world.hands[rival] | world.staked(rival), reading.flipped(world)
        self.weight, self.covers = reader.fit_of_draw(eight), world.laid[rival] & ~bottoms
        self.past.load(world)
        self.past.player, self.hand = rival, eight
        self.load = self.meld = self.thrown = 0
        self.instinct.scales.count_cards(self.past)
        self.replay_loads(bottoms & eight, rng)
        if world.melds[rival]:
            self.lay_out(bottoms if world.flip_first else 0, bottoms)
            self.replay_meld(rng)
        if reader.turns:
            self.instinct.guess_melds(self.past, rng)
        for turn in range(reader.turns):
            self.lay_out(reader.before[turn], bottoms)
            self.replay_turn(reader.kinds[turn], reader.before[turn] ^ reader.after[turn], rng)
        if self.weight <= reading.LEAST:  # the history does not fit the board
            return reading.LEAST
        world.hands[rival], world.loads[rival] = self.hand, self.load & ~bottoms
        world.melds[rival], world.discards[rival] = self.meld, self.thrown
        return self.weight

    def lay_out(self, tops: int, bottoms: int) -> None:
        self.past.filled = bits.count(tops)
        for slot in range(self.past.filled):
            self.past.tops[slot] = bits.lowest(tops)
            self.past.buried[slot] = 0 if bottoms >> bits.lowest(tops) & 1 else 1
            tops &= tops - 1

    def list_options(self, phase: int) -> None:
        seat = self.past.player
        self.past.hands[seat], self.past.loads[seat] = self.hand, self.load
        self.past.melds[seat] = self.meld
        self.instinct.list_phase(self.past, phase)

    def replay_loads(self, flipped: int, rng: Rng) -> None:
        for loaded in range(FULL_LOAD):
            free = FULL_LOAD - loaded > bits.count(flipped & self.hand)
            allowed, fitting = ~self.covers if free else flipped, 0
            self.list_options(LOAD)
            for i in range(self.instinct.listed):
                fitting |= (allowed >> self.instinct.options[i] & 1) << i
            card = bits.only(self.draw(fitting, rng))
            self.hand ^= card
            self.load |= card

    def replay_meld(self, rng: Rng) -> None:
        fitting = 0
        self.list_options(MELD)
        for i in range(self.instinct.listed):
            fitting |= 0 if meld_of(self.instinct.options[i]) & self.covers else 1 << i
        self.meld = meld_of(self.draw(fitting, rng))
        self.hand ^= self.meld

    def replay_turn(self, kind: int, change: int, rng: Rng) -> None:
        """`change` holds the card that covered and the one that it covered, if any did."""
        fitting = 0
        if self.weight <= reading.LEAST:
            return
        self.list_options(PLAY)
        for i in range(self.instinct.listed):
            fitting |= self.fits(self.instinct.options[i], kind, change) << i
        move = self.draw(fitting, rng)
        card = bits.only(spent(move))
        if kind == SWAPPED:
            leaving = bits.only(self.past.swapped_out(move))
            self.meld ^= card | leaving
            self.thrown |= leaving
        elif kind != COVERED:
            self.thrown |= card
        self.hand ^= card

    def fits(self, move: int, kind: int, change: int) -> bool:
        card = bits.only(spent(move))
        if move >= FIRST_COVER:
            covered = bits.only(self.past.tops[(move - FIRST_COVER) % SLOTS])
            return card | covered == change and card & self.covers != 0
        return (
            kind != COVERED and (move >= FIRST_SWAP) == (kind == SWAPPED) and not card & self.covers
        )

    def draw(self, fitting: int, rng: Rng) -> int:
        """Return one of the listed options that are in a set, by their odds."""
        count, every, allowed = self.instinct.listed, 0.0, 0.0
        for i in range(count):
            self.odds[i] = expf(self.instinct.merits[i] - self.instinct.best_merit)
            every += self.odds[i]
        for i in range(count):
            self.odds[i] = (fitting >> i & 1) * ((1 - WHIM) * self.odds[i] / every + WHIM / count)
            allowed += self.odds[i]
        self.weight *= allowed
        ticket = allowed * rng.below(reading.TICKETS) / reading.TICKETS
        while fitting & fitting - 1:
            ticket -= self.odds[bits.lowest(fitting)]
            if ticket < 0:
                break
            fitting &= fitting - 1
        return self.instinct.options[bits.lowest(fitting) if fitting else 0]


def meld_of(option: int) -> int:
    return bits.only(option % ACTIONS - FIRST_MELD) | bits.only(option // ACTIONS - FIRST_MELD)


def spent(move: int) -> int:
    """Return the card that leaves the hand in a turn of play."""
    if move >= FIRST_COVER:
        return (move - FIRST_COVER) // SLOTS
    return (move - FIRST_SWAP) // FULL_MELD if move >= FIRST_SWAP else move - FIRST_DISCARD
