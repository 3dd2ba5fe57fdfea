"""Decides whether one seat can force a win in so many turns, against all the others together.

It tries every legal move, with the seats in their true order, and asks no evaluation. A turn is
one seat's moves in a row. The game has no chance or secrets.
"""

import math

import cython

from tablier.core import keys
from tablier.core.board import Board
from tablier.core.players import OVER
from tablier.search.parts.clock import Clock
from tablier.search.parts.ordering import Ordering
from tablier.search.parts.stack import Frame
from tablier.search.parts.transpositions import Transpositions

WON, NOT_WON = 1, 2
ORDERED = 6  # the moves tried by merit; if none of them decides, it is likely that none does
POSITIONS, MEMORY = 2**16, 2**20


class Unproved(Exception):
    """The nodes ran out."""


class WinIn:
    """Answers questions about the seat to move on `board`, until its nodes run out."""

    def __init__(self, board: Board, seats: int, actions: int, nodes: int) -> None:
        self.root, self.solver, self.actions = Frame(board), board.player, actions
        self.clock, self.history = Clock(nodes, math.inf, None), Ordering(seats * actions)
        self.table = Transpositions(POSITIONS, MEMORY)

    def wins(self, board: Board, move: int, turns: int) -> bool:
        """Return whether, after any seat's legal move, the solver wins alone within its `turns`.

        They include a turn that it is playing. Raises Unproved.
        """
        self.root.board.load(board)
        with cython.nogil:
            won = self.follow(self.root, move, turns)
        self.clock.check()
        if self.clock.stopped:
            raise Unproved
        return won

    def follow(self, frame: Frame, move: int, turns: int) -> bool:
        frame.play(move)
        if self.clock.tick():
            return False
        if frame.deeper.board.player == OVER:
            return frame.deeper.board.winners == 1 << self.solver
        if frame.board.player == self.solver and frame.deeper.board.player != self.solver:
            turns -= 1
        if turns > 1:
            return self.recalled(frame.deeper, turns)
        return turns == 1 and self.search(frame.deeper, turns)

    def recalled(self, frame: Frame, turns: int) -> bool:
        key = keys.mixed(frame.board.key(), turns)
        data = self.table.find(key)
        if data:
            return data == WON
        won = self.search(frame, turns)
        self.table.keep(key, WON if won else NOT_WON)
        return won

    def search(self, frame: Frame, turns: int) -> bool:
        """The solver needs one move that wins, and a rival one that does not lose."""
        solving, first = frame.board.player == self.solver, frame.board.player * self.actions
        frame.moves.count = 0
        frame.board.legal(frame.moves)
        for i in range(frame.moves.count):
            frame.merits[i] = self.history.merit(frame, first, frame.moves.items[i])
        for i in range(frame.moves.count):
            move = frame.pick(i) if i < ORDERED else frame.moves.items[i]
            if self.follow(frame, move, turns) == solving:
                self.history.reward(frame, first, i, turns)
                return solving
            if self.clock.stopped:
                return False
        return not solving
