"""What a seat's history tells that its view does not."""

from collections.abc import Sequence
from dataclasses import dataclass

from tablier.core import bits
from tablier.games.turnstile.rules.board import Turnstile
from tablier.games.turnstile.rules.cards import CARD_NAMED, FULL_HAND, PLAY, TURNS
from tablier.games.turnstile.text.notation import MASK

COVERED, SWAPPED, DISCARDED = range(3)
KINDS = {"cover": COVERED, "swap": SWAPPED, "discard": DISCARDED}
LONGEST_TWO_ROUNDS = 80  # in moves


@dataclass(frozen=True)
class Clues:
    # Each of the rival's turns of play in this round: its kind, and the top cards before and after.
    turns: Sequence[tuple[int, int, int]] = ()
    kept: int = 0  # how many cards the rival kept in hand through the last round's fold
    collected: int = 0  # cards that were on the table then, and so are not among those


def gather(board: Turnstile, history: Sequence[str]) -> Clues:
    """Return the mover's clues. A history that is cut short, or does not fit, gives fewer."""
    moves = [token.split(":") for token in history[-LONGEST_TWO_ROUNDS:]]
    turns = _turns(board, moves)
    while moves and moves[-1][0] != "draw":
        moves.pop()
    kept = FULL_HAND
    while moves and moves[-1][0] == "draw":
        kept -= moves.pop()[-1] == MASK
    if not moves or moves[-1] != ["fold"]:
        return Clues(turns)
    collected = 0
    while moves and moves[-1][0] != "draw":
        collected |= _named(moves.pop())
    return Clues(turns, max(kept, 0), collected)


def _named(move: Sequence[str]) -> int:
    return sum({bits.only(CARD_NAMED[name]) for name in move[1:] if name in CARD_NAMED})


def _turns(board: Turnstile, moves: Sequence[Sequence[str]]) -> list[tuple[int, int, int]]:
    """Walk back from the present top cards. The seats alternate, and the rival moved last."""
    if board.phase != PLAY:
        return []
    rival = 1 - board.player
    played = 2 * TURNS - bits.count(board.hands[0] | board.hands[1])
    tops, turns = board.showing(rival) ^ board.melds[rival], []
    for back, move in enumerate(moves[::-1][:played]):
        if move[0] not in KINDS:
            return []
        before = tops ^ _named(move) if move[0] == "cover" else tops
        if bits.count(before) != bits.count(tops):
            return []
        if back % 2 == 0:
            turns.append((KINDS[move[0]], before, tops))
        tops = before
    unseen = sum(kind != COVERED for kind, _before, _after in turns)
    return turns[::-1] if unseen <= bits.count(board.discards[rival]) else []
