"""How the levels play Tricala."""

from functools import cache, partial
from pathlib import Path

from tablier.core.strategy import Handicap, Strategy
from tablier.games.tricala.bot import features, terms
from tablier.games.tricala.bot.endgames import Endings
from tablier.games.tricala.bot.evaluation import TricalaEvaluation
from tablier.games.tricala.rules.board import Triangle

WEIGHTS = Path(__file__).with_name("weights.json")
# Chosen with `benchmarks/strength.py`, so that each level beats the one below.
FOR_TWO = Handicap(1, 11, 0.9), Handicap(1, 2.4, 0.5), Handicap(1, 0.8), Handicap(2, 0.3)
FOR_THREE = Handicap(1, 9), Handicap(1, 2.2), Handicap(1, 0.7), Handicap(2, 0.2)
WIDTH = 4
LONGEST_WAIT = 40  # no win in the tables needs so many turns between captures

_endings = cache(Endings)


def strategy(board: Triangle) -> Strategy:
    made = partial(
        Strategy,
        evaluation=partial(TricalaEvaluation, board.seats),
        terms=terms.NAMES,
        file=WEIGHTS,
        described=features.count(board),
        symmetries=partial(features.symmetries, board),
    )
    if board.seats == 3:
        return made("maxn", variant="three", handicaps=FOR_THREE, width=WIDTH)
    endings = partial(_endings, board.stones, board.score_on_board)
    tabled = endings if board.quiet_limit >= LONGEST_WAIT else None
    return made("alphabeta", variant="two", handicaps=FOR_TWO, endings=tabled)
