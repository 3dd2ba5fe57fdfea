"""Runs a batch's jobs: it finds the arrays and the threads, and asks the opponents in Python."""

import hashlib
import inspect
import os
import weakref
from collections.abc import Sequence
from dataclasses import dataclass
from math import prod
from pathlib import Path
from threading import Thread
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tablier.adapters.batch.crew import Crew
from tablier.adapters.batch.lanes import Lanes
from tablier.adapters.batch.opponents import Opposition
from tablier.adapters.batch.steps import AWAITED, COPY, NEXT_STEP, NOBODY, REPLY, SHOW, Rows, Step
from tablier.adapters.batch.stock import Stock
from tablier.adapters.batch.worker import Errand, Worker
from tablier.adapters.bot_table import stalled
from tablier.core.errors import TablierError
from tablier.core.game import Game
from tablier.core.language import _
from tablier.core.rng import Rng
from tablier.core.state import State
from tablier.filegames.base import FileGame

BYTES_A_THREAD = 2**17  # with less of the arrays to fill, waking a thread costs what it saves
COPIES_A_THREAD = 2048
EVERY_SEAT, ANY_SEAT = -1, -2  # in place of the caller's seat; the second is drawn for each game

Asides = NDArray[np.int32]


@dataclass(frozen=True)
class Settings:
    game: Game[Any]
    learners: Sequence[int]  # by row
    opposition: Opposition | None
    restart: int
    threads: int


def row_bytes(game: Game[Any]) -> int:
    return 4 * prod(game.observation_shape) + game.actions


def whole_numbers(given: ArrayLike, count: int) -> Rows:
    """Return a copy that nobody else can change, or raise TablierError."""
    try:
        found = np.asarray(given)
    except (TypeError, ValueError):
        found = np.asarray(None)
    if found.shape != (count,) or (count and found.dtype.kind not in "iu"):
        sentence = _("Give {count} whole numbers, one for each game, not {kind} in {shape}.")
        raise TablierError(sentence.format(count=count, kind=found.dtype, shape=found.shape))
    return found.astype(np.int64)


