"""Alpha-beta for games without chance or secrets: one seat against the rest.

Scores are log-odds in `UNIT`s, for the side to move. A seat may move several times running, and
rivals move for one side. In best-reply search only one rival, any of them, answers each move.
A *choice* is a move and who plays it: `seat * actions + move`.
"""

from typing import Any

import cython
from cython.cimports.libc.math import logf
from cython.cimports.libc.string import memset
from cython.cimports.tablier.search.parts.ordering import KILLER

from tablier.core import bits
from tablier.core.board import Board
from tablier.core.evaluation import Evaluation
from tablier.core.players import OVER
from tablier.search.endgames.tables import Tables
from tablier.search.parts.clock import Clock
from tablier.search.parts.ordering import Ordering
from tablier.search.parts.scores import (
    EXTENSION,
    FEARED,
    PROVED,
    SUREST,
    TABLED,
    UNIT,
    UNKNOWN,
    WIN,
)
from tablier.search.parts.stack import Frame
from tablier.search.parts.transpositions import Transpositions

LOWER, UPPER = 1, 2  # what a stored score is known to be; both if it is exact
NO_MOVE = 2**24 - 1
SHALLOW = 4  # the greatest depth at which a `margin` is trusted

# Merits, by which moves are tried: the table's move, the game's priorities, killers, history.
REMEMBERED, PRIORITY = 2**30, 2**17


def packed(depth: int, bounds: int, move: int, score: int) -> int:
    return depth << 56 | bounds << 48 | move << 16 | score + 32768


def from_root(score: int, ply: int) -> int:
    """Count a proved score's moves from `ply` further up. The table counts from the position."""
    if score > PROVED:
        return score - ply
    return score + ply if score < -PROVED else score


