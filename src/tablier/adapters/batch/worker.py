"""One thread's work on a batch's lanes: it plays, restarts and observes them, without the GIL."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from math import prod
from typing import Any

import cython
from cython.cimports.libc.string import memset
from cython.cimports.tablier.adapters.batch.lanes import numbers

from tablier.adapters import arrays
from tablier.adapters.batch.lanes import Lanes
from tablier.adapters.batch.steps import (
    AT_ONCE,
    COPY,
    FORFEITED,
    GO_ON,
    NEXT_STEP,
    NOBODY,
    PLAY,
    REPLY,
    SHOW,
    START,
)
from tablier.adapters.bot_table import MOST_DEALS
from tablier.core import bits
from tablier.core.board import Board, Features, Moves
from tablier.core.players import CHANCE, OVER
from tablier.core.rng import Rng
from tablier.search.playing.movers import Mover


class Errand:
    """One kind of work on some rows. `given` has their actions, or the rows that they copy.

    Each row is shown at its own place in `rows`, unless `places` says where. The step's rewards and
    `done` start at zero, and its asides at NOBODY.
    """

    observations: Any  # each of these is NULL if it is not wanted
    asides: Any

    def __init__(
        self, kind: int, size: int, rows: Any, given: Any, step: Any, asides: Any, places: Any
    ) -> None:
        self.kind, self.size, self.arrays = kind, size, (rows, given, step, asides, places)
        self.rows, self.given, self.places = numbers(rows), numbers(given), numbers(places)
        if step is not None and size:
            self.observations = cython.cast("float*", arrays.memory(step.observations, 0))
            self.masks, self.done = arrays.memory(step.masks, 0), arrays.memory(step.done, 0)
            self.players = cython.cast("int*", arrays.memory(step.players, 0))
            self.rewards = cython.cast("float*", arrays.memory(step.rewards, 0))
        if asides is not None and size:
            self.asides = cython.cast("Aside*", arrays.memory(asides, 0))


class Worker:
    pay: Any  # gives a finished board's rewards, unless the winners are enough to go by
    by_place: Any  # the movers; NULL where the caller must ask Python
    witness: Any
    stalled: bool

    def __init__(
        self, game: Any, lanes: Lanes, movers: Sequence[Mover | None], restart: int, draws: bool
    ) -> None:
        """`movers` follow the learner in the order of play. If it `draws`, each game draws the
        learner's seat."""
        self.lanes, self.seats, self.restart, self.draws_seats = lanes, game.seats, restart, draws
        self.moves, self.features = Moves(), Features(prod(game.observation_shape))
        self.pay = partial(arrays.paid, game) if game.teams or game.goal != "win" else None
        self.rng, self.movers = Rng(0), tuple(movers)
        for place, mover in enumerate(movers):
            if mover is not None:
                self.by_place[place] = cython.cast("void*", mover)
                self.witness = self.witness or mover.witness
        self.noting = self.witness is not None or lanes.logs is not None

    def check(self) -> None:
        """Raise what went wrong in the rules, or interrupted an opponent."""
        self.lanes.opening.check()
        for mover in filter(None, self.movers):
            mover.check()

    def do(self, errand: Errand, first: int, end: int) -> None:
        for at in range(first, end):
            row, place = (
                errand.rows[at] if errand.rows else at,
                errand.places[at] if errand.places else at,
            )
            if errand.kind == COPY:
                self.lanes.take(row, self.lanes, errand.given[at])
            else:
                self.visit(errand, cython.cast(Board, self.lanes.lanes[row].board), row, at, place)

    def visit(self, errand: Errand, board: Board, row: int, at: int, place: int) -> None:
        lane = self.lanes.lanes + row
        self.rng.state = lane.luck
        if errand.kind == START or (
            errand.kind == PLAY
            and self.restart == NEXT_STEP
            and (board.player == OVER or lane.forfeited)
        ):
            lane.unplayed = 0
            self.begin(board, row)
            self.go_on(errand, board, row, place)
        elif errand.kind == GO_ON or (errand.kind == SHOW and board.player == OVER):
            self.go_on(errand, board, row, place)
        elif errand.kind in (PLAY, REPLY) and self.lanes.allows(row, errand.given[at]):
            lane.unplayed *= errand.kind == REPLY
            self.play(board, row, cython.cast(cython.int, errand.given[at]))
            if board.player < 0 or lane.learner >= 0:
                self.go_on(errand, board, row, place)
        elif errand.kind == PLAY:  # the game was over; or else this loses it
            errand.done[place], lane.forfeited = 1, board.player != OVER
            if lane.forfeited:
                errand.asides[place].ending = FORFEITED
        lane.luck = self.rng.state
        self.show(errand, board, row, place)

    def play(self, board: Board, row: int, move: int) -> None:
        if self.noting:
            self.note(board, row, move)
        board.apply(move)

    def note(self, board: Board, row: int, move: int) -> None:
        if self.witness is not None:
            self.witness.witness(board, move, self.lanes.lanes[row].notes)
        if self.lanes.logs is not None:
            with cython.gil:
                self.lanes.logs[row].append(move)

    def begin(self, board: Board, row: int) -> None:
        lane = self.lanes.lanes + row
        board.load(self.lanes.opening)
        lane.unplayed, lane.forfeited = lane.unplayed + 1, 0
        memset(lane.notes, 0, cython.sizeof(lane.notes))
        if self.draws_seats:
            lane.learner = self.rng.below(self.seats)
        if self.lanes.logs is not None:
            with cython.gil:
                self.lanes.logs[row] = [self.lanes.opening]

    def go_on(self, errand: Errand, board: Board, row: int, place: int) -> None:
        """Play chance and the movers. Pass over a game that ends before the caller has a move."""
        lane = self.lanes.lanes + row
        while True:
            if board.player == CHANCE:
                self.play(board, row, board.random_move(self.moves, self.rng))
            elif board.player != OVER:
                rival = self.rival(board, lane)
                if rival == NOBODY or not self.by_place[rival]:
                    return
                move = cython.cast(Mover, self.by_place[rival]).choose(board, lane.notes, self.rng)
                self.play(board, row, move)
            elif lane.unplayed >= MOST_DEALS:
                self.stalled = True
                return
            elif lane.unplayed:
                self.begin(board, row)
            else:
                self.report(errand, board, place)
                if self.restart != AT_ONCE:
                    return
                self.begin(board, row)

    def rival(self, board: Board, lane: Any) -> int:
        """Return which opponent is to move, counting from the learner; or NOBODY."""
        if lane.learner < 0 or board.player < 0 or board.player == lane.learner:
            return NOBODY
        return board.player - lane.learner - 1 + (self.seats if board.player < lane.learner else 0)

    def report(self, errand: Errand, board: Board, place: int) -> None:
        if not errand.observations:
            return
        errand.done[place], paid = 1, errand.rewards + place * self.seats
        if errand.asides:
            errand.asides[place].ending = board.ending
        if self.pay is None:
            for seat in range(self.seats):
                paid[seat] = arrays.reward(seat, board.winners, self.seats)
        else:
            with cython.gil:
                self.ask_rewards(board, paid)

    def ask_rewards(self, board: Board, paid: Any) -> None:
        with suppress(KeyError):  # the rules have failed, and `check` will say how
            for seat, each in enumerate(self.pay(board)):
                paid[seat] = each

    def show(self, errand: Errand, board: Board, row: int, place: int) -> None:
        lane, size = self.lanes.lanes + row, self.features.size
        if not errand.observations:
            self.list_legal(board, row, cython.NULL)
            return
        if errand.asides:
            errand.asides[place].learner = lane.learner
            errand.asides[place].awaited = self.rival(board, lane)
        self.features.values = errand.observations + place * size
        memset(self.features.values, 0, 4 * size)
        errand.players[place] = OVER if lane.forfeited else board.player
        seat = board.player if board.player >= 0 else lane.learner
        if seat >= 0:
            board.observe(seat, self.features)
        memset(errand.masks + place * self.lanes.actions, 0, self.lanes.actions)
        self.list_legal(board, row, errand.masks + place * self.lanes.actions)

    def list_legal(self, board: Board, row: int, mask: Any) -> None:
        """Note a lane's legal actions, and write them on a mask of zeros if there is one."""
        legal = self.lanes.legal + row * self.lanes.words
        self.moves.count = 0
        if board.player >= 0 and not self.lanes.lanes[row].forfeited:
            board.legal(self.moves)
        for word in range(1, self.lanes.words):
            legal[word] = 0
        # The first word is gathered before any write, since each read would wait for the last one.
        items, count, early = self.moves.items, self.moves.count, 0
        for i in range(count):
            move = items[i]
            if move < 64:
                early |= bits.only(move)
            else:
                legal[move >> 6] |= bits.only(move & 63)
            if mask:
                mask[move] = 1
        legal[0] = early
