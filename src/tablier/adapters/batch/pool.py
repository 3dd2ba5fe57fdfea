"""The batch as its user holds it. All that is given is checked before any game changes."""

from collections.abc import Sequence
from threading import Lock
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tablier.adapters.batch.engine import (
    BYTES_A_THREAD,
    EVERY_SEAT,
    Engine,
    Settings,
    row_bytes,
    whole_numbers,
)
from tablier.adapters.batch.opponents import Opponent, Opposition
from tablier.adapters.batch.steps import AT_ONCE, GO_ON, NEVER, PLAY, SHOW, START, Rows, Step
from tablier.adapters.bot_table import not_started
from tablier.adapters.checks import Named, chosen_game
from tablier.core.board import Board
from tablier.core.errors import IllegalMove, InvalidPosition, TablierError, quoted
from tablier.core.game import Game
from tablier.core.inputs import checked_seed, within
from tablier.core.language import _
from tablier.core.players import OVER
from tablier.core.rng import Rng
from tablier.core.state import State
from tablier.search.parts.threads import cores, threads_for

MOST_GAMES, MOST_BYTES, MOST_THREADS = 2**20, 2**32, 256

Position = State[Any] | str


def make(
    game: Named,
    /,
    count: int,
    *,
    seed: int | None = None,
    threads: int | None = None,
    opponents: Opponent | Sequence[Opponent] | None = None,
    seat: int | None = None,
    restart: bool = True,
    **options: object,
) -> "Batch":
    """Return `count` games under these options, or raise TablierError.

    The caller plays every seat. With `opponents`, it plays `seat` alone, or if that is None, seat
    `row % seats` in each row. No result depends on `threads`, which by default suits the work.
    Unless games `restart`, a finished row stays finished.
    """
    rules = chosen_game(game, options)
    count = checked_count(rules, count)
    if not isinstance(restart, bool | np.bool_):
        raise TablierError(
            _("restart is True or False, not {value}.").format(value=quoted(restart))
        )
    opposition = None if opponents is None else Opposition(rules, opponents)
    if opposition is None:
        if seat is not None:
            raise TablierError(_("To play one seat alone, name its opponents too."))
        learners = [EVERY_SEAT] * count
    elif seat is None:
        learners = [row % rules.seats for row in range(count)]
    else:
        learners = [rules.checked_seat(seat)] * count
    threads = checked_threads(rules, count, opposition, threads)
    settings = Settings(rules, learners, opposition, AT_ONCE if restart else NEVER, threads)
    return Batch(settings, checked_seed(seed))


