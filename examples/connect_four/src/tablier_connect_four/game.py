"""Connect Four as Tablier sees it: the text layer around the compiled grid."""

from collections.abc import Collection, Sequence

from tablier.core.errors import IllegalMove
from tablier.core.game import Colour, Game, Paint, refuse
from tablier.core.language import N_, _
from tablier.core.players import OVER
from tablier_connect_four import notation
from tablier_connect_four.geometry import CELLS, COLUMNS, ROWS
from tablier_connect_four.rules import Grid

INKS: dict[str, Colour] = {"r": "red", "y": "yellow", notation.EMPTY: "dim"}
REFUSALS = {
    "game-over": N_("The game is over."),
    "column-full": N_("That column is full."),
    "unknown-move": N_("A move is a column, from 1 to 7."),
}


class ConnectFour(Game[Grid]):
    name = "connect_four"
    title = "Connect Four"
    rules_version = 1
    summary = N_("Drop discs into seven columns, and be first to line up four.")
    credit = N_("Published by Milton Bradley in 1974.")
    seat_titles = (N_("Red"), N_("Yellow"))
    reasons = ("four-in-a-row", "full-grid")
    actions = COLUMNS
    max_length = CELLS
    observation_shape = (3, ROWS, COLUMNS)

    def opening(self) -> Grid:
        return Grid()

    def read(self, position: str) -> Grid:
        return notation.read(position)

    def write(self, board: Grid) -> str:
        return notation.write(board)

    def token(self, board: Grid, action: int) -> str:
        return notation.TOKENS[action]

    def refusal(self, board: Grid, token: str) -> IllegalMove:
        if board.player == OVER:
            return refuse(REFUSALS, "game-over")
        return refuse(REFUSALS, "column-full" if token in notation.TOKENS else "unknown-move")

    def diagram(self, board: Grid, viewers: Collection[int], paint: Paint) -> str:
        rows = [[paint(cell.upper(), INKS[cell]) for cell in row] for row in notation.rows(board)]
        return "\n".join(" ".join(row) for row in [*rows, notation.TOKENS])

    def images(self) -> list[tuple[list[int], list[int]]]:
        unmoved, rows = list(range(COLUMNS)), range(0, 3 * CELLS, COLUMNS)
        return [
            ([row + column for row in rows for column in columns], columns)
            for columns in (unmoved, unmoved[::-1])
        ]

    def describe(
        self, board: Grid, action: int, seat: int | None, past: Sequence[Grid]
    ) -> list[str]:
        sentence = _("{seat} drops a disc in column {column}.")
        return [sentence.format(seat=self.seat_title(board.player), column=notation.TOKENS[action])]
