"""White's chance of winning a partie à écrire at each score of one marqué, given the sheet.

A position is reduced to its *lead*: the holes that its checkers and points are worth to White.
`runs.json`, from `tools/trictrac/measure_runs.py`, says for some leads who wins the next holes, how
many, whether with the choice to go, and what lead is left. With that, the chances are worked back
from the limit of holes, each side holding or going as suits its sheet.
"""

import json
from functools import lru_cache
from pathlib import Path

from tablier.games.trictrac.bot.ledger import Ledger
from tablier.games.trictrac.rules.board import TrictracBoard
from tablier.games.trictrac.rules.geometry import LIMIT_HOLES

_RUNS = json.loads(Path(__file__).with_name("runs.json").read_text(encoding="utf-8"))
LEADS: list[float] = _RUNS["leads"]  # rising, and the same for both sides
# The odds that a side wins the next holes: by its lead, holes less one, choice, and lead after.
STEPS = _RUNS["steps"]
TEMPO = _RUNS["tempo"]  # the lead of the side that rolls first in a setting
LEVELS, SIZES = len(LEADS), len(STEPS[0])
NEITHER = 2  # has the pavillon


def holder(board: TrictracBoard) -> int:
    return 0 if board.pavillon[0] else 1 if board.pavillon[1] else NEITHER


def reachable(white: int, black: int, pavillon: int) -> bool:
    if white and black:
        return True
    return pavillon == (0 if white else 1 if black else NEITHER)


class MarqueOdds:
    """It never changes, so threads share it."""

    chances: list[list[list[list[float]]]]  # by each side's holes, the pavillon's holder, and lead
    gone: list[list[list[list[float]]]]  # likewise, but last by the seat that goes there

    def __init__(
        self, ledger: Ledger, balance: int, lost: int, other_lost: int, refaits: int
    ) -> None:
        self.ledger, self.score = ledger, TrictracBoard.__new__(TrictracBoard)
        self.score.ecrire, self.score.balance, self.score.refaits = True, balance, refaits
        self.score.lost[0], self.score.lost[1] = lost, other_lost
        for white in range(LIMIT_HOLES, -1, -1):
            for black in range(LIMIT_HOLES, -1, -1):
                for pavillon in range(NEITHER + 1):
                    if reachable(white, black, pavillon):
                        self.work_out(white, black, pavillon)

    def work_out(self, white: int, black: int, pavillon: int) -> None:
        score = self.score
        score.holes[0], score.holes[1] = white, black
        score.pavillon[0], score.pavillon[1] = pavillon == 0, pavillon == 1
        paid = score.payment()
        closed = self.ledger.chance(
            score.balance + paid, score.lost[0] + (paid < 0), score.lost[1] + (paid > 0)
        )
        if max(white, black) == LIMIT_HOLES:
            for level in range(LEVELS):
                self.chances[white][black][pavillon][level] = closed
        else:
            for seat in range(2):
                for size in range(SIZES):
                    self.add_step(white, black, pavillon, seat, size)
        for seat in range(2):
            afresh = self.at(white, black, pavillon, -TEMPO if seat else TEMPO)
            self.gone[white][black][pavillon][seat] = closed if score.go_closes() else afresh

    def add_step(self, white: int, black: int, pavillon: int, seat: int, size: int) -> None:
        """Add what follows if a seat wins the next holes, one more than `size`."""
        then_white = white if seat else min(white + size + 1, LIMIT_HOLES)
        then_black = min(black + size + 1, LIMIT_HOLES) if seat else black
        keeper = seat if pavillon == seat or not (black if seat else white) else NEITHER
        gone = self.gone[then_white][then_black][keeper][seat]
        for after in range(LEVELS):
            held = self.chances[then_white][then_black][keeper][
                LEVELS - 1 - after if seat else after
            ]
            chosen = min(held, gone) if seat else max(held, gone)
            for level in range(LEVELS):
                self.chances[white][black][pavillon][LEVELS - 1 - level if seat else level] += (
                    STEPS[level][size][0][after] * held + STEPS[level][size][1][after] * chosen
                )

    def at(self, white: int, black: int, pavillon: int, lead: float) -> float:
        level = 0
        while level < LEVELS - 2 and lead > LEADS[level + 1]:
            level += 1
        share = (lead - LEADS[level]) / (LEADS[level + 1] - LEADS[level])
        below = self.chances[white][black][pavillon][level]
        return below + share * (self.chances[white][black][pavillon][level + 1] - below)


@lru_cache(maxsize=12)
def ledger_for(quota: int, queued: bool) -> Ledger:
    return Ledger(quota, queued)


@lru_cache(maxsize=32)
def odds_for(ledger: Ledger, balance: int, lost: int, other_lost: int, refaits: int) -> MarqueOdds:
    return MarqueOdds(ledger, balance, lost, other_lost, refaits)
