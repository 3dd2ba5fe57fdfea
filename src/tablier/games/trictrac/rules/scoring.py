"""What a roll is worth: the roller's gain, and the gift to the opponent.

Each function returns points, and writes the ways of earning them on the sheet if it is given one.
`play` is the candidate from `plays.best`.
"""

from tablier.core import bits
from tablier.games.trictrac.rules import checkers, plays
from tablier.games.trictrac.rules.checkers import Checkers
from tablier.games.trictrac.rules.geometry import (
    CHECKERS,
    COIN,
    COIN_HIT,
    CONSERVE,
    CONTRE_MEZEAS,
    CONTRE_TWO_TABLES,
    DIE_SPENT,
    EXIT,
    FALSE_HIT,
    FILL,
    FINISHES,
    FIRST_QUARTER,
    GRAND_JANS,
    HELPLESS,
    HIT,
    LEAVES_FULL,
    MARGOT,
    MEZEAS,
    OPPOSING_COIN,
    PILE,
    PILE_KEPT,
    QUARTER,
    RENCONTRE,
    SIX_TABLES,
    SIX_TABLES_POINTS,
    TALON,
    TWO_TABLES,
)

JAN_POINTS = 4
GRAND_JAN_HIT_POINTS = 2
MARGOT_POINTS = 2
DOUBLET_BONUS = 2
HELPLESS_POINTS = 2


class Sheet:
    """The ways in which a roll scores. Fifteen checkers hit in at most 45; the rest are few."""

    rows: list[list[int]]
    count: int


def way(sheet: Sheet | None, jan: int, at: int, points: int, steps: int) -> int:
    """Score one way. Its steps are what the checkers could do, and need not be a legal play."""
    if sheet is not None:
        sheet.rows[sheet.count][0] = jan
        sheet.rows[sheet.count][1] = at
        sheet.rows[sheet.count][2] = points
        sheet.rows[sheet.count][3] = steps
        sheet.count += 1
    return points


def value(points: int, high: int, low: int) -> int:
    return points + DOUBLET_BONUS if high == low else points


def roll_number(high: int, low: int) -> int:
    """Return a roll's action id."""
    return high * (high - 1) // 2 + low - 1


def gain(board: Checkers, seat: int, high: int, low: int, play: int, sheet: Sheet | None) -> int:
    rank = plays.rank_of(play)
    total = six_tables(board, seat, high, low, sheet)
    if board.first == roll_number(high, low):
        total += way(sheet, RENCONTRE, 0, value(JAN_POINTS, high, low), 0)
    if not board.counts[1 - seat][COIN]:
        total += two_tables(board, seat, high, low, TWO_TABLES, sheet)
        total += coin_hit(board, seat, high, low, sheet)
    if not (board.contre and board.counts[1 - seat][COIN]):
        total += mezeas(board, seat, high, low, MEZEAS, sheet)
    total += true_ways(board, seat, high, low, HIT, blots_of(board, seat), sheet)
    if board.pile and board.counts[seat][COIN] >= CHECKERS - 2:
        total += pile(board, seat, high, low, play, sheet)
    if rank & LEAVES_FULL:
        total += full_jan(board, seat, high, low, play, sheet)
    if rank & FINISHES:
        total += way(sheet, EXIT, 0, value(JAN_POINTS, high, low), play)
    return total


