"""Judges a Trictrac position by the score, both sides' next rolls and what lasts. See `terms`.

A match is a random walk in holes, so a point moves the log-odds in inverse proportion to the root
of the holes still needed. That factor is the *stake*, and lets one set of weights serve any match.
"""

import math
from collections.abc import Sequence

import cython
from cython.cimports.libc.math import logf

from tablier.core.board import Board, Features, Moves
from tablier.core.evaluation import Evaluation
from tablier.games.trictrac.bot import features as inputs
from tablier.games.trictrac.bot.next_roll import Outlook
from tablier.games.trictrac.bot.structure import Worth
from tablier.games.trictrac.bot.terms import (
    DOUBLE_CHANCE,
    ESCAPE,
    GAIN,
    GIFT,
    HOLE_CHANCE,
    LAST_GAIN,
    LAST_WORTH,
    LATER_ESCAPE,
    LEAD,
    MOST_NEEDING,
    NEEDING,
    NEEDS,
    SCORE,
    SURE_WIN,
    TEMPO,
)
from tablier.games.trictrac.rules import geometry, scoring
from tablier.games.trictrac.rules.board import TrictracBoard
from tablier.games.trictrac.rules.geometry import (
    CLAIM,
    ENDED,
    FIRST_MARK,
    MARK,
    MOST_MARKED,
    OPEN,
    ROLL,
)

ROLL_COUNT = len(geometry.ROLLS)
ODDS = geometry.ODDS
POINT_STEPS = geometry.HOLE // 2 - 1
STAKES = [2 / math.sqrt(holes + 1) for holes in range(2 * geometry.MOST_HOLES + 1)]


def owed(board: TrictracBoard) -> int:
    """Return the points that the seat to act should declare."""
    return board.gain if board.phase == MARK else board.due


def next_roller(board: TrictracBoard) -> int:
    return board.turn if board.phase in (OPEN, ROLL, CLAIM) else 1 - board.turn


def copy_score(source: TrictracBoard, target: TrictracBoard) -> None:
    target.goal, target.phase = source.goal, source.phase
    for seat in range(2):
        target.holes[seat], target.points[seat] = source.holes[seat], source.points[seat]
        target.bredouille[seat] = source.bredouille[seat]


