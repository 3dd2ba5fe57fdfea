"""Chooses a thousand decisions of Trictrac, values them, and writes them to `benchmarks/`.

    python tools/trictrac/freeze_decisions.py [--trials N] [--rolls N] [--jobs J]

They come from the network's own matches, at random scores, which hold more often than it would so
as to reach the late stages. A search two moves deep values every move, and rollouts then value the
best few again. Each move's loss is in hundred-thousandths of a match, in order of action id.
"""

import json
import random
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import click

import tablier
from tablier.bots import learned
from tablier.core.rng import Rng
from tablier.core.state import State
from tablier.games.trictrac.bot import strategy, terms
from tablier.games.trictrac.rules.board import TrictracBoard
from tablier.games.trictrac.rules.geometry import CHOOSE, HOLD
from tablier.lab.jobs.runner import Runner
from tablier.search.choosing.maxn import MaxN
from tablier.search.parts.clock import Clock

FILE = Path(__file__).parents[2] / "benchmarks" / "trictrac_decisions.json"
GAME = tablier.load("trictrac")
STAGES = {  # how many decisions each has, and which of the evaluation's stages it takes in
    "Opening": (200, ("opening", "coinless")),
    "Building": (200, ("building",)),
    "Full jan": (200, ("filling", "full")),
    "Breaking": (150, ("broken",)),
    "Return": (100, ("leaving", "returned")),
    "Hold or go": (150, ()),
}
TAKEN, HOLDING, DECIDED = 0.03, 0.3, 0.08
NEAR, MOST_ROLLED = 0.012, 4
SHIPPED = learned.shipped(GAME)
assert SHIPPED
JUDGE = SHIPPED.evaluation(SHIPPED.weights())


def search(board: TrictracBoard) -> MaxN:
    return MaxN(board, JUDGE, 2, Clock(None, float("inf"), None))


def decisions() -> Iterator[tuple[str, TrictracBoard]]:
    rng, drawn, player = Rng(1), random.Random(1), search(GAME.opening())
    while True:
        board = GAME.opening()
        strategy.scatter(board, rng)
        while board.player != tablier.OVER:
            if board.player == tablier.CHANCE:
                board = board.after(board.random_action(rng))
                continue
            undecided = DECIDED < JUDGE.chances(board)[0] < 1 - DECIDED
            if undecided and len(board.actions()) > 1 and drawn.random() < TAKEN:
                yield stage_of(board), board
            holds = board.phase == CHOOSE and drawn.random() < HOLDING
            board = board.after(HOLD if holds else player.best(board))


def stage_of(board: TrictracBoard) -> str:
    amounts = JUDGE.terms(board)[board.player][terms.PIPS :][: terms.STAGE_COUNT]
    own = terms.STAGES[amounts.index(max(amounts))]
    found = next(name for name, (_count, stages) in STAGES.items() if own in stages)
    return "Hold or go" if board.phase == CHOOSE else found


def losses(trials: int, rolls: int, position: str) -> list[int]:
    state = GAME.parse(position)
    deeper = search(state.board())
    values = {
        move: deeper.value(state.action(move), 2)[state.player] for move in state.legal_moves()
    }
    best = sorted(values, key=values.__getitem__, reverse=True)[:MOST_ROLLED]
    if (near := [move for move in best if values[move] > values[best[0]] - NEAR])[1:]:
        found = tablier.rollout(state, near, trials=trials, rolls=rolls, seed=1)
        shift = sum(values[each.move] - each.chance for each in found) / len(found)
        values |= {each.move: each.chance + shift for each in found}
    return [round(100_000 * (max(values.values()) - each)) for each in values.values()]


@click.command(help=__doc__)
@click.option("--trials", default=40, show_default=True)
@click.option("--rolls", default=8, show_default=True)
@click.option("--jobs", default=1, show_default=True)
def main(trials: int, rolls: int, jobs: int) -> None:
    chosen = defaultdict[str, dict[str, None]](dict)
    for stage, board in decisions():
        if len(chosen[stage]) < STAGES[stage][0]:
            chosen[stage][State(GAME, board).position] = None
        if all(len(chosen[name]) == count for name, (count, _stages) in STAGES.items()):
            break
    parts = []
    with Runner(jobs) as runner:
        for stage in STAGES:
            valued = runner.map(partial(losses, trials, rolls), [*chosen[stage]], list[int])
            rows = (
                json.dumps(row, separators=(",", ":"))
                for row in zip(chosen[stage], valued, strict=True)
            )
            parts.append(f'"{stage}": [\n' + ",\n".join(rows) + "\n]")
    heading = f'{{"format": 1, "trials": {trials}, "rolls": {rolls}, "stages": {{\n'
    FILE.write_text(heading + ",\n".join(parts) + "\n}}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
