"""Games that a network plays against itself, and what they teach."""

import random
import zlib
from dataclasses import dataclass
from typing import Any

import msgspec

from tablier.bots.learned import strategy_with
from tablier.bots.levels import LEVELS, LevelBot
from tablier.core.board import Board
from tablier.core.evaluation import Evaluation
from tablier.core.game import Game
from tablier.core.players import CHANCE, OVER
from tablier.core.rng import Rng
from tablier.core.seeds import derived
from tablier.search.inference import Inference
from tablier.search.networks import Network

BLUR = 0.2  # the noise in each move's log-odds, so that games differ
STRAY = 0.03  # how often a move is drawn at random, so that bad positions are met too
DECAY = 0.8  # lambda: how much of a position's target comes from beyond the next one
MOST_POSITIONS = 64  # from one game; neighbours say much the same


class Experience(msgspec.Struct):
    """Some positions of one game. Each list is by position, then by seat."""

    inputs: bytes  # compressed
    base: list[list[float]]  # the strengths under the game's own evaluation
    targets: list[list[float]]
    scores: list[float]  # the game's


@dataclass(frozen=True)
class SelfPlay:
    game: Game[Any]
    network: Network
    nodes: int
    seed: int

    def __call__(self, number: int) -> Experience:
        seed, strategy = derived(self.seed, number), strategy_with(self.game, self.network)
        evaluation, rng = strategy.evaluation(strategy.weights()), random.Random(seed)
        path, end = self._play(evaluation, seed, rng)
        later = scores = evaluation.chances(end)
        positions = []
        for board, strayed in reversed(path):
            if not evaluation.rests(board):
                later = evaluation.chances(board) if strayed else later
                continue
            guess = evaluation.chances(board)
            if strayed:  # what followed a random move says nothing of the position before it
                later = guess
                continue
            positions.append((board, later))
            later = [
                DECAY * one + (1 - DECAY) * other for one, other in zip(later, guess, strict=True)
            ]
        kept = rng.sample(positions, min(len(positions), MOST_POSITIONS))
        seen = [self._seen(evaluation, board) for board, _target in kept]
        end.check()
        inputs = zlib.compress(b"".join(each for each, _base in seen), 1)
        return Experience(
            inputs, [base for _each, base in seen], [each for _b, each in kept], scores
        )

    def _play(
        self, evaluation: Evaluation, seed: int, rng: random.Random
    ) -> tuple[list[tuple[Board, bool]], Board]:
        """Return each board with whether a random move left it, and the last board."""
        game, luck, path = self.game, Rng(seed), []
        bot = LevelBot(LEVELS["master"], seed, nodes=self.nodes, weights=self.network, tables=False)
        board = game.opening()
        while board.player != OVER:
            moves = [] if board.player == CHANCE else evaluation.worthwhile(board)
            strayed = len(moves) > 1 and rng.random() < STRAY
            if not moves:
                move = board.random_action(luck)
            elif strayed or len(moves) == 1:
                move = rng.choice(moves)
            else:
                world = board.redealt(board.player, luck) if game.hidden else board
                odds = bot.rank(game, world, exact=True).odds
                move = max(odds, key=lambda each: odds[each] + rng.gauss(0, BLUR))
            path.append((board, strayed))
            board = board.after(move)
        return path, board

    def _seen(self, evaluation: Evaluation, board: Board) -> tuple[bytes, list[float]]:
        inference = evaluation.refiner
        assert isinstance(inference, Inference)
        evaluation.chances(board)
        inputs = b"".join(map(inference.inputs, range(self.game.seats)))
        return inputs, evaluation.unrefined(board)
