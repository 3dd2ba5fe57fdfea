"""What a painter may know: one seat's view and history, never the state."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, Generic, TypeVar

from tablier.core.board import Board
from tablier.core.errors import IllegalMove
from tablier.core.game import Game
from tablier.core.history import action_at, state_at, told_at
from tablier.core.language import voice
from tablier.core.options import Value

B = TypeVar("B", bound=Board)
T = TypeVar("T")

LOOKED_BACK = 100  # how many moves back a painter may look, so that long games stay quick


@dataclass(frozen=True)
class Screen:
    """Who is looking, and on what."""

    seat: int | None = None  # whose secrets are shown; None for a spectator
    facing: int = 0  # the seat at the near edge
    acts: bool = False  # whether `seat` may move from this screen
    all_seeing: bool = False  # a notebook or a rule page: every seat's secrets are shown
    tall: bool = False  # whether the space for the board is taller than it is wide
    settings: Mapping[str, Value] = field(default_factory=dict)


class Known(Generic[B]):
    """A game after `ply` moves, as it looks from one screen."""

    def __init__(
        self, game: Game[B], boards: Sequence[B], moves: Sequence[str], ply: int, screen: Screen
    ) -> None:
        """`boards` holds the true start and the board after each of `moves`. It is not exposed.

        None of them may be changed afterwards.
        """
        self.game, self.ply, self.screen = game, ply, screen
        self._make: Callable[[int], Known[B]] = lambda ply: Known(game, boards, moves, ply, screen)
        self._by_ply = {ply: self}  # shared by all that `at` makes, as masking a board is slow
        masks = game.hidden and not screen.all_seeing
        self._shown = game.masked(boards[ply], screen.seat) if masks else boards[ply]
        # Under hidden information this is one arbitrary world that agrees with the view.
        self.board: B = self._shown.copy()
        self.last_move: str | None = None  # as it was seen
        if ply:
            token = moves[ply - 1]
            self.last_move = (
                game.mask_token(boards[ply - 1], token, screen.seat) if masks else token
            )
        self._told: Callable[[], list[str]] = lambda: told_at(
            game, boards, moves, ply - 1, screen.seat
        )

    def at(self, ply: int) -> "Known[B]":
        """Return what was known from this screen at an earlier ply."""
        if not 0 <= ply <= self.ply:
            raise IndexError(ply)
        if ply not in self._by_ply:
            self._by_ply[ply] = self._make(ply)
            self._by_ply[ply]._by_ply = self._by_ply
        return self._by_ply[ply]

    def common(self, key: Hashable, make: Callable[[], T]) -> T:
        """Return what `make` does, once for all the screens that are shown this very board.

        `key` names it, and holds all that it takes from the screen. No masked board is shared.
        """
        made: dict[Hashable, T] = _common(self._shown, voice())
        if key not in made:
            made[key] = make()
        return made[key]

    @cached_property
    def legal(self) -> dict[str, int]:
        """The tokens and action ids that can be played from this screen: none off turn."""
        if not self.screen.acts or self.board.player != self.screen.seat:
            return {}
        state = state_at(self.game, self._shown)
        return {token: state.action(token) for token in state.legal_moves()}

    @cached_property
    def previous(self) -> "Known[B] | None":
        """What was known before the last move."""
        return self.at(self.ply - 1) if self.ply else None

    @cached_property
    def last_action(self) -> int | None:
        """The last move's action id, if it was seen whole and is legal in `previous.board`."""
        if self.previous is None or self.last_move is None:
            return None
        try:
            return action_at(self.game, self.previous._shown, self.last_move)
        except IllegalMove:
            return None

    @cached_property
    def told(self) -> list[str]:
        """The last move in sentences, as this screen may hear it."""
        return self._told() if self.ply else []

    def recent(self) -> Iterator["Known[B]"]:
        """Yield this and then what was known before, one move further back each time."""
        known: Known[B] | None = self
        while known and self.ply - known.ply <= LOOKED_BACK:
            yield known
            known = known.previous


@lru_cache(maxsize=64)
def _common(board: Board, _voice: Hashable) -> dict[Hashable, Any]:
    return {}
