"""Quick, sensible moves from what the mover knows, for playing a round out. It never folds.

The points here are a player's rules of thumb. They only steer the playouts, whose ends are judged
by the fitted evaluation.
"""

from tablier.core import bits
from tablier.core.rng import Rng
from tablier.games.turnstile import knowledge, ranking, rules
from tablier.games.turnstile.cards import (
    CLUBS,
    FIRST_COVER,
    FIRST_DISCARD,
    FIRST_MELD,
    FIRST_SWAP,
    FULL_MELD,
    LOAD,
    MELD,
    SLOTS,
)
from tablier.games.turnstile.rules import Turnstile

GUESSES = 8  # at the rival's meld, for each turn of play
SHARE = 16  # points for tying with one of them; beating it earns twice that
EDGE = 30  # points for each category that a meld adds to the top cards


def alike(cards: int) -> int:
    """Return all four cards of each of these cards' ranks."""
    return ((cards | cards >> 1 | cards >> 2 | cards >> 3) & CLUBS) * 0xF


def promise(low: int, high: int, others: int) -> int:
    """Return points for a meld, given the other cards that are or could be put on the board."""
    if low >> 2 == high >> 2:
        more = bits.count(others >> (low & ~3) & 0xF)
        return 50 + 35 * more + (low >> 2) if more else 32 + 2 * (low >> 2)
    points = lone_promise(low, others) + lone_promise(high, others)
    if low & 3 == high & 3:
        suited = bits.count(others >> (low & 3) & CLUBS)
        points += 36 if suited > 2 else 5 * suited
    return points


def lone_promise(card: int, others: int) -> int:
    rank, more = card >> 2, bits.count(others >> (card & ~3) & 0xF)
    return 3 + 22 * more + 3 * rank // 2 if more else 2 * rank // 3


def best_meld(begun: int, hand: int, others: int) -> int:
    """Return the most promising way to complete a meld from the hand."""
    best, most, highs = 0, -1, hand | begun
    while highs:
        high = bits.highest(highs)
        highs ^= bits.only(high)
        lows = highs
        while lows:
            low = bits.lowest(lows)
            lows &= lows - 1
            meld = bits.only(low) | bits.only(high)
            if meld & begun == begun:
                points = promise(low, high, (hand | others) & ~meld)
                if points > most:
                    best, most = meld, points
    return best


def load_for(meld: int, spare: int) -> int:
    """Return the spare card to load next: one of the meld's ranks, or its suit, or a poor one."""
    if spare & alike(meld):
        return bits.highest(spare & alike(meld))
    suited = CLUBS << (bits.lowest(meld) & 3)
    if spare & suited and not meld & ~suited:
        return bits.lowest(spare & suited)
    return least_useful(spare, 0)


def least_useful(cards: int, company: int) -> int:
    """Return the lowest of the cards that pairs with nothing, or else the lowest."""
    single = cards & ~alike(company)
    while single:
        card = bits.lowest(single)
        if bits.count(cards >> (card & ~3) & 0xF) == 1:
            return card
        single &= single - 1
    return bits.lowest(cards)


def any_of(cards: int, rng: Rng) -> int:
    return bits.nth(cards, rng.below(bits.count(cards)))


def edge(meld: int, tops: int) -> int:
    """Return how many categories a meld adds to what the top cards give both seats."""
    return ranking.category(ranking.value(meld | tops)) - ranking.category(ranking.value(tops))


class Instinct:
    guesses: list[int]  # melds that the rival may hold
    best: int  # of the moves weighed so far
    best_merit: int

    def choose(self, table: Turnstile, rng: Rng) -> int:
        seat = table.player
        hand, meld = table.hands[seat], table.melds[seat]
        if table.phase == LOAD:
            meld = best_meld(0, hand, table.loads[seat])
            return load_for(meld, hand ^ meld)
        if table.phase == MELD:
            others = table.showing(seat) if table.filled else table.loads[seat]
            return FIRST_MELD + bits.highest(best_meld(meld, hand, others) ^ meld)
        self.guess_melds(table, rng)
        return self.choose_play(table)

    def choose_play(self, table: Turnstile) -> int:
        """Return the move that would fare best in a showdown straight after it."""
        hand, meld = table.hands[table.player], table.melds[table.player]
        tops, left, self.best_merit = table.showing(table.player) ^ meld, hand, -1000
        self.weigh(FIRST_DISCARD + least_useful(hand, meld | tops), meld, tops, 0)
        while left:
            card = bits.lowest(left)
            left &= left - 1
            for place in range(FULL_MELD):
                leaving = bits.only(bits.highest(meld) if place else bits.lowest(meld))
                swap, rise = FIRST_SWAP + FULL_MELD * card + place, card - bits.lowest(leaving)
                self.weigh(swap, meld ^ leaving ^ bits.only(card), tops, (rise >> 2) - 2)
            for slot in range(SLOTS):
                covered = bits.only(table.tops[slot])
                if rules.colours_differ(card, table.tops[slot]):
                    # The rival loaded or played its cards for a reason.
                    spite = 6 if covered & table.laid[1 - table.player] else -2
                    cover = FIRST_COVER + SLOTS * card + slot
                    self.weigh(cover, meld, tops ^ covered ^ bits.only(card), spite)
        return self.best

    def weigh(self, move: int, meld: int, tops: int, merit: int) -> None:
        """Keep a move that leaves this meld and these top cards, if it is the best so far."""
        own = ranking.value(meld | tops)
        merit += EDGE * min(ranking.category(own) - ranking.category(ranking.value(tops)), 3)
        merit += 2 * SHARE * GUESSES
        for i in range(GUESSES):
            if merit <= self.best_merit:
                return
            theirs = ranking.value(self.guesses[i] | tops)
            merit -= SHARE * ((theirs > own) + (theirs >= own))
        if merit > self.best_merit:
            self.best, self.best_merit = move, merit

    def guess_melds(self, table: Turnstile, rng: Rng) -> None:
        """Count the cards, and expect a pair, hidden or with the rival's cards on the board."""
        rival = 1 - table.player
        hidden = knowledge.concealed(table, rival)
        known, strangers = hidden & table.exposed, knowledge.unknown(table, table.player)
        for i in range(GUESSES):
            meld = 0
            for _card in range(FULL_MELD):
                held = known if rng.below(bits.count(hidden)) < bits.count(known) else strangers
                held = (held if held & ~meld else known | strangers) & ~meld
                wanted = held & alike(meld if meld and rng.below(2) else table.laid[rival])
                meld |= bits.only(any_of(wanted if wanted and rng.below(8) < 5 else held, rng))
            self.guesses[i] = meld
