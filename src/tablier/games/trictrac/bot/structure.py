"""The lasting worth of a side's checkers: its points, its jans, and how long it can hold them."""

from tablier.core import bits
from tablier.core.evaluation import Tally
from tablier.games.trictrac.bot.next_roll import Outlook
from tablier.games.trictrac.bot.terms import (
    AHEAD,
    BORNE_OFF,
    BROKEN,
    BUILDING,
    COIN_ALONE,
    COIN_CHANCE,
    COIN_REPLY,
    COINLESS,
    DEPTH_COUNT,
    FAR_POINTS,
    FILLING,
    FIRST_OFF,
    FULL,
    FULL_CHANCE,
    GAP_BUILDERS,
    GAP_MARGIN,
    GRAND_BLOTS,
    GRAND_HAND,
    GRAND_LACKING,
    HAND_PIPS,
    HAND_STEPS,
    LEAVING,
    MEETING,
    MOST_LACKING,
    OPENING,
    OUTLASTING,
    OWN_POINTS,
    PASSAGES,
    PETIT_BLOTS,
    PETIT_HAND,
    PETIT_LACKING,
    PIPS,
    RETURN_HAND,
    RETURN_LACKING,
    RETURNED,
    SHELTERED,
    STAGE_COUNT,
    STUCK,
)
from tablier.games.trictrac.rules import checkers
from tablier.games.trictrac.rules.board import TrictracBoard
from tablier.games.trictrac.rules.geometry import (
    CHECKERS,
    COIN,
    FIRST_QUARTER,
    GRAND_JAN,
    OFF,
    OPPOSING_COIN,
    OPPOSING_GRAND_JAN,
    OUTSIDE,
    PETIT_JAN,
    QUARTER,
    RETURN_JAN,
    TALON,
)

NEAR = 2  # the most checkers that one roll brings to a jan
JAN_PIPS = 2 * sum(range(QUARTER))  # from a full jan's twelve checkers to its last point
ROLL_PIPS = 7.0  # of a mean roll


def pips_in_hand(board: TrictracBoard, seat: int, jan: int) -> int:
    """Return the pips that can be played short of a jan's end, with the jan full after them."""
    pips, last = -JAN_PIPS, jan + QUARTER - 1
    for point in range(TALON, last):
        pips += board.counts[seat][point] * (last - point)
    return pips


def stage_of(board: TrictracBoard, seat: int) -> int:
    if not checkers.can_fill(board, seat, GRAND_JAN):
        if board.counts[seat][COIN]:
            return BROKEN
        return LEAVING if board.held[seat] & OUTSIDE else RETURNED
    if not board.counts[seat][COIN]:
        return OPENING if checkers.can_fill(board, seat, PETIT_JAN) else COINLESS
    lacking = checkers.lacking(board, seat, GRAND_JAN)
    return BUILDING if lacking > NEAR else FILLING if lacking else FULL


