"""Ticgotac's options, and the parts of the game put together."""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from tablier.core.errors import IllegalMove
from tablier.core.game import Game, Paint
from tablier.core.language import N_
from tablier.core.options import Option
from tablier.games.ticgotac.rules import geometry, images
from tablier.games.ticgotac.rules.board import Grid
from tablier.games.ticgotac.text import diagram, notation, refusals, words

if TYPE_CHECKING:
    from tablier.core.drawing.painter import Painter
    from tablier.core.strategy import Strategy
    from tablier.core.tutor import Tutor


class Ticgotac(Game[Grid]):
    name = "ticgotac"
    title = "Ticgotac"
    rules_version = 1
    summary = N_("Build a line of pegs or of blocks, and capture the pieces that stand in its way.")
    credit = N_("Described in 2010 by its designer, unsigned, on the blog ticgotac.blogspot.com.")
    seat_titles = words.SEATS
    reasons = ("line", "most-captures", "no-line")
    minutes = (5, 10)
    offered = (
        Option("size", 5, N_("Board size"), N_("Squares along a side."), range(3, 10)),
        Option(
            "board",
            "shared",
            N_("Board"),
            N_("Where pegs and blocks go."),
            words={
                "shared": N_("Pegs and blocks share the squares"),
                "lattice": N_("Blocks in the squares, pegs on their corners"),
            },
        ),
        Option(
            "line",
            "straight",
            N_("Winning line"),
            N_("Whether a winning line may bend."),
            words={"straight": N_("Straight"), "path": N_("May bend")},
        ),
        Option(
            "supply",
            "auto",
            N_("Supply"),
            N_("Pieces of each kind that each player starts with."),
            range(1, 100),
            words={"auto": N_("To suit the board")},
        ),
        Option(
            "tiebreak",
            "captures",
            N_("Without a line"),
            N_("What decides a game that ends without a line."),
            words={"captures": N_("Most captures wins"), "none": N_("A draw")},
        ),
    )

    def __init__(self, /, **options: object) -> None:
        super().__init__(**options)
        chosen = self.options
        self._opening = board = Grid(
            int(chosen["size"]),
            chosen["board"] == "lattice",
            chosen["line"] == "path",
            0 if chosen["supply"] == "auto" else int(chosen["supply"]),
            chosen["tiebreak"] == "captures",
        )
        self.actions = sum(side * side for side in board.sides)
        self.max_length = 2 * sum(board.supplies)
        self.observation_shape = (geometry.PLANES, *[board.sides[geometry.PEG]] * 2)

    def opening(self) -> Grid:
        return self._opening.copy()

    def read(self, position: str) -> Grid:
        return notation.read(position, self.opening())

    def write(self, board: Grid) -> str:
        return notation.write(board)

    def token(self, board: Grid, action: int) -> str:
        return notation.token(board, action)

    def normalise(self, text: str) -> str:
        return notation.normalise(text)

    def refusal(self, board: Grid, token: str) -> IllegalMove:
        return refusals.refusal(board, token)

    def diagram(self, board: Grid, viewers: Collection[int], paint: Paint) -> str:
        return diagram.draw(board, paint)

    def describe(
        self, board: Grid, action: int, seat: int | None, past: Sequence[Grid]
    ) -> list[str]:
        return words.describe(board, action)

    def prompt(self, board: Grid) -> str:
        return words.prompt(board)

    def images(self) -> list[tuple[list[int], list[int]]]:
        grid = self._opening
        return [
            (images.of_observation(grid, *each), images.of_actions(grid, *each))
            for each in images.symmetries(grid)
        ]

    def painter(self) -> "type[Painter[Grid]]":
        from tablier.games.ticgotac.drawing.painter import TicgotacPainter

        return TicgotacPainter

    def strategy(self) -> "Strategy":
        from tablier.games.ticgotac.bot.strategy import strategy

        return strategy(self._opening, self.changed_options())

    def tutor(self) -> "Tutor[Grid]":
        from tablier.games.ticgotac.teaching.tutor import TicgotacTutor

        return TicgotacTutor(self)

    def verdict(self, board: Grid) -> str:
        return words.verdict(board)
