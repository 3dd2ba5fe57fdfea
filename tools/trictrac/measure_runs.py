"""Measures how holes follow from a lead, and writes `games/trictrac/bot/runs.json`.

    python tools/trictrac/measure_runs.py [ROLLS]

The shipped network plays itself, one move ahead, in a match that never ends. Each lead that it
meets is paired with the next holes that are won. A lead is shared between the two nearest of
`LEADS`, which keeps the means. The default takes about a minute.
"""

import json
import sys
from bisect import bisect
from collections.abc import Iterator
from pathlib import Path
from typing import cast

import numpy as np

import tablier
from tablier.bots import learned
from tablier.core.rng import Rng
from tablier.games.trictrac.bot import strategy
from tablier.games.trictrac.bot.ecrire import EcrireEvaluation
from tablier.games.trictrac.rules.board import TrictracBoard
from tablier.games.trictrac.rules.geometry import CHOOSE, GO, HOLD, ROLL

LEADS = [-7, -4, -2.25, -1, 0, 1, 2.25, 4, 7]  # their count, and SIZES, are also in marque_odds.pxd
SIZES = 4
ROLLS = 300_000

Holes = tuple[int, int, bool, float]  # who wins them, how many, whether by choice, the lead if held


def shares(lead: float) -> list[tuple[int, float]]:
    lead = min(max(lead, LEADS[0]), LEADS[-1])
    above = bisect(LEADS, lead, hi=len(LEADS) - 1)
    share = (lead - LEADS[above - 1]) / (LEADS[above] - LEADS[above - 1])
    return [(above - 1, 1 - share), (above, share)]


def turns(judge: EcrireEvaluation, board: TrictracBoard) -> Iterator[tuple[float, Holes | None]]:
    """Yield White's lead before each roll, and any holes that the turn brings."""
    rng = Rng(1)

    def worth(each: TrictracBoard) -> float:
        return judge.lead(each) + each.holes[0] - each.holes[1]

    while True:
        board.holes, board.pavillon = [0, 0], [False, False]
        lead, seat = judge.lead(board), board.turn
        best = min if seat else max
        thrown = board.after(board.random_action(rng))
        chooses = thrown.phase == CHOOSE
        held = thrown.after(HOLD) if chooses else thrown
        board = best(map(held.after, held.actions()), key=worth)
        scorer = seat if chooses else 1 - seat
        count = board.holes[scorer]
        left = worth(board) + (count if scorer else -count)
        yield lead, (scorer, count, chooses, left) if count else None
        if chooses and not thrown.go_closes():
            board = best(board, thrown.after(GO), key=worth)


def main(rolls: int) -> None:
    game = tablier.load("trictrac", partie="ecrire")
    shipped, start = learned.shipped(game), game.opening()
    assert shipped
    judge = cast(EcrireEvaluation, shipped.evaluation(shipped.weights()))
    start.enter(ROLL, 0)
    counts, waiting = np.zeros((len(LEADS), SIZES, 2, len(LEADS))), np.zeros(len(LEADS))
    for _roll, (lead, holes) in zip(range(rolls), turns(judge, start.copy()), strict=False):
        for level, share in shares(lead):
            waiting[level] += share
        if holes:
            seat, count, chooses, left = holes
            for after, share in shares(-left if seat else left):
                own = waiting[::-1] if seat else waiting
                counts[:, min(count, SIZES) - 1, int(chooses), after] += share * own
            waiting[:] = 0
    won = counts.sum(axis=(1, 2, 3))
    steps = counts / (won + won[::-1])[:, None, None, None]
    runs = {"rolls": rolls, "leads": LEADS, "tempo": round(judge.lead(start), 3)}
    text = json.dumps(runs | {"steps": steps.round(7).tolist()}, separators=(",", ":"))
    Path(strategy.__file__).with_name("runs.json").write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else ROLLS)
