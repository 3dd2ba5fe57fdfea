"""A variant's board: the original's compiled board, with the file's rulings laid over it.

A ruling that did not read the position is kept in a table, by seat, move count and action. So a
variant that only forbids moves soon runs without Python, or the GIL. Errors wait as in board.py.
"""

from collections.abc import Sequence
from typing import Any

import cython
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.tablier.core.board import fields_of, fields_size
from cython.cimports.tablier.filegames.variants.board import LONGEST_LINE

from tablier.core import keys
from tablier.core.board import Board, Features, Moves
from tablier.core.evaluation import Evaluation
from tablier.core.guessing import Guesser
from tablier.core.players import CHANCE
from tablier.core.rng import Rng

UNASKED, YES, NO = 0, 1, 2
TRIES = 6  # of the original's quick random move, before all moves are listed
LOST = -1  # in place of a line's length, when no moves lead to the board
TABLE_BYTES = 16_000_000  # of address space: only the rows that play reaches are touched


class Rulings:
    """A row has an answer for each action, and last whether all are allowed, whatever they are."""

    table: list[int]

    def __init__(self, caller: Any, forbids: bool, judges: bool, counts: bool, fixed: bool) -> None:
        """`counts` is whether `played` matters, and `fixed` whether an action has one token."""
        self.caller, self.forbids, self.judges = caller, forbids, judges
        self.counts, self.fixed, self.troubled = counts, fixed, False
        self.seats, self.actions = caller.original.seats, caller.original.actions
        self.rows = TABLE_BYTES // (self.seats * (self.actions + 1)) if counts else 1
        self.table = cython.cast("char*", calloc(self.rows * self.seats, self.actions + 1))
        if not self.table:
            raise MemoryError

    def __dealloc__(self) -> None:
        free(self.table)


class Overlay(Board):
    inner: Board
    rulings: Rulings
    trail: tuple[Any, Any]  # of actions, from a board; `line` holds those that a search has added
    line: list[int]
    lined: int
    played: int

    def __init__(self, rulings: Rulings, inner: Board, played: int) -> None:
        self.rulings, self.inner, self.played = rulings, inner.copy(), played
        self.trail = None, inner.copy()
        self.follow()

    def legal(self, moves: Moves) -> None:
        first = moves.count
        self.inner.legal(moves)
        allowed = self.sift(moves, first)
        if allowed:
            moves.count = first + allowed

    def apply(self, move: int) -> None:
        if self.lined != LOST and self.lined < LONGEST_LINE:
            self.line[self.lined] = move
            self.lined += 1
        else:
            self.lined = LOST
        if self.rulings.counts and self.player != CHANCE:
            self.played += 1
        self.inner.apply(move)
        self.follow()
        if self.rulings.judges or self.rulings.troubled:
            with cython.gil:
                self.ask_for_end()

    def observe(self, seat: int, features: Features) -> None:
        self.inner.observe(seat, features)

    def weight(self, outcome: int) -> int:
        return self.inner.weight(outcome)

    def random_move(self, moves: Moves, rng: Rng) -> int:
        for _try in range(TRIES):
            move = self.inner.random_move(moves, rng)
            if self.is_free() or self.allows(move):
                return move
        moves.count = 0
        self.legal(moves)
        return moves.items[rng.below(moves.count)]

    def redeal(self, seat: int, rng: Rng) -> None:
        self.inner.redeal(seat, rng)
        self.lined = LOST

    def key(self) -> int:
        """Mirror images keep their own keys, since a ruling may tell them apart."""
        return keys.mixed(self.inner.key(), self.played)

    def load(self, other: Board) -> None:
        self.take(cython.cast(Overlay, other))

    def take(self, other: "Overlay") -> None:
        if self.trail is not other.trail:
            with cython.gil:
                self.adopt(other)
        self.inner.load(other.inner)
        self.player, self.winners, self.ending = other.player, other.winners, other.ending
        self.played, self.lined = other.played, other.lined
        for i in range(other.lined):
            self.line[i] = other.line[i]

    def adopt(self, other: "Overlay") -> None:
        self.trail, self.rulings, self.inner = other.trail, other.rulings, other.inner.copy()

    def follow(self) -> None:
        self.player, self.winners = self.inner.player, self.inner.winners
        self.ending = self.inner.ending

    def row(self) -> Any:
        if self.played >= self.rulings.rows:
            return cython.NULL
        number = self.played * self.rulings.seats + self.player
        return cython.address(self.rulings.table[number * (self.rulings.actions + 1)])

    def is_free(self) -> bool:
        if self.player == CHANCE or not self.rulings.forbids:
            return True
        row = self.row()
        if row and row[self.rulings.actions] != UNASKED:
            return row[self.rulings.actions] == YES
        with cython.gil:
            return self.ask_if_free()

    def allows(self, move: int) -> bool:
        row = self.row()
        if row and row[move] != UNASKED:
            return row[move] == YES
        with cython.gil:
            return self.ask_about(move)

    def sift(self, moves: Moves, first: int) -> int:
        """Bring forward the allowed ones of the moves from `first` on, and return how many."""
        if self.is_free():
            return moves.count - first
        kept = first
        for i in range(first, moves.count):
            if self.allows(moves.items[i]):
                moves.items[kept] = moves.items[i]
                kept += 1
        return kept - first

    # These run with the GIL.

    def ask_if_free(self) -> bool:
        try:
            answer = YES if self.rulings.caller.allows_anything(self) else NO
        except BaseException as error:
            self.halt(error)
            return True
        row = self.row()
        if row:
            row[self.rulings.actions] = answer
        return answer == YES

    def ask_about(self, move: int) -> bool:
        try:
            allowed, general = self.rulings.caller.allows(self, move)
        except BaseException as error:
            self.halt(error)
            return True
        row = self.row()
        if row and general and self.rulings.fixed:
            row[move] = YES if allowed else NO
        return allowed

    def ask_for_end(self) -> None:
        try:
            if self.rulings.troubled and self.rulings.caller.pending.is_waiting():
                self.finish(0, 0)
            elif self.rulings.judges and (end := self.rulings.caller.judged(self)):
                self.finish(end[0], end[1])
        except BaseException as error:
            self.halt(error)
            self.finish(0, 0)

    def halt(self, error: BaseException) -> None:
        self.rulings.troubled = True
        self.rulings.caller.halt(error, self)

    # For Python code.

    def check(self) -> None:
        if self.rulings.troubled:
            try:
                self.rulings.caller.pending.check()
            finally:
                self.rulings.troubled = bool(self.rulings.caller.pending.errors)

    def after(self, move: int) -> "Overlay":
        twin = cython.cast(Overlay, Board.after(self, move))
        if self.lined == 0:
            twin.trail, twin.lined = (self.trail, move), 0
        return twin

    def searched(self) -> list[int] | None:
        """Return the actions that lead here from the end of the trail, if they are known."""
        return None if self.lined == LOST else [self.line[i] for i in range(self.lined)]

    def fields(self) -> bytes:
        return fields_of(self.inner)[: fields_size(self.inner)]


