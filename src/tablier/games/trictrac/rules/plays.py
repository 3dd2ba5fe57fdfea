"""The legal plays of a roll: the candidates, and the duties that choose among them.

A play's *steps* are packed in one integer, five bits a point: start, end, start, end, in the order
played, with zeros for a step not made. An excess step ends beyond OFF. A *candidate* is steps with
their rank above them. *Parts* are steps as a token has them: sorted, merged, and ending by OFF.
"""

import cython

from tablier.core import bits
from tablier.core.board import Moves
from tablier.games.trictrac.rules import checkers, geometry
from tablier.games.trictrac.rules.checkers import Checkers
from tablier.games.trictrac.rules.geometry import (
    ALL_POINTS,
    CHECKERS,
    COIN,
    DIE_NOT_WASTED,
    DIE_SPENT,
    FINISHES,
    FIRST_QUARTER,
    HIGHER_DIE,
    LEAVES_FULL,
    OFF,
    OPPOSING_COIN,
    OUTSIDE,
    QUARTER,
)

JANS = geometry.JANS

# Which candidates to gather: all, enough to give every legal play, or one that spends most dice.
EVERY, ENOUGH, ONE = range(3)


def pack(start: int, end: int, next_start: int, next_end: int) -> int:
    return start | end << 5 | next_start << 10 | next_end << 15


def start_of(steps: int, step: int) -> int:
    return steps >> 10 * step & 31


def end_of(steps: int, step: int) -> int:
    return steps >> 10 * step + 5 & 31


def rank_of(candidate: int) -> int:
    return candidate >> 20


def parts_of(steps: int) -> int:
    """Return the one form of all the steps that give the same board."""
    start, end = start_of(steps, 0), min(end_of(steps, 0), OFF)
    next_start, next_end = start_of(steps, 1), min(end_of(steps, 1), OFF)
    if next_start and (next_start < start or (next_start == start and next_end < end)):
        start, end, next_start, next_end = next_start, next_end, start, end
    if next_start == end:
        return pack(start, next_end, 0, 0)
    return pack(start, end, next_start, next_end)


# The candidates


def starts(held: int, opposed: int, die: int) -> int:
    """Return the set of points from which a side on the points `held` can step by a die."""
    allowed = held & (ALL_POINTS & ~opposed) >> die
    if held and not held & OUTSIDE:
        # The exact number bears off. A greater one does so only for the farthest checker.
        allowed |= held & 1 << max(OFF - die, bits.lowest(held))
    return allowed


def coin_change(start: int, end: int) -> int:
    return (1 if end == COIN else 0) - (1 if start == COIN else 0)


def nearly_home(board: Checkers, seat: int) -> bool:
    """Return False if no checker can go off with one roll."""
    outside = board.held[seat] & OUTSIDE
    return not (outside & outside - 1 or outside & board.paired[seat])


def two_steps(
    board: Checkers,
    seat: int,
    die: int,
    next_die: int,
    one_checker: bool,
    effort: int,
    found: list[int],
    count: int,
) -> int:
    """Add the plays of two dice in this order to the `count` in `found`; return the new count."""
    held, opposed, barred = board.held[seat], board.opposed[seat], board.barred[seat]
    firsts = starts(held, opposed, die)
    while firsts and not (effort == ONE and count):
        start = bits.lowest(firsts)
        firsts &= firsts - 1
        end = start + die
        then_held = (held & ~(1 << start) | board.paired[seat] | 1 << end) & ALL_POINTS
        seconds = starts(then_held, opposed, next_die) & ~(barred >> next_die)
        if one_checker or barred >> end & 1:  # a barred point is good as a rest
            seconds &= 1 << end
        on_coin = board.counts[seat][COIN] + coin_change(start, end)
        while seconds:
            second = bits.lowest(seconds)
            seconds &= seconds - 1
            if on_coin + coin_change(second, second + next_die) != 1:
                found[count] = pack(start, end, second, second + next_die)
                count += 1
    return count


def one_step(board: Checkers, seat: int, die: int, found: list[int], count: int) -> int:
    """Add the plays of one die to the `count` in `found`; return the new count."""
    allowed = starts(board.held[seat], board.opposed[seat], die) & ~(board.barred[seat] >> die)
    while allowed:
        start = bits.lowest(allowed)
        allowed &= allowed - 1
        if board.counts[seat][COIN] + coin_change(start, start + die) != 1:
            found[count] = pack(start, start + die, 0, 0)
            count += 1
    return count


def puissance(high: int, low: int) -> int:
    """Return the steps by which a roll that would take the opposing coin takes one's own."""
    return pack(OPPOSING_COIN - high, COIN, OPPOSING_COIN - low, COIN)


