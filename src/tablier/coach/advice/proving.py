"""The solver as the coach uses it: on one thread and a count of nodes, so that it repeats."""

from collections.abc import Sequence
from functools import cache

from tablier.bots.baselines import MEGABYTE
from tablier.coach.advice.moments import Moment
from tablier.core.players import OVER
from tablier.search.choosing.question import DEEPEST
from tablier.search.parts.budget import Budget
from tablier.search.parts.clock import Clock
from tablier.search.parts.peek import is_settled
from tablier.search.parts.scores import NOT_YET
from tablier.search.parts.transpositions import Transpositions
from tablier.search.proving.depth_first import DepthFirst
from tablier.search.proving.solver import Attempt, Proof, evaluation_of, is_duel

MEMORY = 32 * MEGABYTE
EXHAUSTIVE = 0.7  # of the nodes; the rest follow only the likeliest ways to win


def prove(moment: Moment, budget: Budget) -> Proof | None:
    """Return the position's value, if that can be proved. The budget's steps are nodes."""
    if not is_duel(moment.state):
        return None
    for selective, share in (False, EXHAUSTIVE), (True, 1 - EXHAUSTIVE):
        nodes = int(share * (budget.steps or 0)) + 1
        clock = Clock(nodes, budget.seconds, None)
        proof = Attempt(moment.state, clock, nodes / 2, MEMORY, None).run(selective)
        clock.check()
        moment.board.check()
        if proof:
            return proof
    return None


def longest(moment: Moment, moves: Sequence[int], budget: Budget) -> int:
    """Return the first of these losing moves that holds out longest, as far as the budget sees."""
    game, evaluation = moment.game, evaluation_of(moment.game)
    clock = Clock(budget.steps, budget.seconds, None)
    table = Transpositions((budget.steps or 0) / 2, MEMORY)

    @cache
    def attacker(move: int) -> tuple[DepthFirst, bool] | None:
        board = moment.board.after(move)
        if board.player == OVER:
            return None
        prover = DepthFirst(board, 1 - moment.seat, game.actions, evaluation, table, None, clock)
        return prover, is_settled(evaluation, board)

    def survives(move: int, turns: int) -> bool:
        if not (found := attacker(move)):
            return False
        prover, counted = found
        return prover.prove(turns - counted, False) >= NOT_YET

    for turns in range(2, DEEPEST):
        place = next((place for place, move in enumerate(moves) if survives(move, turns)), None)
        if place is None or clock.stopped:
            break
        moves = moves[place:]
    clock.check()
    moment.board.check()
    return moves[0]
