"""Tricala's options, and the parts of the game put together."""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from tablier.core.errors import IllegalMove
from tablier.core.game import Game, Paint
from tablier.core.language import N_
from tablier.core.options import Option
from tablier.games.tricala.rules import geometry
from tablier.games.tricala.rules.board import Triangle
from tablier.games.tricala.text import diagram, notation, refusals, words

if TYPE_CHECKING:
    from tablier.core.drawing.painter import Painter
    from tablier.core.strategy import Strategy
    from tablier.core.tutor import Tutor


class Tricala(Game[Triangle]):
    name = "tricala"
    title = "Tricala"
    rules_version = 1
    summary = N_("Sow stones round a triangle of pits, to capture nine or hold the corners.")
    credit = N_("Designed by Myles Wallace in 2011.")
    seat_titles = words.SEATS
    reasons = ("captures", "corners", "tie-break", "tie", "last-colour", "quiet-limit")
    minutes = (5, 10)
    offered = (
        Option("players", 2, N_("Players"), N_("How many sit at the table."), range(2, 4)),
        Option(
            "stones",
            9,
            N_("Stones each"),
            N_("Each seat's stones, and the captures that win. Three and six are for practice."),
            range(3, 10, 3),
        ),
        Option(
            "tiebreak",
            "captured",
            N_("Tie-break"),
            N_("Who wins when several seats reach a goal at once."),
            words={"captured": N_("Most stones captured"), "board": N_("Most stones on the board")},
        ),
        Option(
            "quiet",
            100,
            N_("Quiet limit"),
            N_("Turns in a row without a capture that draw the game."),
            range(10, 251),
        ),
        Option(
            "handicap",
            0,
            N_("Handicap"),
            N_(
                "With two players, red stones that start in Silver's pile: a third of them at most."
            ),
            range(4),
            needs={"players": 2},
        ),
        Option(
            "swap",
            "off",
            N_("Swap rule"),
            N_("With two players, Silver may take over Red's side after Red's first turn."),
            words={"off": N_("No swap"), "on": N_("Silver may swap")},
            needs={"players": 2},
        ),
    )

    def __init__(self, /, **options: object) -> None:
        super().__init__(**options)
        self.seats, stones, quiet = (
            int(self.options[key]) for key in ("players", "stones", "quiet")
        )
        self._empty = Triangle(self.seats, stones, quiet, self.options["tiebreak"] == "board")
        if self.seats == 2:
            self._empty.give_handicap(min(int(self.options["handicap"]), stones // 3))
        swaps = self._empty.swap_open = self.options["swap"] == "on" and self.seats == 2
        self.actions = geometry.ACTIONS + swaps
        self.observation_shape = (geometry.PLANES + swaps, geometry.PITS)
        # A capture takes two stones or more. Each stone sown asks at most two questions, and one
        # after a re-sow, when the hand holds one colour.
        total = self.seats * stones
        longest_turn = 1 + 2 * total + geometry.MOST_RESOWS * stones
        self.max_length = total + swaps + total // 2 * quiet * longest_turn

    def opening(self) -> Triangle:
        return self._empty.copy()

    def read(self, position: str) -> Triangle:
        return notation.read(position, self.opening())

    def write(self, board: Triangle) -> str:
        return notation.write(board)

    def token(self, board: Triangle, action: int) -> str:
        return notation.TOKENS[action]

    def normalise(self, text: str) -> str:
        return notation.normalise(text)

    def refusal(self, board: Triangle, token: str) -> IllegalMove:
        return refusals.refusal(board, token, self._empty.swap_open)

    def diagram(self, board: Triangle, viewers: Collection[int], paint: Paint) -> str:
        return diagram.draw(board, paint)

    def describe(
        self, board: Triangle, action: int, seat: int | None, past: Sequence[Triangle]
    ) -> list[str]:
        return words.describe(board, action)

    def images(self) -> list[tuple[list[int], list[int]]]:
        planes, found = range(self.observation_shape[0]), []
        for pits in geometry.SYMMETRIES:
            steps = [geometry.FIRST_STEP + step for step in geometry.step_images(pits)]
            actions = [*pits, *steps, *range(geometry.FIRST_COLOUR, self.actions)]
            found.append(
                ([geometry.PITS * plane + pit for plane in planes for pit in pits], actions)
            )
        return found

    def mid_choice(self, board: Triangle) -> bool:
        return board.stage in (geometry.TURN, geometry.DROP)

    def prompt(self, board: Triangle) -> str:
        return words.prompt(board)

    def painter(self) -> "type[Painter[Triangle]]":
        from tablier.games.tricala.drawing.painter import TricalaPainter

        return TricalaPainter

    def strategy(self) -> "Strategy":
        from tablier.games.tricala.bot.strategy import strategy

        return strategy(self._empty, self.changed_options())

    def tutor(self) -> "Tutor[Triangle]":
        from tablier.games.tricala.teaching.tutor import TricalaTutor

        return TricalaTutor(self)

    def verdict(self, board: Triangle) -> str:
        return words.verdict(board)
