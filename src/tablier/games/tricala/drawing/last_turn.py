"""What a picture shows that a position does not hold: the last turn, and the piles' colours."""

from itertools import pairwise, zip_longest

from tablier.core.drawing.known import Known
from tablier.games.tricala.rules.board import Triangle, size, stones_of
from tablier.games.tricala.rules.geometry import LIFT, MOST_SEATS, PLACE, SWAP
from tablier.games.tricala.rules.steps import Beat, beats


def colours(heap: int) -> list[int]:
    """Return the colour of each stone in a heap."""
    return [colour for colour in range(MOST_SEATS) for _stone in range(stones_of(heap, colour))]


def last_turn(known: Known[Triangle]) -> list[Beat]:
    """Return the beats of the turn that is under way or has just ended, as far as known."""
    found: list[Beat] = []
    mover = known.previous.board.player if known.previous else None
    for after, before in pairwise(known.recent()):
        if before.board.player != mover or after.last_action is None:
            break
        found[:0] = beats(before.board, after.last_action)
        if before.board.stage == LIFT:
            break
    return found


def bowls(known: Known[Triangle]) -> list[list[int]]:
    """Return the colours in each bowl, from the bottom up: the pile, then any stones to place.

    Stones captured before the moves that are known are dealt out to fit the piles.
    """
    board, seats = known.board, range(known.board.seats)
    if board.stage == PLACE:
        return [[0] * board.piles[s] + [s] * (board.stones - board.placed(s)) for s in seats]
    piles: list[list[int]] = [[] for _seat in seats]
    for earlier in known.recent():
        if earlier.board.stage == PLACE:
            break
        if size(earlier.board.in_play) > size(board.in_play):
            piles[earlier.board.player][:0] = colours(earlier.board.in_play - board.in_play)
        board = earlier.board
        if earlier.last_action == SWAP:  # before it, every stone had the other colour
            break
    gone = [[seat] * (board.stones - stones_of(board.in_play, seat)) for seat in seats]
    mixed = (colour for layer in zip_longest(*gone) for colour in layer if colour is not None)
    return [[next(mixed) for _stone in range(board.piles[seat])] + piles[seat] for seat in seats]
