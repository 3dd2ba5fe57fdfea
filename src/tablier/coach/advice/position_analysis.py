"""The one analysis of a position, from which hints, pauses and reviews all take move and figure.

It depends on the moment and the effort alone, so any process finds the same.
"""

from dataclasses import dataclass, replace
from functools import lru_cache

from tablier.coach.advice import proving, wins
from tablier.coach.advice.moments import Moment
from tablier.coach.advice.searching import Choice, ranked, solver_budget
from tablier.core.players import OVER
from tablier.search.proving.solver import is_duel

# Shares of the effort. A search that ends in a proof takes less than its share.
CHOOSING, PROVING, RESISTING = 0.7, 0.1, 0.3
LOPSIDED, PROVING_LOPSIDED = 0.3, 0.4  # this far from an even chance, a proof is likely
SHARED, TRIED_FOR_SHARING = 0.501, 8  # a win for two is worth half; so many moves are tried for it


@dataclass(frozen=True)
class Analysis:
    best: Choice
    sharers: int = 0  # if `best` wins in this turn: among how many winners
    doomed: bool = False  # whether every move loses, or lets the next seat win in its turn


@lru_cache(maxsize=256)
def analyse(moment: Moment, seconds: float) -> Analysis:
    """The best move takes a win in one turn, and allows none that could be avoided."""
    seconds *= moment.game.tutor().thought(moment.board)
    legal = moment.board.actions()
    if won := [action for action in legal if wins.takes(moment, action)]:
        quickest = max(won, key=lambda action: _ends(moment, action))
        return Analysis(Choice(quickest, 1, True), sharers=1)
    found = ranked(moment, CHOOSING * seconds)
    order = list(dict.fromkeys([*(each.action for each in found), *legal]))
    if moment.game.seats > 2 and found[0].chance < SHARED:
        for action in order[:TRIED_FOR_SHARING]:
            if wins.takes(moment, action, sharers=2):
                return Analysis(Choice(action, 0.5, True), sharers=2)
    safe = (action for action in order if not wins.allows(moment, action))
    if (first := next(safe, None)) is None:
        slowest = min(order, key=lambda action: _ends(moment, action))
        return Analysis(Choice(slowest, 0, True), doomed=True)
    best = found[0]
    if first != best.action and not best.proved:
        best = next(iter(ranked(moment, PROVING * seconds, [first])), best)
    best = replace(best, action=first)
    if not best.proved:
        share = PROVING_LOPSIDED if abs(best.chance - 0.5) > LOPSIDED else PROVING
        best = proved(moment, best, share * seconds)
    if best.proved and not best.chance and is_duel(moment.state):
        budget = solver_budget(moment, RESISTING * seconds)
        best = replace(best, action=proving.longest(moment, [first, *safe], budget))
    return Analysis(best)


def proved(moment: Moment, best: Choice, seconds: float) -> Choice:
    """Return the solver's value with a move that keeps it, or `best` if nothing is proved."""
    proof = proving.prove(moment, solver_budget(moment, seconds))
    if proof is None or proof.move is None:
        return best
    if proof.value == "loss":
        return Choice(best.action, 0, True)
    return Choice(moment.state.action(proof.move), 1 if proof.value == "win" else 0.5, True)


def _ends(moment: Moment, action: int) -> bool:
    return moment.board.after(action).player == OVER
