"""What `master` adds to its search in a duel: a proof's opening, proofs of its own, and traps."""

import math
from dataclasses import replace
from time import perf_counter

from tablier.core.state import State
from tablier.search.choosing.by_name import SEARCHES
from tablier.search.choosing.question import Question, Ranking, ranked
from tablier.search.choosing.traps import trap
from tablier.search.parts.budget import Budget
from tablier.search.parts.clock import Clock
from tablier.search.parts.scores import SUREST, UNIT
from tablier.search.parts.transpositions import Transpositions
from tablier.search.proving.best_first import BestFirst
from tablier.search.proving.solver import Attempt

BEST_FIRST, DEPTH_FIRST = 0.4, 0.35  # of the budget, at most. Most proofs take a few thousand nodes
PATIENT_NODES = 3_000_000  # for each of those. The book's proof allowed them two million
BRIEFEST = 0.02  # seconds. With fewer, starting and freeing a failed proof leaves the search none
QUICK_WIN = 10_000  # nodes in which to look for a quicker win than the one that is proved
REMEMBERED = 2**19
DECIDED = 2 * SUREST / UNIT  # log-odds beyond which a result is proved, or in the tables


def mastered(question: Question, *, patient: bool) -> Ranking:
    """Return a ranking whose first move is the one to play.

    If `patient`, the proof where the book ends may outlast the budget, on a slow machine too.
    """
    began, board, book = perf_counter(), question.board, question.strategy.book

    def left(nodes: int) -> Question:
        steps, seconds = question.budget.steps, question.budget.seconds + began - perf_counter()
        return replace(question, budget=Budget(steps and max(steps - nodes, 1), seconds))

    proved, nodes = None, 0
    if book and board.player == book.winner:
        if planned := [move for move in question.moves if move in book.moves(board)]:
            return Ranking(dict.fromkeys(planned, DECIDED), 0, 0)
        patient = patient and bool(question.tables) and book.ends(board)
        if patient or question.budget.seconds >= BRIEFEST:
            proved, nodes = _proved(question, patient)
    asked = left(nodes)
    if proved is not None:
        steps = min(asked.budget.steps or QUICK_WIN, QUICK_WIN)
        asked = replace(asked, budget=Budget(steps, asked.budget.seconds), threads=1)
    found = SEARCHES[question.strategy.search](asked)
    best, nodes = next(iter(found.odds.values())), nodes + found.nodes
    if best < -DECIDED and question.game.individual and question.game.seats == 2:
        plain = question.game.strategy()
        glance = plain.evaluation(plain.weights()) if plain else question.evaluation()
        proved = trap(replace(left(nodes), moves=list(found.odds)), glance, found.depth)
    if proved is None or best > DECIDED:  # the search's own win is the quickest
        return found
    return Ranking(ranked(found.odds | {proved: math.inf}), nodes, found.depth)


def _proved(question: Question, patient: bool) -> tuple[int | None, int]:
    """Return a move that is proved to win, if one is found, and the nodes that were spent.

    As in the book's proof, a depth-first search takes over where the best-first one is slow.
    """
    board, budget, tables = question.board, question.budget, question.tables

    def clock(share: float) -> Clock:
        if patient:
            return Clock(PATIENT_NODES, math.inf, question.stop)
        steps = budget.steps and int(share * budget.steps) + 1
        return Clock(steps, share * budget.seconds, question.stop)

    first, table = clock(BEST_FIRST), Transpositions(REMEMBERED, question.memory)
    prover = BestFirst(board, board.player, question.evaluation(), table, tables)
    won = prover.force(board, first)
    first.check()
    if won:
        return prover.first_move, first.nodes
    second, state = clock(DEPTH_FIRST), State(question.game, board)
    proof = Attempt(state, second, REMEMBERED, question.memory, tables).run(selective=True)
    second.check()
    winning = proof and proof.value == "win" and proof.move
    return state.action(winning) if winning else None, first.nodes + second.nodes