def gift(board: Checkers, seat: int, high: int, low: int, play: int, sheet: Sheet | None) -> int:
    stopped = board.held[seat] & closed(board, seat, high, low)
    blots = blots_of(board, seat)
    total = hits(high, low, FALSE_HIT, stopped, blots, high + low, sheet)
    if board.margot:
        gaps = blots << 1 & blots >> 1 & ~(board.held[seat] | board.opposed[seat])
        total += true_ways(board, seat, high, low, MARGOT, gaps, sheet)
    if board.contre and board.counts[1 - seat][COIN]:
        total += two_tables(board, seat, high, low, CONTRE_TWO_TABLES, sheet)
        total += mezeas(board, seat, high, low, CONTRE_MEZEAS, sheet)
    for _die in range(plays.rank_of(play) // DIE_SPENT, 2):
        total += way(sheet, HELPLESS, 0, HELPLESS_POINTS, 0)
    return total


def six_tables(board: Checkers, seat: int, high: int, low: int, sheet: Sheet | None) -> int:
    """The third roll could put a checker on the last two of the six points after the talon."""
    if board.rolls[seat] != 2 or board.counts[seat][TALON] != CHECKERS - 4 or high == low:
        return 0
    if board.held[seat] != SIX_TABLES_POINTS & ~(1 << TALON + high | 1 << TALON + low):
        return 0
    return way(
        sheet, SIX_TABLES, 0, JAN_POINTS, plays.pack(TALON, TALON + high, TALON, TALON + low)
    )


def two_tables(
    board: Checkers, seat: int, high: int, low: int, jan: int, sheet: Sheet | None
) -> int:
    """The only two checkers out of the talon could go one to each coin."""
    if board.counts[seat][TALON] != CHECKERS - 2:
        return 0
    if checkers.has_two(board, seat, COIN - high, OPPOSING_COIN - low):
        steps = plays.pack(COIN - high, COIN, OPPOSING_COIN - low, OPPOSING_COIN)
    elif checkers.has_two(board, seat, COIN - low, OPPOSING_COIN - high):
        steps = plays.pack(COIN - low, COIN, OPPOSING_COIN - high, OPPOSING_COIN)
    else:
        return 0
    return way(sheet, jan, 0, value(JAN_POINTS, high, low), steps)


def mezeas(board: Checkers, seat: int, high: int, low: int, jan: int, sheet: Sheet | None) -> int:
    """The only two checkers out of the talon hold the coin, and the roll has an ace."""
    if board.counts[seat][TALON] != CHECKERS - 2 or board.counts[seat][COIN] != 2 or low != 1:
        return 0
    return way(sheet, jan, 0, value(JAN_POINTS, high, low), plays.pack(COIN, OPPOSING_COIN, 0, 0))


def closed(board: Checkers, seat: int, high: int, low: int) -> int:
    """Return the set of points from which both rests hold two or more opposing checkers."""
    return board.walled[seat] >> high & board.walled[seat] >> low


def blots_of(board: Checkers, seat: int) -> int:
    """Return the set of points with a lone opposing checker."""
    return board.opposed[seat] & ~board.walled[seat]


def true_ways(
    board: Checkers, seat: int, high: int, low: int, jan: int, targets: int, sheet: Sheet | None
) -> int:
    """The points `targets` are reached by either die, or by both if a rest is open."""
    held = board.held[seat]
    total = hits(high, low, jan, held, targets, high, sheet)
    if high != low:
        total += hits(high, low, jan, held, targets, low, sheet)
    passing = held & ~closed(board, seat, high, low)
    return total + hits(high, low, jan, passing, targets, high + low, sheet)


def hits(
    high: int, low: int, jan: int, starts: int, targets: int, distance: int, sheet: Sheet | None
) -> int:
    """Each of the points `starts` that is this far from one of the `targets` is one way."""
    starts &= targets >> distance
    if sheet is None and jan != MARGOT:  # the same sum, with no branch to mispredict
        near = bits.count(starts << distance & GRAND_JANS)
        far = bits.count(starts) - near
        return near * value(GRAND_JAN_HIT_POINTS, high, low) + far * value(JAN_POINTS, high, low)
    total = 0
    while starts:
        start = bits.lowest(starts)
        starts &= starts - 1
        at = start + distance
        points = GRAND_JAN_HIT_POINTS if GRAND_JANS >> at & 1 else JAN_POINTS
        if jan == MARGOT:
            points = MARGOT_POINTS
        total += way(sheet, jan, at, value(points, high, low), plays.pack(start, at, 0, 0))
    return total


def pile(board: Checkers, seat: int, high: int, low: int, play: int, sheet: Sheet | None) -> int:
    """All fifteen checkers have to come to the coin, or are there and cannot leave."""
    rank, points = plays.rank_of(play), value(JAN_POINTS, high, low)
    if board.counts[seat][COIN] == CHECKERS:
        return way(sheet, PILE_KEPT, 0, points, 0) if rank < DIE_SPENT else 0
    if plays.all_leave_on_coin(board, seat, high, low, rank, CHECKERS):
        return way(sheet, PILE, 0, points, play)
    return 0


def coin_hit(board: Checkers, seat: int, high: int, low: int, sheet: Sheet | None) -> int:
    """Two checkers could take the empty opposing coin, while two others hold one's own."""
    one, other = OPPOSING_COIN - high, OPPOSING_COIN - low
    needed = 2 + (1 if one == COIN else 0) + (1 if other == COIN else 0)
    if board.counts[seat][COIN] < needed or not checkers.has_two(board, seat, one, other):
        return 0
    steps = plays.pack(one, OPPOSING_COIN, other, OPPOSING_COIN)
    return way(sheet, COIN_HIT, 0, value(JAN_POINTS, high, low), steps)


def full_jan(
    board: Checkers, seat: int, high: int, low: int, play: int, sheet: Sheet | None
) -> int:
    """The legal plays leave a jan full: they conserve it, or fill it in up to three ways."""
    jan, points = plays.jan_in_reach(board, seat), value(JAN_POINTS, high, low)
    lacking = checkers.lacking(board, seat, jan)
    if lacking == 0:
        return way(sheet, CONSERVE, jan, points, 0)
    if lacking == 2:
        return way(sheet, FILL, jan, points, play)
    gap = bits.lowest(FIRST_QUARTER << jan & ~board.paired[seat])
    total = 0
    for start in range(TALON, gap):
        if gap - start in (high, low, high + low) and has_spare(board, seat, jan, start):
            total += way(sheet, FILL, jan, points, plays.pack(start, gap, 0, 0))
    return total


def has_spare(board: Checkers, seat: int, jan: int, point: int) -> bool:
    """Say whether a point can give up a checker to fill a jan."""
    kept = 2 if point == COIN or jan <= point < jan + QUARTER else 0
    return board.counts[seat][point] > kept


def ways(board: Checkers, seat: int, high: int, low: int) -> list[list[int]]:
    """Return `[jan, at, points, steps]` for each way in which a roll scores, for either side."""
    sheet, play = Sheet(), plays.best(board, seat, high, low)
    gain(board, seat, high, low, play, sheet)
    gift(board, seat, high, low, play, sheet)
    return [sheet.rows[i] for i in range(sheet.count)]
