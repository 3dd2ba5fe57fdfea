"""Fits an evaluation's own weights to self-play, for its game's `weights.json`.

Each round plays games with the weights so far, then fits the softmax of the seats' strengths to
how the games went on (TD(lambda)). The last round's games are played after the last fit: they are
fresh, and show how honest the chances are.
"""

import json
import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tablier.bots.levels import HEURISTIC, LEVELS, LevelBot
from tablier.core.errors import TablierError
from tablier.core.game import Game
from tablier.core.language import _
from tablier.core.players import CHANCE, OVER
from tablier.core.rng import Rng
from tablier.core.seeds import derived
from tablier.core.strategy import WEIGHTS_FORMAT, Strategy
from tablier.lab.jobs.runner import Runner
from tablier.lab.training.model import softmax

Array = NDArray[np.float64]


class FitRows(NamedTuple):
    """Some positions of one game."""

    terms: list[list[list[float]]]  # by seat
    targets: list[list[float]]
    scores: list[list[float]]


@dataclass(frozen=True)
class FitSettings:
    """`tablier fit --help` says what each is."""

    rounds: int
    games: int
    nodes: int
    blur: float
    decay: float
    positions: int
    ridge: float
    smooth: float
    temper: bool


class FitRound(NamedTuple):
    weights: Array  # that played it
    positions: int
    loss: float
    honesty: dict[str, list[float]]


def strategy_of(game: Game[Any]) -> Strategy:
    strategy = game.strategy()
    if not (strategy and strategy.file):
        sentence = _("{game} has no evaluation with a weights file. Try tablier train.")
        raise TablierError(sentence.format(game=game.title))
    return strategy


@dataclass(frozen=True)
class LinearSelfPlay:
    game: Game[Any]
    weights: list[float]
    nodes: int
    blur: float
    decay: float
    positions: int  # the most from one game; with a high decay, neighbours say much the same

    def play(self, seed: int) -> FitRows:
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
        terms = [evaluation.terms(boards[i]) for i in kept]
        return FitRows(terms, [targets[i].tolist() for i in kept], [scores.tolist()] * len(kept))


def chances(terms: Array, weights: Array) -> Array:
    return np.asarray(softmax(terms @ weights))  # type: ignore[arg-type]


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
    for _step in range(25):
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


def stored_with(
    file: Path, variant: str, weights: dict[str, float], command: str, **notes: object
) -> bytes:
    """Return a weights file's contents with one set replaced, and the commands that made it."""
    stored = json.loads(file.read_text(encoding="utf-8"))
    stored["format"] = WEIGHTS_FORMAT
    stored["variants"][variant] = {
        "command": command,
        **notes,
        "weights": {term: round(float(weight), 4) for term, weight in weights.items()},
    }
    return f"{json.dumps(stored, indent=1)}\n".encode()


def command_of(file: Path, variant: str) -> str:
    """Return the commands that made a stored set of weights."""
    stored = json.loads(file.read_text(encoding="utf-8"))
    return str(stored["variants"].get(variant, {}).get("command", ""))


def rounds(
    game: Game[Any], given: FitSettings, anchor: Array, weights: Array, runner: Runner
) -> Iterator[FitRound]:
    """Fit from `weights`, with a pull toward `anchor`. The last round has the result."""
    pull = given.ridge * np.eye(len(anchor)) + given.smooth * roughness(strategy_of(game).terms)
    earlier: list[tuple[Array, ...]] = []
    for number in range(given.rounds + 1):
        nodes, decay = (given.nodes, given.decay) if weights.any() else (1, 1)
        player = LinearSelfPlay(game, weights.tolist(), nodes, given.blur, decay, given.positions)
        last = number == given.rounds
        seeds = [derived(1, number, each) for each in range(max(given.games // (1 + last), 1))]
        found = runner.map(player.play, seeds, FitRows)
        played = [tuple(map(np.array, each)) for each in found if each.terms]
        terms, _targets, scores = map(np.concatenate, zip(*played, strict=True))
        guesses = chances(terms, weights)
        loss = float(-(scores * np.log(guesses + 1e-9)).sum(axis=1).mean())
        yield FitRound(weights, len(terms), loss, honesty(guesses, scores))
        if not last:
            terms, targets, results = map(np.concatenate, zip(*played, *earlier, strict=True))
            if given.temper:
                weights = weights * tempering(terms @ weights, results)
            else:
                weights = fitted(terms, targets, pull, anchor, weights)
            earlier = played if any(player.weights) else []
