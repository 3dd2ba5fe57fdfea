"""Games that a network plays against itself, and what they teach.

A position's target is TD(lambda) over what the search expected at each later position. Where the
search averages over chance, the luck of each outcome is taken out, which leaves far less noise.
"""

import math
import random
from array import array
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from operator import mul
from typing import Any, NamedTuple

import msgspec

from tablier.bots.learned import strategy_with, trusting
from tablier.core.board import Board
from tablier.core.evaluation import Evaluation
from tablier.core.game import Game
from tablier.core.players import CHANCE, OVER
from tablier.core.rng import Rng
from tablier.core.seeds import derived
from tablier.core.strategy import Strategy
from tablier.search.choosing.question import DEEPEST, chance_of, maxn_for
from tablier.search.network.inference import Inference
from tablier.search.network.weights import Network
from tablier.search.parts.budget import Budget
from tablier.search.parts.clock import Clock
from tablier.search.playing.making import ranker_for

# Lambda: how much of a position's target comes from beyond its own search. In a long game without
# chance it is greater, or the result would take very many rounds to reach the early positions.
DECAY, GREATEST_DECAY = 0.75, 0.95
HORIZONS = 7  # in such a game, a target looks ahead by the game's length over this
# How often a move is drawn at random, so that games differ and bad positions are met too.
STRAY, LATE_STRAY, STRAY_WITH_CHANCE = 0.07, 0.025, 0.01
LATE = 20  # plies. Each random move cuts a target's view short, so a long game has them less often
RUNNER_UP = 0.08  # how often the second-best move is played, where chance's luck is taken out
# In some games, a choice between two moves is as likely to go either way. That leads to stages
# which good play seldom reaches, but must weigh.
UNDECIDED_GAMES = 0.25
MOST_POSITIONS = 256  # from one game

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

    @cached_property
    def _player(self) -> "Player":
        strategy = trusting(strategy_with(self.game, self.network, playing=True))
        return Player(self.game, strategy, self.nodes)

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "_player"}

    def __call__(self, number: int) -> Experience:
        seed, player, path = derived(self.seed, number), self._player, list[SelfPlayStep]()
        board = player.begin(seed)
        while board.player != OVER:
            path.append(player.step(board, path))
            board = board.after(path[-1].move)
        longer = (
            0 if self.game.chance_actions else min(1 - HORIZONS / max(len(path), 1), GREATEST_DECAY)
        )
        lessons = targets(path, player.evaluation.chances(board), max(DECAY, longer))
        lessons = random.Random(seed).sample(lessons, min(len(lessons), MOST_POSITIONS))
        found = experience(player.evaluation, lessons)
        board.check()
        return found


def targets(
    path: Sequence[SelfPlayStep], scores: Chances, decay: float = DECAY
) -> list[tuple[Board, Chances]]:
    """Walk back from the end. What follows a random move says nothing of the position before it."""
    lessons: list[tuple[Board, Chances]] = []
    later: Chances | None = scores
    for step in reversed(path):
        if step.strayed or later is None:
            later = step.expected
        elif step.expected:
            kept = decay if step.teaches else 1
            parts = zip(step.expected, later, step.found or step.expected, strict=True)
            later = [expected + kept * (came - found) for expected, came, found in parts]
        if step.teaches and later:
            lessons.append((step.board, later))
    return lessons


