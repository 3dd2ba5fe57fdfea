"""Teaches Trictrac's small network to order the plays of a roll as the large one does.

    python tools/trictrac/fit_sketch.py [--rounds N]

Only the differences between one roll's plays count. So before each pass, every roll's positions
are moved together, to where the small network puts them on average.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import click
import numpy as np

import tablier
from tablier.bots import learned
from tablier.core.board import Board
from tablier.core.evaluation import Evaluation
from tablier.core.players import CHANCE, OVER
from tablier.core.rng import Rng
from tablier.games.trictrac.bot import sketch, strategy
from tablier.games.trictrac.rules.geometry import PLAY
from tablier.lab.training.model import Model, softmax
from tablier.lab.training.samples import Samples
from tablier.lab.training.selfplay import experience
from tablier.search.network import weights
from tablier.search.network.inference import Inference

ROLLS, PASSES, RATE = 15_000, 6, 0.004  # in a round
SHARPNESS = 40  # log-odds for a whole chance: the plays that are far behind the best count little
GAME = tablier.load("trictrac")

Plays = list[
    tuple[Board, float]
]  # each with the chance of the seat that rolls next, the best first


def rolls(teacher: Evaluation, rng: Rng) -> Iterator[Plays]:
    while True:
        board = GAME.opening()
        strategy.scatter(board, rng)
        while board.player != OVER:
            if board.player == CHANCE or (board.phase != PLAY and rng.new_seed() % 3 == 0):
                board = board.after(board.random_action(rng))
                continue
            after = [board.after(move) for move in board.actions()]
            plays = [(each, teacher.chances(each)[1 - board.player]) for each in after]
            plays.sort(key=lambda play: play[1])
            if len(plays) > strategy.SKETCH.kept + 1 and after[0].player != OVER:
                yield list(plays)
            board = plays[min(rng.new_seed() % 8 == 0, len(plays) - 1)][0]


@click.command(help=__doc__)
@click.option("--rounds", default=16, show_default=True)
def main(rounds: int) -> None:
    large = learned.strategy_with(GAME, weights.read(strategy.NETWORK))
    source = rolls(large.evaluation(large.weights()), Rng(1))
    command = f"python tools/trictrac/fit_sketch.py --rounds={rounds}"
    heading = weights.Heading(GAME.name, GAME.options, 2, sketch.count(), 0, 32, {}, command)
    model = Model.untrained(heading, np.ones(heading.inputs, np.float32), 1)
    pupil, unmoved = sketch.TrictracSketch(), np.arange(heading.inputs, dtype=np.int32)[None]
    pupil.refiner, kept = Inference(model.network()), list[tuple[Samples, list[Plays]]]()
    for number in range(rounds):
        groups = list(islice(source, ROLLS))
        lessons = [(board, (0.0, 0.0)) for plays in groups for board, _chance in plays]
        kept.append((Samples.of([experience(pupil, lessons)], 2), groups))
        click.echo(f"Round {number + 1}: {_lost(model, *kept[-1]):.5f} is lost in a roll")
        for place, (samples, some) in enumerate(kept[-PASSES:]):
            rate = RATE * (1 - number / rounds) + 1e-4
            model.learn(_centred(model, samples, some), len(samples), unmoved, rate, number + place)
        del kept[:-PASSES]
    strategy.SKETCH.network.write_bytes(weights.encoded(model.network()))


def _centred(model: Model, samples: Samples, groups: list[Plays]) -> Samples:
    group = np.repeat(np.arange(len(groups)), [len(plays) for plays in groups])
    wanted = np.array(
        [SHARPNESS * (chance - plays[0][1]) for plays in groups for _, chance in plays]
    )
    targets = softmax(np.stack([wanted, np.zeros_like(wanted)], axis=1).astype(np.float32))
    found, counts = model.strengths(samples) @ [1, -1], targets.prod(axis=1)
    shift = np.bincount(group, counts * (wanted - found)) / np.bincount(group, counts)
    base = np.stack([shift[group], np.zeros_like(wanted)], axis=1).astype(np.float32)
    return replace(samples, base=base, targets=targets)


def _lost(model: Model, samples: Samples, groups: list[Plays]) -> float:
    """Return the mean winning chance that is lost by judging only the plays that it picks."""
    ends = np.cumsum([len(plays) for plays in groups])[:-1]
    found = np.split(model.strengths(samples) @ [1, -1], ends)
    firsts = [np.argsort(each)[: strategy.SKETCH.kept].min() for each in found]
    pairs = zip(groups, firsts, strict=True)
    return float(np.mean([plays[first][1] - plays[0][1] for plays, first in pairs]))


if __name__ == "__main__":
    main()
