"""One thread's share of a batch: its games, played and observed without the GIL.

Each game has a *lane*, with random numbers of its own, so no result depends on how the games are
shared out. Arrays are always the whole batch's, and a lane's row in them is `first + at`.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import cython
from cython.cimports.cpython.buffer import PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.tablier.adapters.shard import Arrays, Lane

from tablier.core import bits, players
from tablier.core.board import Board, Features, Moves
from tablier.core.rng import Rng

CHANCE = cython.declare(cython.int, players.CHANCE)
OVER = cython.declare(cython.int, players.OVER)


def reward(seat: int, winners: int, seats: int) -> float:
    """Return a seat's score, scaled so that a lone winner gets 1 and the rewards add up to 0."""
    if not winners:
        return 0
    share = (winners >> seat & 1) * seats / cython.cast(cython.double, bits.count(winners))
    return (share - 1) / (seats - 1)


def rewards(game: Any, board: Board) -> list[float]:
    """Return each seat's reward for a finished game, which is that of its team.

    It is the points, if those are the goal; and a lone team gets 1 for a win and 0 for a loss.
    """
    teams = game.teams or players.apart(game.seats)
    won = sum([(board.winners >> team[0] & 1) << place for place, team in enumerate(teams)])
    if game.goal != "win":
        paid = [game.stakes.sign * each + 0.0 for each in game.side_points(board)]
    elif len(teams) == 1:
        paid = [float(won)]
    else:
        paid = [reward(place, won, len(teams)) for place in range(len(teams))]
    by_seat = {seat: paid[place] for place, team in enumerate(teams) for seat in team}
    return [by_seat[seat] for seat in range(game.seats)]


def memory(array: Any, size: int) -> Any:
    """Return where an unbroken array of at least `size` bytes lies. The caller keeps it alive."""
    view = cython.declare(cython.Py_buffer)
    PyObject_GetBuffer(array, cython.address(view), PyBUF_WRITABLE)
    start, length = cython.cast("char*", view.buf), cython.cast(cython.size_t, view.len)
    PyBuffer_Release(cython.address(view))
    if length < size:
        raise ValueError("the array is too small")
    return start


def observe(board: Board, seat: int, array: Any) -> None:
    """Fill an array of `float32` with one observation."""
    features = Features(array.size)
    board.observe(seat, features)
    board.check()
    size = features.size * cython.sizeof(cython.float)
    memcpy(memory(array, size), features.values, size)


