"""What a seat's history tells that its view does not, as a guesser's `notes`."""

from collections.abc import Sequence

from tablier.core import bits
from tablier.games.turnstile.bot.notes import (
    COLLECTED,
    COVERED,
    DISCARDED,
    KEPT,
    PLAYS,
    SWAPPED,
    UNSEEN,
)
from tablier.games.turnstile.rules.board import Turnstile
from tablier.games.turnstile.rules.cards import (
    CARD_NAMED,
    FIRST_COVER,
    FIRST_DISCARD,
    FIRST_SWAP,
    FOLD,
    FULL_HAND,
    LOAD,
    PLAY,
    SLOTS,
    TURNS,
)
from tablier.games.turnstile.text.notation import MASK

KINDS = {"cover": COVERED, "swap": SWAPPED, "discard": DISCARDED}
LONGEST_TWO_ROUNDS = 80  # in moves


def with_turn(plays: int, kind: int, card: int) -> int:
    return plays << 8 | kind << 6 | card


def witness(table: Turnstile, move: int, notes: list[int]) -> None:
    """Note only what both seats see; or, of the cards collected, what only the folder can use."""
    if table.phase == LOAD:
        notes[PLAYS] = 0
    elif table.player >= 0 and move == FOLD:
        notes[COLLECTED] = table.staked(table.player) | table.laid[1 - table.player]
        notes[KEPT], notes[KEPT + 1] = bits.count(table.hands[0]), bits.count(table.hands[1])
    elif table.phase == PLAY:
        kind, card = DISCARDED, move - FIRST_DISCARD
        if move >= FIRST_COVER:
            kind, card = COVERED, (move - FIRST_COVER) // SLOTS
        elif move >= FIRST_SWAP:
            kind, card = SWAPPED, table.swapped_out(move)
        seen = card if kind == COVERED or table.discards_up else UNSEEN
        notes[PLAYS] = with_turn(notes[PLAYS], kind, seen)
        if not table.hands[1 - table.player]:
            notes[COLLECTED] = notes[KEPT] = notes[KEPT + 1] = 0


def gather(board: Turnstile, history: Sequence[str]) -> list[int]:
    """Return the mover's notes. A history that is cut short gives fewer."""
    moves, notes = [token.split(":") for token in history[-LONGEST_TWO_ROUNDS:]], [0] * 4
    played = 2 * TURNS - bits.count(board.hands[0] | board.hands[1]) if board.phase == PLAY else 0
    for verb, *names in moves[max(len(moves) - played, 0) :]:
        card = CARD_NAMED.get(names[-1 if verb == "swap" else 0], UNSEEN) if names else UNSEEN
        seen = card if verb == "cover" or board.discards_up else UNSEEN
        notes[PLAYS] = with_turn(notes[PLAYS], KINDS.get(verb, 0), seen)
    while moves and moves[-1][0] != "draw":
        moves.pop()
    kept = FULL_HAND
    while moves and moves[-1][0] == "draw":
        kept -= moves.pop()[-1] == MASK
    if moves and moves[-1] == ["fold"]:
        notes[KEPT + 1 - board.player] = max(kept, 0)
        while moves and moves[-1][0] != "draw":
            for name in CARD_NAMED.keys() & moves.pop()[1:]:
                notes[COLLECTED] |= bits.only(CARD_NAMED[name])
    return notes
