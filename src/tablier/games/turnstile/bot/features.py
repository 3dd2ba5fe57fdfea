"""What a network sees of Texas Turnstile between rounds, beside the terms.

There is a block for the next leader and one for the follower: a flag for each card that it owns
beyond a hand, and how many it has of each rank. Then comes a flag for each of the last few rounds.
"""

from tablier.core import bits
from tablier.core.board import Features
from tablier.games.turnstile.rules.board import Turnstile
from tablier.games.turnstile.rules.cards import CARDS, FULL_HAND, RANK_LETTERS, SUITS

RANKS = len(RANK_LETTERS)
MOST_SPARE = CARDS - FULL_HAND
BLOCK_SIZE = MOST_SPARE + RANKS
LAST_ROUNDS = 8


def count() -> int:
    return 2 * BLOCK_SIZE + LAST_ROUNDS


def describe(table: Turnstile, seat: int, features: Features) -> None:
    for side in range(2):
        owned, first = table.owned(seat ^ side), side * BLOCK_SIZE
        features.fill(first, bits.count(owned) - FULL_HAND, 1, 1)
        for rank in range(RANKS):
            features.put(first + MOST_SPARE + rank, bits.count(owned >> SUITS * rank & 0xF), SUITS)
    features.fill(2 * BLOCK_SIZE, min(LAST_ROUNDS + table.round - table.rounds, LAST_ROUNDS), 1, 1)
