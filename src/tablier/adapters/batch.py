"""Many games at once, as NumPy arrays.

envs = batch.make("NAME", count=1024, seed=1)
step = envs.reset()
step = envs.step(actions)
"""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from itertools import pairwise
from math import prod
from threading import Lock
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tablier.adapters import arrays
from tablier.adapters.array_pool import Stock
from tablier.adapters.bot_table import MOST_DEALS, BotTable, dealt, not_started, stalled
from tablier.adapters.checks import Named, Opponents, Rivals, chosen_game
from tablier.adapters.shard import Lanes
from tablier.core.errors import IllegalMove, TablierError, quoted
from tablier.core.game import Game
from tablier.core.inputs import checked_seed, lower, whole_number
from tablier.core.language import _
from tablier.core.players import OVER
from tablier.core.rng import Rng
from tablier.core.seeds import derived
from tablier.core.state import State
from tablier.search.parts.threads import cores, threads_for

__all__ = ["Batch", "Step", "make"]

MOST_GAMES, MOST_BYTES, MOST_THREADS = 2**20, 2**32, 256
BYTES_A_THREAD = 2**20  # with less of the arrays to fill, waking a thread costs what it saves
EVERY_SEAT = -1


class Step(NamedTuple):
    """A row for each game. The arrays are the caller's: no later step changes them."""

    observations: NDArray[np.float32]  # of the seat to move
    masks: NDArray[np.bool_]  # its legal actions
    players: NDArray[np.int32]  # which seat that is
    rewards: NDArray[np.float32]  # a column for each seat; 0 unless `done`
    done: NDArray[np.bool_]  # the game has just ended, and the first three show the next one


