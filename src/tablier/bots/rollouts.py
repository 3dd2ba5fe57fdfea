"""Rollouts: each move is played on many times with the same dice, and their luck is taken off.

A roll's *luck* is how much better the position looks after it than after the average roll. That
averages to nothing however the position is judged, so taking it off leaves only less noise.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from operator import mul
from statistics import fmean, stdev
from typing import Any

from tablier.core.board import Board
from tablier.core.errors import TablierError
from tablier.core.game import Game
from tablier.core.inputs import checked_seed, within
from tablier.core.language import _
from tablier.core.players import CHANCE, OVER
from tablier.core.rng import Rng
from tablier.core.seeds import derived
from tablier.core.state import State
from tablier.core.strategy import Strategy
from tablier.search.choosing.question import maxn_for
from tablier.search.parts.clock import Clock

USUAL_MOVES, FEWEST_TRIALS, MOST_TRIALS = 4, 16, 10**6


@dataclass(frozen=True)
class Rollout:
    """One move's result, for its mover. The margins are halves of 95% intervals."""

    move: str
    chance: float
    margin: float
    loss: float  # against the best of the moves that were tried
    loss_margin: float  # narrower than the chances' margins suggest, as the dice were shared


def can_roll_out(game: Game[Any]) -> bool:
    strategy = game.strategy() if game.chance_actions and game.individual else None
    return bool(strategy and strategy.search == "maxn")


def rollout(
    state: State[Any],
    moves: Sequence[str] | None = None,
    *,
    trials: int = 100,
    rolls: int | None = None,
    seed: int | None = None,
) -> list[Rollout]:
    """Return these moves, or the four that look best, as they fare in so many trials: best first.

    A trial goes on to the end; or for so many `rolls`, and is then judged. Raises TablierError.
    """
    from tablier.bots import learned  # late, so that `import tablier` stays light

    game, seed = state.game, checked_seed(seed)
    if not (can_roll_out(game) and (strategy := learned.shipped(game))):
        raise TablierError(_("Rollouts need a game with dice, an evaluation and nothing hidden."))
    if state.player < 0:
        raise TablierError(_("A rollout needs a seat to be on the move."))
    count = within("trials", trials, FEWEST_TRIALS, MOST_TRIALS)
    most = math.inf if rolls is None else within("rolls", rolls, 1, MOST_TRIALS)
    roller, board = Roller(strategy, state.board()), state.board()
    given = [moves] if isinstance(moves, str) else moves
    actions = roller.likeliest(board) if given is None else dict.fromkeys(map(state.action, given))
    results = {
        action: [
            roller.trial(board.after(action), board.player, most, derived(seed, trial))
            for trial in range(count)
        ]
        for action in actions
    }
    board.check()
    order = sorted(results, key=lambda action: -fmean(results[action]))
    found = []
    for action in order:
        own = results[action]
        losses = [best - each for best, each in zip(results[order[0]], own, strict=True)]
        chance = min(max(fmean(own), 0), 1)
        found.append(
            Rollout(state.move(action), chance, _margin(own), fmean(losses), _margin(losses))
        )
    return found


class Roller:
    """Plays every seat by its best move at a glance."""

    def __init__(self, strategy: Strategy, board: Board) -> None:
        self._evaluation = strategy.evaluation(strategy.weights())
        self._search = maxn_for(strategy, board, self._evaluation, Clock(None, math.inf, None))

    def likeliest(self, board: Board) -> list[int]:
        self._search.restart(board)
        moves = self._evaluation.worthwhile(board)
        return sorted(moves, key=lambda move: -self._search.value(move, 2)[board.player])[
            :USUAL_MOVES
        ]

    def trial(self, board: Board, seat: int, rolls: float, seed: int) -> float:
        search, dice, luck = self._search, Rng(seed), 0.0
        while board.player != OVER and (rolls or board.player != CHANCE):
            if board.player == CHANCE:
                search.restart(board)
                found = {each: search.value(each, 1)[seat] for each in board.actions()}
                move, weights, rolls = board.random_action(dice), board.weights(), rolls - 1
                luck += found[move] - sum(map(mul, found.values(), weights)) / sum(weights)
            else:
                move = search.best(board)
            board = board.after(move)
        return self._evaluation.chances(board)[seat] - luck


def _margin(results: Sequence[float]) -> float:
    """Student's 97.5th percentile is within 1% of this from sixteen trials on."""
    return (1.96 + 2.5 / (len(results) - 1)) * stdev(results) / math.sqrt(len(results))
