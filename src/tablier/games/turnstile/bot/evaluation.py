"""Judges Texas Turnstile between rounds, by how many cards each seat owns, and which. See `terms`.

Within a round it goes by `policy`, whose chance of the round lies between what winning and losing
it would be worth. `rival_cards` makes the worlds plausible by that policy too.
"""

from __future__ import annotations

from collections.abc import Sequence

import cython

from tablier.core import bits, keys
from tablier.core.board import Board, Features, Moves
from tablier.core.guessing import Guesser
from tablier.core.rng import Rng
from tablier.games.turnstile.bot import clues, features as inputs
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
    DECK,
    DRAW,
    FOLD,
    FULL_HAND,
    FULL_LOAD,
    FULL_MELD,
    LOAD,
    PLAY,
    RANK_LETTERS,
    SUITS,
)

RANKS = len(RANK_LETTERS)
PROPOSALS = 3  # once the board says something of the rival's cards
# How many worlds the policy's opinion is worth: one world's variance, over that of its error.
TRUST = 45
EXACT_MOVES = 2  # at the end of a round


class TurnstileEvaluation(Guesser):
    merits: list[float]  # by move: the winning chance after it, as the policy sees it
    surveyed: bool  # whether those are for the board that `candidates` last had
    staked: int  # the key of the cards for which the next are known
    stakes: list[float]  # the first seat's winning chance if it wins the round, and if it loses

    def __init__(self, policy: Policy, weights: Sequence[float]) -> None:
        super().__init__(2, weights)
        self.policy, self.reader, self.trust = policy, Reader(policy), TRUST
        self.end = Turnstile.__new__(Turnstile)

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
        self.surveyed = False

    def survey(self, table: Turnstile) -> None:
        seat, self.surveyed = table.player, True
        self.policy.weigh(table)
        for move in range(FOLD):
            self.merits[move] = 0
        for i in range(self.policy.listed):
            first, second = self.policy.options[i] % ACTIONS, self.policy.options[i] // ACTIONS
            merit = self.worth(table, seat, self.policy.merits[i])
            self.merits[first] = max(self.merits[first], merit)
            if second:
                self.merits[second] = max(self.merits[second], merit)
        if table.phase != LOAD:
            self.end.load(table)
            self.end.fold()
            self.merits[FOLD] = self.ended(seat)

    def priority(self, board: Board, move: int) -> int:
        if not self.surveyed:
            self.survey(cython.cast(Turnstile, board))
        return cython.cast(cython.int, 1000 * self.merits[move] + 0.5)

    def foresee(self, board: Board, first: Board) -> float:
        return self.foreseen(cython.cast(Turnstile, board), cython.cast(Turnstile, first))

    def foreseen(self, table: Turnstile, first: Turnstile) -> float:
        """Work out a round's last moves. From before the play, judge at the first turn of it."""
        seat = first.player
        if table.phase != PLAY:
            return -1
        if bits.count(table.hands[0] | table.hands[1]) <= EXACT_MOVES:
            return self.worth(table, seat, self.policy.expected(table, seat))
        if first.phase == PLAY or table.player != seat:
            return -1
        return self.worth(table, seat, self.policy.outlook(table))

    def worth(self, table: Turnstile, seat: int, chance: float) -> float:
        """Return a seat's chance of the game, given that of the round. A tie is half of each."""
        key = keys.mixed(keys.mixed(table.round, table.stocks[0]), table.stocks[1])
        if key != self.staked:
            self.staked = key
            for winner in range(2):
                self.end.load(table)
                for owner in range(2):
                    self.end.discards[owner] = table.discards[owner] | table.hands[owner]
                    self.end.hands[owner] = 0
                    self.end.collect(owner, winner)
                self.end.exposed = table.exposed | DECK & ~(table.stocks[0] | table.stocks[1])
                self.end.end_round()
                self.stakes[winner] = self.ended(0)
        first = self.stakes[1 - seat] + chance * (self.stakes[seat] - self.stakes[1 - seat])
        return 1 - first if seat else first

    def ended(self, seat: int) -> float:
        chances = [0.0] * 8
        self.end.pass_turn()
        self.share_out(self.end, chances)
        return chances[seat]

    def may_fold(self, table: Turnstile) -> bool:
        """A fold must not lose the game. Before the flip, only the round limit calls for one."""
        left = bits.count(table.owned(table.player) ^ table.staked(table.player))
        if left < (DEALT if table.round == table.rounds else FULL_HAND):
            return False
        return table.filled > 0 or left - FULL_LOAD * (table.rounds - table.round) > DEALT

    def recall(self, board: Board, history: Sequence[str]) -> None:
        table = cython.cast(Turnstile, board, typecheck=True)
        notes = cython.declare(cython.ulonglong[4], clues.gather(table, history))
        self.heed(table, notes)

    def witness(self, board: Board, move: int, notes: list[int]) -> None:
        clues.witness(cython.cast(Turnstile, board), move, notes)

    def heed(self, board: Board, notes: list[int]) -> None:
        self.reader.heed(cython.cast(Turnstile, board), notes)
        self.proposals, self.staked = PROPOSALS if self.reader.kept else 1, 0
        if cython.cast(Turnstile, board).filled:
            self.proposals = PROPOSALS

    def imagine(self, world: Board, seat: int, rng: Rng) -> float:
        world.redeal(seat, rng)
        return self.reader.arrange(cython.cast(Turnstile, world), 1 - seat, rng)

    def guided_move(self, board: Board, moves: Moves, rng: Rng) -> int:
        return self.policy.choose(cython.cast(Turnstile, board), rng)
