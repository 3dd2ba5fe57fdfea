"""What to play in a duel that is lost against best play: the turn likeliest to draw a slip.

Only the turns that hold out longest are weighed, since a quick win is seldom missed. The rival is
then taken to judge each of its turns at a glance, and to prefer those that look better.
"""

import math
import random
from collections.abc import Iterator, Sequence
from itertools import islice

from tablier.core.board import Board
from tablier.core.evaluation import Evaluation
from tablier.core.players import OVER
from tablier.search.choosing.alphabeta import AlphaBeta
from tablier.search.choosing.question import Question, chance_of, odds_of
from tablier.search.parts.clock import Clock
from tablier.search.parts.peek import is_settled
from tablier.search.parts.scores import SUREST, UNIT, WIN
from tablier.search.parts.transpositions import Transpositions

DOUBT = 1.0  # a turn that looks this much worse, in log-odds, is chosen e times less often
PLAIN_WIN = 8.0  # how a turn that wins at once looks
LIKELIEST, MOST_TURNS = 6, 300
DEPTHS = 3, 5  # from the reply on
REMEMBERED = 2**16
WHIM = 0.2  # by this share of itself, a turn's hope varies with the seed

Turn = tuple[int, Board, int, Board]  # its first move; and its last, between two boards


def trap(question: Question, glance: Evaluation, lost_at: int) -> int | None:
    """Return the first move of the most hopeful turn; None if there is no hope, or no time.

    The question's moves are tried in order, and all lose at the depth `lost_at`. The rival judges
    by `glance`.
    """
    clock = Clock(question.budget.steps, question.budget.seconds, question.stop)
    evaluation, table = question.evaluation(), Transpositions(REMEMBERED, question.memory)
    seat, drawn, chosen = question.board.player, random.Random(question.seed), None

    def value(turn: Turn, depth: int, alpha: int, beta: int) -> int:
        actions, tables = question.game.actions, question.tables
        search = AlphaBeta(turn[1], actions, evaluation, False, table, tables, clock)
        return search.value(turn[2], depth, alpha, beta)

    def hope(board: Board, depth: int) -> float:
        if board.player != 1 - seat:
            return evaluation.chances(board)[seat] if board.player == OVER else 0
        replies = islice(_turns(glance, board, board.actions()), MOST_TURNS)
        looks = sorted(((_look(glance, turn), turn) for turn in replies), key=lambda pair: -pair[0])
        total = weights = 0.0
        for look, reply in looks[:LIKELIEST]:
            weight = math.exp((look - looks[0][0]) / DOUBT)
            total += weight * chance_of(-value(reply, depth, -WIN, WIN) / UNIT)
            weights += weight
        return total / weights

    turns = list(islice(_turns(glance, question.board, question.moves), MOST_TURNS))
    lost, depth = -2 * SUREST, max(lost_at - 1, 1)
    lasting = [
        turn for turn in turns if not clock.stopped and value(turn, depth, lost, lost + 1) > lost
    ]
    turns = [] if clock.stopped else lasting or turns
    for depth in DEPTHS:
        hopes = []
        for turn in turns:
            found = hope(turn[3], depth) * drawn.lognormvariate(0, WHIM)
            if clock.stopped:
                break
            hopes.append((found, turn))
        clock.check()
        hopes.sort(key=lambda pair: -pair[0])
        turns = [turn for found, turn in hopes[: 2 * LIKELIEST] if found > 1e-4]
        chosen = turns[0][0] if turns else chosen
    return chosen


def _look(glance: Evaluation, turn: Turn) -> float:
    odds = odds_of(glance.chances(turn[3])[turn[1].player])
    return min(max(odds, -PLAIN_WIN), PLAIN_WIN)


def _turns(evaluation: Evaluation, board: Board, moves: Sequence[int]) -> Iterator[Turn]:
    for move in moves:
        after = board.after(move)
        if after.player != board.player or is_settled(evaluation, after):
            yield move, board, move, after
        else:
            for _first, before, last, end in _turns(evaluation, after, after.actions()):
                yield move, before, last, end
