"""A view: the position text with `??` for each card, and `?` for each mark, that is not known."""

import re
from collections.abc import Iterator
from functools import lru_cache

from tablier.core import bits
from tablier.core.errors import require
from tablier.core.language import _
from tablier.games.turnstile.rules.board import Turnstile
from tablier.games.turnstile.rules.cards import CARDS
from tablier.games.turnstile.text import positions
from tablier.games.turnstile.text.notation import CARD, MASK
from tablier.games.turnstile.text.positions import (
    DISCARDS,
    HANDS,
    LOADS,
    MARKS,
    MELDS,
    STOCKS,
    cards_in,
    list_text,
)

PAIRS = (STOCKS, HANDS, LOADS, MELDS, DISCARDS)
MASKED_LIST = rf"(?:-|(?:{CARD}|\?\?)+)"


def visible(board: Turnstile, owner: int, owner_looks: bool) -> int:
    """Return those of a seat's cards that an onlooker can name where they lie."""
    if owner_looks:
        return board.owned(owner) & board.seen
    return board.laid[owner] | (board.discards[owner] if board.discards_up else 0)


def write(board: Turnstile, seat: int | None) -> str:
    named = visible(board, 0, seat == 0) | visible(board, 1, seat == 1)
    held = (*board.stocks, *board.hands, *board.loads, *board.melds, *board.discards)
    pairs = _pairs(tuple([each & named for each in held]), tuple(map(int.bit_count, held)))
    own = 0 if seat is None else board.seen & board.owned(seat)
    return " ".join(positions.fields_around(board, pairs, _marks(board.exposed, own, seat)))


# What these two remember is made from nothing but what the view shows.


@lru_cache(maxsize=1024)
def _pairs(named: tuple[int, ...], counts: tuple[int, ...]) -> tuple[str, ...]:
    halves = [
        list_text(held).strip("-") + MASK * (count - bits.count(held)) or "-"
        for held, count in zip(named, counts, strict=True)
    ]
    return tuple(map("/".join, zip(halves[::2], halves[1::2], strict=True)))


@lru_cache(maxsize=1024)
def _marks(exposed: int, own: int, seat: int | None) -> str:
    return "".join(
        "b" if exposed >> card & 1 else str(seat) if own >> card & 1 else "?"
        for card in range(CARDS)
    )


def read(view: str, seat: int | None, board: Turnstile) -> Turnstile:
    """Set up an empty board as one position that has this view, or raise InvalidPosition."""
    texts = positions.split(view)
    marks, first = texts[MARKS], seat or 0
    require(
        re.fullmatch(f"[?b{first}]{{{CARDS}}}", marks),
        _("This seat's view has 52 marks, each ?, b or {seat}.").format(seat=first),
    )
    require(
        all(re.fullmatch(f"{MASKED_LIST}/{MASKED_LIST}", texts[field]) for field in PAIRS),
        _("Give both seats' cards joined by /, with ?? for a hidden one, as in 2c7h/????."),
    )
    # Cards marked `?` come first, since only they can fill the seat's own stock.
    named = cards_in(" ".join(texts[STOCKS:MARKS]))
    missing = sorted(set(range(CARDS)).difference(named), key=lambda card: marks[card] != "?")
    require(
        len(named) + sum(texts[field].count(MASK) for field in PAIRS) == CARDS
        and len(named) + len(missing) == CARDS,
        _("A view holds each of the 52 cards exactly once, named or as ??."),
    )
    spare = iter(missing)
    for field in PAIRS:
        halves = texts[field].split("/")
        for owner in (first, 1 - first):
            halves[owner] = _filled(halves[owner], spare)
        texts[field] = "/".join(halves)
    stocked = cards_in(texts[STOCKS])
    seconds = cards_in(" ".join(texts[field].split("/")[1] for field in PAIRS))
    texts[MARKS] = "".join(
        mark if mark != "?" else "." if card in stocked else str(int(card in seconds))
        for card, mark in enumerate(marks)
    )
    positions.read(texts, board)
    require(
        write(board, seat) == view,
        _("A view names, in rising order, just the cards that its seat can see."),
    )
    return board


def _filled(text: str, spare: Iterator[int]) -> str:
    held = cards_in(text) + [next(spare) for _mask in range(text.count(MASK))]
    return list_text(sum(map(bits.only, held)))