class Engine:
    """Its lanes hold no games until they are started, or restored. One thread at a time uses it."""

    def __init__(self, settings: Settings, seeds: Rng) -> None:
        game, opposition = settings.game, settings.opposition
        self.settings, self._seeds = settings, Rng(seeds.new_seed())
        self.lanes = Lanes(game.opening(), game.actions, settings.learners, Rng(seeds.new_seed()))
        self.lanes.logs = [[]] * self.lanes.count if opposition and opposition.recalls else None
        self._observations = Stock(self.lanes.count, game.observation_shape, np.float32)
        self._masks = Stock(self.lanes.count, (game.actions,), np.bool_)
        self._asks = bool(opposition and opposition.asks)
        self._share = 1 if opposition and opposition.thinks else BYTES_A_THREAD // row_bytes(game)
        self._workers = [self._worker() for _thread in range(settings.threads)]
        self._hired: tuple[int, Crew] | None = None

    def _worker(self) -> Worker:
        settings = self.settings
        movers = settings.opposition.movers() if settings.opposition else ()
        draws = settings.learners[0] == ANY_SEAT
        return Worker(settings.game, self.lanes, movers, settings.restart, draws)

    def run(self, kind: int, rows: Rows | None, given: Rows | None = None) -> tuple[Step, Asides]:
        """Work on rows that exist, none of them twice, until the caller is to move in each."""
        size = self.lanes.count if rows is None else len(rows)
        step = Step(
            self._observations.take(size),
            self._masks.take(size),
            np.empty(size, np.int32),
            np.zeros((size, self.settings.game.seats), np.float32),
            np.zeros(size, np.bool_),
        )
        wanted = self._asks or self.settings.restart == NEXT_STEP
        asides: Any = np.full((size, 3), NOBODY, np.int32) if wanted else None
        self._do(Errand(kind, size, rows, given, step, asides, None), self._share)
        while self._asks and (number := asides[:, AWAITED].max(initial=NOBODY)) != NOBODY:
            places = np.flatnonzero(asides[:, AWAITED] == number).astype(np.int64)
            asked = places if rows is None else rows[places]
            actions = self._asked(number, asked, step, places)
            self._do(Errand(REPLY, len(asked), asked, actions, step, asides, places), self._share)
        return step, asides

    def run_unseen(self, kind: int) -> None:
        """Do an errand on every row, with no arrays unless an opponent needs them."""
        if self._asks:
            self.run(kind, None)
        else:
            self._do(Errand(kind, self.lanes.count, None, None, None, None, None), self._share)

    def copy(self, sources: Rows, targets: Rows) -> None:
        """Copy rows all at once. The targets are the last rows that the lanes checked `once`."""
        lanes = self.lanes
        if lanes.logs is not None:
            logs = [[*lanes.logs[row]] for row in sources]
            for row, log in zip(targets, logs, strict=True):
                lanes.logs[row] = log
        if not lanes.overlaps(sources):
            self._do(
                Errand(COPY, len(targets), targets, sources, None, None, None), COPIES_A_THREAD
            )
            return
        spare = Lanes(lanes.opening, self.settings.game.actions, [0] * len(sources), Rng(0))
        for place, row in enumerate(sources.tolist()):
            spare.take(place, lanes, row)
        for place, row in enumerate(targets.tolist()):
            lanes.take(row, spare, place)

    def _asked(self, number: int, rows: Rows, step: Step, places: Rows) -> Rows:
        assert self.settings.opposition
        answer = self.settings.opposition.actions(
            number, self.lanes, rows, step, places, self._seeds
        )
        try:
            actions = whole_numbers(answer, len(rows))
        except TablierError as error:
            sentence = _("An opponent returned no action for each game. {reason}")
            raise TablierError(sentence.format(reason=error)) from None
        if (at := self.lanes.refused(actions, rows)) >= 0:
            sentence = _("An opponent chose action {action}, which is not legal in row {row}.")
            raise TablierError(sentence.format(action=actions[at], row=rows[at]))
        return actions

    def _do(self, errand: Errand, share: int) -> None:
        self._crew().run(errand, max(min(len(self._workers), errand.size // max(share, 1)), 1))
        for worker in self._workers:
            worker.check()
            if worker.stalled:
                raise stalled()

    def _crew(self) -> Crew:
        if self._hired is None or self._hired[0] != os.getpid():  # a fork leaves threads behind
            crew = Crew(self._workers)
            self._hired = os.getpid(), crew
            weakref.finalize(self, _dismiss, *self._hired)
            for number in range(1, len(self._workers)):
                Thread(target=crew.serve, args=[number], name="batch", daemon=True).start()
        return self._hired[1]

    def __reduce__(self) -> tuple[object, ...]:
        game, lanes, rows = self.settings.game, self.lanes, range(self.lanes.count)
        games, build = (
            [(game.write(lanes.board(row)), lanes.kept(row)) for row in rows],
            _build(game),
        )
        fields = build, [lanes.fields(row) for row in rows if build]
        logs = lanes.logs and [[State(game, log[0]), *log[1:]] for log in lanes.logs]
        return _restored, (self.settings, self._seeds, games, fields, logs)


def _dismiss(process: int, crew: Crew) -> None:
    if process == os.getpid():
        crew.dismiss()


def _build(game: Game[Any]) -> bytes:
    """Name the compiled rules, if a game has no others.

    Text does not say in which order a board lists its moves, on which a bot's ties depend. So for
    the very same build, a pickle holds the boards' bytes too.
    """
    rules = Path(inspect.getfile(type(game.opening())))
    return b"" if isinstance(game, FileGame) else hashlib.sha256(rules.read_bytes()).digest()


def _restored(
    settings: Settings,
    seeds: Rng,
    games: list[tuple[str, Any]],
    fields: tuple[bytes, list[bytes]],
    logs: list[list[Any]] | None,
) -> Engine:
    engine = Engine(settings, Rng(0))
    for row, (position, kept) in enumerate(games):
        engine.lanes.put(row, settings.game.read(position))
        engine.lanes.restore(row, kept)
    for row, board in enumerate(fields[1] if fields[0] == _build(settings.game) else ()):
        engine.lanes.set_fields(row, board)
    engine.lanes.logs = logs and [[log[0].board(), *log[1:]] for log in logs]
    engine._seeds = seeds
    engine.run_unseen(SHOW)
    return engine
