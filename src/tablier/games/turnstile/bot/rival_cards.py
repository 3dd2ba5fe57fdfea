"""Reads the rival: puts its hidden cards where a sensible player would, and says how they fit.

The factors are rules of thumb, and mild, so that an odd or bluffing rival is never ruled out.
"""

from cython.cimports.libc.math import expf

from tablier.core import bits
from tablier.core.rng import Rng
from tablier.games.turnstile.bot import melds, policy_score
from tablier.games.turnstile.bot.clues import COVERED, DISCARDED, SWAPPED, Clues
from tablier.games.turnstile.rules import ranking
from tablier.games.turnstile.rules.board import Turnstile
from tablier.games.turnstile.rules.cards import FULL_HAND, FULL_LOAD, FULL_MELD

DOUBT = 9.0  # a meld with this much less promise is chosen e times less often
# How much likelier than by chance a sensible player does each of these.
LOADED, UNLOADED = 1.6, 0.5  # to a card of one of its meld's ranks
HELPED, HARMED = 3.5, 0.15  # its own hand, by a cover or a swap
IDLE_SWAP = 0.5
MISSED_SWAP = 0.3
LEAST = 1e-20
TICKETS = 2**24


def edge(meld: int, tops: int) -> int:
    """Return how many categories a meld adds to what the top cards give both seats."""
    return ranking.category(ranking.value(meld | tops)) - ranking.category(ranking.value(tops))


def flipped(table: Turnstile) -> int:
    """Return the cards at the bottom of the piles."""
    loaded = 0
    for slot in range(table.filled):
        pile = table.buried[slot]
        card = (pile >> (bits.highest(pile) & ~7)) - 1 if pile else table.tops[slot]
        loaded |= bits.only(card)
    return loaded


class Reader:
    kinds: list[int]  # of the rival's turns of play so far
    before: list[int]  # the top cards before each
    after: list[int]
    # The rival's hidden cards, while its round is replayed.
    meld: int
    spare: int
    thrown: int

    def __init__(self, clues: Clues) -> None:
        self.kept, self.collected, self.turns = clues.kept, clues.collected, len(clues.turns)
        for turn in range(self.turns):
            self.kinds[turn], self.before[turn], self.after[turn] = clues.turns[turn]

    def arrange(self, world: Turnstile, rival: int, rng: Rng) -> float:
        """Rearrange the cards that the rival drew in this world, and return how plausible it is."""
        eight = world.hands[rival] | world.staked(rival)
        weight, bottoms = self.fit_of_draw(eight), flipped(world)
        loaded = bottoms & eight
        if bits.count(loaded | world.loads[rival]) < FULL_LOAD:
            return weight
        self.thrown = world.discards[rival] if world.discards_up else 0
        self.spare = eight ^ world.laid[rival] ^ self.thrown
        weight *= self.pick_meld(eight, bottoms if world.flip_first else 0, rng)
        load = 0
        for _card in range(bits.count(world.loads[rival])):
            load |= bits.only(melds.load_for(self.meld, self.spare ^ load))
        self.spare ^= load
        weight *= self.fit_of_load(eight, loaded | load) if world.filled else 1
        for turn in range(self.turns):
            weight *= self.replay(turn, world.discards_up)
        while bits.count(self.thrown) < bits.count(world.discards[rival]):
            card = melds.least_useful(self.spare, self.meld)
            self.spare, self.thrown = self.spare ^ bits.only(card), self.thrown | bits.only(card)
        while bits.count(self.meld) > bits.count(world.melds[rival]):
            self.spare |= bits.only(bits.lowest(self.meld))
            self.meld &= self.meld - 1
        world.hands[rival], world.loads[rival] = self.spare, load
        world.melds[rival], world.discards[rival] = self.meld, self.thrown
        return max(weight, LEAST)

    def fit_of_draw(self, eight: int) -> float:
        """Return the chance that the cards kept through a fold include none that were collected."""
        weight, others = 1.0, bits.count(eight & ~self.collected)
        for card in range(self.kept):
            weight *= max(others - card, 0) * 1.0 / (FULL_HAND - card)
        return max(weight, LEAST)

    def pick_meld(self, eight: int, others: int, rng: Rng) -> float:
        """Take a likely meld from `spare`, and return the chance that it was melded from there."""
        every, possible, meld = 0.0, 0.0, melds.next_pair(eight, 0)
        while meld:
            liking = expf(melds.promise(meld, (eight | others) ^ meld) / DOUBT)
            every += liking
            if not meld & ~self.spare:
                possible += liking
                if possible * rng.below(TICKETS) <= liking * TICKETS:
                    self.meld = meld
            meld = melds.next_pair(eight, meld)
        self.spare ^= self.meld
        return possible / every

    def fit_of_load(self, eight: int, loaded: int) -> float:
        helpers, weight = eight & policy_score.alike(self.meld) & ~self.meld, 1.0
        while helpers:
            weight *= LOADED if loaded >> bits.lowest(helpers) & 1 else UNLOADED
            helpers &= helpers - 1
        return weight

    def replay(self, turn: int, discards_up: bool) -> float:
        """Return how well one of the rival's turns fits. For a swap, make the best one."""
        tops, kind = self.before[turn], self.kinds[turn]
        had = edge(self.meld, tops)
        if kind == COVERED:
            gain = edge(self.meld, self.after[turn]) - had
            return HELPED if gain > 0 else HARMED if gain < 0 else 1
        if discards_up:
            return 1
        most, best, cards = -1000, 0, self.spare
        while cards:
            entering = bits.only(bits.lowest(cards))
            cards ^= entering
            for place in range(FULL_MELD):
                leaving = bits.only(bits.highest(self.meld) if place else bits.lowest(self.meld))
                change, rise = entering | leaving, bits.lowest(entering) - bits.lowest(leaving)
                points = 128 * (edge(self.meld ^ change, tops) - had) + rise
                if points > most:
                    most, best = points, change
        if kind == DISCARDED:
            return MISSED_SWAP if most > 64 else 1
        if kind == SWAPPED and best:
            self.thrown |= best & self.meld
            self.meld, self.spare = self.meld ^ best, self.spare & ~best
        return HELPED if most > 64 else IDLE_SWAP if most > 0 else HARMED
