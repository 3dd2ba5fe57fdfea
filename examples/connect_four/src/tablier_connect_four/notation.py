"""Tokens are the columns, `1` to `7`. A position is the rows from the top, joined by `/`.

    ......./......./......./......./...y.../..rr...

Red starts, so the number of discs tells whose move it is.
"""

import re

from tablier.core import bits
from tablier.core.errors import require
from tablier.core.language import _
from tablier_connect_four.geometry import BOTTOM_ROW, COLUMNS, PICTURE, ROWS
from tablier_connect_four.rules import Grid, has_four

TOKENS = [str(column + 1) for column in range(COLUMNS)]
LETTERS, EMPTY = "ry", "."
POSITION = re.compile("/".join([f"[{LETTERS}{EMPTY}]{{{COLUMNS}}}"] * ROWS))


def rows(board: Grid) -> list[str]:
    """Return the rows from the top, a letter for each cell."""
    found = {cell: LETTERS[seat] for seat in (0, 1) for cell in bits.members(board.discs[seat])}
    return ["".join(found.get(cell, EMPTY) for cell in row) for row in PICTURE]


def write(board: Grid) -> str:
    return "/".join(rows(board))


def read(position: str) -> Grid:
    """Return the board with this text, or raise InvalidPosition."""
    require(
        POSITION.fullmatch(position),
        _("A position is six rows joined by /, each of seven cells: r, y or a dot."),
    )
    cells = [cell for row in PICTURE for cell in row]
    found = list(zip(cells, position.replace("/", ""), strict=True))
    red, yellow = (sum(1 << cell for cell, text in found if text == letter) for letter in LETTERS)
    filled, lead = red | yellow, bits.count(red) - bits.count(yellow)
    require(not filled & ~(filled << 1 | BOTTOM_ROW), _("A disc cannot rest on an empty cell."))
    require(lead in (0, 1), _("Red has as many discs as Yellow, or one more."))
    board = Grid()
    board.discs, board.filled, board.player = [red, yellow], filled, 1 - lead
    require(not has_four(board.discs[lead]), _("No disc is played after four in a row."))
    board.end_turn()  # the last mover's, which finds out whether the game is over
    return board