class Borrowed(Evaluation):
    """The original's judgement and order of moves. What it would prune, or take as forced, is not
    trusted: the move that makes it so may be forbidden here, or the game may end another way."""

    def __init__(self, inner: Evaluation) -> None:
        super().__init__(inner.seats, [0.0] * inner.size)
        self.inner, self.scratch = inner, Moves()

    def judge(self, board: Board) -> None:
        self.inner.judge(cython.cast(Overlay, board).inner)
        for seat in range(self.seats):
            self.strengths[seat] = self.inner.strengths[seat]

    def settled(self, board: Board) -> bool:
        return self.inner.settled(cython.cast(Overlay, board).inner)

    def candidates(self, board: Board, moves: Moves) -> None:
        self.scratch.count = 0
        self.inner.candidates(cython.cast(Overlay, board).inner, self.scratch)  # for `priority`
        board.legal(moves)

    def priority(self, board: Board, move: int) -> int:
        return self.inner.priority(cython.cast(Overlay, board).inner, move)

    def forcing(self, board: Board, moves: Moves) -> bool:
        first = moves.count
        self.inner.forcing(cython.cast(Overlay, board).inner, moves)
        moves.count = first + cython.cast(Overlay, board).sift(moves, first)
        return True

    def give_turn(self, board: Board, seat: int) -> bool:
        given = self.inner.give_turn(cython.cast(Overlay, board).inner, seat)
        if given:
            board.player, cython.cast(Overlay, board).lined = seat, LOST
        return given


class BorrowedGuesser(Guesser):
    def __init__(self, inner: Guesser) -> None:
        super().__init__(inner.seats, [0.0] * inner.size)
        self.inner, self.lent = inner, Borrowed(inner)

    def recall(self, board: Board, history: Sequence[str]) -> None:
        self.inner.recall(cython.cast(Overlay, board, typecheck=True).inner, history)
        self.proposals = self.inner.proposals

    def witness(self, board: Board, move: int, notes: list[int]) -> None:
        self.inner.witness(cython.cast(Overlay, board).inner, move, notes)

    def heed(self, board: Board, notes: list[int]) -> None:
        self.inner.heed(cython.cast(Overlay, board).inner, notes)
        self.proposals = self.inner.proposals

    def imagine(self, world: Board, seat: int, rng: Rng) -> float:
        cython.cast(Overlay, world).lined = LOST
        return self.inner.imagine(cython.cast(Overlay, world).inner, seat, rng)

    def guided_move(self, board: Board, moves: Moves, rng: Rng) -> int:
        move = self.inner.guided_move(cython.cast(Overlay, board).inner, moves, rng)
        if cython.cast(Overlay, board).is_free() or cython.cast(Overlay, board).allows(move):
            return move
        return board.random_move(moves, rng)

    def judge(self, board: Board) -> None:
        self.lent.judge(board)
        for seat in range(self.seats):
            self.strengths[seat] = self.lent.strengths[seat]

    def settled(self, board: Board) -> bool:
        return self.lent.settled(board)

    def candidates(self, board: Board, moves: Moves) -> None:
        """No proof rests on sampled worlds, so the original's choice of moves can stand."""
        self.inner.candidates(cython.cast(Overlay, board).inner, moves)
        moves.count = cython.cast(Overlay, board).sift(moves, 0)
        if not moves.count:
            board.legal(moves)

    def priority(self, board: Board, move: int) -> int:
        return self.lent.priority(board, move)
