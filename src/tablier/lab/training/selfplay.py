"""Games that a network plays against itself, and what they teach.

A position's target is TD(lambda) over what the search expected at each later position. Where the
search averages over chance, the luck of each outcome is taken out, which leaves far less noise.
"""

import math
import random
from array import array
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import msgspec

from tablier.bots.baselines import MEGABYTE
from tablier.bots.learned import strategy_with
from tablier.core.board import Board
from tablier.core.game import Game
from tablier.core.players import CHANCE, OVER
from tablier.core.rng import Rng
from tablier.core.seeds import derived
from tablier.core.strategy import Strategy
from tablier.search.choosing.by_name import SEARCHES
from tablier.search.choosing.maxn import MaxN
from tablier.search.choosing.question import DEEPEST, Question, Ranking, chance_of
from tablier.search.network.inference import Inference
from tablier.search.network.weights import Network
from tablier.search.parts.budget import Budget
from tablier.search.parts.clock import Clock

DECAY = 0.75  # lambda: how much of a position's target comes from beyond its own search
# How often a move is drawn at random, so that games differ and bad positions are met too.
STRAY, STRAY_WITH_CHANCE = 0.07, 0.02
MOST_POSITIONS = 256  # from one game
MEMORY = 16 * MEGABYTE

Chances = Sequence[float]  # by seat


class Experience(msgspec.Struct):
    """Some positions of one game, as arrays in this machine's byte order."""

    sizes: bytes  # 32 bits each: how many inputs a position has, but for zeros
    inputs: bytes  # as `Inference.inputs` gives them
    # Floats by position, then by seat from the viewer on.
    base: bytes  # the strengths under the game's own evaluation
    targets: bytes


class SelfPlayStep(NamedTuple):
    board: Board
    move: int
    teaches: bool  # whether a search would judge this position as it stands
    expected: Chances | None = None  # with good play from here
    found: Chances | None = None  # after the move, if it was chance's
    strayed: bool = False


@dataclass(frozen=True)
class SelfPlay:
    game: Game[Any]
    network: Network
    nodes: int
    seed: int

    def __call__(self, number: int) -> Experience:
        seed = derived(self.seed, number)
        player = Player(self.game, strategy_with(self.game, self.network), self.nodes, seed)
        board, path = self.game.opening(), list[SelfPlayStep]()
        while board.player != OVER:
            path.append(player.step(board, path))
            board = board.after(path[-1].move)
        lessons = targets(path, player.evaluation.chances(board))
        lessons = random.Random(seed).sample(lessons, min(len(lessons), MOST_POSITIONS))
        experience = player.experience(lessons)
        board.check()
        return experience


def targets(path: Sequence[SelfPlayStep], scores: Chances) -> list[tuple[Board, Chances]]:
    """Walk back from the end. What follows a random move says nothing of the position before it."""
    lessons: list[tuple[Board, Chances]] = []
    later: Chances | None = scores
    for step in reversed(path):
        if step.strayed or later is None:
            later = step.expected
        elif step.expected:
            decay = DECAY if step.teaches else 1
            parts = zip(step.expected, later, step.found or step.expected, strict=True)
            later = [expected + decay * (came - found) for expected, came, found in parts]
        if step.teaches and later:
            lessons.append((step.board, later))
    return lessons


class Player:
    """Plays every seat of one game."""

    def __init__(self, game: Game[Any], strategy: Strategy, nodes: int, seed: int) -> None:
        self.evaluation = strategy.evaluation(strategy.weights())
        self._strategy = replace(strategy, evaluation=lambda _weights: self.evaluation)
        self._game, self._budget = game, Budget(nodes)
        self._random, self._luck = random.Random(seed), Rng(seed)
        self._opening = self._random.randrange(2 * game.seats + 1)  # plies played at random

    def step(self, board: Board, path: Sequence[SelfPlayStep]) -> SelfPlayStep:
        if board.player == CHANCE:
            return self._roll(board) if self._strategy.search == "maxn" else self._deal(board, path)
        moves = self.evaluation.worthwhile(board)
        self._random.shuffle(moves)
        step = self._choose(board, moves)
        stray = STRAY_WITH_CHANCE if self._game.chance_actions else STRAY
        if moves[0] != step.move and (len(path) < self._opening or self._random.random() < stray):
            return step._replace(move=moves[0], strayed=True)
        return step

    def _roll(self, board: Board) -> SelfPlayStep:
        move, rests = board.random_action(self._luck), self.evaluation.rests(board)
        outcomes, weights, search = board.actions(), board.weights(), self._maxn(board)
        found = [search.value(outcome, 1) for outcome in outcomes]
        expected = [
            sum(map(math.prod, zip(column, weights, strict=True))) / sum(weights)
            for column in zip(*found, strict=True)
        ]
        return SelfPlayStep(board, move, rests, expected, found[outcomes.index(move)])

    def _deal(self, board: Board, path: Sequence[SelfPlayStep]) -> SelfPlayStep:
        """In a run of chance's moves, a search stops at the first position that it can judge."""
        rested = path and path[-1].board.player == CHANCE and self.evaluation.rests(path[-1].board)
        teaches = self.evaluation.rests(board) and not rested
        move = board.random_action(self._luck)
        return SelfPlayStep(
            board, move, teaches, self.evaluation.chances(board) if teaches else None
        )

    def _choose(self, board: Board, moves: list[int]) -> SelfPlayStep:
        ranking, search = self._rank(board, moves), self._strategy.search
        move, odds = next(iter(ranking.odds.items()))
        teaches = self.evaluation.rests(board)
        if search in ("alphabeta", "best-reply"):  # these follow a capture, and do not judge it
            teaches = teaches and move not in self.evaluation.forced(board)
        if self._game.seats == 2 and search != "worlds":
            chance = chance_of(odds)
            return SelfPlayStep(
                board, move, teaches, [chance, 1 - chance][:: -1 if board.player else 1]
            )
        if search == "maxn":
            return SelfPlayStep(board, move, teaches, self._maxn(board).value(move, ranking.depth))
        # The other searches know only the mover's chance, and from its own gloomy or partial view.
        return SelfPlayStep(
            board, move, teaches, self.evaluation.chances(board) if teaches else None
        )

    def _rank(self, board: Board, moves: list[int]) -> Ranking:
        question = Question(
            game=self._game,
            strategy=self._strategy,
            weights=(),
            board=board.redealt(board.player, self._luck) if self._game.hidden else board,
            history=(),
            moves=moves,
            depth=DEEPEST,
            exact=False,
            budget=self._budget,
            threads=1,
            memory=MEMORY,
            seed=self._luck.new_seed(),
            stop=None,
        )
        return SEARCHES[self._strategy.search](question)

    def _maxn(self, board: Board) -> MaxN:
        return MaxN(board, self.evaluation, self._strategy.width, Clock(None, math.inf, None))

    def experience(self, lessons: Sequence[tuple[Board, Chances]]) -> Experience:
        inference = self.evaluation.refiner
        assert isinstance(inference, Inference)
        inputs, base, wanted = [], array("f"), array("f")
        for board, target in lessons:
            self.evaluation.chances(board)
            inputs.append(inference.inputs())
            strengths, viewer = self.evaluation.unrefined(board), inference.viewer
            base.extend([*strengths[viewer:], *strengths[:viewer]])
            wanted.extend([*target[viewer:], *target[:viewer]])
        sizes = array("i", [len(each) // 4 for each in inputs])
        return Experience(sizes.tobytes(), b"".join(inputs), base.tobytes(), wanted.tobytes())
