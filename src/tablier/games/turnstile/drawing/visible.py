"""What one screen can see of a position. Pictures are made from this alone, never from a board.

A painter's board is one arbitrary world that agrees with the view, so its hidden cards are false.
"""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from tablier.core import bits
from tablier.core.drawing.known import Screen
from tablier.games.turnstile.rules import cards, secrets
from tablier.games.turnstile.rules.board import Turnstile
from tablier.games.turnstile.text import positions, views

Cards = tuple[int | None, ...]  # None is a back


@dataclass(frozen=True)
class Side:
    owned: int
    stock: int
    hand: Cards
    load: Cards
    meld: Cards
    discards: Cards


class Count(NamedTuple):
    """The deck as three sets, by what a seat knows of each card's owner."""

    mine: int
    theirs: int
    unseen: int


@dataclass(frozen=True)
class Visible:
    sides: tuple[Side, ...]
    piles: tuple[tuple[int, ...], ...]  # each from bottom to top
    loading: bool  # whether the loads lie apart, not yet shuffled together
    round: int
    leader: int | None  # nobody, once the game is over
    count: Count | None

    def changed(self, seat: int, **changes: Any) -> "Visible":
        sides = list(self.sides)
        sides[seat] = replace(sides[seat], **changes)
        return replace(self, sides=tuple(sides))

    @property
    def tops(self) -> list[int]:
        return [pile[-1] for pile in self.piles]


def look(board: Turnstile, screen: Screen) -> Visible:
    count = None
    if screen.seat is not None:
        unseen, own = secrets.unknown(board, screen.seat), board.owned(screen.seat)
        count = Count(own & ~unseen, cards.DECK & ~own & ~unseen, unseen)
    return Visible(
        tuple(_side(board, seat, screen.all_seeing or seat == screen.seat) for seat in range(2)),
        tuple(map(tuple, positions.piles(board))),
        board.phase in (cards.LOAD, cards.MELD, cards.FLIP) and not board.filled,
        board.round,
        None if board.phase == cards.ENDED else board.leader,
        count,
    )


def _side(board: Turnstile, seat: int, looks: bool) -> Side:
    named = views.visible(board, seat, looks)
    held = [
        (*bits.members(pair[seat] & named), *[None] * bits.count(pair[seat] & ~named))
        for pair in (board.hands, board.loads, board.melds, board.discards)
    ]
    return Side(bits.count(board.owned(seat)), bits.count(board.stocks[seat]), *held)


def with_showdown(sight: Visible, board: Turnstile) -> Visible:
    """Return a sight with the nine cards of the last showdown on the table, face up."""
    for seat, meld in enumerate(board.shown_melds):
        sight = sight.changed(seat, meld=tuple(bits.members(meld)))
    return replace(sight, piles=tuple((top,) for top in board.shown_tops))
