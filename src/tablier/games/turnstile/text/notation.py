"""Texas Turnstile's tokens: a verb, and the cards that it names."""

import re

from tablier.core.inputs import lower
from tablier.games.turnstile.rules.board import Turnstile
from tablier.games.turnstile.rules.cards import (
    FIRST_COVER,
    FIRST_DISCARD,
    FIRST_MELD,
    FIRST_SWAP,
    FOLD,
    FULL_MELD,
    NAMES,
    RANK_LETTERS,
    SLOTS,
    SUIT_LETTERS,
)

PHASES = ("deal", "draw", "load", "meld", "flip", "play", "over")
CARD = f"[{RANK_LETTERS}][{SUIT_LETTERS}]"
MASK = "??"
TOKEN = re.compile(rf"fold|(deal|draw|flip|load|meld|discard):{CARD}|(swap|cover):{CARD}:{CARD}")

SUIT_SYMBOLS = "♣♦♥♠"
# Solid and hollow suits, and the selectors that make one a picture or a letter.
PLAIN_SUITS = str.maketrans(SUIT_SYMBOLS + "♧♢♡♤", 2 * SUIT_LETTERS, "\ufe0e\ufe0f")
FRENCH_COURT = re.compile(rf"(?<![a-z])[vdr](?=[{SUIT_SYMBOLS}{SUIT_LETTERS}](?![a-z]))")
LOOSE_MOVE = re.compile(
    rf"(deal|draw|flip|load|meld|discard|swap|cover)[\s:]*({CARD})"
    rf"(?:[\s:,/-]*(?:(?:on|for)\s+)?({CARD}))?"
)


def parts(board: Turnstile, action: int) -> tuple[str, list[int]]:
    """Return a legal move's verb and cards."""
    if action < FIRST_MELD:
        return PHASES[board.phase], [action]
    if action < FIRST_DISCARD:
        return "meld", [action - FIRST_MELD]
    if action < FIRST_SWAP:
        return "discard", [action - FIRST_DISCARD]
    if action < FIRST_COVER:
        return "swap", [(action - FIRST_SWAP) // FULL_MELD, board.swapped_out(action)]
    if action < FOLD:
        card, slot = divmod(action - FIRST_COVER, SLOTS)
        return "cover", [card, board.tops[slot]]
    return "fold", []


def token(board: Turnstile, action: int) -> str:
    verb, cards = parts(board, action)
    return ":".join([verb, *(NAMES[card] for card in cards)])


def hidden_cards(board: Turnstile, verb: str, seat: int | None) -> int:
    """Return how many of a legal move's cards, from the first, a seat or spectator cannot see."""
    if verb == "deal":
        return 1
    if seat == (board.drawer() if verb == "draw" else board.player):
        return 0
    discarded = 0 if board.discards_up else 1
    return {"draw": 1, "load": 1, "meld": 1, "discard": discarded, "swap": 1 + discarded}.get(
        verb, 0
    )


def mask(board: Turnstile, token: str, seat: int | None) -> str:
    verb, *names = token.split(":")
    count = hidden_cards(board, verb, seat)
    return ":".join([verb, *[MASK] * count, *names[count:]])


def normalise(text: str) -> str:
    """Also take `load ah`, `cover 10h 9s`, `cover 10♥ on 9♠`, `swap qs for jh` and `load R♥`."""
    text = lower(text.strip())
    plain = FRENCH_COURT.sub(lambda found: "jqk"["vdr".index(found[0])], text)
    move = LOOSE_MOVE.fullmatch(plain.translate(PLAIN_SUITS).replace("10", "t"))
    return ":".join(filter(None, move.groups())) if move else text