class AlphaBeta:
    """A search from one position, for one thread. Threads help each other through the table."""

    tables: Any  # Tables, or None
    graded: bool  # whether the evaluation judges finished games too, by their points
    margin: int  # if not 0: how far one move of depth is trusted to change a score, at most

    def __init__(
        self,
        board: Board,
        actions: int,
        evaluation: Evaluation,
        best_reply: bool,
        table: Transpositions,
        tables: Tables | None,
        clock: Clock,
    ) -> None:
        self.root, self.seat, self.seats = Frame(board), board.player, evaluation.seats
        self.actions, self.evaluation, self.best_reply = actions, evaluation, best_reply
        self.table, self.tables, self.clock = table, tables, clock
        self.history = Ordering(self.seats * actions)

    def restart(self, board: Board) -> None:
        """Turn to another position, as if newly made for it."""
        self.root.board.load(board)
        self.root.forget()
        self.seat = board.player
        memset(self.history.scores, 0, self.seats * self.actions * cython.sizeof(cython.int))
        memset(self.table.slots, 0, (self.table.mask + 2) * cython.sizeof(self.table.slots[0]))

    def value(self, move: int, depth: int, alpha: int, beta: int) -> int:
        """Return a first move's score; outside the window, a bound. Without the GIL.

        Once the clock has stopped, the score is only a guess.
        """
        with cython.nogil:
            score = self.follow(self.root, self.seat * self.actions + move, depth, alpha, beta)
        return score

    def follow(self, frame: Frame, choice: int, depth: int, alpha: int, beta: int) -> int:
        """Play a choice, and return its score for the side that makes it."""
        mover = choice // self.actions
        if frame.deeper is None:
            frame.deepen()
        frame.deeper.board.load(frame.board)
        if mover != frame.board.player:
            self.evaluation.give_turn(frame.deeper.board, mover)
        frame.deeper.board.apply(choice - mover * self.actions)
        self.clock.tick()
        if frame.deeper.board.player == OVER:
            score = self.result(frame.deeper.board, frame.deeper.ply)
            if mover != frame.board.player:  # the rival in between may yet prevent it
                score = max(score, frame.ply - FEARED)
            return score if mover == self.seat else -score
        if self.evaluation.settled(frame.deeper.board):
            depth -= 1
            if self.tables is not None:
                score = self.tabled(frame.deeper.board)
                if score != UNKNOWN:
                    return score if mover == frame.deeper.board.player else -score
            if (
                self.best_reply
                and mover not in (self.seat, frame.deeper.board.player)
                and not self.evaluation.give_turn(frame.deeper.board, self.seat)
            ):
                return WIN - frame.deeper.ply  # the searching seat is out
        if (mover == self.seat) == (frame.deeper.board.player == self.seat):
            return self.search(frame.deeper, depth, alpha, beta)
        return -self.search(frame.deeper, depth, -beta, -alpha)

    def search(self, frame: Frame, depth: int, alpha: int, beta: int) -> int:
        # 1. At the horizon, follow forcing moves alone.
        if self.clock.stopped:
            return self.judged(frame.board)
        if depth <= 0:
            return self.extend(frame, depth, alpha, beta)
        # 2. No line from here can be quicker than a win that is already known.
        if alpha >= WIN - frame.ply - 1:
            return alpha
        # 3. Use what an earlier search of this position found.
        key = frame.board.key()
        data, remembered = self.table.find(key), NO_MOVE
        if data:
            remembered = data >> 16 & NO_MOVE
            score = from_root(cython.cast(cython.int, data & 0xFFFF) - 32768, frame.ply)
            bounds = cython.cast(cython.int, data >> 48 & 3)
            if cython.cast(cython.int, data >> 56) >= depth and (
                (bounds & LOWER and score >= beta) or (bounds & UPPER and score <= alpha)
            ):
                return score
        # 4. Near the horizon, leave a position that is judged far outside a closed window.
        if self.margin and depth <= SHALLOW and beta == alpha + 1 and -SUREST < alpha < SUREST:
            reach = self.margin * depth
            score = self.extend(frame, 0, alpha - reach, beta + reach)
            if not alpha - reach < score < beta + reach:
                return score
        # 5. Try the choices, the most promising first.
        self.list_choices(frame, False)
        for i in range(frame.moves.count):
            choice = frame.moves.items[i]
            frame.merits[i] += self.history.merit(frame, 0, choice)
            frame.merits[i] += REMEMBERED if choice == remembered else 0
        best, best_choice, bounds = -WIN, remembered, UPPER
        for i in range(frame.moves.count):
            choice = frame.pick(i)
            # 6. Expect the first to be the best: test the others with a closed window, and the
            # late quiet ones less deeply. Search again in full whatever passes the test.
            score = alpha + 1
            if i >= 3 and depth >= 3 and frame.merits[i] < KILLER:
                less = 2 if i >= 10 and depth >= 5 else 1
                score = self.follow(frame, choice, depth - less, alpha, alpha + 1)
            if score > alpha and i and beta > alpha + 1:
                score = self.follow(frame, choice, depth, alpha, alpha + 1)
            if score > alpha:
                score = self.follow(frame, choice, depth, alpha, beta)
            best = max(best, score)
            if self.clock.stopped:
                return best
            if score >= beta:
                best_choice, bounds = choice, LOWER
                self.history.reward(frame, 0, i, depth)
                break
            if score > alpha:
                alpha, best_choice, bounds = score, choice, LOWER | UPPER
        # 7. Remember the result.
        self.table.keep(key, packed(depth, bounds, best_choice, from_root(best, -frame.ply)))
        return best

    def extend(self, frame: Frame, depth: int, alpha: int, beta: int) -> int:
        """Return the better of leaving things as they are, if one can, and the forcing moves."""
        best = -WIN
        if not self.evaluation.settled(frame.board):
            self.list_choices(frame, False)
        elif depth <= -EXTENSION:
            return self.judged(frame.board)
        elif self.best_reply and self.is_calm(frame.board):
            # Listing the forcing moves took half of a profiled search, and most were never tried.
            best = self.judged(frame.board)
            if best >= beta:
                return best
            self.list_choices(frame, True)
        elif self.list_choices(frame, True):
            best = self.judged(frame.board)
        for i in range(frame.moves.count):
            if best >= beta or (i and self.clock.stopped):
                break
            best = max(best, self.follow(frame, frame.pick(i), depth, max(alpha, best), beta))
        return best

    def is_calm(self, board: Board) -> bool:
        """Return whether no seat could win at once, were it to move."""
        for seat in range(self.seats):  # noqa: SIM110 (a generator needs the GIL)
            if self.evaluation.soonest(board, seat) <= 1:
                return False
        return True

    def list_choices(self, frame: Frame, forcing: bool) -> bool:
        """List the side to move's choices and their merits. Return whether it may also stand."""
        frame.moves.count = 0
        may_stand = self.list_moves(frame, frame.board, forcing)
        if (
            self.best_reply
            and frame.board.player != self.seat
            and self.evaluation.settled(frame.board)
        ):
            if frame.deeper is None:
                frame.deepen()
            for rival in range(self.seats):
                if rival != self.seat and rival != frame.board.player:
                    frame.deeper.board.load(frame.board)
                    if self.evaluation.give_turn(frame.deeper.board, rival):
                        may_stand |= self.list_moves(frame, frame.deeper.board, forcing)
        return may_stand

    def list_moves(self, frame: Frame, board: Board, forcing: bool) -> bool:
        first, may_stand = frame.moves.count, cython.cast(cython.bint, False)
        if forcing:
            may_stand = self.evaluation.forcing(board, frame.moves)
        else:
            self.evaluation.candidates(board, frame.moves)
        for i in range(first, frame.moves.count):
            frame.merits[i] = PRIORITY * self.evaluation.priority(board, frame.moves.items[i])
            frame.moves.items[i] = board.player * self.actions + frame.moves.items[i]
        return may_stand

    def judged(self, board: Board) -> int:
        odds = UNIT * self.evaluation.odds(board, self.seat)
        score = cython.cast(cython.int, min(max(odds, -SUREST), SUREST))
        return score if board.player == self.seat else -score

    def tabled(self, board: Board) -> int:
        """Return the tables' score for the seat to move, or UNKNOWN.

        An earlier layer is better, then fewer turns to leave it: so the winner always gets on.
        """
        value = self.tables.probe(board)
        if value in (0, UNKNOWN):
            return value
        score = TABLED - 128 * self.tables.numbering.layer(board) - max(value, -value)
        return score if value > 0 else -score

    def result(self, board: Board, ply: int) -> int:
        """Return a finished game's score for the searching seat. Sooner wins are better."""
        if self.graded:
            return cython.cast(cython.int, UNIT * self.evaluation.odds(board, self.seat))
        sharers = board.winners if board.winners else (1 << self.seats) - 1
        if not sharers >> self.seat & 1:
            return ply - WIN
        if bits.count(sharers) == 1:
            return WIN - ply
        return cython.cast(cython.int, -UNIT * logf(bits.count(sharers) - 1))