class TrictracEvaluation(Evaluation):
    worths: list[float]  # by seat

    def __init__(self, weights: Sequence[float]) -> None:
        super().__init__(2, weights)
        self.white, self.black, self.worth = Outlook(0), Outlook(1), Worth(self.tally)
        self.paid = TrictracBoard.__new__(TrictracBoard)  # the board to judge, with nothing owing
        self.later = TrictracBoard.__new__(TrictracBoard)  # only a score, after one more roll

    def survey(self, board: TrictracBoard) -> None:
        """In the middle of a turn, pay what is owed and take it that no checker will move."""
        self.paid.load(board)
        self.roller = next_roller(board)
        if board.phase == MARK:
            self.paid.credit(board.turn, board.gain)
        self.paid.credit(self.roller, board.due + board.gift)
        self.stake = STAKES[2 * board.goal - self.paid.holes[0] - self.paid.holes[1]]
        self.white.survey(self.paid)
        self.black.survey(self.paid)
        self.worth.survey(self.paid, self.roller, self.stake)

    def rate(self, board: Board, seat: int) -> None:
        if cython.cast(TrictracBoard, board).phase == OPEN:
            return
        if seat == 0:
            self.survey(cython.cast(TrictracBoard, board))
            self.rate_side(0, self.white)
        else:
            self.rate_side(1, self.black)
            # These need both worths. Only the difference counts, so White's go against Black.
            self.rate_escape(0, self.white, -1)
            self.rate_escape(1, self.black, 1)

    def rate_side(self, seat: int, outlook: Outlook) -> None:
        before = self.tally.total
        self.worth.rate(self.paid, seat, outlook)
        self.worths[seat] = self.tally.total - before
        self.rate_roll(seat, outlook)
        if seat == self.roller:
            self.rate_scores(outlook)

    def rate_scores(self, outlook: Outlook) -> None:
        """Rate the score that each of the roller's throws would leave."""
        roller, quiet = self.roller, 0.0
        for roll in range(ROLL_COUNT):
            gain, gift = outlook.gains[roll], outlook.gifts[roll]
            if not gain and not gift:
                quiet += ODDS[roll]
                continue
            copy_score(self.paid, self.later)
            if self.later.credit(roller, gain) and gift > self.later.points[roller]:
                self.later.points[roller] = 0  # by going
            else:
                self.later.credit(1 - roller, gift)
            self.rate_score(self.later, ODDS[roll])
        self.rate_score(self.paid, quiet)

    def rate_score(self, score: TrictracBoard, odds: float) -> None:
        """Add the roller's side of a score, and take away the other's."""
        stake = STAKES[2 * score.goal - score.holes[0] - score.holes[1]]
        for seat in range(2):
            share = odds if seat == self.roller else -odds
            needed = score.goal - score.holes[seat]
            self.tally.add(LEAD, -share * stake * needed)
            if needed <= MOST_NEEDING:
                self.tally.add(NEEDING + needed, share)
            if score.points[seat] and score.phase != ENDED:
                row = 2 * (min(needed, NEEDS) - 1) + score.bredouille[seat]
                term = SCORE + row * POINT_STEPS + score.points[seat] // 2 - 1
                self.tally.add(term, share * stake)

    def rate_roll(self, seat: int, outlook: Outlook) -> None:
        role, stake = 1 if seat == self.roller else 0, self.stake
        needed = self.paid.goal - self.paid.holes[seat]
        double = self.paid.bredouille[seat] or not self.paid.points[seat]
        self.tally.add(TEMPO, stake * role)
        self.tally.add(GAIN + role, stake * outlook.gain)
        self.tally.add(GIFT + role, stake * outlook.gift)
        self.tally.add(
            (DOUBLE_CHANCE if double else HOLE_CHANCE) + role, stake * outlook.hole_chance
        )
        if needed == 1:
            self.tally.add(LAST_GAIN + role, stake * outlook.gain)
        if needed == 1 or (needed == 2 and double):
            self.tally.add(SURE_WIN + role, -logf(1.01 - outlook.hole_chance))

    def rate_escape(self, seat: int, outlook: Outlook, sign: float) -> None:
        worth = sign * (self.worths[seat] - self.worths[1 - seat])
        plight = worth if sign * worth < 0 else 0
        role, needed = 1 if seat == self.roller else 0, self.paid.goal - self.paid.holes[seat]
        self.tally.add(ESCAPE + role, -plight * outlook.hole_chance)
        if self.paid.points[seat]:
            term = LATER_ESCAPE + self.paid.points[seat] // 2 - 1
            self.tally.add(term, -plight * (1 - outlook.hole_chance))
        if 0 < needed < NEEDS:
            self.tally.add(LAST_WORTH + needed - 1, worth - plight)

    def viewpoint(self, board: Board) -> int:
        return next_roller(cython.cast(TrictracBoard, board))

    def describe(self, board: Board, seat: int, features: Features) -> None:
        if cython.cast(TrictracBoard, board).phase != OPEN:
            inputs.describe(self.paid, seat, 0, features)
            inputs.describe(self.paid, 1 - seat, 1, features)

    def settled(self, board: Board) -> bool:
        return cython.cast(TrictracBoard, board).phase in (OPEN, ROLL)

    def candidates(self, board: Board, moves: Moves) -> None:
        if cython.cast(TrictracBoard, board).phase in (MARK, CLAIM):
            moves.append(FIRST_MARK + owed(cython.cast(TrictracBoard, board)) // 2)
        else:
            board.legal(moves)

    def miscounts(self, board: Board, move: int) -> list[int]:
        """Return the declarations that miss a way or a whole item, or are 2 or 4 points out."""
        tables = cython.cast(TrictracBoard, board, typecheck=True)
        if tables.phase not in (MARK, CLAIM):
            return []
        true = owed(tables)
        if not true:  # where nothing scores, people seldom see points
            return []
        missed = [-2, 2, 4]
        if tables.phase == MARK:
            items: dict[tuple[int, int], int] = {}
            for jan, at, points, _steps in scoring.ways(
                tables, tables.turn, tables.high, tables.low
            ):
                if jan < geometry.CONTRE_TWO_TABLES:
                    missed.append(points)
                    items[jan, at] = items.get((jan, at), 0) + points
            missed.extend(items.values())
        else:
            missed.append(true)  # a gift is easily overlooked altogether
        return [FIRST_MARK + (true - n) // 2 for n in missed if 0 <= true - n <= MOST_MARKED]
