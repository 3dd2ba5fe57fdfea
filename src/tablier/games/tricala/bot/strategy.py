"""How the levels play Tricala."""

from functools import cache, partial
from pathlib import Path
from typing import cast

from tablier.core.board import Board
from tablier.core.rng import Rng
from tablier.core.strategy import Book, Handicap, Strategy
from tablier.games.tricala.bot import features, placing, terms
from tablier.games.tricala.bot.endgames import Endings
from tablier.games.tricala.bot.evaluation import TricalaEvaluation
from tablier.games.tricala.rules.board import Triangle
from tablier.games.tricala.rules.geometry import PLACED_IN_A_ROW

WEIGHTS = Path(__file__).with_name("weights.json")
# Chosen with `benchmarks/strength.py`, so that each level beats the one below.
FOR_TWO = Handicap(1, 11, 0.9), Handicap(1, 2.4, 0.5), Handicap(1, 0.8), Handicap(2, 0.3)
FOR_THREE = Handicap(1, 9), Handicap(1, 2.2), Handicap(1, 0.7), Handicap(2, 0.2)
WIDTH = 4
UNSCATTERED = 8  # one training game in so many begins on the empty board
JITTER = {2: 0.15, 3: 0.03}  # by seats
LONGEST_WAIT = 40  # no win in the tables needs so many turns between captures

_endings = cache(Endings)


def scatter(opening: Board, rng: Rng) -> None:
    """Begin most games with one turn of placing left: the early placings tell little of the end."""
    board = cast(Triangle, opening)
    if rng.new_seed() % UNSCATTERED:
        for _stone in range(board.seats * (board.stones - PLACED_IN_A_ROW)):
            board.answer(board.random_action(rng))


def strategy(board: Triangle, changed: set[str]) -> Strategy:
    made = partial(
        Strategy,
        evaluation=partial(TricalaEvaluation, board.seats),
        terms=terms.NAMES,
        file=WEIGHTS,
        described=features.count(board),
        symmetries=partial(features.symmetries, board),
    )
    if board.seats == 3:
        three = partial(made, "maxn", variant="three", handicaps=FOR_THREE, width=WIDTH)
        return three(scatter=scatter, jitter=JITTER[3])
    endings = partial(_endings, board.stones, board.score_on_board)
    tabled = endings if board.quiet_limit >= LONGEST_WAIT else None
    book = None if changed else Book(0, placing.moves, placing.has_just_ended)
    return made(
        "alphabeta", variant="two", handicaps=FOR_TWO, endings=tabled, book=book, jitter=JITTER[2]
    )
