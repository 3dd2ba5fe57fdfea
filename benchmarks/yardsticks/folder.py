"""Texas Turnstile's *folder*: it looks one choice ahead, by its sampled chance at a showdown.

It counts cards, and folds when its chance is under half of what would break even. A whole load,
with the best meld for it, is one choice. In play it gives the rival the best two of a few hidden
cards: against two at random, it sees too little danger to cover.
"""

from collections.abc import Sequence
from functools import cache
from itertools import combinations, combinations_with_replacement
from threading import Event
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tablier.bots.bot import Bot
from tablier.core.board import Board
from tablier.core.game import Game
from tablier.games.turnstile.rules import cards, ranking, secrets
from tablier.games.turnstile.rules.board import Turnstile

Array = NDArray[np.int64]
LOAD_SAMPLES, SAMPLES = 200, 500
RIVAL_CHOICE = 5  # how many hidden cards it picks the rival's meld from
LOW_RANKS, RANKS = 7, 13

# Hands are valued in bulk by adding up two keys for each card. The first counts the low ranks and
# the high ranks in base 5, and the suits in base 16; the second has a bit for each card, by suit.
HIGH_SHIFT, SUIT_SHIFT = 20, 40
KEYS = np.array(
    [
        [
            (5**rank if rank < LOW_RANKS else 5 ** (rank - LOW_RANKS) << HIGH_SHIFT)
            + (1 << SUIT_SHIFT + 4 * suit),
            1 << RANKS * suit + rank,
        ]
        for rank in range(RANKS)
        for suit in range(cards.SUITS)
    ]
).T


def listed(held: int) -> list[int]:
    return [card for card in range(cards.CARDS) if held >> card & 1]


@cache
def tables() -> tuple[Array, Array, NDArray[np.int32], Array]:
    """Return the rows and columns of a table of values by ranks, the table, and flush values."""
    rows: dict[int, int] = {}
    columns: dict[int, int] = {}
    found = []
    for ranks in combinations_with_replacement(range(RANKS), 7):
        hand = {4 * rank + place % 4 for place, rank in enumerate(ranks)}
        if len(hand) == 7:
            key = int(KEYS[0, list(hand)].sum()) % (1 << SUIT_SHIFT)
            high, low = divmod(key, 1 << HIGH_SHIFT)
            place = rows.setdefault(low, len(rows)), columns.setdefault(high, len(columns))
            found.append((*place, ranking.value(sum(1 << card for card in hand))))
    row_of, column_of = np.zeros((2, 5**LOW_RANKS), np.int64)
    row_of[list(rows)], column_of[list(columns)] = range(len(rows)), range(len(columns))
    plain = np.zeros((len(rows), len(columns)), np.int32)
    row, column, value = np.array(found).T
    plain[row, column] = value
    suits = [sum(1 << 4 * rank for rank in listed(each)[:7]) for each in range(1 << RANKS)]
    return row_of * len(columns), column_of, plain.ravel(), np.array([*map(ranking.value, suits)])


def keys(hands: Any) -> Array:
    """Return the two keys, on the first axis, of the hands that lie along the last axis."""
    summed: Array = KEYS[:, hands].sum(axis=-1)
    return summed


def values(hands: Array) -> NDArray[np.int32]:
    """Return the value of each hand of seven, from its keys."""
    row_of, column_of, plain, flushes = tables()
    counts, held = hands
    part = (1 << HIGH_SHIFT) - 1
    found: NDArray[np.int32] = plain[row_of[counts & part] + column_of[counts >> HIGH_SHIFT & part]]
    fives = (counts >> SUIT_SHIFT) + 0x3333 & 0x8888
    flush = fives > 0
    suit = np.log2(fives[flush]).astype(np.int64) // 4
    found[flush] = flushes[held[flush] >> RANKS * suit & (1 << RANKS) - 1]
    return found


def chances(melds: Array, tops: Array, theirs: Array) -> NDArray[np.float64]:
    """Return the share of showdowns won, over the last axis. A tie counts half."""
    margins = values(melds + tops) - values(theirs + tops)
    shares: NDArray[np.float64] = (1 + np.sign(margins).mean(axis=-1)) / 2
    return shares


