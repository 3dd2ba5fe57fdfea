"""What users hold: immutable states, with moves and positions as text."""

from collections.abc import Collection, Sequence
from math import prod
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from tablier.core.board import Board
from tablier.core.errors import IllegalMove, TablierError, quoted
from tablier.core.inputs import lower, whole_number
from tablier.core.language import _
from tablier.core.perft import perft
from tablier.core.players import CHANCE, OVER, shares

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from typing_extensions import TypeVar as Defaulted

    from tablier.core.game import Game, Paint

    # So that a user may write `State` and `Game` with no board. Python 3.11 has no defaults.
    B = Defaulted("B", bound=Board, default=Any)
else:
    B = TypeVar("B", bound=Board)

DEEPEST_PERFT = 1000
NOTEBOOK_WIDTH = 520
LONGEST_TOKEN = 200
RECALLED = 64  # how many earlier boards a description may look at, so that long games stay quick


class State(Generic[B]):
    """A position that never changes. It compares, hashes and pickles as its game and text."""

    __slots__ = ("_board", "_game", "_position", "_tokens")

    def __init__(self, game: "Game[B]", board: B) -> None:
        self._game, self._board = game, board
        self._position: str | None = None
        self._tokens: dict[str, int] | None = None

    @property
    def game(self) -> "Game[B]":
        return self._game

    @property
    def player(self) -> int:
        """A seat, CHANCE or OVER."""
        return self._board.player

    @property
    def position(self) -> str:
        """The whole state as one line of text."""
        if self._position is None:
            self._position = self._game.write(self._board)
        return self._position

    @property
    def winners(self) -> tuple[int, ...] | None:
        """The winning seats: none in a draw, and None until the end."""
        if self.player != OVER:
            return None
        return tuple(seat for seat in range(self._game.seats) if self._board.winners >> seat & 1)

    @property
    def reason(self) -> str | None:
        """The ending's code, or None until the end."""
        return self._game.reasons[self._board.ending] if self.player == OVER else None

    @property
    def scores(self) -> tuple[float, ...] | None:
        """Each seat's share of the one point that a game is worth, or None until the end.

        A seat scores all that its team does.
        """
        game = self._game
        return None if self.winners is None else shares(self.winners, game.seats, game.teams)

    @property
    def points(self) -> tuple[float, ...] | None:
        """Each seat's points, or its team's. None until the end, and where the rules give none."""
        return self._game.points(self._board) if self.player == OVER else None

    def legal_moves(self) -> list[str]:
        """Return the legal tokens, or chance's outcomes, in order of action id."""
        return list(self._legal())

    def legal_actions(self) -> list[int]:
        """Return the legal action ids, or those of chance's outcomes, in rising order."""
        return self._board.actions()

    def mask(self) -> "NDArray[np.bool_]":
        """Return `game.actions` booleans, true for a seat's legal actions; none for chance's."""
        import numpy as np  # late, so that `import tablier` stays light

        mask = np.zeros(self._game.actions, np.bool_)
        mask[self._board.actions() if self.player >= 0 else []] = True
        return mask

    def chances(self) -> list[tuple[str, float]]:
        """Return each outcome with its probability; none unless chance is to act."""
        if self.player != CHANCE:
            return []
        weights = self._board.weights()
        total = sum(weights)
        return [(token, w / total) for token, w in zip(self._legal(), weights, strict=True)]

    def play(self, token: str) -> "State[B]":
        """Return the next state, or raise IllegalMove."""
        return State(self._game, self._board.after(self.action(token)))

    def action(self, token: str) -> int:
        """Return a legal move's action id, or raise IllegalMove."""
        text = lower(token) if isinstance(token, str) and len(token) <= LONGEST_TOKEN else ""
        action = self._legal().get(text)
        if action is None:
            raise self._game.refusal(self._board, text)
        return action

    def move(self, action: int) -> str:
        """Return a legal action id's token, or raise IllegalMove."""
        number = whole_number(action)
        if number is not None and number in self._board.actions():
            return self._game.token(self._board, number)
        if self.player == OVER:
            raise IllegalMove("game-over", _("The game is over."))
        sentence = _("No legal move has the action id {action} here.")
        shown = quoted(action if number is None else number)
        raise IllegalMove("unknown-move", sentence.format(action=shown))

    def view(self, seat: int | None) -> str:
        """Return the position with all masked that a seat, or a spectator (None), cannot know."""
        return self._game.write_view(self._board, self._viewer(seat))

    def seen(self, token: str, seat: int | None) -> str:
        """Return a legal move as a seat, or a spectator (None), would see it."""
        self.action(token)
        return self._game.mask_token(self._board, lower(token), self._viewer(seat))

    def observation(self, seat: int) -> tuple[float, ...]:
        """Return a seat's view as numbers from 0 to 1: `game.observation_shape`, flattened."""
        game = self._game
        return self._board.observation(game.checked_seat(seat), prod(game.observation_shape))

    def describe(self, token: str, seat: int | None, past: Sequence["State[B]"] = ()) -> list[str]:
        """Return sentences on what a legal move does, as a seat or a spectator (None) sees it.

        `past`, the states before this one, lets a game sum up a deal or recall the last dice.
        """
        boards = [state._board for state in past[-RECALLED:]]
        return self._game.describe(self._board, self.action(token), self._viewer(seat), boards)

    def diagram(self, viewers: Collection[int], paint: "Paint" = lambda text, colour: text) -> str:
        """Draw the board in text, with the secrets of the seats in `viewers` and no others."""
        seats = [self._game.checked_seat(seat) for seat in viewers]
        return self._game.diagram(self._board, seats, paint)

    def perft(self, depth: int) -> int:
        """Return the number of sequences of exactly `depth` moves, chance's included."""
        number = whole_number(depth)
        if number is None or not 0 <= number <= DEEPEST_PERFT:
            sentence = _("The depth is a whole number from 0 to {most}, not {depth}.")
            raise TablierError(sentence.format(most=DEEPEST_PERFT, depth=quoted(depth)))
        count = perft(self._board, number)
        self._board.check()
        return count

    def board(self) -> B:
        """Return a copy of the mutable board, for searches and for the game's own code."""
        return self._board.copy()

    def _legal(self) -> dict[str, int]:
        if self._tokens is None:
            board, token = self._board, self._game.token
            self._tokens = {token(board, action): action for action in board.actions()}
        return self._tokens

    def _viewer(self, seat: int | None) -> int | None:
        return None if seat is None else self._game.checked_seat(seat)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, State):
            return NotImplemented
        return self._game == other._game and self.position == other.position

    def __hash__(self) -> int:
        return hash((self._game, self.position))

    def __reduce__(self) -> tuple[object, ...]:
        return _unpickled, (self._game, self.position)

    def __str__(self) -> str:
        return self.diagram(range(self._game.seats))

    def _repr_svg_(self) -> str:
        from tablier.core.drawing.known import Screen
        from tablier.core.drawing.pictures import painter_after, picture

        painter = painter_after(self, (), Screen(all_seeing=True))
        return picture(painter.table(), painter.scene(None), NOTEBOOK_WIDTH)

    def __repr__(self) -> str:
        return f"{self._game!r}.parse({self.position!r})"


def _unpickled(game: "Game[B]", position: str) -> State[B]:
    """The limit on a stranger's text is not for a state that is on its way to a worker."""
    return State(game, game.read(position))
