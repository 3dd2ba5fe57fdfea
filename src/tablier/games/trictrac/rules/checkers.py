"""Where the checkers stand: all that the plays and the worth of a roll depend on."""

from tablier.core.board import Board
from tablier.games.trictrac.rules.geometry import (
    CHECKERS,
    FIRST_QUARTER,
    GRAND_JAN,
    OFF,
    OPPOSING_COIN,
    OPPOSING_GRAND_JAN,
    PETIT_JAN,
    QUARTER,
    RETURN_JAN,
    TALON,
)


def marked(points: int, point: int, member: bool) -> int:
    """Return the set with the point put in or taken out."""
    return points & ~(1 << point) | member << point


class Checkers(Board):
    """Each list goes by seat, and is in that seat's own numbers."""

    counts: list[list[int]]  # by point, and at OFF those borne off
    held: list[int]  # the set of points with a checker of one's own
    paired: list[int]  # with two or more
    opposed: list[int]  # with an opposing checker
    walled: list[int]  # with two or more
    barred: list[int]  # where no checker may stay: the opposing coin and the forbidden points
    rolls: list[int]  # played in this setting
    first: int  # the roll that makes a jan de rencontre, or AWAITED, or PAST
    contre: bool
    strict: bool
    pile: bool
    margot: bool

    def count(self, seat: int, point: int) -> int:
        return self.counts[seat][point]


def put(board: Checkers, seat: int, point: int, count: int) -> None:
    """Set the number of a side's checkers on a point. Call `guard` after the last change."""
    board.counts[seat][point] = count
    if point != OFF:
        rival = 1 - seat
        board.held[seat] = marked(board.held[seat], point, count >= 1)
        board.paired[seat] = marked(board.paired[seat], point, count >= 2)
        board.opposed[rival] = marked(board.opposed[rival], OFF - point, count >= 1)
        board.walled[rival] = marked(board.walled[rival], OFF - point, count >= 2)


def shift(board: Checkers, seat: int, start: int, end: int) -> None:
    put(board, seat, start, board.counts[seat][start] - 1)
    put(board, seat, end, board.counts[seat][end] + 1)


def stack(board: Checkers) -> None:
    """Begin a new setting, with all checkers on the talons."""
    for seat in range(2):
        for point in range(OFF + 1):
            board.counts[seat][point] = 0
        board.held[seat] = board.paired[seat] = board.rolls[seat] = 0
        board.opposed[1 - seat] = board.walled[1 - seat] = 0
        put(board, seat, TALON, CHECKERS)
        guard(board, seat)


def can_fill(board: Checkers, seat: int, jan: int) -> bool:
    """Say whether enough checkers have not yet passed each point of a jan."""
    behind = 0
    for point in range(TALON, jan):
        behind += board.counts[seat][point]
    for point in range(jan, jan + QUARTER):
        behind += board.counts[seat][point] - 2
        if behind < 0:
            return False
    return True


def guard(board: Checkers, seat: int) -> None:
    """Forbid to the opponent the jans that this side can still fill."""
    barred = 1 << OPPOSING_COIN
    if can_fill(board, seat, PETIT_JAN):
        barred |= FIRST_QUARTER << RETURN_JAN
    if can_fill(board, seat, GRAND_JAN):
        barred |= FIRST_QUARTER << OPPOSING_GRAND_JAN
    board.barred[1 - seat] = barred


def has_two(board: Checkers, seat: int, one: int, other: int) -> bool:
    """Say whether two checkers stand on these points, which may be the same."""
    if one == other:
        return board.counts[seat][one] >= 2
    return board.counts[seat][one] >= 1 and board.counts[seat][other] >= 1


def lacking(board: Checkers, seat: int, jan: int) -> int:
    """Return how many checkers a jan needs to be full."""
    missing = 0
    for point in range(jan, jan + QUARTER):
        missing += max(0, 2 - board.counts[seat][point])
    return missing
