"""What a seat can work out from its own view: where a move leads, and which melds would beat it.

Nothing here plays a move on the board, since a round's last move would show the rival's meld.
"""

from itertools import combinations
from typing import NamedTuple

from tablier.core import bits
from tablier.games.turnstile.rules import cards, ranking, secrets
from tablier.games.turnstile.rules.board import Turnstile
from tablier.games.turnstile.text import notation, views


class Holding(NamedTuple):
    """The two sets of cards that make a seat's poker hand."""

    tops: int
    meld: int

    @property
    def cards(self) -> int:
        return self.tops | self.meld


def kind(held: int) -> int:
    return ranking.category(ranking.value(held))


def holding(board: Turnstile, seat: int) -> Holding:
    return Holding(board.showing(seat) ^ board.melds[seat], board.melds[seat])


def after_play(board: Turnstile, action: int) -> Holding:
    """Return what the mover holds after a cover, a swap or a discard."""
    (verb, moved), (tops, meld) = notation.parts(board, action), holding(board, board.player)
    change = sum(map(bits.only, moved))
    return Holding(tops ^ change * (verb == "cover"), meld ^ change * (verb == "swap"))


def rival_cards(board: Turnstile, seat: int) -> int:
    """Return the cards that the rival may hold unseen, by the seat's count."""
    hidden = _concealed(board, 1 - seat)
    return hidden | secrets.unknown(board, seat) if hidden & ~board.exposed else hidden


def rival_melds(board: Turnstile, seat: int) -> list[int]:
    """Return the melds that the rival may hold, by the seat's count."""
    strangers = bits.count(_concealed(board, 1 - seat) & ~board.exposed)
    melds = _subsets(rival_cards(board, seat), cards.FULL_MELD)
    return [meld for meld in melds if bits.count(meld & ~board.exposed) <= strangers]


def beating(melds: list[int], held: Holding) -> list[int]:
    """Return those of the melds that would beat a holding at a showdown."""
    own = ranking.value(held.cards)
    return [meld for meld in melds if ranking.value(held.tops | meld) > own]


def prospect(board: Turnstile, seat: int) -> Holding:
    """Return the best that a seat's load and meld can still be, should all its load come up.

    Once the board is up, it stands in for the load.
    """
    hand, meld = board.hands[seat], board.melds[seat]
    shared = holding(board, seat).tops or board.loads[seat]
    to_load = 0 if board.filled else cards.FULL_LOAD - bits.count(shared)
    splits = (
        Holding(shared | load, meld | more)
        for load in _subsets(hand, to_load)
        for more in _subsets(hand ^ load, cards.FULL_MELD - bits.count(meld))
    )
    return max(splits, key=lambda split: (ranking.value(split.cards), ranking.value(split.meld)))


def _subsets(held: int, count: int) -> list[int]:
    return [sum(map(bits.only, some)) for some in combinations(bits.members(held), count)]


def _concealed(board: Turnstile, seat: int) -> int:
    return board.owned(seat) & ~views.visible(board, seat, owner_looks=False)
