"""Expectimax and max-n: chance's outcomes are averaged, and each seat plays for itself.

Nothing can be pruned soundly, so each seat's moves are first judged at a glance, and only the
best `width` of them are followed further. With a sketch, only the few that it picks are judged.
"""

from typing import Any

import cython

from tablier.core.board import Board
from tablier.core.evaluation import Evaluation
from tablier.core.players import CHANCE, OVER
from tablier.search.parts.clock import Clock
from tablier.search.parts.scores import GRACE
from tablier.search.parts.stack import Frame

SCALE = 2**30  # of a chance, as a merit
PATIENCE = 1e-5  # what each move takes off a win, so that the quickest is preferred


class MaxN:
    """A search from one position, for one thread."""

    sketch: Any  # an Evaluation, or None

    def __init__(self, board: Board, evaluation: Evaluation, width: int, clock: Clock) -> None:
        self.root, self.evaluation, self.clock = Frame(board), evaluation, clock
        self.seats, self.width = evaluation.seats, width

    def sift_by(self, sketch: Evaluation, kept: int) -> None:
        self.sketch, self.kept = sketch, kept

    def restart(self, board: Board) -> None:
        """Turn to another position."""
        self.root.board.load(board)

    def best(self, board: Board) -> int:
        """Turn to a position in which a seat is to move, and return its best move at a glance."""
        chances = [0.0] * 8
        self.root.board.load(board)
        with cython.nogil:
            move = self.choose(self.root, 1, chances)
        return move

    def value(self, move: int, depth: int) -> list[float]:
        """Return each seat's winning chance after a first move. Without the GIL.

        Once the clock has stopped, the chances are only a guess.
        """
        chances = [0.0] * 8
        self.grace = self.clock.nodes + (GRACE if depth == 1 else 0)
        with cython.nogil:
            self.follow(self.root, move, depth, chances)
        return [chances[seat] for seat in range(self.seats)]

    def follow(self, frame: Frame, move: int, depth: int, chances: list[float]) -> None:
        """Play a move, and write each seat's winning chance."""
        frame.play(move)
        self.clock.tick()
        if frame.deeper.board.player == OVER:
            self.evaluation.share_out(frame.deeper.board, chances)
            for seat in range(self.seats):
                chances[seat] += (1 - 2 * chances[seat]) * PATIENCE * frame.ply
            return
        depth -= self.evaluation.settled(frame.deeper.board)
        if not depth or self.is_hurried():
            self.evaluation.share_out(frame.deeper.board, chances)
        elif frame.deeper.board.player == CHANCE:
            self.average(frame.deeper, depth, chances)
        else:
            self.choose(frame.deeper, depth, chances)

    def is_hurried(self) -> bool:
        return self.clock.stopped and self.clock.nodes > self.grace

    def average(self, frame: Frame, depth: int, chances: list[float]) -> None:
        found, total = [0.0] * 8, 0
        frame.moves.count = 0
        frame.board.legal(frame.moves)
        for seat in range(self.seats):
            chances[seat] = 0
        for i in range(frame.moves.count):
            self.follow(frame, frame.moves.items[i], depth, found)
            weight = frame.board.weight(frame.moves.items[i])
            total += weight
            for seat in range(self.seats):
                chances[seat] += weight * found[seat]
        for seat in range(self.seats):
            chances[seat] /= total

    def sift(self, frame: Frame, most: int) -> None:
        """Keep the listed moves that the sketch likes best."""
        for i in range(frame.moves.count):
            frame.play(frame.moves.items[i])
            odds = self.sketch.odds(frame.deeper.board, frame.board.player)
            frame.merits[i] = cython.cast(cython.int, SCALE // 128 * min(max(odds, -100), 100))
        for i in range(most):
            frame.pick(i)
        frame.moves.count = most

    def choose(self, frame: Frame, depth: int, chances: list[float]) -> int:
        """Return the mover's best move, and write the chances after it."""
        found, mover, best = [0.0] * 8, frame.board.player, 0
        frame.moves.count = 0
        self.evaluation.candidates(frame.board, frame.moves)
        if self.sketch is not None and frame.moves.count > self.kept + depth:
            self.sift(frame, self.kept + depth - 1)
        followed = frame.moves.count
        if depth > 1 and followed > self.width:
            followed = self.width
            for i in range(frame.moves.count):
                self.follow(frame, frame.moves.items[i], 1, found)
                frame.merits[i] = cython.cast(cython.int, SCALE * found[mover])
            for i in range(followed):
                frame.pick(i)
        for i in range(followed):
            self.follow(frame, frame.moves.items[i], depth, found)
            if i == 0 or found[mover] > chances[mover]:
                best = frame.moves.items[i]
                for seat in range(self.seats):
                    chances[seat] = found[seat]
            if self.is_hurried() or chances[mover] > 1 - PATIENCE * (frame.ply + 0.5):
                break
        return best
