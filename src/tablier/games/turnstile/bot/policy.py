"""Quick, sensible moves from what the mover knows, for playing a round out. It never folds.

A small network gives each *option* its merit: the mover's chance of the round after it. An option
is a move or, for a whole meld, two: `first + ACTIONS * second`. It mixes among those of nearly
equal merit. `tools/turnstile/fit_policy.py` trains it.
"""

from array import array
from typing import Any

import cython
from cython.cimports.libc.math import expf
from cython.cimports.tablier.games.turnstile.bot.policy import HIDDEN, add_rows

from tablier.core import bits
from tablier.core.players import CHANCE
from tablier.core.rng import Rng
from tablier.games.turnstile.bot import melds, policy_file
from tablier.games.turnstile.bot.policy_score import Terms
from tablier.games.turnstile.bot.policy_terms import COUNT
from tablier.games.turnstile.rules import board, ranking
from tablier.games.turnstile.rules.board import Turnstile
from tablier.games.turnstile.rules.cards import (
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

TEMPER = 0.012  # an option with this much less merit is chosen e times less often
RARE = 0.03  # the share below which an option is left out of an expectation
OUTPUT_SCALE = 0.25 / policy_file.UNIT**2
TICKETS = 2**24


def result(table: Turnstile, seat: int, move: int) -> float:
    """Return a seat's share of the round, after its last move."""
    mover = table.player
    meld = table.melds[mover]
    tops = table.showing(mover) ^ meld
    if move >= FIRST_COVER:
        card, slot = (move - FIRST_COVER) // SLOTS, (move - FIRST_COVER) % SLOTS
        tops ^= bits.only(card) | bits.only(table.tops[slot])
    elif move >= FIRST_SWAP:
        meld ^= table.hands[mover] | bits.only(table.swapped_out(move))
    margin = ranking.value(meld | tops) - ranking.value(table.melds[1 - mover] | tops)
    return 0.5 if not margin else 1 if (margin > 0) == (mover == seat) else 0


class Policy:
    listed: int  # how many of the next three the latest weighing filled
    options: list[int]
    merits: list[float]
    shares: list[float]  # how often each is chosen, once they are mixed
    shared: list[int]  # the hidden units' sums over the terms that the options share
    sums: list[int]  # and with one option's own
    zeros: list[int]
    noting: Any  # where to write the options' terms, if anywhere
    sizes: list[int]  # how many each has

    def __init__(self, weights: "array[int]") -> None:
        if weights.typecode != "h" or len(weights) != HIDDEN * (COUNT + 1):
            raise ValueError("the weights do not suit the terms")
        self.memory, self.terms, self.ahead = weights, Terms(), Turnstile.__new__(Turnstile)
        self.rows = cython.cast("short*", cython.cast(cython.size_t, weights.buffer_info()[0]))

    def choose(self, table: Turnstile, rng: Rng) -> int:
        self.weigh(table)
        self.mix(TEMPER, 0)
        return self.options[self.draw(1, rng)] % ACTIONS

    def outlook(self, table: Turnstile) -> float:
        """Return the mover's chance of the round, as it sees it."""
        self.weigh(table)
        self.mix(TEMPER, 0)
        chance = 0.0
        for i in range(self.listed):
            chance += self.shares[i] * self.merits[i]
        return chance

    def expected(self, table: Turnstile, seat: int) -> float:
        """With one move left or two, return a seat's share of the round over every way to end."""
        options, shares, total, weight = [0] * 24, [0.0] * 24, 0.0, 0.0
        self.weigh(table)
        self.mix(TEMPER, 0)
        listed = self.listed
        for i in range(listed):
            options[i], shares[i] = self.options[i], self.shares[i]
        for i in range(listed):
            if not table.hands[1 - table.player]:
                total += shares[i] * result(table, seat, options[i])
            elif shares[i] < RARE:
                continue
            else:
                self.ahead.load(table)
                self.ahead.apply(options[i])
                total += shares[i] * self.expected(self.ahead, seat)
            weight += shares[i]
        return total / weight

    def weigh(self, table: Turnstile) -> None:
        """List the mover's options and their merits."""
        seat = table.player
        self.terms.count_cards(table, seat)
        if table.phase == LOAD:
            self.weigh_loads(table, seat, table.hands[seat], table.loads[seat])
        elif table.phase == MELD:
            self.weigh_melds(table, seat, table.hands[seat], table.melds[seat], table.loads[seat])
        else:
            turn = 2 * TURNS - bits.count(table.hands[0] | table.hands[1])
            self.weigh_plays(table, seat, table.hands[seat], table.melds[seat], turn)

    def mix(self, temper: float, whim: float) -> None:
        """Share 1 among the options by their merits; but `whim` of it evenly."""
        best, total = 0.0, 0.0
        for i in range(self.listed):
            best = max(best, self.merits[i])
        for i in range(self.listed):
            self.shares[i] = expf(max((self.merits[i] - best) / temper, -30))
            total += self.shares[i]
        for i in range(self.listed):
            self.shares[i] = (1 - whim) * self.shares[i] / total + whim / self.listed

    def draw(self, total: float, rng: Rng) -> int:
        """Return the place of an option, drawn by shares that add up to `total`."""
        ticket, last = total * rng.below(TICKETS) / TICKETS, 0
        for i in range(self.listed):
            if self.shares[i]:
                ticket, last = ticket - self.shares[i], i
                if ticket < 0:
                    break
        return last

    def begin(self, table: Turnstile, seat: int, moment: int, stage: int) -> None:
        self.terms.begin(table, seat, moment, stage)
        self.listed = 0
        add_rows(self.shared, self.zeros, self.rows, self.terms.noted, self.terms.shared)

    def offer(self, option: int) -> None:
        """List the option whose terms have been noted, and clear those."""
        own, count = cython.address(self.terms.noted[self.terms.shared]), self.terms.count
        add_rows(self.sums, self.shared, self.rows, own, count - self.terms.shared)
        output, last = 0, self.rows + HIDDEN * COUNT
        for unit in range(HIDDEN):
            active = self.sums[unit] if self.sums[unit] > 0 else 0
            output += active * last[unit]
        self.options[self.listed] = option
        self.merits[self.listed] = 1 / (1 + expf(min(-OUTPUT_SCALE * output, 30)))
        if self.noting:
            for i in range(self.terms.count):
                self.noting[i] = self.terms.noted[i]
            self.sizes[self.listed] = self.terms.count
            self.noting += self.terms.count
        self.listed, self.terms.count = self.listed + 1, self.terms.shared

    # These take the seat's own cards apart from the table, so that its past can be weighed too.

    def weigh_loads(self, table: Turnstile, seat: int, hand: int, loaded: int) -> None:
        self.begin(table, seat, bits.count(loaded), 0)
        plan, left = melds.best_meld(hand, loaded), hand
        while left:
            card = bits.lowest(left)
            left &= left - 1
            self.terms.load(card, plan, hand, loaded)
            self.terms.kept(0, 0, hand ^ bits.only(card), loaded | bits.only(card))
            self.offer(card)

    def weigh_melds(self, table: Turnstile, seat: int, hand: int, begun: int, loaded: int) -> None:
        self.begin(table, seat, FULL_LOAD, 0)
        shown = table.showing(seat) ^ table.melds[seat] if table.filled else loaded
        cards = hand | begun
        meld = melds.next_pair(cards, 0)
        while meld:
            if meld & begun == begun:
                self.terms.meld(meld, cards ^ meld, shown)
                self.terms.kept(2 if table.filled else 1, meld, cards ^ meld, shown)
                second = 0 if begun else FIRST_MELD + bits.lowest(meld)
                self.offer(FIRST_MELD + bits.highest(meld ^ begun) + ACTIONS * second)
            meld = melds.next_pair(cards, meld)

    def weigh_plays(self, table: Turnstile, seat: int, hand: int, meld: int, turn: int) -> None:
        stage = turn // 2 + (1 if turn == 2 * TURNS - 1 else 0)
        self.begin(table, seat, FULL_LOAD + 1 + turn, stage)
        tops, left = table.showing(seat) ^ table.melds[seat], hand
        while left:
            card = bits.lowest(left)
            left &= left - 1
            rest = hand ^ bits.only(card)
            self.terms.play(stage, meld, tops, rest)
            self.offer(FIRST_DISCARD + card)
            for place in range(FULL_MELD):
                leaving = bits.only(bits.highest(meld) if place else bits.lowest(meld))
                self.terms.swap(stage)
                self.terms.play(stage, meld ^ leaving ^ bits.only(card), tops, rest)
                self.offer(FIRST_SWAP + FULL_MELD * card + place)
            for slot in range(SLOTS):
                if board.colours_differ(card, table.tops[slot]):
                    covered = bits.only(table.tops[slot])
                    whose = (
                        2 if covered & self.terms.covers else 1 if covered & self.terms.laid else 0
                    )
                    self.terms.cover(stage, card, table.tops[slot], whose)
                    self.terms.play(stage, meld, tops ^ covered ^ bits.only(card), rest)
                    self.offer(FIRST_COVER + SLOTS * card + slot)

    # For training.

    def weighed(self, table: Turnstile) -> dict[int, float]:
        self.weigh(table)
        return {self.options[i]: self.merits[i] for i in range(self.listed)}

    def lesson(
        self, table: Turnstile, rival: "Policy", seed: int
    ) -> tuple[bytes, list[int], list[float]]:
        """Return the options' terms, how many each has, and how each fares with the same luck."""
        terms = cython.declare(cython.short[24 * 96])
        self.noting, end = terms, cython.cast(Turnstile, table.copy())
        options = list(self.weighed(table))
        written = cython.cast("char*", terms)[: 2 * (self.noting - cython.address(terms[0]))]
        self.noting, sizes = cython.NULL, [self.sizes[i] for i in range(self.listed)]
        return (
            written,
            sizes,
            [self.outcome(table, end, each, rival, Rng(seed)) for each in options],
        )

    def outcome(
        self, table: Turnstile, end: Turnstile, option: int, rival: "Policy", luck: Rng
    ) -> float:
        """Return the mover's share of the round after an option, as a search would find it."""
        seat, seed = table.player, luck.word()
        if table.phase == PLAY and not table.hands[1 - seat]:
            return result(table, seat, option)
        end.load(table)
        if option >= ACTIONS:
            end.apply(option // ACTIONS)
        end.apply(option % ACTIONS)
        while end.phase != PLAY or end.hands[1 - end.player]:
            luck.state = seed = seed + 1
            if end.player == CHANCE:
                end.apply(bits.nth(end.available(), luck.below(bits.count(end.available()))))
            elif end.player != seat:
                end.apply(rival.choose(end, luck))
            elif end.phase == PLAY and table.phase != PLAY:
                return self.outlook(end)
            else:
                end.apply(self.choose(end, luck))
        return self.expected(end, seat) if end.player == seat else rival.expected(end, seat)