def checked_count(game: Game[Any], count: object) -> int:
    return within("count", count, 1, min(MOST_GAMES, MOST_BYTES // row_bytes(game)))


def checked_threads(
    game: Game[Any], count: int, opposition: Opposition | None, threads: int | None
) -> int:
    if threads is None:
        thinks = opposition and opposition.thinks
        useful = count if thinks else count * row_bytes(game) // BYTES_A_THREAD
        threads = max(min(cores(), useful, MOST_THREADS), 1)
    return threads_for(game, min(within("threads", threads, 1, MOST_THREADS), count))


class Batch:
    """A pool of games, each in its row. `make` returns one."""

    def __init__(self, settings: Settings, seed: int) -> None:
        self.game, self.count, self.threads = (
            settings.game,
            len(settings.learners),
            settings.threads,
        )
        self._settings, self._seeds = settings, Rng(seed)
        self._engine: Engine | None = (
            None  # none until it starts, nor after an errand that broke off
        )
        self._begun = False
        self._lock = Lock()  # compiled rules must not be given a board that is changing

    def reset(self, seed: int | None = None) -> Step:
        """Start every game anew. With a seed, all that follows is as after `make` with it."""
        with self._lock:
            self._seeds = self._seeds if seed is None else Rng(checked_seed(seed))
            self._begun = True
            return self._run(Engine(self._settings, self._seeds), START, None)

    def step(self, actions: ArrayLike, rows: ArrayLike | None = None) -> Step:
        """Play one action in each game, or in each of `rows`, then chance and any opponents.

        Raises IllegalMove, and changes no game, if any action is not legal. After any other error
        in a game's rules or in an opponent, call `reset`.
        """
        with self._lock:
            engine = self._started(begin=rows is not None)
            named = None if rows is None else _rows(engine, rows, once=True)
            chosen = whole_numbers(actions, self.count if named is None else len(named))
            if (at := engine.lanes.refused(chosen, named)) >= 0:
                sentence = _("Action {action} is not legal in row {row}. No game has moved.")
                action, row = np.asarray(actions)[at], at if named is None else named[at]
                raise IllegalMove("unknown-move", sentence.format(action=action, row=row))
            return self._run(engine, PLAY, named, chosen)

    def put(self, rows: ArrayLike, states: Position | Sequence[Position]) -> Step:
        """Give each row a state, or a position's text; or all of them one. Return those rows.

        Chance and any opponents then play on. Raises TablierError, and changes no game.
        """
        with self._lock:
            engine = self._started(begin=True)
            named = _rows(engine, rows, once=True)
            for row, board in zip(named.tolist(), self._boards(states, len(named)), strict=True):
                engine.lanes.put(row, board)
            return self._run(engine, GO_ON, named)

    def copy(self, sources: ArrayLike, targets: ArrayLike) -> None:
        """Give each target the game that its source had. Each row keeps its own dice and cards to
        come, so that copies go different ways. Raises TablierError, and changes no game."""
        with self._lock:
            engine = self._started(begin=True)
            models, named = _rows(engine, sources, once=False), _rows(engine, targets, once=True)
            if len(models) == 1:
                models = models.repeat(len(named))
            if len(models) != len(named):
                sentence = _(
                    "Give one source, or one for each of the {count} targets, not {given}."
                )
                raise TablierError(sentence.format(count=len(named), given=len(models)))
            engine.copy(models, named)

    def redeal(self, rows: ArrayLike | None = None, *, seed: int | None = None) -> None:
        """Give each row a new world that agrees with its mover's view, and depends on no more."""
        with self._lock:
            engine = self._started(begin=True)
            named = _rows(engine, range(self.count) if rows is None else rows, once=True)
            seeds = None if seed is None else Rng(checked_seed(seed))
            if self.game.hidden:
                self._engine = None
                engine.lanes.redeal(named, seeds)
                self._engine = engine

    def observe(self, rows: ArrayLike | None = None) -> Step:
        """Return these rows as they stand. A finished one has its rewards again."""
        with self._lock:
            engine = self._started(begin=True)
            return self._run(engine, SHOW, None if rows is None else _rows(engine, rows, once=True))

    def random_actions(self, rows: ArrayLike | None = None) -> NDArray[np.int64]:
        """Return a legal action for each game, every one as likely. Chance is not disturbed."""
        with self._lock:
            engine = self._started(begin=rows is not None)
            named = None if rows is None else _rows(engine, rows, once=False)
            actions = np.empty(self.count if named is None else len(named), np.int64)
            engine.lanes.draw(actions, named)
        return actions

    def state(self, row: int) -> State[Any]:
        """Return one game as the library's state, with every seat's secrets."""
        row = within("row", row, 0, self.count - 1)
        with self._lock:
            return State(self.game, self._started(begin=False).lanes.board(row))

    def _started(self, *, begin: bool) -> Engine:
        if begin and not self._begun:
            self._begun, engine = True, Engine(self._settings, self._seeds)
            engine.run_unseen(START)
            self._engine = engine
        if self._engine is None:
            raise not_started()
        return self._engine

    def _run(self, engine: Engine, kind: int, rows: Rows | None, given: Rows | None = None) -> Step:
        self._engine = None
        step, _asides = engine.run(kind, rows, given)
        self._engine = engine
        return step

    def _boards(self, states: Any, count: int) -> list[Board]:
        if isinstance(states, State | str):
            return [self._board(states)] * count
        if not (isinstance(states, Sequence | np.ndarray) and np.shape(states) == (count,)):
            sentence = _("Give one state, or a list of {count}, not {value}.")
            raise TablierError(sentence.format(count=count, value=quoted(states)))
        return [*map(self._board, states)]

    def _board(self, given: Any) -> Board:
        state = given if isinstance(given, State) else self.game.parse(given)
        if state.game != self.game:
            sentence = _("{state} is not a state of this game under these options.")
            raise InvalidPosition(sentence.format(state=quoted(state)))
        if state.player == OVER and self._settings.restart != NEVER:
            raise InvalidPosition(_("The game is over. Only restart=False keeps such a row."))
        board: Board = state.board()
        return board

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "_lock"}

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(state, _lock=Lock())

    def __repr__(self) -> str:
        return f"<{self.count} games of {self.game!r}, rules version {self.game.rules_version}>"


def _rows(engine: Engine, rows: Any, *, once: bool) -> Rows:
    try:
        given = np.atleast_1d(rows)
    except (TypeError, ValueError):
        given = np.atleast_1d(np.nan)
    if given.ndim != 1 or (given.size and given.dtype.kind not in "iu"):
        raise TablierError(
            _("Rows are a list of whole numbers, not {value}.").format(value=quoted(rows))
        )
    named = given.astype(np.int64)
    if (at := engine.lanes.misnamed(named, once)) >= 0:
        within("row", given[at], 0, engine.lanes.count - 1)
        raise TablierError(
            _("Row {row} is named twice. No game has changed.").format(row=given[at])
        )
    return named
