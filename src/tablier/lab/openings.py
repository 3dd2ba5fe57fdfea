"""Random openings, which keep a match's games apart when its bots always answer alike."""

from itertools import accumulate
from math import ceil, log
from statistics import fmean, median_low
from typing import Any

from tablier.core.errors import TablierError
from tablier.core.game import Game
from tablier.core.language import _
from tablier.core.players import CHANCE, OVER
from tablier.core.rng import Rng

VARIETY = log(10_000)  # of openings, so that few of a long match's are drawn twice
LONGEST_SHARE = 1 / 3  # of a random game: the rest is the bots' to decide
TRIALS, TRIAL_MOVES = 40, 200
FEWEST_UNFINISHED = 4  # of the trials; `opening` then needs about ten draws at most


def usual_plies(game: Game[Any]) -> int:
    """Return how many random plies a match opens with: none where dice or cards vary the games.

    Nor does a lone team get any, which they would only handicap. Otherwise it is the fewest
    that give enough openings, and the same number for each seat.
    """
    if (game.hidden and game.chance_actions) or len(game.teams) == 1:
        return 0
    trials = [_trial(game, seed) for seed in range(TRIALS)]
    if fmean(luck for _choices, luck in trials) >= VARIETY:
        return 0
    length = median_low(len(choices) for choices, _luck in trials)
    most = min(ceil(length * LONGEST_SHARE), length - 1)
    for plies in range(game.seats, most, game.seats):
        if fmean(sum(choices[:plies]) for choices, _luck in trials) >= VARIETY:
            return plies
    return max(most, 0)


def _trial(game: Game[Any], seed: int) -> tuple[list[float], float]:
    """Play at random. Return the log of each ply's number of moves, and that of all chance's."""
    board, rng, choices, luck = game.opening(), Rng(seed), list[float](), 0.0
    while board.player != OVER and len(choices) < TRIAL_MOVES and luck < 2 * VARIETY:
        if board.player == CHANCE:
            luck += log(len(board.actions()))
        else:
            choices.append(log(len(board.actions())))
        board = board.after(board.random_action(rng))
    return choices, luck


def check_plies(game: Game[Any], plies: int) -> None:
    """Raise TablierError if so many random plies would hardly ever leave the bots a game."""
    rng = Rng(0)
    unfinished = accumulate(int(_drawn(game, plies, rng) is not None) for _each in range(TRIALS))
    if FEWEST_UNFINISHED not in unfinished:
        sentence = _("{game} is nearly always over after {count} random plies. Ask for fewer.")
        raise TablierError(sentence.format(game=game.title, count=plies))


def opening(game: Game[Any], plies: int, seed: int) -> list[str]:
    """Return so many random moves of the seats, and chance's between them. The game goes on."""
    rng = Rng(seed)
    while (moves := _drawn(game, plies, rng)) is None:
        pass
    return moves


def _drawn(game: Game[Any], plies: int, rng: Rng) -> list[str] | None:
    board, moves = game.opening(), []
    while plies and board.player != OVER:
        plies -= board.player != CHANCE
        action = board.random_action(rng)
        moves.append(game.token(board, action))
        board = board.after(action)
    return None if moves and board.player == OVER else moves
