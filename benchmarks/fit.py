"""Fits an evaluation's weights to self-play, and writes them to the game's `weights.json`.

    python benchmarks/fit.py GAME [-o NAME=VALUE] [--rounds R] [--games N] [--nodes K]

Each round plays games with the weights so far, then fits the softmax of the seats' strengths to
how the games went on (TD(lambda)). The last round's games are played after the last fit: they are
fresh, and show how honest the chances are.
"""

import json
import multiprocessing
import random
import shlex
import sys
from dataclasses import dataclass
from typing import Any

import click
import numpy as np
from numpy.typing import NDArray

import tablier
from tablier.bots.levels import LEVELS, LevelBot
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
        bot = LevelBot(LEVELS["master"], seed, nodes=self.nodes)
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


def fitted(terms: Array, targets: Array, ridge: float, start: Array) -> Array:
    """Return the weights of least cross-entropy, by Newton's method."""
    size = terms.shape[2]
    weights = start.copy()
    for _ in range(25):
        guesses = chances(terms, weights)
        centred = terms - np.einsum("ns,nst->nt", guesses, terms)[:, None]
        scaled = (centred * np.sqrt(guesses)[..., None]).reshape(-1, size)
        slope = np.einsum("ns,nst->t", guesses - targets, terms) + ridge * weights
        step = np.linalg.solve(scaled.T @ scaled + ridge * np.eye(size), slope)
        weights -= step / max(1, np.abs(step).max() / 3)
        if np.abs(step).max() < 1e-3:
            break
    return weights


def honesty(guesses: Array, scores: Array) -> dict[str, list[float]]:
    """Return, for each fifth of the range of chances, the mean guess and the mean score."""
    fifths = np.minimum(guesses * 5, 4).astype(int)
    used = [fifth for fifth in range(5) if (fifths == fifth).any()]
    return {
        name: [round(float(values[fifths == fifth].mean()), 3) for fifth in used]
        for name, values in (("rated", guesses), ("scored", scores))
    }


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
@click.option("--resume", is_flag=True, help="Start from the stored weights, not from nothing.")
@click.option("--jobs", default=1, show_default=True)
def main(name: str, pairs: tuple[str, ...], **given: Any) -> None:
    game = load_game(name, pairs)
    strategy = strategy_of(game)
    weights = np.array(strategy.weights()) * given["resume"]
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
                terms, targets, _ = map(np.concatenate, zip(*played, *earlier, strict=True))
                weights = fitted(terms, targets, given["ridge"], weights)
                earlier = played if number else []
    stored = json.loads(strategy.file.read_text(encoding="utf-8"))
    stored["format"] = WEIGHTS_FORMAT
    before = stored["variants"].get(strategy.variant, {}) if given["resume"] else {}
    command = shlex.join(["python", "benchmarks/fit.py", *sys.argv[1:]])
    stored["variants"][strategy.variant] = {
        "command": " && ".join(filter(None, [before.get("command"), command])),
        "honesty": honesty(guesses, scores),
        "weights": dict(zip(strategy.terms, np.round(weights, 4).tolist(), strict=True)),
    }
    strategy.file.write_text(json.dumps(stored, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