class Lanes:
    pay: Any  # gives a finished board's rewards, unless the winners are enough to go by
    lanes: Any
    legal: Any  # a bit for each action of each lane, since the caller may write on its masks

    def __init__(
        self, game: Any, size: int, first: int, learners: Sequence[int], seeds: Rng, most_deals: int
    ) -> None:
        """`size` is an observation's. A lane's learner is the one seat that the caller plays,
        against random moves; if it is negative, the caller plays them all."""
        self.first, self.count, self.most_deals = first, len(learners), most_deals
        self.seats, self.actions, self.words = game.seats, game.actions, (game.actions + 63) // 64
        self.moves, self.features, self.rng = Moves(), Features(size), Rng(0)
        self.opening = game.opening()
        self.pay = partial(rewards, game) if game.teams or game.goal != "win" else None
        self.boards = [self.opening.copy() for _learner in learners]
        self.lanes = cython.cast("Lane*", calloc(self.count, cython.sizeof(Lane)))
        self.legal = cython.cast("u64*", calloc(self.count * self.words, 8))
        if not self.lanes or not self.legal:
            raise MemoryError
        for at, board in enumerate(self.boards):
            self.lanes[at].board = cython.cast("void*", board)
            self.lanes[at].luck, self.lanes[at].whim = seeds.new_seed(), seeds.new_seed()
            self.lanes[at].learner = learners[at]

    def __dealloc__(self) -> None:
        free(self.lanes)
        free(self.legal)

    def board(self, at: int) -> Board:
        """Return a copy of a lane's board."""
        return self.boards[at].copy()

    def put(self, at: int, board: Board) -> None:
        """Give a lane a board of the same game, which is not over."""
        cython.cast(Board, self.boards[at]).load(board)

    def arrays_of(self, step: Any) -> Any:
        arrays, end = cython.declare(Arrays), self.first + self.count
        size = self.features.size
        arrays.observations = cython.cast("float*", memory(step.observations, 4 * end * size))
        arrays.masks = memory(step.masks, end * self.actions)
        arrays.players = cython.cast("int*", memory(step.players, 4 * end))
        arrays.rewards = cython.cast("float*", memory(step.rewards, 4 * end * self.seats))
        arrays.done = memory(step.done, end)
        return arrays

    def refused(self, actions: Any) -> int:
        """Return the first lane whose action, an `int64`, is not legal; or -1."""
        chosen = cython.cast("long long*", memory(actions, 8 * (self.first + self.count)))
        for at in range(self.count):
            taken = chosen[self.first + at]
            if taken < 0 or taken >= self.actions:
                return at
            if not self.legal[at * self.words + (taken >> 6)] & bits.only(taken & 63):
                return at
        return -1

    def deal_all(self) -> None:
        """Start every game."""
        with cython.nogil:
            for at in range(self.count):
                self.rng.state = self.lanes[at].luck
                self.deal(cython.cast(Board, self.lanes[at].board), self.lanes[at].learner)
                self.lanes[at].luck = self.rng.state
        self.opening.check()

    def show_all(self, step: Any) -> None:
        """Fill in a step's observations, masks and players."""
        arrays = self.arrays_of(step)
        with cython.nogil:
            for at in range(self.count):
                self.show(cython.cast(Board, self.lanes[at].board), at, cython.address(arrays))
        self.opening.check()

    def play_all(self, actions: Any, step: Any) -> None:
        """Play actions of which none is `refused`. The step's rewards and `done` start at zero."""
        chosen = cython.cast("long long*", memory(actions, 8 * (self.first + self.count)))
        arrays = self.arrays_of(step)
        with cython.nogil:
            for at in range(self.count):
                board = self.lanes[at].board
                action = cython.cast(cython.int, chosen[self.first + at])
                self.play(cython.cast(Board, board), at, action, cython.address(arrays))
                self.show(cython.cast(Board, board), at, cython.address(arrays))
        self.opening.check()

    def draw_all(self, actions: Any) -> None:
        """Write a legal action for each lane, every one as likely."""
        chosen = cython.cast("long long*", memory(actions, 8 * (self.first + self.count)))
        for at in range(self.count):
            self.rng.state = self.lanes[at].whim
            chosen[self.first + at] = self.draw(at)
            self.lanes[at].whim = self.rng.state

    # One lane at a time.

    def play(self, board: Board, at: int, action: int, arrays: Any) -> None:
        self.rng.state = self.lanes[at].luck
        board.apply(action)
        self.play_on(board, self.lanes[at].learner)
        if board.player == OVER:
            row = self.first + at
            arrays.done[row] = 1
            paid = arrays.rewards + row * self.seats
            if self.pay is None:
                for seat in range(self.seats):
                    paid[seat] = reward(seat, board.winners, self.seats)
            else:
                with cython.gil:
                    self.ask_rewards(board, paid)
            self.deal(board, self.lanes[at].learner)
        self.lanes[at].luck = self.rng.state

    def ask_rewards(self, board: Board, paid: Any) -> None:
        with suppress(KeyError):  # the rules have failed, and `check` will say how
            for seat, each in enumerate(self.pay(board)):
                paid[seat] = each

    def deal(self, board: Board, learner: int) -> None:
        """Start a game, and pass over any that ends before the caller has a move."""
        for _deal in range(self.most_deals):
            board.load(self.opening)
            self.play_on(board, learner)
            if board.player != OVER:
                return
        self.stalled = True

    def play_on(self, board: Board, learner: int) -> None:
        while board.player == CHANCE or (
            learner >= 0 and board.player != learner and board.player != OVER
        ):
            board.apply(board.random_move(self.moves, self.rng))

    def show(self, board: Board, at: int, arrays: Any) -> None:
        if board.player == OVER:  # stalled
            return
        row, size = self.first + at, self.features.size
        arrays.players[row] = board.player
        memset(self.features.values, 0, 4 * size)
        board.observe(board.player, self.features)

        mask, legal = arrays.masks + row * self.actions, self.legal + at * self.words
        memset(mask, 0, self.actions)
        self.moves.count = 0
        board.legal(self.moves)
        for word in range(1, self.words):
            legal[word] = 0
        # The first word is gathered before any write, since each read would wait for the last one.
        items, count, early = self.moves.items, self.moves.count, 0
        for i in range(count):
            move = items[i]
            if move < 64:
                early |= bits.only(move)
            else:
                mask[move] = 1
                legal[move >> 6] |= bits.only(move & 63)
        legal[0] = early
        while early:
            mask[bits.lowest(early)] = 1
            early &= early - 1
        # Last, since a wide read would have to wait for the narrow writes just made.
        memcpy(arrays.observations + row * size, self.features.values, 4 * size)

    def draw(self, at: int) -> int:
        legal, total = self.legal + at * self.words, 0
        for word in range(self.words):
            total += bits.count(legal[word])
        place, word = self.rng.below(total), 0
        while place >= bits.count(legal[word]):
            place -= bits.count(legal[word])
            word += 1
        return 64 * word + bits.nth(legal[word], place)