class Player:
    """Plays every seat of one game after another."""

    def __init__(self, game: Game[Any], strategy: Strategy, nodes: int) -> None:
        self.evaluation = strategy.evaluation(strategy.weights())
        self._game = game
        self._strategy = replace(strategy, evaluation=lambda _weights: self.evaluation)
        self._ranker = ranker_for(game, self._strategy, Budget(nodes), DEEPEST, master=True)
        self._maxn = maxn_for(
            strategy, game.opening(), self.evaluation, Clock(None, math.inf, None)
        )

    def begin(self, seed: int) -> Board:
        self._random, self._luck = random.Random(seed), Rng(seed)
        self._opening = self._random.randrange(2 * self._game.seats + 1)  # plies played at random
        self._undecided = self._random.random() < UNDECIDED_GAMES
        board: Board = self._game.opening()
        if self._strategy.scatter:
            self._strategy.scatter(board, self._luck)
        return board

    def step(self, board: Board, path: Sequence[SelfPlayStep]) -> SelfPlayStep:
        if board.player == CHANCE:
            return self._roll(board) if self._strategy.search == "maxn" else self._deal(board, path)
        moves, dice = self.evaluation.worthwhile(board), self._game.chance_actions
        self._random.shuffle(moves)
        seen = board.redealt(board.player, self._luck) if self._game.hidden else board
        best, odds, runner_up = self._ranker.ranked(seen, moves, DEEPEST, self._luck)
        step, move, drawn = self._chosen(board, best, odds), best, self._random.random()
        stray = STRAY_WITH_CHANCE if dice else STRAY if len(path) < LATE else LATE_STRAY
        if len(path) < self._opening or drawn < stray:
            move = moves[0]
        elif dice and drawn < (0.5 if self._undecided and len(moves) == 2 else RUNNER_UP):
            move = runner_up
        return step if move == best else step._replace(move=move, strayed=True)

    def _roll(self, board: Board) -> SelfPlayStep:
        move, rests = board.random_action(self._luck), self.evaluation.rests(board)
        outcomes, weights = board.actions(), board.weights()
        self._maxn.restart(board)
        found, total = [self._maxn.value(outcome, 1) for outcome in outcomes], sum(weights)
        expected = [sum(map(mul, column, weights)) / total for column in zip(*found, strict=True)]
        return SelfPlayStep(board, move, rests, expected, found[outcomes.index(move)])

    def _deal(self, board: Board, path: Sequence[SelfPlayStep]) -> SelfPlayStep:
        """In a run of chance's moves, a search stops at the first position that it can judge."""
        rested = path and path[-1].board.player == CHANCE and self.evaluation.rests(path[-1].board)
        teaches = self.evaluation.rests(board) and not rested
        move = board.random_action(self._luck)
        return SelfPlayStep(
            board, move, teaches, self.evaluation.chances(board) if teaches else None
        )

    def _chosen(self, board: Board, move: int, odds: float) -> SelfPlayStep:
        teaches, search = self.evaluation.rests(board), self._strategy.search
        if search in ("alphabeta", "best-reply"):  # these follow a capture, and do not judge it
            teaches = teaches and move not in self.evaluation.forced(board)
        if self._game.seats == 2 and search != "worlds":
            chance = chance_of(odds)
            return SelfPlayStep(
                board, move, teaches, [chance, 1 - chance][:: -1 if board.player else 1]
            )
        if search == "maxn":
            self._maxn.restart(board)
            return SelfPlayStep(board, move, teaches, self._maxn.value(move, self._ranker.depth))
        # The other searches know only the mover's chance, and from its own gloomy or partial view.
        return SelfPlayStep(
            board, move, teaches, self.evaluation.chances(board) if teaches else None
        )


def experience(evaluation: Evaluation, lessons: Sequence[tuple[Board, Chances]]) -> Experience:
    """Return what an evaluation's network sees of some positions, with the chances to learn."""
    inference = evaluation.refiner
    assert isinstance(inference, Inference)
    inputs, base, wanted = [], array("f"), array("f")
    for board, target in lessons:
        evaluation.chances(board)
        inputs.append(inference.inputs())
        strengths, viewer = evaluation.unrefined(board), inference.viewer
        base.extend([*strengths[viewer:], *strengths[:viewer]])
        wanted.extend([*target[viewer:], *target[:viewer]])
    sizes = array("i", [len(each) // 4 for each in inputs])
    return Experience(sizes.tobytes(), b"".join(inputs), base.tobytes(), wanted.tobytes())
