"""Fits an evaluation's weights to self-play, and writes them to the game's `weights.json`.

    python benchmarks/fit.py GAME [-o NAME=VALUE] [--rounds R] [--games N] [--nodes K]

Each round plays games with the weights so far, then fits the softmax of the seats' strengths to
how the games went on (TD(lambda)). The last round's games are played after the last fit: they are
fresh, and show how honest the chances are.
"""

import json
import multiprocessing
import random
import re
import shlex
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

import click
import numpy as np
from numpy.typing import NDArray

import tablier
from tablier.bots.levels import HEURISTIC, LEVELS, LevelBot
from tablier.cli.arguments import load_game, options
from tablier.core.players import CHANCE, OVER
from tablier.core.rng import Rng
from tablier.core.seeds import derived
from tablier.core.strategy import WEIGHTS_FORMAT, Strategy

Array = NDArray[np.float64]


def strategy_of(game: tablier.Game[Any]) -> Strategy:
    strategy = game.strategy()
    if strategy is None:
        raise click.UsageError(f"{game.name} has no evaluation")
    return strategy


@dataclass(frozen=True)
class SelfPlay:
    game: tablier.Game[Any]
    weights: list[float]
    nodes: int
    blur: float
    decay: float
    positions: int  # the most from one game; with a high decay, neighbours say much the same

    def play(self, seed: int) -> tuple[Array, Array, Array]:
        """Return some positions' terms, the targets to fit them to, and the game's scores."""
        game, rng, chance = self.game, random.Random(seed), Rng(seed)
        evaluation = strategy_of(game).evaluation(self.weights)
        bot = LevelBot(LEVELS["master"], seed, nodes=self.nodes, evaluation=HEURISTIC)
        board, boards = game.opening(), []
        while board.player != OVER:
            if evaluation.rests(board):
                boards.append(board)
            if board.player == CHANCE:
                move = board.random_action(chance)
            else:
                world = board.redealt(board.player, chance) if game.hidden else board
                odds = bot.rank(game, world, weights=self.weights, exact=True).odds
                move = max(odds, key=lambda each: odds[each] + rng.gauss(0, self.blur))
            board = board.after(move)
        scores = np.array(evaluation.chances(board))
        targets: list[Array] = []
        later = scores
        for each in reversed(boards):
            targets.insert(0, later)
            later = self.decay * later + (1 - self.decay) * np.array(evaluation.chances(each))
        kept = rng.sample(range(len(boards)), min(len(boards), self.positions))
        terms = np.array([evaluation.terms(boards[i]) for i in kept])
        return terms, np.array([targets[i] for i in kept]), np.tile(scores, (len(kept), 1))


def chances(terms: Array, weights: Array) -> Array:
    strengths = terms @ weights
    odds: Array = np.exp(strengths - strengths.max(axis=1, keepdims=True))
    odds /= odds.sum(axis=1, keepdims=True)
    return odds


def roughness(names: Sequence[str]) -> Array:
    """Return the sum of squared gaps between terms whose names are one count apart, as a matrix."""
    matrix = np.zeros((len(names), len(names)))
    for one, name in enumerate(names):
        for count in re.finditer(r"\d+", name):
            following = f"{name[: count.start()]}{int(count[0]) + 1}{name[count.end() :]}"
            if following in names:
                pair = [one, names.index(following)]
                matrix[np.ix_(pair, pair)] += [[1, -1], [-1, 1]]
    return matrix


def fitted(terms: Array, targets: Array, pull: Array, anchor: Array, start: Array) -> Array:
    """Return the weights of least cross-entropy and `pull` from `anchor`, by Newton's method."""
    size = terms.shape[2]
    weights = start.copy()
    for _ in range(25):
        guesses = chances(terms, weights)
        centred = terms - np.einsum("ns,nst->nt", guesses, terms)[:, None]
        scaled = (centred * np.sqrt(guesses)[..., None]).reshape(-1, size)
        slope = np.einsum("ns,nst->t", guesses - targets, terms) + pull @ (weights - anchor)
        step = np.linalg.solve(scaled.T @ scaled + pull, slope)
        weights -= step / max(1, np.abs(step).max() / 3)
        if np.abs(step).max() < 1e-3:
            break
    return weights


def tempering(strengths: Array, scores: Array) -> float:
    """Return the factor on all the weights that best fits the results. Play stays the same."""
    return float(fitted(strengths[..., None], scores, np.zeros((1, 1)), np.ones(1), np.ones(1))[0])