def coins_empty(board: Checkers, seat: int) -> bool:
    return not (board.counts[seat][COIN] or board.counts[1 - seat][COIN])


def gather(board: Checkers, seat: int, high: int, low: int, effort: int, found: list[int]) -> int:
    """Write the candidates' steps in `found`, and return how many: at most 2 * 15 * 16 + 2."""
    # Until checkers go off, two of them can move in either order, and one order will do.
    thorough = effort == EVERY or nearly_home(board, seat)
    count = two_steps(board, seat, high, low, False, effort, found, 0)
    if high != low:
        count = two_steps(board, seat, low, high, not thorough, effort, found, count)
    if (
        coins_empty(board, seat)
        and checkers.has_two(board, seat, OPPOSING_COIN - high, OPPOSING_COIN - low)
        and not checkers.has_two(board, seat, COIN - high, COIN - low)
    ):
        found[count] = puissance(high, low)
        count += 1
    if thorough or not count:
        count = one_step(board, seat, high, found, count)
        if high != low:
            count = one_step(board, seat, low, found, count)
        found[count] = pack(0, 0, 0, 0)
        count += 1
    return count


# The duties


def jan_in_reach(board: Checkers, seat: int) -> int:
    """Return the jan with four pairs or more, or 0. No other can be full after one roll."""
    for jan in JANS:
        if bits.count(board.paired[seat] >> jan & FIRST_QUARTER) >= QUARTER - 2:
            return jan
    return 0


def digit(jan: int, point: int) -> int:
    """Return what a checker on this point adds to `jan_digits`."""
    return 1 << 4 * (point - jan) if jan <= point < jan + QUARTER else 0


def jan_digits(board: Checkers, seat: int, jan: int) -> int:
    """Return the counts on a jan's points as six hexadecimal digits, or 0 for no jan."""
    digits = 0
    if jan:
        for point in range(jan, jan + QUARTER):
            digits += board.counts[seat][point] * digit(jan, point)
    return digits


def leaves_full(jan: int, digits: int, steps: int) -> bool:
    for step in range(2):
        digits += digit(jan, end_of(steps, step)) - digit(jan, start_of(steps, step))
    two_or_more = digits >> 1 | digits >> 2 | digits >> 3
    return two_or_more & 0x111111 == 0x111111


def ranked(board: Checkers, seat: int, high: int, jan: int, digits: int, steps: int) -> int:
    """Return the steps as a candidate, ranked by the duties that they meet."""
    rank, borne_off = 0, board.counts[seat][OFF]
    for step in range(2):
        if end_of(steps, step) >= OFF:
            borne_off += 1
        if not (board.strict and end_of(steps, step) > OFF):
            rank += DIE_NOT_WASTED
    if borne_off == CHECKERS:
        rank += 2 * DIE_SPENT + FINISHES
    elif start_of(steps, 1):
        rank += 2 * DIE_SPENT
    elif start_of(steps, 0):
        rank += DIE_SPENT + (HIGHER_DIE if end_of(steps, 0) - start_of(steps, 0) == high else 0)
    # Conserving and filling share a rank, as no roll can break one jan and fill another.
    if jan and leaves_full(jan, digits, steps):
        rank += LEAVES_FULL
    return rank << 20 | steps


def spares_of(board: Checkers, seat: int, jan: int) -> int:
    """Return the set of points that can give up a checker at no cost to a jan."""
    spares = board.held[seat] & ~(FIRST_QUARTER << jan)
    for point in range(jan, jan + QUARTER):
        spares |= (1 if board.counts[seat][point] > 2 else 0) << point
    return spares


def plain_steps(board: Checkers, seat: int, die: int, next_die: int, free: int) -> int:
    """Return steps that play both dice from the points `free`, or 0 if none are plain to see."""
    landings = ALL_POINTS & ~board.opposed[seat] & ~board.barred[seat]
    if board.counts[seat][COIN] < 2:
        landings &= ~(1 << COIN)
    if board.counts[seat][COIN] < 3:
        free &= ~(1 << COIN)
    if not free & landings >> die:
        return 0
    start = bits.lowest(free & landings >> die)
    seconds = (free & ~(1 << start) | 1 << start + die) & landings >> next_die
    if not seconds:
        return 0
    return pack(start, start + die, bits.lowest(seconds), bits.lowest(seconds) + next_die)


def may_fill(board: Checkers, seat: int, high: int, low: int, spares: int, gaps: int) -> bool:
    """Return False if no play can bring a spare checker to each of a jan's gaps."""
    lacking = bits.count(gaps) + bits.count(gaps & ~board.held[seat])
    if lacking == 1:
        return spares & (gaps >> high | gaps >> low | gaps >> high + low) != 0
    gaps |= (gaps >> COIN & 1) << OPPOSING_COIN  # by puissance
    return lacking == 2 and spares & gaps >> high != 0 and spares & gaps >> low != 0


