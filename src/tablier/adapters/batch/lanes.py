"""A batch's games. Each has a *lane*: a board, its legal actions, and random numbers of its own.

So no result depends on which thread plays a lane. Rows and actions come as arrays of `int64`, and
where rows are None they are all, in order.
"""

from collections.abc import Callable, Sequence
from typing import Any

import cython
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.tablier.adapters.batch.lanes import Lane
from cython.cimports.tablier.core.board import fields_of, fields_size

from tablier.adapters import arrays
from tablier.core import bits
from tablier.core.board import Board
from tablier.core.players import OVER
from tablier.core.rng import Rng


def numbers(array: Any) -> Any:
    if array is None or not len(array):
        return cython.NULL
    return cython.cast("long long*", arrays.memory(array, 8 * len(array)))


class Lanes:
    """In a lane, `learner` is the one seat that the caller plays, or negative for all. `unplayed`
    counts the deals since the caller last moved, and `forfeited` marks an illegal action."""

    opening: Board
    logs: Any  # None; or by row, a list of the board at which its past begins, and the moves since
    lanes: Any
    legal: Any  # a bit for each action of each lane, since the caller may write on its masks
    visits: Any  # by row, the last check that met it
    visit: int
    allows: Callable[[int, int], bool]  # whether an action is legal in a row; in lanes.pxd

    def __init__(self, opening: Board, actions: int, learners: Sequence[int], seeds: Rng) -> None:
        self.opening, self.count = opening, len(learners)
        self.actions, self.words = actions, (actions + 63) // 64
        self.boards = [opening.copy() for _learner in learners]
        self.lanes = cython.cast("Lane*", calloc(self.count, cython.sizeof(Lane)))
        self.legal = cython.cast("u64*", calloc(self.count * self.words, 8))
        self.visits = cython.cast("long long*", calloc(self.count, 8))
        if not (self.lanes and self.legal and self.visits):
            raise MemoryError
        for row, board in enumerate(self.boards):
            self.lanes[row].board = cython.cast("void*", board)
            self.lanes[row].luck, self.lanes[row].whim = seeds.new_seed(), seeds.new_seed()
            self.lanes[row].learner = learners[row]

    def __dealloc__(self) -> None:
        free(self.lanes)
        free(self.legal)
        free(self.visits)

    def board(self, row: int) -> Board:
        """Return a copy of a lane's board."""
        return self.boards[row].copy()

    def put(self, row: int, board: Board) -> None:
        """Give a lane a board of the same game, with no past. Its legal actions are yet to list."""
        cython.cast(Board, self.boards[row]).load(board)
        self.lanes[row].unplayed = self.lanes[row].forfeited = 0
        memset(self.lanes[row].notes, 0, cython.sizeof(self.lanes[row].notes))
        if self.logs is not None:
            self.logs[row] = [board]

    def take(self, row: int, other: "Lanes", source: int) -> None:
        """Make a lane a copy of another, but for its random numbers."""
        lane, model = self.lanes + row, other.lanes + source
        if lane == model:
            return
        cython.cast(Board, lane.board).load(cython.cast(Board, model.board))
        lane.learner, lane.unplayed, lane.forfeited = model.learner, model.unplayed, model.forfeited
        memcpy(lane.notes, model.notes, cython.sizeof(lane.notes))
        for word in range(self.words):
            self.legal[row * self.words + word] = other.legal[source * self.words + word]

    def fields(self, row: int) -> bytes:
        """Return a board that holds no Python objects, as it lies in memory."""
        board = cython.cast(Board, self.boards[row])
        return fields_of(board)[: fields_size(board)]

    def set_fields(self, row: int, fields: bytes) -> None:
        board = cython.cast(Board, self.boards[row])
        if len(fields) == cython.cast(cython.int, fields_size(board)):
            memcpy(fields_of(board), cython.cast("char*", fields), len(fields))

    def kept(self, row: int) -> tuple[Any, ...]:
        """Return all that a lane holds beside its board, as `restore` takes it."""
        lane = cython.address(self.lanes[cython.cast(cython.int, row)])
        return lane.luck, lane.whim, lane.learner, lane.unplayed, lane.forfeited, lane.notes

    def restore(self, row: int, kept: tuple[Any, ...]) -> None:
        lane = cython.address(self.lanes[cython.cast(cython.int, row)])
        lane.luck, lane.whim, lane.learner, lane.unplayed, lane.forfeited, notes = kept
        for word, note in enumerate(notes):
            lane.notes[word] = note

    def misnamed(self, rows: Any, once: bool) -> int:
        """Return the first place whose row does not exist or, if `once`, came before; or -1."""
        named, size = numbers(rows), len(rows)
        self.visit += once
        for at in range(size):
            row = named[at]
            if row < 0 or row >= self.count or (once and self.visits[row] == self.visit):
                return at
            if once:
                self.visits[row] = self.visit
        return -1

    def overlaps(self, sources: Any) -> bool:
        """Return whether any of these rows is among the last that were checked `once`."""
        named, size = numbers(sources), len(sources)
        for at in range(size):  # noqa: SIM110 (a generator would not be compiled)
            if self.visits[named[at]] == self.visit:
                return True
        return False

    def refused(self, actions: Any, rows: Any) -> int:
        """Return the first place whose action is not legal, or -1. A finished game takes any."""
        chosen, named, size = numbers(actions), numbers(rows), len(actions)
        for at in range(size):
            row = named[at] if named else at
            if not self.allows(row, chosen[at]) and not (
                self.lanes[row].forfeited
                or cython.cast(Board, self.lanes[row].board).player == OVER
            ):
                return at
        return -1

    def draw(self, actions: Any, rows: Any) -> None:
        """Write a legal action for each row, every one as likely; or 0 if it has none."""
        chosen, named, size, rng = numbers(actions), numbers(rows), len(actions), Rng(0)
        for at in range(size):
            row = named[at] if named else at
            rng.state = self.lanes[row].whim
            chosen[at] = self.drawn(row, rng)
            self.lanes[row].whim = rng.state

    def drawn(self, row: int, rng: Rng) -> int:
        legal, total = self.legal + row * self.words, 0
        for word in range(self.words):
            total += bits.count(legal[word])
        if not total:
            return 0
        place, word = rng.below(total), 0
        while place >= bits.count(legal[word]):
            place -= bits.count(legal[word])
            word += 1
        return 64 * word + bits.nth(legal[word], place)

    def redeal(self, rows: Any, seeds: Rng | None) -> None:
        """Shuffle all that each row's mover cannot know, by its own luck or by these seeds."""
        named, size, rng = numbers(rows), len(rows), Rng(0)
        for at in range(size):
            lane = self.lanes + named[at]
            board = cython.cast(Board, lane.board)
            rng.state = lane.luck if seeds is None else seeds.new_seed()
            if board.player != OVER:
                board.redeal(board.player, rng)
            if seeds is None:
                lane.luck = rng.state
            if self.logs is not None:  # the moves so far led to another world
                self.logs[named[at]] = [board.copy()]
        self.opening.check()
