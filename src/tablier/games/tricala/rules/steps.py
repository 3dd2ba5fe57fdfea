"""A move slowed down: each lift, drop, re-sow and capture, as the rules themselves run it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from tablier.games.tricala.rules.board import Triangle
from tablier.games.tricala.rules.geometry import CARRYING, DIRECTIONS, LIFT, PLACE, SWAP, TARGET


@dataclass(frozen=True)
class Beat:
    deed: Literal["place", "lift", "drop", "resow", "capture", "swap"]
    pit: int
    heap: int  # the stones that moved
    board: Triangle  # as it then stands, which may be no valid position


def beats(before: Triangle, action: int) -> Iterator[Beat]:
    """Yield what a legal move does, in order."""
    board = before.copy()
    board.answer(action)
    if action == SWAP:
        yield Beat("swap", 0, 0, board)
        return
    if before.stage == PLACE:
        yield Beat("place", action, board.in_play - before.in_play, board)
    elif before.stage == LIFT:
        yield Beat("lift", board.step // DIRECTIONS, board.hand, board)
    while True:
        pit = TARGET[before.step]
        if board.hand < before.hand:
            yield Beat("drop", pit, before.hand - board.hand, board)
        elif board.resows > before.resows:
            yield Beat("resow", pit, board.hand, board)
        elif board.in_play < before.in_play:
            yield Beat("capture", pit, before.pits[pit], board)
        if board.stage < CARRYING:
            return
        before, board = board, board.copy()
        board.advance()
