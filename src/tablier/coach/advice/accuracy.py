"""Accuracy: what a seat's moves cost, against what moves picked at random would have cost.

Costs are in log-odds, so that a seat that is far behind or ahead is still judged on its choices.
The numbers were chosen on games between the levels, as `benchmarks/accuracy.py` plays them.
"""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from tablier.coach.advice.analyst import Analyst
from tablier.coach.advice.searching import ranking
from tablier.coach.advice.verdicts import GRADES, Verdict
from tablier.search.choosing.question import odds_of

SURVEYING = 0.2  # of the effort, for a search of every move
SUREST = 6  # log-odds; a proof counts as this
JUDGED = 0.2  # the verdict's say in a cost: it sees further than that search, but varies more
FULL_STAKE = 2  # a choice with less at stake weighs less
BLUNDERING, DEAREST = 2, 3  # in random moves: the least cost of a win in one, and the most of any
AT_RANDOM = 0.25  # the accuracy of moves that cost as much as random ones
FEWEST = 3  # choices that mattered


class Mark(NamedTuple):
    cost: float  # of the move, where a random one costs 1
    weight: float


def mark(analyst: Analyst, verdict: Verdict) -> Mark | None:
    """Return how a move counts, or None if the game was lost or all moves were much the same."""
    moment, best, played = verdict.moment, verdict.best, verdict.played
    if verdict.was_lost and not verdict.grade:
        return None
    found = ranking(moment, SURVEYING * analyst.thought(moment), moment.board.actions()).odds
    odds = {action: _bounded(each) for action, each in found.items()}
    stake = max(odds.values()) - fmean(odds.values())
    least = GRADES["inaccuracy"][0] * moment.game.tutor().blunder
    if stake < least and not verdict.grade:
        return None
    stake, cost = max(stake, least), 0.0
    if played.action != best.action and not (played.proved and played.chance >= best.chance):
        # Playouts may not have tried every move.
        surveyed = max(odds.values()) - odds.get(played.action, min(odds.values()))
        judged = _bounded(odds_of(best.chance)) - _bounded(odds_of(played.chance))
        cost = ((1 - JUDGED) * surveyed + JUDGED * max(judged, 0)) / stake
    if verdict.misses or verdict.allows:
        return Mark(min(max(cost, BLUNDERING), DEAREST), FULL_STAKE)
    return Mark(min(cost, DEAREST), min(stake, FULL_STAKE))


def accuracy(marks: Sequence[Mark | None]) -> float | None:
    """Return from 0 to 1 how well a seat chose, or None if too few of its choices mattered."""
    counted = [each for each in marks if each]
    if len(counted) < FEWEST:
        return None
    return float(AT_RANDOM ** fmean([m.cost for m in counted], [m.weight for m in counted]))


def _bounded(odds: float) -> float:
    return min(max(odds, -SUREST), SUREST)
