"""A view: the position text with `??` for each card, and `?` for each mark, that is not known."""

import re
from collections.abc import Iterator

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
    SEATS,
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
    texts = positions.fields(board)
    named = sum(visible(board, owner, owner == seat) for owner in SEATS)
    pairs = (board.stocks, board.hands, board.loads, board.melds, board.discards)
    for field, pair in zip(PAIRS, pairs, strict=True):
        texts[field] = "/".join(_masked(held, named) for held in pair)
    texts[MARKS] = "".join(mark if mark in ("b", str(seat)) else "?" for mark in texts[MARKS])
    return " ".join(texts)


def _masked(held: int, named: int) -> str:
    return list_text(held & named).strip("-") + MASK * bits.count(held & ~named) or "-"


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
