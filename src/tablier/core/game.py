"""A game under its options: what users call, and what a game's author supplies."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import AbstractContextManager
from functools import partial
from math import prod
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, Generic, Literal, NamedTuple

from tablier.core.errors import IllegalMove, InvalidPosition, TablierError, quoted
from tablier.core.inputs import checked_seed, lower, whole_number
from tablier.core.language import _, current, listed, name_at, naming, translated
from tablier.core.options import Option, Value, settle
from tablier.core.players import Goal, Stakes, Teams, apart, figure
from tablier.core.rng import Rng
from tablier.core.state import B, State

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from tablier.core.drawing.painter import Painter
    from tablier.core.evaluation import Evaluation
    from tablier.core.strategy import Pace, Strategy
    from tablier.core.tutor import Tutor

Colour = Literal["red", "green", "yellow", "blue", "magenta", "cyan", "white", "dim", "bold"]
Paint = Callable[[str, Colour], str]  # colours text on a terminal; pad the text before painting

LONGEST_POSITION = 4096
LONGEST_SAID = 14  # letters of a player's name in a sentence, some of which stand on the board


class Symmetry(NamedTuple):
    """The image of an observation is `flat[observation]`, and that of a mask is `mask[actions]`."""

    observation: "NDArray[np.intp]"
    actions: "NDArray[np.intp]"


class Game(ABC, Generic[B]):
    """A game and its options. It is immutable, hashable and picklable.

    Users call `start`, `parse` and `sample`. The methods after those are the text layer around a
    compiled `Board`: a game's author supplies them, and none may change the board that it is given.
    """

    name: ClassVar[str]  # the same as its entry point's
    title: ClassVar[str]
    summary: ClassVar[str]  # one sentence; this and the next two are marked with `N_`
    credit: ClassVar[str]
    seat_titles: ClassVar[tuple[str, ...]]  # enough for the most seats that an option allows
    minutes: ClassVar[tuple[int, int] | None] = None  # how long people usually take
    offered: ClassVar[tuple[Option, ...]] = ()
    hidden: ClassVar[bool] = False  # whether a seat may not know the whole position
    thrown_start: ClassVar[bool] = False  # whether chance, and not the seating, says who starts

    rules_version: ClassVar[int] = 1  # raised when rules, action ids or observations change
    digest: ClassVar[str | None] = None  # of the code, where an edit needs no new version

    # Set on the class, or in `__init__` where they depend on the options.
    seats: int = 2
    teams: Teams = ()  # none where each plays alone; one in a co-operative or solo game
    goal: Goal = "win"  # what the bots seek
    stakes: Stakes | None = None  # only where the rules give points
    reasons: tuple[str, ...]  # the endings' codes, by `Board.ending`
    actions: int
    chance_actions: int = 0
    max_length: int
    observation_shape: tuple[int, ...]
    pace: "Pace | None" = None  # only where rules run in Python

    def __init__(self, /, **options: object) -> None:
        self._options = settle(self.offered, options)

    @property
    def options(self) -> dict[str, Value]:
        """Every option's value, defaults too."""
        return dict(self._options)

    @property
    def sides(self) -> Teams:
        """Who wins and loses together: the teams, or else each seat alone."""
        return self.teams or apart(self.seats)

    @property
    def individual(self) -> bool:
        """Whether each seat's bot plays for its own win. If not, the game has a `payoff`."""
        return True

    def changed_options(self) -> set[str]:
        """Return the names of the options that are not at their defaults."""
        return {each.name for each in self.offered if self._options[each.name] != each.default}

    def defining_options(self) -> dict[str, Value]:
        """Return the options, but for `later` ones that are at their defaults."""
        idle = {each.name for each in self.offered if each.later} - self.changed_options()
        return {name: value for name, value in self._options.items() if name not in idle}

    def start(self) -> State[B]:
        """Return the opening position."""
        return State(self, self.opening())

    def parse(self, position: str) -> State[B]:
        """Return the state with this text, or raise InvalidPosition."""
        return State(self, self.read(_checked_text(position)))

    def sample(self, view: str, seat: int, *, seed: int | None = None) -> State[B]:
        """Return a random full state that agrees with a seat's view, or raise InvalidPosition."""
        seat, rng = self.checked_seat(seat), Rng(checked_seed(seed))
        return State(self, self.read_view(_checked_text(view), seat).redealt(seat, rng))

    def symmetries(self) -> list[Symmetry]:
        """Return the ways to turn a position into one that plays alike; first, the identity."""
        import numpy as np  # late, so that `import tablier` stays light

        unmoved = range(prod(self.observation_shape)), range(self.actions)
        return [Symmetry(*map(np.argsort, each)) for each in self.images() or [unmoved]]

    def checked_seat(self, seat: object) -> int:
        """Return the seat as an `int`, or raise TablierError."""
        number = whole_number(seat)
        if number is None or not 0 <= number < self.seats:
            raise TablierError(
                _("There is no seat {seat}. Choose from 0 to {last}.").format(
                    seat=quoted(seat), last=self.seats - 1
                )
            )
        return number

    def seat_title(self, seat: int) -> str:
        """Return what players call a seat: "Red"."""
        return _(self.seat_titles[seat])

    def partners(self, seat: int) -> str:
        """Say with whom a seat plays, if with anyone."""
        others = [each for team in self.teams if seat in team for each in team if each != seat]
        names = listed([*map(self.seat_title, others)]) if others else ""
        return names and _("with {partners}").format(partners=names)

    def called(self, seat: int) -> str:
        """Return what a sentence calls a seat: its player's name within `named`, else its title."""
        return name_at(seat) or self.seat_title(seat)

    def named(self, names: Sequence[str]) -> AbstractContextManager[None]:
        """Meanwhile, let the game's sentences use these names: those that tell players apart."""
        short = [
            name if len(name) <= LONGEST_SAID else name[: LONGEST_SAID - 1].rstrip() + "…"
            for name in names
        ]
        words = [name or self.seat_title(seat) for seat, name in enumerate(short)]
        clear = short if len(set(words)) == len(words) else []
        titles = [*getattr(self, "seat_titles", ()), *[""] * len(clear)]
        return naming(list(zip(titles, clear, strict=False)))

    def translated(self, sentence: str) -> str:
        """Return a sentence from the game's data, such as its lesson, in the reader's language."""
        return translated(sentence, self._source())

    def page(self, name: str) -> str | None:
        """Return the Markdown in `pages/NAME.md` beside the game's module, if there is any.

        A translation into the reader's language, `pages/CODE/NAME.md`, comes first.
        """
        pages = Path(self._source()).with_name("pages")
        for path in (pages / current() / f"{name}.md", pages / f"{name}.md"):
            if path.is_file():
                return path.read_text(encoding="utf-8")
        return None

    def file(self, name: str) -> Path | None:
        """Return the file of this name beside the game's module, if there is one."""
        path = Path(self._source()).with_name(name)
        return path if path.is_file() else None

    def _source(self) -> str:
        return getattr(sys.modules[type(self).__module__], "__file__", None) or "-"

    @abstractmethod
    def opening(self) -> B:
        """Return a new board in the opening position."""

    @abstractmethod
    def read(self, position: str) -> B:
        """Return the board with this ASCII text, or raise InvalidPosition.

        Compiled rules check nothing, so they must be safe on every board that this returns.
        """

    @abstractmethod
    def write(self, board: B) -> str:
        """Return the position text."""

    @abstractmethod
    def token(self, board: B, action: int) -> str:
        """Return a legal move's token."""

    @abstractmethod
    def refusal(self, board: B, token: str) -> IllegalMove:
        """Explain any text, in lower case, that is not a legal move. The game may be over."""

    @abstractmethod
    def diagram(self, board: B, viewers: Collection[int], paint: Paint) -> str:
        """Draw the board in text, with the secrets of the seats in `viewers` and no others."""

    def normalise(self, text: str) -> str:
        """Return the token that a person means by a looser spelling; other text passes."""
        return lower(text.strip())

    def readings(self, board: B, text: str) -> Sequence[str]:
        """Return each token that a person may mean here, one at least. They need not be legal.

        Override it where a spelling depends on the position. If two are legal, both are refused.
        """
        return [self.normalise(text)]

    def describe(self, board: B, action: int, seat: int | None, past: Sequence[B]) -> list[str]:
        """Say what a legal move does, as a seat or a spectator sees it; there may be nothing.

        `past` holds the boards before this one, oldest first, as far as they are known.
        """
        token = self.mask_token(board, self.token(board, action), seat)
        if board.player < 0:
            return [_("Chance brings {move}.").format(move=token)]
        return [_("{seat} plays {move}.").format(seat=self.called(board.player), move=token)]

    def recap(self, boards: Sequence[B]) -> list[str]:
        """Return public lines to go under the last board's diagram, which one board cannot tell."""
        return []

    def prompt(self, board: B) -> str:
        """Tell the seat to move what to type, with an example."""
        return _("Type a move, such as {move}.").format(move=self.token(board, board.actions()[0]))

    def verdict(self, board: B) -> str:
        """Say who has won, and why."""
        winners = tuple(seat for seat in range(self.seats) if board.winners >> seat & 1)
        if len(self.teams) == 1 and not winners:
            return _("The game is lost.")
        if not winners:
            return _("The game is drawn.")
        sentence = _("{seat} win.") if winners in self.teams else _("{seat} share the win.")
        sentence = _("{seat} wins.") if len(winners) == 1 else sentence
        return sentence.format(seat=listed([self.called(seat) for seat in winners]))

    def points(self, board: B) -> tuple[float, ...] | None:
        """Return each seat's points in a finished game, if the rules give any."""
        return None

    def side_points(self, board: B) -> tuple[float, ...] | None:
        """Return the points of each of the `sides` in a finished game, if the rules give any."""
        return None

    def tell_points(self, board: B) -> str:
        """Say what each side has scored in a finished game; there may be nothing to say."""
        points = self.side_points(board)
        if points is None:
            return ""
        parts = [
            _("{points} for {seat}").format(
                points=figure(each), seat=listed([*map(self.called, side)])
            )
            for side, each in zip(self.sides, points, strict=True)
        ]
        scored = ", ".join(parts) if len(parts) > 1 else figure(points[0])
        return _("Points: {points}.").format(points=scored)

    def images(self) -> Sequence[tuple[Sequence[int], Sequence[int]]]:
        """Return, for each symmetry, where each number of an observation goes, and each action.

        It is optional. The first must leave all in place, and none may change who moves or wins.
        """
        return ()

    def mid_choice(self, board: B) -> bool:
        """Return whether the seat to move is part of the way through a choice of several moves.

        A take-back undoes such a choice whole.
        """
        return False

    def painter(self) -> "type[Painter[B]]":
        """Return the class that draws this game. Import it here, so that rules load without it."""
        from tablier.core.drawing.textboard import TextPainter

        return TextPainter

    def strategy(self) -> "Strategy | None":
        """Return how the levels play this game. With none, they use `mcts` at several lengths."""
        return None

    def payoff(self, *, sided: bool = False, bent: bool = True) -> "Evaluation | None":
        """Return what tells the worth of a position to each seat, unless the game is `individual`.

        It is for `sided` boards, or for the usual ones. Unless `bent`, points may pass 0 and 1.
        """
        return None

    def sided(self, board: B) -> B:
        """Return a board whose player and winners are places in `sides`, for a search.

        A lone side has a rival that never moves, and wins whenever that side does not.
        """
        return board

    def tutor(self) -> "Tutor[B]":
        """Return what the coach knows of this game. Import it here, as with `painter`."""
        from tablier.core.tutor import Tutor

        return Tutor(self)

    # A game with `hidden` set overrides these three, and its board's `redeal`.

    def write_view(self, board: B, seat: int | None) -> str:
        """Return the position text with all masked that a seat, or a spectator, cannot know."""
        return self.write(board)

    def read_view(self, view: str, seat: int | None) -> B:
        """Return one board that agrees with a view, always the same, or raise InvalidPosition."""
        return self.read(view)

    def mask_token(self, board: B, token: str, seat: int | None) -> str:
        """Return a legal move as a seat, or a spectator, sees it."""
        return token

    def masked(self, board: B, seat: int | None) -> B:
        """Return a board that depends on a view alone. A game may have a quicker way."""
        return self.read_view(self.write_view(board, seat), seat)

    def retell(
        self, moves: Sequence[str], views: Sequence[str], seat: int, seed: int
    ) -> list[int] | None:
        """Return the actions of a random game, from the opening, in which a seat sees these moves
        and has these views after them. It is optional: None leaves only `sample` to go by."""
        return None

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and other._options == self._options

    def __hash__(self) -> int:
        return hash((self.name, *self._options.values()))

    def __reduce__(self) -> tuple[object, ...]:
        return partial(type(self), **self.defining_options()), ()

    def __repr__(self) -> str:
        options = "".join(f", {name}={value!r}" for name, value in self._options.items())
        return f"tablier.load({self.name!r}{options})"


def refuse(sentences: Mapping[str, str], code: str) -> IllegalMove:
    """Return the refusal with this code, from a game's sentences marked with `N_`."""
    return IllegalMove(code, _(sentences[code]))


def _checked_text(position: object) -> str:
    if not isinstance(position, str):
        raise InvalidPosition(_("A position is text, not {value}.").format(value=quoted(position)))
    if len(position) > LONGEST_POSITION or not (position.isascii() and position.isprintable()):
        raise InvalidPosition(
            _("A position is one line of plain ASCII, at most {count} characters long.").format(
                count=LONGEST_POSITION
            )
        )
    return position
