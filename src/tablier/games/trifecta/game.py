"""Trifecta's options, and the parts of the game put together."""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from tablier.core.errors import IllegalMove
from tablier.core.game import Game, Paint
from tablier.core.language import N_
from tablier.core.options import Option
from tablier.games.trifecta.rules import armies, creatures, geometry
from tablier.games.trifecta.rules.board import Chamber
from tablier.games.trifecta.text import diagram, notation, refusals, words

if TYPE_CHECKING:
    from tablier.core.drawing.painter import Painter
    from tablier.core.strategy import Strategy
    from tablier.core.tutor import Tutor


class Trifecta(Game[Chamber]):
    name = "trifecta"
    title = "Trifecta"
    rules_version = 1
    summary = N_("Three factions press on one another's creatures, and race to take a rival keep.")
    credit = N_(
        "From a novel, by way of an app's help text that names neither book nor designer. "
        "The board and the set-up are our reconstruction."
    )
    seat_titles = words.SEATS
    reasons = ("keep-taken", "last-standing", "quiet-limit")
    minutes = (20, 40)
    offered = (
        Option(
            "size",
            "classic",
            N_("Size"),
            N_("A chamber of 9, 12 or 15 rows. The armies are the same, and the approach longer."),
            words={"classic": N_("Classic"), "grand": N_("Grand"), "imperial": N_("Imperial")},
        ),
        Option(
            "storm",
            "move",
            N_("Storming"),
            N_("Whether a creature that reaches a rival's gate needs another move to win."),
            words={"move": N_("Takes a move from the gate"), "arrival": N_("Wins on arrival")},
        ),
        Option(
            "surround",
            1,
            N_("Pieces to capture"),
            N_("How many of your pieces must be adjacent to a creature to capture it."),
            range(1, 3),
        ),
        Option(
            "limit",
            150,
            N_("Quiet limit"),
            N_("Moves in a row without a capture that draw the game."),
            range(30, 1000),
        ),
    )
    seats = geometry.SEATS

    def __init__(self, /, **options: object) -> None:
        super().__init__(**options)
        size = list(geometry.SIZES).index(str(self.options["size"]))
        surround, limit = int(self.options["surround"]), int(self.options["limit"])
        self._empty = Chamber(size, self.options["storm"] == "arrival", surround, limit)
        self._opening = armies.set_up(self._empty.copy())
        self.actions = self._empty.passing + 1
        self.observation_shape = (creatures.PLANES, geometry.ROWS[size] ** 2)
        # Every `limit` moves bring a capture or the end, and the last piece is never captured.
        self.max_length = (self.seats * len(creatures.ARMY) - 1) * limit

    def opening(self) -> Chamber:
        return self._opening.copy()

    def read(self, position: str) -> Chamber:
        return notation.read(position, self._empty.copy())

    def write(self, board: Chamber) -> str:
        return notation.write(board)

    def token(self, board: Chamber, action: int) -> str:
        return notation.token(board, action)

    def normalise(self, text: str) -> str:
        return notation.normalise(text)

    def refusal(self, board: Chamber, token: str) -> IllegalMove:
        return refusals.refusal(board, token)

    def diagram(self, board: Chamber, viewers: Collection[int], paint: Paint) -> str:
        return diagram.draw(board, paint)

    def describe(
        self, board: Chamber, action: int, seat: int | None, past: Sequence[Chamber]
    ) -> list[str]:
        return words.describe(board, action)

    def prompt(self, board: Chamber) -> str:
        return words.prompt(board)

    def painter(self) -> "type[Painter[Chamber]]":
        from tablier.games.trifecta.drawing.painter import TrifectaPainter

        return TrifectaPainter

    def strategy(self) -> "Strategy":
        from tablier.games.trifecta.bot.strategy import strategy

        return strategy(self._empty, self.changed_options())

    def tutor(self) -> "Tutor[Chamber]":
        from tablier.games.trifecta.teaching.tutor import TrifectaTutor

        return TrifectaTutor(self)

    def verdict(self, board: Chamber) -> str:
        return words.verdict(board)
