"""A batch's opponents: those that play in compiled code, and those that Python must ask."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from tablier.adapters.batch.lanes import Lanes
from tablier.adapters.batch.steps import Rows, Step
from tablier.adapters.checks import checked_roster
from tablier.bots.bot import Bot
from tablier.core.board import Board
from tablier.core.errors import TablierError, quoted
from tablier.core.game import Game
from tablier.core.language import _
from tablier.core.rng import Rng
from tablier.core.state import State
from tablier.search.playing.movers import Mover

Opponent = str | Bot | Callable[..., ArrayLike]


class Opposition:
    """All the seats but the caller's, in the order in which they follow it."""

    def __init__(self, game: Game[Any], given: Opponent | Sequence[Opponent]) -> None:
        others = game.seats - 1
        alike = isinstance(given, str | Bot) or callable(given)
        each: Any = [given] * others if alike else given
        if not isinstance(each, Sequence) or len(each) != others:
            sentence = _("Give one opponent for all the seats, or a list of {count}, not {value}.")
            raise TablierError(sentence.format(count=others, value=quoted(given)))
        self._game, self._opponents = game, tuple(each)
        specs = [spec for spec in each if not (isinstance(spec, Bot) or callable(spec))]
        self._roster = checked_roster(game, specs)
        for bot in each:
            if isinstance(bot, Bot):
                bot.prepare(game, lambda share: None)
        self._pasts: dict[int, tuple[list[Any], Board, list[tuple[str, ...]]]] = {}
        movers = self.movers()
        asked = [opponent for opponent, mover in zip(each, movers, strict=True) if mover is None]
        self.asks = bool(asked)  # whether Python has any to ask
        self.recalls = not all(map(callable, asked))  # whether those need the moves so far
        self.thinks = any(mover and type(mover) is not Mover for mover in movers)

    def movers(self) -> list[Mover | None]:
        """Return new ones, for one thread. There is none for an opponent that must be asked."""
        return [
            None if callable(each) else self._bot(each, 0).mover(self._game)
            for each in self._opponents
        ]

    def actions(
        self, number: int, lanes: Lanes, rows: Rows, step: Step, places: Rows, seeds: Rng
    ) -> ArrayLike:
        """Ask an opponent for its action in some rows, which a step shows at these places."""
        opponent = self._opponents[number]
        if callable(opponent):
            actions: ArrayLike = opponent(step.observations[places], step.masks[places])
            return actions
        chosen = []
        for row in rows.tolist():
            state, bot = State(self._game, lanes.board(row)), self._bot(opponent, seeds.new_seed())
            chosen.append(state.action(bot.choose(state, self._seen(lanes, row)[state.player])))
        return np.array(chosen)

    def _bot(self, opponent: str | Bot, seed: int) -> Bot:
        return opponent if isinstance(opponent, Bot) else self._roster(opponent, seed=seed)

    def _seen(self, lanes: Lanes, row: int) -> list[tuple[str, ...]]:
        """Return a row's moves as each seat saw them, working out only those that are new."""
        game, log = self._game, lanes.logs[row]
        seen: list[tuple[str, ...]]
        known, board, seen = self._pasts.get(row, ([], log[0], []))
        if known is not log:
            board, seen = log[0], [()] * game.seats
        for action in log[1 + len(seen[0]) :]:
            token = game.token(board, action)
            seen = [(*past, game.mask_token(board, token, seat)) for seat, past in enumerate(seen)]
            board = board.after(action)
        self._pasts[row] = log, board, seen
        return seen

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_pasts": {}}
