"""What a card's name stands for: one of the usual pack, or else a card of the game's own."""

import re
from functools import lru_cache

from tablier.core.language import N_, _
from tablier.filegames.tabletop.model.parts import HIDDEN

RANKS, SUITS, SYMBOLS = "23456789tjqka", "cdhs", "♣♦♥♠"
LETTERS = str.maketrans(SYMBOLS + "♧♢♡♤", SUITS * 2, "\N{VARIATION SELECTOR-16}")
SUIT_NAMES = N_("clubs"), N_("diamonds"), N_("hearts"), N_("spades")
COURT_NAMES = N_("jack"), N_("queen"), N_("king"), N_("ace")
USUAL = re.compile(r"(10|[2-9tjqka])[ -]?([cdhs])|([cdhs])[ -]?(10|[2-9tjqka])")
JACK = RANKS.index("j")


@lru_cache(maxsize=1024)
def usual(name: str) -> tuple[int, int] | None:
    """Return the rank and suit of `10h`, `Q♠` or `SQ`."""
    if not (found := USUAL.fullmatch(name.translate(LETTERS).lower())):
        return None
    rank, suit = found[1] or found[4], found[2] or found[3]
    return RANKS.index(rank.replace("10", "t")), SUITS.index(suit)


def court(name: str) -> int | None:
    """Return the rank of a lone `J`, `Q` or `K`."""
    return RANKS.index(name.lower()) if name in ("J", "Q", "K") else None


def indices() -> list[str]:
    """Return what each rank's corner reads. Each language has its own letters for the courts."""
    return [*map(str, range(2, 11)), *_("J Q K A").split()]


def written(name: str) -> str:
    """Return a card for the terminal: `10♥`."""
    if name == HIDDEN:
        return "??"
    card = usual(name)
    return indices()[card[0]] + SYMBOLS[card[1]] if card else name


def spoken(name: str) -> str:
    if name == HIDDEN:
        return _("face down")
    if card := usual(name):
        return _("{rank} of {suit}").format(rank=_rank(card[0]), suit=_(SUIT_NAMES[card[1]]))
    return name if (rank := court(name)) is None else _rank(rank)


def _rank(rank: int) -> str:
    return str(rank + 2) if rank < JACK else _(COURT_NAMES[rank - JACK])
