"""Ranks first moves, allowing for the luck that puts some move first among fifty."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from tablier.core.players import OVER
from tablier.core.state import State
from tablier.lab.intervals import Figure, share
from tablier.lab.playtest.play.tally import Score
from tablier.search.parts.peek import symmetric_key


@dataclass(frozen=True)
class Opening:
    move: str
    mirrors: list[str]  # moves that are the same but for symmetry, and are counted with it
    score: Figure  # for the seat that played it
    estimate: float  # the score, drawn towards the mean as far as luck explains the spread
    stands_out: Literal["better", "worse"] | None  # than the mean, allowing for all the others


@dataclass(frozen=True)
class Openings:
    controlled: bool  # whether we chose the move, or else the bots did, after chance
    mean: Figure
    moves: list[Opening]  # the best estimate first


def mirror_images(start: State[Any], moves: Sequence[str]) -> dict[str, list[str]]:
    """Return, for the first of each set of moves that the game knows to be alike, the others."""
    alike = defaultdict(list)
    for move in moves:
        board = start.play(move).board()
        keyless = start.game.hidden or board.player == OVER  # searches never ask for those keys
        alike[move if keyless else symmetric_key(board)].append(move)
    return {first: others for first, *others in alike.values()}


def ranked(
    scores: Mapping[str, Score],
    mirrors: Mapping[str, list[str]],
    alpha: float,
    *,
    controlled: bool,
) -> Openings | None:
    """Return the openings, if there are two or more. `alpha` is for all of them together."""
    scores = _pooled(scores, mirrors)
    if len(scores) < 2:
        return None
    each = list(scores.values())
    mean = share(sum(score.total for score in each), sum(score.games for score in each))
    spread, luck = _true_variance(each, mean.value), mean.value * (1 - mean.value)
    moves = []
    for move, score in scores.items():
        sure = share(score.total, score.games, alpha / len(scores))
        trust = spread / (spread + luck / score.games) if spread else 0
        moves.append(
            Opening(
                move,
                mirrors.get(move, []),
                share(score.total, score.games),
                mean.value + trust * (sure.value - mean.value),
                "better" if sure.low > mean.value else "worse" if sure.high < mean.value else None,
            )
        )
    moves.sort(key=lambda opening: (-opening.estimate, -opening.score.value, opening.move))
    return Openings(controlled, mean, moves)


def _pooled(scores: Mapping[str, Score], mirrors: Mapping[str, list[str]]) -> dict[str, Score]:
    firsts = {other: first for first, others in mirrors.items() for other in others}
    pooled: defaultdict[str, Score] = defaultdict(Score)
    for move, score in scores.items():
        if (fresh := score.discounted()).games:
            pool = pooled[firsts.get(move, move)]
            pool.total, pool.games = pool.total + fresh.total, pool.games + fresh.games
    return pooled


def _true_variance(scores: Sequence[Score], mean: float) -> float:
    """Return the variance among moves that luck does not explain, by the method of moments.

    Luck is granted a standard error more than its mean, or half of all maps of noise would glow.
    """
    games = sum(score.games for score in scores)
    seen = sum(score.games * (score.total / score.games - mean) ** 2 for score in scores)
    freedom = len(scores) - 1
    luck = (freedom + math.sqrt(2 * freedom)) * mean * (1 - mean)
    return max(seen - luck, 0) / (games - sum(score.games**2 for score in scores) / games)
