"""How the levels play Trictrac."""

import math
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import cast

from tablier.core.board import Board
from tablier.core.game import Game
from tablier.core.rng import Rng
from tablier.core.strategy import Advice, Handicap, Selective, Sketch, Strategy
from tablier.games.trictrac.bot import features, sketch, terms
from tablier.games.trictrac.bot.ecrire import EcrireEvaluation
from tablier.games.trictrac.bot.evaluation import TrictracEvaluation
from tablier.games.trictrac.rules.board import TrictracBoard
from tablier.games.trictrac.rules.geometry import ROLL

WEIGHTS = Path(__file__).with_name("weights.json")
NETWORK = WEIGHTS.with_name("all.network")
# Chosen with `benchmarks/strength.py`, so that each level beats the one below.
HANDICAPS = Handicap(1, 0.9), Handicap(1, 0.26), Handicap(1, 0.125), Handicap(1, 0.055)
# What a hole is worth à écrire with a quota of 1, against one in a match of twelve holes.
ECRIRE_STAKE = 0.5
SKETCH = Sketch(sketch.TrictracSketch, WEIGHTS.with_name("sketch.network"), kept=3)


def scatter(opening: Board, rng: Rng) -> None:
    """Begin half the games at any score, past the opening throw, which is always rated even."""
    if rng.new_seed() % 2:
        return
    board = cast(TrictracBoard, opening)
    board.holes = [rng.new_seed() % board.goal for _seat in range(2)]
    board.enter(ROLL, rng.new_seed() % 2)


# The network's inputs include what each roll scores, so it serves every way of scoring.
ORDINARY = Strategy(
    "maxn",
    TrictracEvaluation,
    terms.NAMES,
    WEIGHTS,
    "all",
    HANDICAPS,
    width=2,
    described=features.count(),
    network=NETWORK,
    selective=Selective(sketch=SKETCH),
    scatter=scatter,
)


def for_ecrire(ordinary: Game[TrictracBoard], quota: int) -> Strategy:
    stake = ECRIRE_STAKE / math.sqrt(quota)
    novice, casual, club, expert = (replace(each, blur=each.blur * stake) for each in HANDICAPS)
    evaluation = partial(EcrireEvaluation, ordinary.opening())
    return Strategy(
        "maxn",
        partial(evaluation, ORDINARY),
        ("reckoned_odds",),
        None,
        "ecrire",
        (novice, casual, club, expert),
        width=2,
        given=(1.0,),
        advice=Advice(ordinary, evaluation),
    )