class Worth:
    stages: list[int]  # by seat
    pips: list[int]  # played

    def __init__(self, tally: Tally) -> None:
        self.tally = tally

    def survey(self, board: TrictracBoard, roller: int, stake: float) -> None:
        """Prepare to `rate` both sides. Each amount is multiplied by the stake."""
        self.roller, self.stake = roller, stake
        for seat in range(2):
            pips = 0
            for point in range(TALON, OFF + 1):
                pips += board.counts[seat][point] * (point - TALON)
            self.stages[seat], self.pips[seat] = stage_of(board, seat), pips

    def add(self, term: int, amount: float) -> None:
        self.tally.add(term, self.stake * amount)

    def rate(self, board: TrictracBoard, seat: int, outlook: Outlook) -> None:
        role = 1 if seat == self.roller else 0
        self.add(FULL_CHANCE + role, outlook.full_chance)
        self.add(STUCK + role, outlook.stuck)
        coin = COIN_REPLY if board.counts[1 - seat][COIN] else COIN_CHANCE
        self.add(coin + role, outlook.coin_chance)
        if board.counts[seat][COIN] and not board.counts[1 - seat][COIN]:
            self.add(COIN_ALONE + role, 1)
        self.add(MEETING + STAGE_COUNT * self.stages[seat] + self.stages[1 - seat], role)
        self.rate_points(board, seat)
        self.rate_jans(board, seat)
        self.rate_contact(board, seat)
        self.rate_race(board, seat)

    def rate_points(self, board: TrictracBoard, seat: int) -> None:
        stage, left = self.stages[seat], board.held[seat]
        when = 0 if stage <= COINLESS else 1 if stage <= FILLING else 2
        while left:
            point = bits.lowest(left)
            left &= left - 1
            if point <= COIN:
                first, last = OWN_POINTS + (when * COIN + point - 1) * DEPTH_COUNT, DEPTH_COUNT - 1
            else:
                last = DEPTH_COUNT - 2
                first = FAR_POINTS + (point - OPPOSING_COIN - 1) * (last + 1)
            count = board.counts[seat][point]
            for depth in range(min(count, last)):
                self.add(first + depth, 1)
            self.add(first + last, max(count - last, 0))

    def rate_jans(self, board: TrictracBoard, seat: int) -> None:
        if checkers.can_fill(board, seat, PETIT_JAN):
            lacking = checkers.lacking(board, seat, PETIT_JAN)
            self.add(PETIT_LACKING + min(lacking, MOST_LACKING), 1)
            if lacking <= NEAR + 1:
                self.rate_hand(PETIT_HAND, pips_in_hand(board, seat, PETIT_JAN))
        if self.stages[seat] <= FULL:
            lacking = checkers.lacking(board, seat, GRAND_JAN)
            self.add(GRAND_LACKING + min(lacking, MOST_LACKING), 1)
            row = 2 if lacking > NEAR else 1 if lacking else 0
            self.rate_hand(GRAND_HAND + row * HAND_STEPS, pips_in_hand(board, seat, GRAND_JAN))
            self.rate_gaps(board, seat)
        elif checkers.can_fill(board, seat, RETURN_JAN):
            lacking = checkers.lacking(board, seat, RETURN_JAN)
            self.add(RETURN_LACKING + min(lacking, MOST_LACKING), 1)
            if lacking <= NEAR + 1:
                self.rate_hand(RETURN_HAND, pips_in_hand(board, seat, RETURN_JAN))

    def rate_gaps(self, board: TrictracBoard, seat: int) -> None:
        margin, spares = 0, board.held[seat] & FIRST_QUARTER << PETIT_JAN
        for point in range(TALON, GRAND_JAN):
            margin += board.counts[seat][point]
        for point in range(GRAND_JAN, COIN + 1):
            count = board.counts[seat][point]
            margin += count - 2
            if count > 2:
                spares |= 1 << point
            elif count < 2:
                builders = bits.count(spares >> point - QUARTER)
                self.add(GAP_BUILDERS + 4 * count + min(builders, 3), 1)
                if margin < 3:
                    self.add(GAP_MARGIN + 3 * (point - GRAND_JAN) + margin, 1)

    def rate_hand(self, first: int, pips: int) -> None:
        """Share one between the two steps on either side, so that every pip counts."""
        pips = min(max(pips, 0), HAND_PIPS * (HAND_STEPS - 1))
        step = min(pips // HAND_PIPS, HAND_STEPS - 2)
        beyond = (pips - step * HAND_PIPS) * 1.0 / HAND_PIPS
        self.add(first + step, 1 - beyond)
        self.add(first + step + 1, beyond)

    def rate_contact(self, board: TrictracBoard, seat: int) -> None:
        """Rate the blots that the rival has yet to pass, and the empty points to pass by."""
        rival, stage = 1 - seat, self.stages[seat]
        blots = board.held[seat] & ~board.paired[seat]
        petit = bits.count(blots >> PETIT_JAN & FIRST_QUARTER)
        grand = bits.count(blots >> GRAND_JAN & FIRST_QUARTER)
        walls = bits.count(board.paired[seat] >> GRAND_JAN & FIRST_QUARTER)
        self.add(PETIT_BLOTS + self.stages[rival], petit)
        self.add(GRAND_BLOTS + self.stages[rival], grand)
        self.add(SHELTERED, petit * walls * walls / 36.0)
        passages = ~board.opposed[seat] >> OPPOSING_GRAND_JAN & FIRST_QUARTER
        if not board.barred[seat] >> RETURN_JAN:
            self.add(PASSAGES + stage, bits.count(passages))

    def rate_race(self, board: TrictracBoard, seat: int) -> None:
        rival, stage, role = 1 - seat, self.stages[seat], 1 if seat == self.roller else 0
        ahead = (self.pips[seat] - self.pips[rival]) / ROLL_PIPS + role - 0.5
        self.add(PIPS + stage, self.pips[seat] / ROLL_PIPS / CHECKERS)
        self.add(AHEAD + stage, min(max(ahead, 0), 6))
        self.add(BORNE_OFF, board.counts[seat][OFF])
        if stage == FULL and FILLING <= self.stages[rival] <= BROKEN:
            self.add(OUTLASTING + role, min(max(-ahead, 0), 4))
        if stage == RETURNED:
            rolls = (CHECKERS - board.counts[seat][OFF] + 1) // 2
            rival_rolls = (CHECKERS - board.counts[rival][OFF] + 1) // 2
            lead = rival_rolls - rolls + role - 0.5
            self.add(FIRST_OFF + role, min(max(2 * lead / (rolls + 1), -1), 1))
