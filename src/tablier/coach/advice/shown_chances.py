"""Winning chances as they are shown, and every seat's for the graph, which sees every card."""

from bisect import bisect
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any

from tablier.bots import learned
from tablier.core.board import Board
from tablier.core.game import Game
from tablier.core.guessing import Guesser
from tablier.core.players import CHANCE, OVER
from tablier.core.rng import Rng
from tablier.core.state import State
from tablier.core.strategy import CURVE_ODDS
from tablier.search.choosing.question import odds_of

PLAYOUTS = 24


def shown(game: Game[Any], chance: float) -> float:
    """Return what to show for a chance that the game's strongest evaluation gives."""
    strategy = game.strategy()
    return along(strategy.curve if strategy else (), chance)


def along(curve: Sequence[float], chance: float) -> float:
    """Read a `Strategy.curve`, which runs straight from each of its points to the next."""
    if not curve:
        return chance
    points, odds = (0, *curve, 1), min(max(odds_of(chance), CURVE_ODDS[0]), CURVE_ODDS[-1])
    step = bisect(CURVE_ODDS, odds, hi=len(CURVE_ODDS) - 1)
    share = (odds - CURVE_ODDS[step - 1]) / (CURVE_ODDS[step] - CURVE_ODDS[step - 1])
    return (1 - share) * points[step - 1] + share * points[step]


def chances(game: Game[Any], board: Board, searched: float | None) -> tuple[float, ...]:
    """Return the chances, given the one that the coach found for the seat to move, if any."""
    judged: Sequence[float] = even(game)
    if strategy := learned.shipped(game):
        evaluation = strategy.evaluation(strategy.weights())
        if isinstance(evaluation, Guesser):
            rng = Rng(0)
            ends = [evaluation.chances(_settled(evaluation, board, rng)) for _ in range(PLAYOUTS)]
            judged, searched = list(map(fmean, zip(*ends, strict=True))), None
        else:
            judged = evaluation.chances(board)
        if strategy.curve:
            judged = shared([along(strategy.curve, chance) for chance in judged], {})
    return tuple(judged) if searched is None else given(game, judged, board.player, searched)


def even(game: Game[Any]) -> tuple[float, ...]:
    """Return the chances where nothing is known."""
    rivals = len(game.sides) if game.goal == "win" else 2
    return (1 / (game.seats if game.individual else max(rivals, 2)),) * game.seats


def final(end: State[Any]) -> tuple[float, ...]:
    """Return what a finished game is worth to each seat, on the scale of the chances."""
    payoff = end.game.payoff()
    return tuple(payoff.chances(end.board())) if payoff else end.scores or ()


def given(game: Game[Any], chances: Sequence[float], seat: int, chance: float) -> tuple[float, ...]:
    """Return the chances once a seat's is known, and so that of its team."""
    if game.individual:
        return shared(chances, {seat: chance})
    sides = game.sides
    own = next(at for at, side in enumerate(sides) if seat in side)
    found: Sequence[float] = [chance if seat in side else chances[side[0]] for side in sides]
    if game.goal == "win" or (game.stakes and game.stakes.total is not None and len(sides) == 2):
        found = shared(found, {own: chance})
    by_seat = {each: worth for side, worth in zip(sides, found, strict=True) for each in side}
    return tuple(by_seat[each] for each in range(game.seats))


def shared(chances: Sequence[float], known: Mapping[int, float]) -> tuple[float, ...]:
    """Return the chances with some seats' set, and the rest sharing what is left in proportion."""
    others = [0 if seat in known else max(old, 1e-9) for seat, old in enumerate(chances)]
    left = max(1 - sum(known.values()), 0)
    return tuple(
        known[seat] if seat in known else left * old / sum(others)
        for seat, old in enumerate(others)
    )


def _settled(guesser: Guesser, board: Board, rng: Rng) -> Board:
    """Play on sensibly until the evaluation can judge the position."""
    while board.player != OVER and not guesser.rests(board):
        chance = board.player == CHANCE
        board = board.after(
            board.random_action(rng) if chance else guesser.guided_action(board, rng)
        )
    return board
