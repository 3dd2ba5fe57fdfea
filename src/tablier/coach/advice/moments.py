"""A decision as its player faced it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from tablier.core.board import Board
from tablier.core.game import Game
from tablier.core.history import History
from tablier.core.state import State


@dataclass(frozen=True, eq=False)
class Moment:
    """All that the coach is given. It holds nothing that the seat to move may not know.

    Moments are equal if their positions and histories are, however they were reached.
    """

    game: Game[Any]
    board: Board  # under hidden information, one world that agrees with the seat's view
    history: tuple[str, ...] = ()  # the moves as the seat saw them, where they tell it something

    @classmethod
    def after(cls, game: Game[Any], boards: Sequence[Board], moves: Sequence[str]) -> Self:
        """Return the moment after these moves. `boards` starts with the one before the first."""
        board = boards[len(moves)]
        if not game.hidden:
            return cls(game, board)
        seat = board.player
        seen = History(game, tuple(boards), tuple(moves)).seen(seat)
        return cls(game, game.read_view(game.write_view(board, seat), seat), tuple(seen))

    @property
    def seat(self) -> int:
        return self.board.player

    @cached_property
    def state(self) -> State[Any]:
        return State(self.game, self.board)

    @property
    def is_open(self) -> bool:
        """Whether a line of play from here depends on the choices of rivals for the win alone."""
        return self.game.individual and not (self.game.hidden or self.game.chance_actions)

    @property
    def contested(self) -> bool:
        """Whether sides play to beat each other, rather than for points or against the game."""
        return self.game.goal == "win" and len(self.game.sides) > 1

    def then(self, action: int) -> "Moment":
        """Return the moment after one of the seat's own moves."""
        game, board, seat = self.game, self.board.after(action), self.seat
        if not game.hidden:
            return Moment(game, board)
        if board.player == seat:
            board = game.read_view(game.write_view(board, seat), seat)
        seen = game.mask_token(self.board, game.token(self.board, action), seat)
        return Moment(game, board, (*self.history, seen))

    def tokens(self, actions: Sequence[int]) -> tuple[str, ...]:
        board, found = self.board, []
        for action in actions:
            found.append(self.game.token(board, action))
            board = board.after(action)
        return tuple(found)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Moment):
            return NotImplemented
        return (self.state, self.history) == (other.state, other.history)

    def __hash__(self) -> int:
        return hash((self.state, self.history))
