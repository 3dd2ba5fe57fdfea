"""Proves that one of two seats can force a win, or that it cannot, by depth-first search.

A *verdict* is the number of turns in which the attacker wins, or NOT_YET if the depth ran out, or
NEVER. A turn here is a move that ends in a settled position. The evaluation's judgement only
orders moves, so no proof rests on it; but its `candidates` may leave out only what is no better.
"""

import cython

from tablier.core import bits
from tablier.core.board import Board
from tablier.core.evaluation import Evaluation
from tablier.core.players import OVER
from tablier.search.endgames.tables import Tables
from tablier.search.parts.clock import Clock
from tablier.search.parts.ordering import Ordering
from tablier.search.parts.scores import BY_TABLES, NEVER, NOT_YET, UNKNOWN
from tablier.search.parts.stack import Frame
from tablier.search.parts.transpositions import Transpositions

SYMMETRY_DEPTH = 6  # nearer the horizon, a symmetrical key costs more than it saves
JUDGING_DEPTH = 4  # from here up, moves are ordered by judging each
SURE = 100.0  # log-odds
REMEMBERED, PRIORITY = 2**30, 2**14


def packed(depth: int, verdict: int, move: int) -> int:
    return depth << 56 | verdict << 32 | move


class DepthFirst:
    """A search from one position, for one thread and one attacker."""

    def __init__(
        self,
        board: Board,
        attacker: int,
        actions: int,
        evaluation: Evaluation,
        table: Transpositions,
        tables: Tables | None,
        clock: Clock,
    ) -> None:
        self.root, self.attacker, self.actions = Frame(board), attacker, actions
        self.evaluation, self.judges = evaluation, evaluation.size > 0
        self.table, self.tables, self.clock = table, tables, clock
        self.history = Ordering(2 * actions)

    def prove(self, depth: int, selective: bool) -> int:
        """Return the verdict, and set `best_move` to the mover's. It runs without the GIL.

        A selective search looks less far after the attacker's unlikely moves. Its wins and its
        NEVER are as sure, but a win may not be the quickest.
        """
        self.selective = selective
        with cython.nogil:
            verdict = self.search(self.root, depth)
        return verdict

    def follow(self, frame: Frame, move: int, depth: int) -> int:
        frame.play(move)
        if frame.deeper.board.player == OVER:
            self.clock.tick()
            return 1 if frame.deeper.board.winners == 1 << self.attacker else NEVER
        if self.clock.tick():
            return NOT_YET
        if not self.evaluation.settled(frame.deeper.board):
            return self.search(frame.deeper, depth)
        if self.tables is not None:
            value = self.tables.probe(frame.deeper.board)
            if value != UNKNOWN:
                wins = value if frame.deeper.board.player == self.attacker else -value
                return BY_TABLES if wins > 0 else NEVER
        if depth <= 1 or depth <= self.evaluation.soonest(frame.deeper.board, self.attacker):
            return NOT_YET
        verdict = self.search(frame.deeper, depth - 1)
        return verdict + 1 if verdict < BY_TABLES else verdict

    def search(self, frame: Frame, depth: int) -> int:
        # 1. Use what an earlier search of this position found.
        key, data, remembered = 0, 0, -1
        if depth > 1:  # on the last turn, searching again is quicker than a miss in the cache
            key = frame.board.symmetric_key() if depth >= SYMMETRY_DEPTH else frame.board.key()
            data = self.table.find(key)
        if data:
            searched, known, remembered = data >> 56, data >> 32 & 0xFFFF, data & 0xFFFFFF
            if frame.ply and (
                searched >= depth if known == NOT_YET else known <= depth or known >= BY_TABLES
            ):
                return known
        # 2. The attacker needs one move that wins, and the defender one that does not lose.
        attacking = 1 if frame.board.player == self.attacker else 0
        self.order(frame, depth, remembered)
        verdict, best = NEVER if attacking else 0, frame.pick(0)
        for i in range(frame.moves.count):
            move, less = frame.pick(i), 0
            if attacking and self.selective and depth >= 3:
                less = 2 * bits.highest(i + 1)
            found = self.follow(frame, move, depth - less)
            if found < verdict if attacking else found > verdict:
                verdict, best = found, move
            if self.clock.stopped and found == NOT_YET:
                return NOT_YET
            if found == BY_TABLES and not frame.ply:
                continue  # a first move that wins outright would be better
            if found < NOT_YET if attacking else found >= NOT_YET:
                self.history.reward(frame, frame.board.player * self.actions, i, depth)
                break
        # 3. Remember the result.
        if depth > 1:
            self.table.keep(key, packed(depth, verdict, best))
        if not frame.ply:
            self.best_move = best
        return verdict

    def order(self, frame: Frame, depth: int, remembered: int) -> None:
        """List the moves with their merits."""
        mover = frame.board.player
        frame.moves.count = 0
        self.evaluation.candidates(frame.board, frame.moves)
        for i in range(frame.moves.count):
            move = frame.moves.items[i]
            merit = self.history.merit(frame, mover * self.actions, move)
            merit += PRIORITY * self.evaluation.priority(frame.board, move)
            frame.merits[i] = merit + (REMEMBERED if move == remembered else 0)
        if not self.judges or depth < JUDGING_DEPTH:
            return
        for i in range(frame.moves.count):
            odds = self.odds_after(frame, frame.moves.items[i], mover)
            move = frame.moves.items[i]
            merit = self.history.scores[mover * self.actions + move] + cython.cast(
                cython.int, 8000 * odds
            )
            frame.merits[i] = merit + (REMEMBERED if move == remembered else 0)

    def odds_after(self, frame: Frame, move: int, mover: int) -> float:
        """Judge a move by the best way to finish its turn."""
        frame.play(move)
        self.clock.tick()
        if frame.deeper.board.player == OVER:
            return SURE if frame.deeper.board.winners >> mover & 1 else -SURE
        if self.evaluation.settled(frame.deeper.board) or self.clock.stopped:
            return self.evaluation.odds(frame.deeper.board, mover)
        best = -SURE
        frame.deeper.moves.count = 0
        frame.deeper.board.legal(frame.deeper.moves)
        for i in range(frame.deeper.moves.count):
            best = max(best, self.odds_after(frame.deeper, frame.deeper.moves.items[i], mover))
        return best
