"""Judges a position of the partie à écrire, by calculation from the ordinary game's evaluation.

That *adviser* sees the checkers and points in a match of twelve holes that has just begun. Its
odds are read as a lead in holes, which `marque_odds` weighs against the holes and the sheet.
"""

from collections.abc import Sequence

import cython
from cython.cimports.libc.math import logf, tanhf

from tablier.core.board import Board, Moves
from tablier.core.evaluation import Evaluation
from tablier.core.strategy import Strategy
from tablier.games.trictrac.bot import evaluation, marque_odds
from tablier.games.trictrac.bot.ledger import Ledger
from tablier.games.trictrac.bot.marque_odds import MarqueOdds, ledger_for, odds_for
from tablier.games.trictrac.rules.board import TrictracBoard
from tablier.games.trictrac.rules.geometry import ENDED, MARK, MOST_HOLES, OPEN, ROLL

GREATEST_LEAD = 9.0  # few greater ones were measured
MARQUE_SLOPE = 0.11  # before the first hole; with it, a lead is worth what the tables say
SUREST = 1e-5


class EcrireEvaluation(Evaluation):
    ledger: Ledger  # this and the next are None until they are needed
    marque: MarqueOdds
    ladder: list[float]  # the adviser's log-odds for a side that is so many holes ahead
    sheet: list[int]  # that `marque` is for: the balance, the marqués lost, and the refaits

    def __init__(
        self, ordinary: TrictracBoard, adviser: Strategy, weights: Sequence[float]
    ) -> None:
        super().__init__(2, weights)
        self.adviser = adviser.evaluation(adviser.weights())
        self.paid, self.plain = ordinary.copy(), ordinary.copy()
        for holes in range(1, MOST_HOLES):
            self.plain.holes[0] = holes
            for roller in range(2):
                self.plain.enter(ROLL, roller)
                self.ladder[holes] += self.adviser.odds(self.plain, 0) / 2
            self.ladder[holes] = max(self.ladder[holes], self.ladder[holes - 1] + 0.01)

    def lead(self, board: TrictracBoard) -> float:
        """Return the holes that a board's checkers and points are worth to White, before a roll."""
        self.plain.load(board)
        self.plain.ecrire, self.plain.goal = False, MOST_HOLES
        self.plain.holes[0] = self.plain.holes[1] = 0
        odds, holes = self.adviser.odds(self.plain, 0), 1
        size = odds if odds > 0 else -odds
        while holes < MOST_HOLES - 1 and size > self.ladder[holes]:
            holes += 1
        short = (self.ladder[holes] - size) / (self.ladder[holes] - self.ladder[holes - 1])
        lead = min(holes - short, GREATEST_LEAD)
        return lead if odds > 0 else -lead

    def rate(self, board: Board, seat: int) -> None:
        if seat == 0 and cython.cast(TrictracBoard, board).phase != OPEN:
            chance = min(max(self.reckon(cython.cast(TrictracBoard, board)), SUREST), 1 - SUREST)
            self.tally.add(0, logf(chance / (1 - chance)))

    def reckon(self, board: TrictracBoard) -> float:
        """Return White's chance. In mid-turn, pay what is owed and move no checker."""
        roller = evaluation.next_roller(board)
        self.paid.load(board)
        if board.phase == MARK:
            self.paid.credit(board.turn, board.gain)
        self.paid.credit(roller, board.due + board.gift)
        self.paid.due = 0
        self.paid.enter(ROLL, roller)
        if self.paid.halted():
            self.paid.close()
        if self.ledger is None:
            with cython.gil:
                self.ledger = ledger_for(board.quota, board.queued)
        if self.paid.phase == ENDED:
            return self.ledger.chance(self.paid.balance, self.paid.lost[0], self.paid.lost[1])
        if self.paid.holes[0] or self.paid.holes[1]:
            return self.within_marque(self.paid)
        return self.before_holes(self.paid)

    def within_marque(self, board: TrictracBoard) -> float:
        if self.marque is None or not self.has_sheet(board):
            self.sheet[0], self.sheet[3] = board.balance, board.refaits
            self.sheet[1], self.sheet[2] = board.lost[0], board.lost[1]
            with cython.gil:
                self.marque = odds_for(
                    self.ledger, board.balance, board.lost[0], board.lost[1], board.refaits
                )
        pavillon = marque_odds.holder(board)
        return self.marque.at(board.holes[0], board.holes[1], pavillon, self.lead(board))

    def has_sheet(self, board: TrictracBoard) -> bool:
        if self.sheet[1] != board.lost[0] or self.sheet[2] != board.lost[1]:
            return False
        return self.sheet[0] == board.balance and self.sheet[3] == board.refaits

    def before_holes(self, board: TrictracBoard) -> float:
        """A search meets many sheets just after a marqué, so these have no table of their own.

        The ledger knows no leader. So as to agree with it, the leader's first roll is left out.
        """
        won = self.ledger.after(board.balance, board.lost[0], board.lost[1], 0)
        even = self.ledger.chance(board.balance, board.lost[0], board.lost[1])
        tempo = -marque_odds.TEMPO if board.leader else marque_odds.TEMPO
        edge: float = tanhf(MARQUE_SLOPE * (self.lead(board) - tempo))
        return even + (won - even) * edge

    def settled(self, board: Board) -> bool:
        return self.adviser.settled(board)

    def candidates(self, board: Board, moves: Moves) -> None:
        self.adviser.candidates(board, moves)

    def miscounts(self, board: Board, move: int) -> list[int]:
        return self.adviser.miscounts(board, move)
