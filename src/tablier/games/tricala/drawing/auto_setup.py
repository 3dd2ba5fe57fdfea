"""A sound set-up, for a player who would rather start sowing."""

from tablier.games.tricala.rules.board import Triangle, size, stones_of
from tablier.games.tricala.rules.forecast import forecast
from tablier.games.tricala.rules.geometry import LIFT, NAMES, OPEN_PITS, PLACE, TARGET, steps_from

RESOWING = [NAMES.index(name) for name in ("d2", "d3", "e3", "c2", "c2", "e2", "e2", "e4", "e4")]


def suggested(board: Triangle) -> list[int]:
    """Return pits for the stones that the mover places before another seat's turn."""
    seat, pits = board.player, []
    while board.stage == PLACE and board.player == seat:
        ranked = _ranked(board)
        pits.append(next((pit for pit in ranked if not _loses(board.after(pit))), ranked[0]))
        board = board.after(pits[-1])
    return pits


def _ranked(board: Triangle) -> list[int]:
    """The first seat builds the Re-sowing opener. The others put lone stones beside rivals."""
    seat, heaps = board.player, board.pits

    def promise(pit: int) -> tuple[int, int]:
        beside = [heaps[TARGET[step]] for step in steps_from(pit)]
        return -size(heaps[pit]), sum(size(heap) - stones_of(heap, seat) for heap in beside)

    wanted = [
        pit
        for pit in RESOWING
        if seat == 0 and size(heaps[pit]) == stones_of(heaps[pit], seat) < RESOWING.count(pit)
    ]
    return wanted + sorted(OPEN_PITS, key=promise, reverse=True)


def _loses(board: Triangle) -> bool:
    """Return whether the set-up is over, and the first sowing can run straight to a win."""
    return board.stage == LIFT and any(forecast(board, action).wins for action in board.actions())