class Yardstick(Bot):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self._random = np.random.default_rng(seed)
        self._load: list[int] = []  # the rest of the load that it has chosen

    def _decide(
        self, game: Game[Any], board: Board, history: Sequence[str], stop: Event | None
    ) -> int:
        assert isinstance(board, Turnstile)
        if board.phase == cards.LOAD:
            if not (self._load and board.loads[board.player]):
                self._load = self._best_load(board)
            return self._load.pop()
        weigh = self._best_meld if board.phase == cards.MELD else self._best_play
        move, chance = weigh(board)
        even = board.hands[board.player].bit_count() / (2 * cards.FULL_HAND)
        return cards.FOLD if chance < even / 2 else move

    def _rival_cards(self, board: Turnstile, samples: int) -> Array:
        """Return rows of the rival's hidden cards, shuffled: two to meld, then three to load."""
        rival, strangers = 1 - board.player, secrets.unknown(board, board.player)
        hidden = board.owned(rival) ^ board.laid[rival]
        hidden ^= board.discards[rival] if board.discards_up else 0
        drawn = self._random.permuted(np.tile(listed(strangers), (samples, 1)), axis=1)
        known = np.tile(listed(hidden & ~strangers), (samples, 1))
        held = np.hstack([known, drawn[:, : (hidden & strangers).bit_count()]]).astype(np.int64)
        return self._random.permuted(held, axis=1)

    def _rival_melds(self, board: Turnstile) -> Array:
        """Return the keys of a meld for each sample, chosen for the present top cards."""
        held = self._rival_cards(board, SAMPLES)[:, :RIVAL_CHOICE]
        melds = keys(held[:, list(combinations(range(held.shape[1]), cards.FULL_MELD))])
        best: Array = melds[:, np.arange(SAMPLES), values(melds + keys([[board.tops]])).argmax(1)]
        return best

    def _flips(self, loads: Array, theirs: Array) -> Array:
        """Return the keys of a board for each of its own loads and each sample."""
        down = self._random.integers(2 * cards.FULL_LOAD, size=len(theirs))
        up = down[:, None] != np.arange(2 * cards.FULL_LOAD)
        others = (KEYS[:, theirs[:, 2:5]] * up[:, 3:]).sum(axis=-1)
        boards: Array = KEYS[:, loads] @ up[:, :3].T.astype(np.int64) + others[:, None]
        return boards

    def _best_load(self, board: Turnstile) -> list[int]:
        hand, loaded = listed(board.hands[board.player]), listed(board.loads[board.player])
        picks = list(combinations(hand, cards.FULL_LOAD - len(loaded)))
        melds = [list(combinations([c for c in hand if c not in pick], 2)) for pick in picks]
        theirs = self._rival_cards(board, LOAD_SAMPLES)
        tops = self._flips(np.array([[*loaded, *pick] for pick in picks]), theirs)
        found = chances(keys(melds)[..., None], tops[:, :, None], keys(theirs[None, None, :, :2]))
        return list(picks[found.max(axis=1).argmax()])

    def _best_meld(self, board: Turnstile) -> tuple[int, float]:
        hand, begun = listed(board.hands[board.player]), listed(board.melds[board.player])
        picks = list(combinations(hand, cards.FULL_MELD - len(begun)))
        theirs = self._rival_cards(board, SAMPLES)
        if board.filled:
            tops = keys([[board.tops]])
        else:
            tops = self._flips(np.array([listed(board.loads[board.player])]), theirs)
        melds = keys([[[*begun, *pick]] for pick in picks])
        found = chances(melds, tops, keys(theirs[None, :, :2]))
        return cards.FIRST_MELD + picks[found.argmax()][-1], found.max()

    def _best_play(self, board: Turnstile) -> tuple[int, float]:
        """Of equal moves it takes the first, and so discards its lowest card."""
        moves, meld = board.actions()[:-1], listed(board.melds[board.player])
        melds, tops = [], []
        for move in moves:
            melds.append(meld)
            tops.append(list(board.tops))
            if move >= cards.FIRST_COVER:
                card, slot = divmod(move - cards.FIRST_COVER, cards.SLOTS)
                tops[-1][slot] = card
            elif move >= cards.FIRST_SWAP:
                card, place = divmod(move - cards.FIRST_SWAP, cards.FULL_MELD)
                melds[-1] = [card, meld[1 - place]]
        theirs = self._rival_melds(board)[:, None]
        found = chances(keys(melds)[..., None], keys(tops)[..., None], theirs)
        return moves[found.argmax()], found.max()
