"""Bots that a batch can ask for a move without the GIL. Each serves one thread, for any game in it.

They choose as the library's bots of the same settings do, but with other random numbers.
"""

from typing import Any

import cython
from cython.cimports.libc.math import cos, log, sqrt

from tablier.core.board import Board, Moves
from tablier.core.guessing import Guesser
from tablier.core.rng import Rng
from tablier.search.choosing.tactics import Tactics
from tablier.search.playing.rankers import Ranker

NONE = -1


def uniform(rng: Rng) -> float:
    """Return a number above 0 and below 1."""
    return (rng.below(1 << 30) + 0.5) / (1 << 30)


def normal(rng: Rng) -> float:
    drawn: float = sqrt(-2 * log(uniform(rng))) * cos(6.283185307179586 * uniform(rng))
    return drawn


class Mover:
    """Plays at random."""

    witness: Any  # a Guesser that must see every move of a game, or None

    def __init__(self) -> None:
        self.legal = Moves()

    def choose(self, board: Board, notes: list[int], rng: Rng) -> int:
        """Return a move from what the mover knows. `notes` are the witness's, for this game."""
        return board.random_move(self.legal, rng)

    def chosen(self, board: Board, seed: int) -> int:
        """For Python: return its move, with no notes."""
        notes = cython.declare(cython.ulonglong[4], [0] * 4)
        return self.choose(board, notes, Rng(seed))

    def check(self) -> None:
        """Raise what interrupted its thought, if anything did."""


class SearchingMover(Mover):
    tactics: Any  # if it never overlooks a win in one turn; else None

    def __init__(
        self,
        ranker: Ranker,
        depth: int,
        blur: float,
        glance: float,
        miscounts: float,
        tactics: Tactics | None,
    ) -> None:
        super().__init__()
        self.ranker, self.tactics, self.depth = ranker, tactics, depth
        self.blur, self.glance, self.miscounts = blur, glance, miscounts
        if isinstance(ranker.evaluation, Guesser):
            self.witness = ranker.evaluation

    def check(self) -> None:
        self.ranker.clock.check()
        if self.tactics is not None:
            self.tactics.clock.check()

    def choose(self, board: Board, notes: list[int], rng: Rng) -> int:
        self.legal.count = self.ranker.moves.count = 0
        board.legal(self.legal)
        move = self.legal.items[0] if self.legal.count == 1 else self.winning(board)
        if move != NONE:
            return move
        self.ranker.evaluation.candidates(board, self.ranker.moves)
        lone = cython.cast(cython.bint, self.ranker.moves.count == 1)
        for i in range(self.ranker.moves.count):
            self.ranker.bonuses[i] = self.blur * normal(rng) if self.blur else 0
            self.ranker.exchange(i, rng.below(i + 1))
        depth = 0 if uniform(rng) < self.glance else self.depth
        move = self.searched(board, depth, notes, rng)
        if self.tactics is not None and not self.tactics.safe_after(self.tactics.root, move):
            safer = self.safely(board, depth, notes, rng)
            move = move if safer == NONE else safer
        if lone and uniform(rng) < self.miscounts:
            with cython.gil:
                move = self.miscounted(board, move, rng)
        return move

    def winning(self, board: Board) -> int:
        if self.tactics is None:
            return NONE
        self.tactics.root.board.load(board)
        self.tactics.clock.restart()
        for i in range(self.legal.count):
            if self.tactics.wins_after(self.tactics.root, self.legal.items[i]):
                return self.legal.items[i]
        return NONE

    def searched(self, board: Board, depth: int, notes: list[int], rng: Rng) -> int:
        if self.ranker.moves.count > 1:
            self.ranker.clock.restart()
            self.ranker.rank(board, depth, notes, rng)
        return self.ranker.moves.items[0]

    def safely(self, board: Board, depth: int, notes: list[int], rng: Rng) -> int:
        """Return the best of the safe candidates, or else any safe move, or NONE."""
        count, self.ranker.moves.count = self.ranker.moves.count, 0
        for i in range(1, count):
            if self.tactics.safe_after(self.tactics.root, self.ranker.moves.items[i]):
                self.ranker.exchange(i, self.ranker.moves.count)
                self.ranker.moves.count += 1
        if self.ranker.moves.count:
            return self.searched(board, depth, notes, rng)
        for i in range(self.legal.count if self.legal.count > count else 0):
            if self.tactics.safe_after(self.tactics.root, self.legal.items[i]):
                return self.legal.items[i]
        return NONE

    def miscounted(self, board: Board, move: int, rng: Rng) -> int:
        slips = self.ranker.evaluation.miscounts(board, move)
        return slips[rng.below(len(slips))] if slips else move
