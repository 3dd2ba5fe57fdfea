"""What every bot does alike."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from threading import Event
from typing import TYPE_CHECKING, Any

from tablier.core.board import Board
from tablier.core.errors import TablierError
from tablier.core.game import Game
from tablier.core.language import _
from tablier.core.players import CHANCE
from tablier.core.rng import Rng
from tablier.core.state import State

if TYPE_CHECKING:
    from tablier.search.playing.movers import Mover


class Bot(ABC):
    """A player for any game. One thread at a time may use it."""

    threads = 1  # how many it thinks with

    def __init__(self, seed: int) -> None:
        self._rng = Rng(seed)

    def choose(
        self, state: State[Any], history: Sequence[str] = (), *, stop: Event | None = None
    ) -> str:
        """Return a move for the seat to act, from that seat's view alone.

        `history` holds the moves so far as that seat saw them. Setting `stop`, from another thread,
        makes the bot answer at once. Raises TablierError unless a seat is to act.
        """
        board = self._world(state)
        return state.game.token(board, self._decide(state.game, board, history, stop))

    def chances(
        self, state: State[Any], history: Sequence[str] = (), *, stop: Event | None = None
    ) -> dict[str, float]:
        """Return the winning chance after each legal move, best first. Only a level can."""
        raise TablierError(_("This bot does not weigh moves. Ask a level, such as expert."))

    def weighed(self, state: State[Any], history: Sequence[str]) -> tuple[int, dict[int, float]]:
        """Return the action that it plays, and its winning chance after each if it can tell."""
        return self._decide(state.game, self._world(state), history, None), {}

    def mover(self, game: Game[Any]) -> "Mover | None":
        """Return what plays as it does in compiled code, for one thread, if anything can."""
        return None

    def prepare(self, game: Game[Any], progress: Callable[[float], None]) -> None:  # noqa: B027
        """Do now any slow work that this game would need later, reporting the share done."""

    def _world(self, state: State[Any]) -> Board:
        """Return a board that depends only on what the seat to act may know."""
        game, seat = state.game, state.player
        if seat == CHANCE:
            raise TablierError(_("Chance is to act, not a bot. Play one of state.chances() first."))
        if seat < 0:
            raise TablierError(_("The game is over, so there is no move to choose."))
        if game.hidden:
            state = game.sample(state.view(seat), seat, seed=self._rng.new_seed())
        board: Board = state.board()
        return board

    @abstractmethod
    def _decide(
        self, game: Game[Any], board: Board, history: Sequence[str], stop: Event | None
    ) -> int:
        """Return an action. The board is only one of the worlds that the seat's view allows."""
