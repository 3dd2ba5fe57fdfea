"""Quick, sensible moves from what the mover knows, for playing a round out. It never folds.

An *option* is a move or, for a whole meld, two: `first + ACTIONS * second`.
`tools/turnstile/fit_policy.py` fits the weights by which options are chosen.
"""

from collections.abc import Sequence

import cython

from tablier.core import bits
from tablier.core.players import CHANCE
from tablier.core.rng import Rng
from tablier.games.turnstile.bot import melds, policy_score
from tablier.games.turnstile.bot.policy_score import Scales
from tablier.games.turnstile.bot.policy_terms import HALF_LOSSES
from tablier.games.turnstile.rules import board, ranking, secrets
from tablier.games.turnstile.rules.board import Turnstile
from tablier.games.turnstile.rules.cards import (
    ACTIONS,
    FIRST_COVER,
    FIRST_DISCARD,
    FIRST_MELD,
    FIRST_SWAP,
    FULL_MELD,
    LOAD,
    MELD,
    PLAY,
    SLOTS,
    TURNS,
)

GUESSES = 4  # at the rival's meld, for each turn of play
WORST = -1e30


def any_of(cards: int, rng: Rng) -> int:
    return bits.nth(cards, rng.below(bits.count(cards)))


class Policy:
    guesses: list[int]  # melds that the rival may hold
    best: int  # of the options weighed so far
    best_merit: float
    listing: bool  # whether to keep every option, in the next three
    listed: int
    options: list[int]
    merits: list[float]
    noting: bool  # whether to keep their terms too
    terms: list[list[int]]  # each row ends with -1

    def __init__(self, weights: Sequence[float]) -> None:
        self.scales = Scales(weights)

    def choose(self, table: Turnstile, rng: Rng) -> int:
        self.scales.count_cards(table)
        if table.phase == PLAY:
            self.guess_melds(table, rng)
        self.weigh_phase(table, table.phase)
        return self.best % ACTIONS

    def weigh_phase(self, table: Turnstile, phase: int) -> None:
        self.best_merit = WORST
        if phase == LOAD:
            self.weigh_loads(table.hands[table.player], table.loads[table.player])
        elif phase == MELD:
            self.weigh_melds(table)
        else:
            self.weigh_plays(table)

    def list_options(self, table: Turnstile, rng: Rng) -> None:
        self.listing, self.listed = True, 0
        self.choose(table, rng)
        self.listing = False

    def list_phase(self, table: Turnstile, phase: int) -> None:
        """List the options with the cards as last counted, and the melds as last guessed."""
        self.listing, self.listed = True, 0
        self.weigh_phase(table, phase)
        self.listing = False

    def offer(self, option: int) -> None:
        """Keep the option that is on the scales, if it is the best so far, and clear them."""
        if self.scales.merit > self.best_merit:
            self.best, self.best_merit = option, self.scales.merit
        if self.listing:
            self.options[self.listed], self.merits[self.listed] = option, self.scales.merit
            if self.noting:
                for i in range(self.scales.count):
                    self.terms[self.listed][i] = self.scales.noted[i]
                self.terms[self.listed][self.scales.count] = -1
            self.listed += 1
        self.scales.merit, self.scales.count = 0, 0

    def weigh_loads(self, hand: int, loaded: int) -> None:
        plan, left = melds.best_meld(hand, loaded), hand
        while left:
            self.scales.load(bits.lowest(left), plan, hand, loaded)
            self.offer(bits.lowest(left))
            left &= left - 1

    def weigh_melds(self, table: Turnstile) -> None:
        begun, seat = table.melds[table.player], table.player
        shown = table.showing(seat) ^ begun if table.filled else table.loads[seat]
        cards = table.hands[seat] | begun
        meld = melds.next_pair(cards, 0)
        while meld:
            if meld & begun == begun:
                self.scales.meld(meld, cards ^ meld, shown)
                second = 0 if begun else FIRST_MELD + bits.lowest(meld)
                self.offer(FIRST_MELD + bits.highest(meld ^ begun) + ACTIONS * second)
            meld = melds.next_pair(cards, meld)

    def weigh_plays(self, table: Turnstile) -> None:
        hand, meld = table.hands[table.player], table.melds[table.player]
        tops, left, rival = table.showing(table.player) ^ meld, hand, 1 - table.player
        stage = TURNS - bits.count(hand) if table.hands[rival] else TURNS
        while left:
            card = bits.lowest(left)
            left &= left - 1
            rest = hand ^ bits.only(card)
            self.weigh(FIRST_DISCARD + card, stage, meld, tops, rest)
            for place in range(FULL_MELD):
                leaving = bits.only(bits.highest(meld) if place else bits.lowest(meld))
                self.scales.swap(stage)
                swap = FIRST_SWAP + FULL_MELD * card + place
                self.weigh(swap, stage, meld ^ leaving ^ bits.only(card), tops, rest)
            for slot in range(SLOTS):
                if board.colours_differ(card, table.tops[slot]):
                    covered = bits.only(table.tops[slot])
                    whose = (2 if table.buried[slot] else 1) if covered & table.laid[rival] else 0
                    self.scales.cover(stage, card, table.tops[slot], whose)
                    cover = FIRST_COVER + SLOTS * card + slot
                    self.weigh(cover, stage, meld, tops ^ covered ^ bits.only(card), rest)

    def weigh(self, move: int, stage: int, meld: int, tops: int, rest: int) -> None:
        """Offer a move that leaves these cards, after a showdown with each of the guesses."""
        own = self.scales.play(stage, meld, tops, rest)
        for i in range(GUESSES):
            if self.scales.merit <= self.best_merit and not self.listing:
                break  # losses can only lower it
            theirs = ranking.value(self.guesses[i] | tops)
            if theirs >= own:
                self.scales.add(HALF_LOSSES + stage)
            if theirs > own:
                self.scales.add(HALF_LOSSES + stage)
        self.offer(move)

    def guess_melds(self, table: Turnstile, rng: Rng) -> None:
        """Count the cards, and expect a pair, hidden or with the rival's cards on the board."""
        rival = 1 - table.player
        hidden = secrets.concealed(table, rival)
        known, strangers = self.scales.known, self.scales.strangers
        for i in range(GUESSES):
            meld = 0
            for _card in range(FULL_MELD):
                held = known if rng.below(bits.count(hidden)) < bits.count(known) else strangers
                held = (held if held & ~meld else known | strangers) & ~meld
                wanted = held & policy_score.alike(
                    meld if meld and rng.below(2) else table.laid[rival]
                )
                meld |= bits.only(any_of(wanted if wanted and rng.below(8) < 5 else held, rng))
            self.guesses[i] = meld

    # For fitting.

    def weighed(self, table: Turnstile, rng: Rng) -> dict[int, list[int]]:
        """Return each option's terms."""
        self.noting = True
        self.list_options(table, rng)
        self.noting = False
        found: dict[int, list[int]] = {}
        for i in range(self.listed):
            terms = found[self.options[i]] = []
            while self.terms[i][len(terms)] >= 0:
                terms.append(self.terms[i][len(terms)])
        return found

    def outcome(self, table: Turnstile, option: int, seed: int) -> float:
        """Play the round out after an option. Return 1 if the mover wins it, and half for a tie."""
        end, rng = cython.cast(Turnstile, table.copy()), Rng(seed)
        if option >= ACTIONS:
            end.apply(option // ACTIONS)
        end.apply(option % ACTIONS)
        while LOAD <= end.phase <= PLAY:
            end.apply(
                any_of(end.available(), rng) if end.player == CHANCE else self.choose(end, rng)
            )
        gain = bits.count(end.owned(table.player)) - bits.count(table.owned(table.player))
        return ((gain > 0) + (gain >= 0)) * 0.5
