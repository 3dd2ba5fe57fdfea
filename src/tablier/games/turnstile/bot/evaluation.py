"""Judges Texas Turnstile between rounds, by how many cards each seat owns, and which. See `terms`.

Within a round the search plays on by `policy`, in worlds that are made plausible by the rules of
thumb in `rival_cards`.
"""

from __future__ import annotations

from collections.abc import Sequence

import cython

from tablier.core import bits
from tablier.core.board import Board, Features, Moves
from tablier.core.guessing import Guesser
from tablier.core.rng import Rng
from tablier.games.turnstile.bot import features as inputs
from tablier.games.turnstile.bot.clues import Clues, gather
from tablier.games.turnstile.bot.policy import Policy
from tablier.games.turnstile.bot.rival_cards import Reader
from tablier.games.turnstile.bot.terms import (
    AHEAD_NEAR_LIMIT,
    CARDS_NEAR_LIMIT,
    HIGH_CARDS,
    HIGH_CARDS_ON_LAST_LIFE,
    KEPT_IN_HAND,
    KNOWN_TO_RIVAL,
    LEADS,
    LEADS_ON_LAST_LIFE,
    LIVES,
    MOST_LIVES,
    PAIRS,
    SAFE_AT_LIMIT,
    SPARE,
    SPARE_ON_LAST_LIFE,
    SUITED,
)
from tablier.games.turnstile.rules.board import Turnstile
from tablier.games.turnstile.rules.cards import (
    ACTIONS,
    CLUBS,
    DEALT,
    DRAW,
    FOLD,
    FULL_HAND,
    FULL_LOAD,
    FULL_MELD,
    RANK_LETTERS,
    SUITS,
)

RANKS = len(RANK_LETTERS)
PROPOSALS = 12  # once the board says something of the rival's cards
LOOKS = 8  # by the policy at a first move, each with other guesses at the rival's meld
STAKE = 0.3  # about how much of the game's winning chance rides on a round


class TurnstileEvaluation(Guesser):
    merits: list[float]  # by move, as `candidates` last found them

    def __init__(self, policy_weights: Sequence[float], weights: Sequence[float]) -> None:
        super().__init__(2, weights)
        self.policy, self.reader = Policy(policy_weights), Reader(Clues())
        self.rng = Rng(0)

    def rate(self, board: Board, seat: int) -> None:
        self.rate_count(cython.cast(Turnstile, board), seat)
        self.rate_cards(cython.cast(Turnstile, board), seat)

    def rate_count(self, table: Turnstile, seat: int) -> None:
        owned, left = bits.count(table.owned(seat)), table.rounds - table.round + 1
        lives, spare = max(owned // FULL_HAND - 1, 0), owned % FULL_HAND
        nearness = 1.0 / left
        self.tally.add(LIVES + min(lives, MOST_LIVES), 1)
        self.tally.add(SPARE if lives else SPARE_ON_LAST_LIFE, spare * 1.0 / FULL_HAND)
        self.tally.add(LEADS if lives else LEADS_ON_LAST_LIFE, table.leader == seat)
        self.tally.add(CARDS_NEAR_LIMIT, nearness * owned / FULL_HAND)
        self.tally.add(AHEAD_NEAR_LIMIT, nearness * (owned > DEALT))
        # Folding at once in every round that is left would still win.
        self.tally.add(SAFE_AT_LIMIT, owned - FULL_LOAD * left > DEALT)

    def rate_cards(self, table: Turnstile, seat: int) -> None:
        """Add what a hand drawn from the seat's cards would be like, on average."""
        cards, heights, pairs, suited = table.owned(seat), 0, 0, 0
        for rank in range(RANKS):
            count = bits.count(cards >> SUITS * rank & 0xF)
            heights, pairs = heights + count * (rank - RANKS // 2), pairs + count * (count - 1)
        for suit in range(SUITS):
            count = bits.count(cards >> suit & CLUBS)
            suited += count * (count - 1)
        owned = max(bits.count(cards), FULL_HAND)
        per_hand = FULL_HAND * (FULL_HAND - 1) * 0.5 / (owned * (owned - 1))
        high_cards = HIGH_CARDS_ON_LAST_LIFE if owned < 2 * FULL_HAND else HIGH_CARDS
        self.tally.add(high_cards, heights * 1.0 / owned)
        self.tally.add(PAIRS, pairs * per_hand)
        self.tally.add(SUITED, suited * per_hand / SUITS)
        self.tally.add(KNOWN_TO_RIVAL, bits.count(cards & table.exposed) * 1.0 / owned)
        self.tally.add(KEPT_IN_HAND, bits.count(table.hands[seat]) * 1.0 / FULL_HAND)

    def viewpoint(self, board: Board) -> int:
        return cython.cast(Turnstile, board).leader

    def describe(self, board: Board, seat: int, features: Features) -> None:
        inputs.describe(cython.cast(Turnstile, board), seat, features)

    def settled(self, board: Board) -> bool:
        return self.between_rounds(cython.cast(Turnstile, board))

    def between_rounds(self, table: Turnstile) -> bool:
        """Return whether the draw has hardly begun: a fold leaves the hands about equal."""
        south, north = bits.count(table.hands[0]), bits.count(table.hands[1])
        return table.phase == DRAW and south < FULL_HAND and south <= north + FULL_MELD

    def candidates(self, board: Board, moves: Moves) -> None:
        board.legal(moves)
        last = moves.items[moves.count - 1]
        if last == FOLD and not self.may_fold(cython.cast(Turnstile, board)):
            moves.count -= 1
        if board.player >= 0:
            self.survey(cython.cast(Turnstile, board))

    def survey(self, table: Turnstile) -> None:
        """Ask the policy about every move. It has no view on folding."""
        sums, best = [0.0] * 24, -1000.0
        self.rng.state = 0
        for _look in range(LOOKS):
            self.policy.list_options(table, self.rng)
            for i in range(self.policy.listed):
                sums[i] += self.policy.merits[i] / LOOKS
        for move in range(FOLD):
            self.merits[move] = -1000
        for i in range(self.policy.listed):
            first, second = self.policy.options[i] % ACTIONS, self.policy.options[i] // ACTIONS
            self.merits[first], best = max(self.merits[first], sums[i]), max(best, sums[i])
            if second:
                self.merits[second] = max(self.merits[second], sums[i])
        self.merits[FOLD] = best

    def priority(self, board: Board, move: int) -> int:
        regret = STAKE * (self.merits[FOLD] - self.merits[move])
        return cython.cast(cython.int, 1000 * max(1 - regret, 0))

    def may_fold(self, table: Turnstile) -> bool:
        """A fold must not lose the game. Before the flip, only the round limit calls for one."""
        left = bits.count(table.owned(table.player) ^ table.staked(table.player))
        if left < (DEALT if table.round == table.rounds else FULL_HAND):
            return False
        return table.filled > 0 or left - FULL_LOAD * (table.rounds - table.round) > DEALT

    def recall(self, board: Board, history: Sequence[str]) -> None:
        table = cython.cast(Turnstile, board, typecheck=True)
        clues = gather(table, history)
        self.reader = Reader(clues)
        self.proposals = PROPOSALS if table.filled else PROPOSALS // 3 if clues.kept else 1

    def imagine(self, world: Board, seat: int, rng: Rng) -> float:
        world.redeal(seat, rng)
        return self.reader.arrange(cython.cast(Turnstile, world), 1 - seat, rng)

    def guided_move(self, board: Board, moves: Moves, rng: Rng) -> int:
        return self.policy.choose(cython.cast(Turnstile, board), rng)