def honesty(guesses: Array, scores: Array) -> dict[str, list[float]]:
    """Return, for each fifth of the range of chances, the mean guess and the mean score."""
    fifths = np.minimum(guesses * 5, 4).astype(int)
    used = [fifth for fifth in range(5) if (fifths == fifth).any()]
    return {
        name: [round(float(values[fifths == fifth].mean()), 3) for fifth in used]
        for name, values in (("rated", guesses), ("scored", scores))
    }


def store(
    file: Path, variant: str, weights: dict[str, float], resumed: bool = False, **notes: object
) -> None:
    """Write one set of weights, with the commands that made it."""
    stored = json.loads(file.read_text(encoding="utf-8"))
    stored["format"] = WEIGHTS_FORMAT
    before = stored["variants"].get(variant, {}) if resumed else {}
    command = shlex.join(["python", f"benchmarks/{Path(sys.argv[0]).name}", *sys.argv[1:]])
    stored["variants"][variant] = {
        "command": " && ".join(filter(None, [before.get("command"), command])),
        **notes,
        "weights": {term: round(float(weight), 4) for term, weight in weights.items()},
    }
    file.write_text(json.dumps(stored, indent=1) + "\n", encoding="utf-8")


@click.command(help=__doc__)
@click.argument("name", metavar="GAME")
@options
@click.option("--rounds", default=4, show_default=True)
@click.option("--games", default=1000, show_default=True, help="In each round.")
@click.option("--nodes", default=1000, show_default=True, help="For each move.")
@click.option("--blur", default=0.15, show_default=True, help="Noise in the log-odds, to explore.")
@click.option("--decay", default=0.9, show_default=True, help="Lambda; 1 fits to results alone.")
@click.option("--positions", default=60, show_default=True, help="The most kept from a game.")
@click.option("--ridge", default=5.0, show_default=True, help="The pull of each weight toward 0.")
@click.option("--smooth", default=0.0, show_default=True, help="And toward its neighbours.")
@click.option("--anchor", help="A yardstick whose judged weights take the place of 0.")
@click.option("--resume", is_flag=True, help="Start from the stored weights, not from nothing.")
@click.option("--temper", is_flag=True, help="With --resume: only scale them, to honest chances.")
@click.option("--jobs", default=1, show_default=True)
def main(name: str, pairs: tuple[str, ...], **given: Any) -> None:
    game = load_game(name, pairs)
    strategy = strategy_of(game)
    anchor = np.zeros(len(strategy.terms))
    if given["anchor"]:
        judged = import_module(f"yardsticks.{given['anchor']}").judged_weights
        anchor = np.mean([judged(random.Random(seed)) for seed in range(100)], axis=0)
    weights = np.array(strategy.weights()) if given["resume"] else anchor
    pull = given["ridge"] * np.eye(len(anchor)) + given["smooth"] * roughness(strategy.terms)
    earlier: list[tuple[Array, Array, Array]] = []
    with multiprocessing.Pool(given["jobs"]) as pool:
        for number in range(given["rounds"] + 1):
            decay = given["decay"] if weights.any() else 1
            player = SelfPlay(
                game,
                weights.tolist(),
                given["nodes"] if weights.any() else 1,
                given["blur"],
                decay,
                given["positions"],
            )
            last = number == given["rounds"]
            seeds = [derived(1, number, each) for each in range(given["games"] // (1 + last))]
            played = [each for each in pool.map(player.play, seeds) if len(each[0])]
            terms, _targets, scores = map(np.concatenate, zip(*played, strict=True))
            guesses = chances(terms, weights)
            loss = -(scores * np.log(guesses + 1e-9)).sum(axis=1).mean()
            print(
                f"round {number}: {len(terms)} positions, loss {loss:.4f}", honesty(guesses, scores)
            )
            if not last:
                terms, targets, results = map(np.concatenate, zip(*played, *earlier, strict=True))
                if given["temper"]:
                    weights = weights * tempering(terms @ weights, results)
                else:
                    weights = fitted(terms, targets, pull, anchor, weights)
                earlier = played if any(player.weights) else []
    named = dict(zip(strategy.terms, weights, strict=True))
    assert strategy.file
    store(strategy.file, strategy.variant, named, given["resume"], honesty=honesty(guesses, scores))


if __name__ == "__main__":
    main()