def make(
    game: Named,
    /,
    count: int,
    *,
    seed: int | None = None,
    threads: int | None = None,
    opponents: Opponents | None = None,
    seat: int | None = None,
    **options: object,
) -> "Batch":
    """Return `count` games under these options, or raise TablierError.

    The caller plays every seat. With `opponents`, it plays `seat` alone, or if that is None, seat
    `row % seats` in each row. No result depends on `threads`, which by default suits the work.
    """
    rules = chosen_game(game, options)
    row_bytes = 4 * prod(rules.observation_shape) + rules.actions
    count = _within("count", count, 1, min(MOST_GAMES, MOST_BYTES // row_bytes))
    rivals = None if opponents is None else Rivals(rules, opponents)
    if rivals is None:
        if seat is not None:
            raise TablierError(_("To play one seat alone, name its opponents too."))
        learners = [EVERY_SEAT] * count
    elif seat is None:
        learners = [row % rules.seats for row in range(count)]
    else:
        learners = [rules.checked_seat(seat)] * count
    if rivals and all(lower(spec.strip()) == "random" for spec in rivals.specs):
        rivals = None  # the compiled lanes play those themselves
    if threads is None:
        threads = cores() if rivals else min(cores(), count * row_bytes // BYTES_A_THREAD) or 1
    threads = min(_within("threads", threads, 1, MOST_THREADS), count)
    return Batch(rules, learners, rivals, checked_seed(seed), threads_for(rules, threads))


class Batch:
    """Games that move in step. `make` returns one."""

    def __init__(
        self, game: Game[Any], learners: list[int], rivals: Rivals | None, seed: int, threads: int
    ) -> None:
        self.game, self.count, self.threads = game, len(learners), threads
        self._learners, self._rivals, self._seeds = learners, rivals, Rng(seed)
        self._observations = Stock((self.count, *game.observation_shape), np.float32)
        self._masks = Stock((self.count, game.actions), np.bool_)
        self._shares: list[Lanes] = []  # none until `reset`, nor after a step that broke off
        self._tables: dict[int, BotTable] = {}  # by row, where bots think
        self._pool: tuple[int, ThreadPoolExecutor] | None = None
        self._lock = Lock()  # compiled rules must not be given a board that is changing

    def reset(self, seed: int | None = None) -> Step:
        """Start every game anew. With a seed, all that follows is as after `make` with it."""
        with self._lock:
            self._seeds = self._seeds if seed is None else Rng(checked_seed(seed))
            self._shares, size = [], prod(self.game.observation_shape)
            seeds, table_seed = Rng(self._seeds.new_seed()), self._seeds.new_seed()
            cuts = [self.count * number // self.threads for number in range(self.threads + 1)]
            shares = [
                Lanes(self.game, size, first, self._learners[first:end], seeds, MOST_DEALS)
                for first, end in pairwise(cuts)
            ]
            tables = self._tables = {}

            def start(share: Lanes, step: Step) -> None:
                if rivals := self._rivals:
                    for at, row in enumerate(_rows(share)):
                        tables[row] = self._dealt(rivals, row, derived(table_seed, row))
                        share.put(at, tables[row].state.board())
                else:
                    share.deal_all()
                share.show_all(step)

            return self._stepped(shares, start)

    def step(self, actions: ArrayLike) -> Step:
        """Play one action in each game, then chance and any opponents. A finished game restarts.

        Raises IllegalMove, and changes no game, if any action is not legal. After any other error
        in a game's rules or in an opponent, call `reset`.
        """
        given = self._checked(actions)
        chosen, tables = given.astype(np.int64), self._tables
        with self._lock:
            for share in self._started():
                if (at := share.refused(chosen)) >= 0:
                    sentence = _("Action {action} is not legal in row {row}. No game has moved.")
                    row = share.first + at
                    raise IllegalMove("unknown-move", sentence.format(action=given[row], row=row))

            def play(share: Lanes, step: Step) -> None:
                if not (rivals := self._rivals):
                    share.play_all(chosen, step)
                    return
                for at, row in enumerate(_rows(share)):
                    table = tables[row].after(chosen[row])
                    if table.state.player == OVER:
                        step.done[row], step.rewards[row] = True, arrays.rewards(table.state)
                        table = self._dealt(rivals, row, table.seed)
                    tables[row] = table
                    share.put(at, table.state.board())
                share.show_all(step)

            return self._stepped(self._shares, play)

    def random_actions(self) -> NDArray[np.int64]:
        """Return a legal action for each game, every one as likely. Chance is not disturbed."""
        actions = np.empty(self.count, np.int64)
        with self._lock:
            for share in self._started():
                share.draw_all(actions)
        return actions

    def state(self, row: int) -> State[Any]:
        """Return one game as the library's state, with every seat's secrets."""
        row = _within("row", row, 0, self.count - 1)
        with self._lock:
            share = next(each for each in self._started() if row in _rows(each))
            return State(self.game, share.board(row - share.first))

    def _started(self) -> list[Lanes]:
        if not self._shares:
            raise not_started()
        return self._shares

    def _checked(self, actions: ArrayLike) -> NDArray[Any]:
        try:
            given = np.asarray(actions)
        except (TypeError, ValueError):
            given = np.asarray(None)
        if given.shape != (self.count,) or given.dtype.kind not in "iu":
            sentence = _("Give {count} whole numbers, one for each game, not {kind} in {shape}.")
            raise TablierError(
                sentence.format(count=self.count, kind=given.dtype, shape=given.shape)
            )
        return given

    def _dealt(self, rivals: Rivals, row: int, seed: int) -> BotTable:
        return dealt(self.game.start(), rivals.around(self._learners[row]), rivals.roster, seed)

    def _stepped(self, shares: list[Lanes], work: Callable[[Lanes, Step], None]) -> Step:
        """Have each share fill in its rows of a new step."""
        step = Step(
            self._observations.take(),
            self._masks.take(),
            np.empty(self.count, np.int32),
            np.zeros((self.count, self.game.seats), np.float32),
            np.zeros(self.count, np.bool_),
        )
        self._shares = []
        others = [self._crew().submit(copy_context().run, work, each, step) for each in shares[1:]]
        work(shares[0], step)
        for other in others:
            other.result()
        if any(share.stalled for share in shares):
            raise stalled()
        self._shares = shares
        return step

    def _crew(self) -> ThreadPoolExecutor:
        if self._pool is None or self._pool[0] != os.getpid():  # a fork leaves threads behind
            self._pool = os.getpid(), ThreadPoolExecutor(self.threads - 1, "batch")
        return self._pool[1]

    def __repr__(self) -> str:
        return f"<{self.count} games of {self.game!r}, rules version {self.game.rules_version}>"


def _rows(share: Lanes) -> range:
    return range(share.first, share.first + share.count)


def _within(name: str, value: object, least: int, most: int) -> int:
    number = whole_number(value)
    if number is None or not least <= number <= most:
        sentence = _("{name} is a whole number from {least} to {most}, not {value}.")
        raise TablierError(sentence.format(name=name, least=least, most=most, value=quoted(value)))
    return number