def best(board: Checkers, seat: int, high: int, low: int) -> int:
    """Return one of the candidates that are legal."""
    found = cython.declare(cython.int[512])
    jan = jan_in_reach(board, seat)
    digits = jan_digits(board, seat, jan)
    top, leaving = 0, nearly_home(board, seat)
    effort = ENOUGH if leaving or (jan and checkers.lacking(board, seat, jan) <= 2) else ONE
    for i in range(gather(board, seat, high, low, effort, found)):
        top = max(top, ranked(board, seat, high, jan, digits, found[i]))
        if rank_of(top) >= 2 * DIE_SPENT + LEAVES_FULL and not leaving:  # none can do more
            break
    return top


def best_for_each(board: Checkers, seat: int, found: list[int]) -> None:
    """Write a legal candidate for every roll. Most have one that needs no search."""
    jan, roll, leaving = jan_in_reach(board, seat), 0, nearly_home(board, seat)
    spares, gaps = spares_of(board, seat, jan), FIRST_QUARTER << jan & ~board.paired[seat]
    free, rank = board.held[seat], 2 * DIE_SPENT + 2 * DIE_NOT_WASTED
    if jan and not gaps:
        free, rank = spares, rank + LEAVES_FULL
    for high in range(1, 7):
        for low in range(1, high + 1):
            steps = 0
            if not (leaving or (jan and may_fill(board, seat, high, low, spares, gaps))):
                steps = plain_steps(board, seat, high, low, free)
                steps = steps or plain_steps(board, seat, low, high, free)
            found[roll] = rank << 20 | steps if steps else best(board, seat, high, low)
            roll += 1


def legal(board: Checkers, seat: int, high: int, low: int, rank: int, moves: Moves) -> None:
    """Append each legal play once. `rank` is that of the `best` candidate."""
    found = cython.declare(cython.int[512])
    listed = [0] * 20  # one bit for each action id
    jan = jan_in_reach(board, seat)
    digits = jan_digits(board, seat, jan)
    for i in range(gather(board, seat, high, low, ENOUGH, found)):
        if rank_of(ranked(board, seat, high, jan, digits, found[i])) == rank:
            action = action_of(parts_of(found[i]), high, low)
            if not listed[action >> 5] >> (action & 31) & 1:
                listed[action >> 5] |= bits.only(action & 31)
                moves.append(action)


def all_leave_on_coin(
    board: Checkers, seat: int, high: int, low: int, rank: int, count: int
) -> bool:
    """Say whether every legal play leaves this many checkers on the coin."""
    found = cython.declare(cython.int[512])
    jan = jan_in_reach(board, seat)
    digits = jan_digits(board, seat, jan)
    for i in range(gather(board, seat, high, low, ENOUGH, found)):
        left = board.counts[seat][COIN]
        for step in range(2):
            left += coin_change(start_of(found[i], step), end_of(found[i], step))
        if left != count and rank_of(ranked(board, seat, high, jan, digits, found[i])) == rank:
            return False
    return True


def candidates(board: Checkers, seat: int, high: int, low: int) -> list[int]:
    """Return every candidate, legal or not, in each order in which it can be played."""
    found = cython.declare(cython.int[512])
    jan = jan_in_reach(board, seat)
    digits = jan_digits(board, seat, jan)
    count = gather(board, seat, high, low, EVERY, found)
    return [ranked(board, seat, high, jan, digits, found[i]) for i in range(count)]


# Action ids


def action_of(parts: int, high: int, low: int) -> int:
    start, end, other = start_of(parts, 0), end_of(parts, 0), start_of(parts, 1)
    if other and high > low and end != OFF and end - start == low:
        return OFF * other + start
    return OFF * start + other


def parts_for(board: Checkers, seat: int, high: int, low: int, rank: int, action: int) -> int:
    """Return the parts of a legal play, which has this rank."""
    start, other = action // OFF, action % OFF
    if not start:
        return pack(0, 0, 0, 0)
    if not other:
        distance = high + low if rank >= 2 * DIE_SPENT else high if rank & HIGHER_DIE else low
        return pack(start, min(start + distance, OFF), 0, 0)
    # Read die by die, this id would leave one checker on an empty coin, or two on the opposing one.
    if not board.counts[seat][COIN] and action == action_of(puissance(high, low), high, low):
        return puissance(high, low)
    return parts_of(pack(start, start + high, other, other + low))
