"""A board of squares, as a file's `grid` gives it: rows from the top. `a1` is at the lower left."""

from collections.abc import Iterable, Iterator
from string import ascii_lowercase
from typing import Any

from tablier.core.game import Paint
from tablier.core.language import _
from tablier.filegames.source import Breach

Grid = list[list[str]]  # an empty square is ""
MOST_SIDE = len(ascii_lowercase)


def checked(rows: Any) -> Grid:
    """Return the rows with each square as text, or raise Breach."""
    listed = list(rows) if isinstance(rows, Iterable) and not isinstance(rows, str) else []
    grid = [list(map(_content, row)) if isinstance(row, Iterable) else [] for row in listed]
    widths = set(map(len, grid))
    if len(widths) != 1 or not 0 < min(widths) <= MOST_SIDE or len(grid) > MOST_SIDE:
        sentence = _("grid() must return a list of rows of equal length, {most} by {most} at most.")
        raise Breach("grid", sentence.format(most=MOST_SIDE))
    return grid


def _content(square: object) -> str:
    text = "" if square is None else str(square).strip()
    return "" if text == "." else text


def squares(grid: Grid) -> Iterator[tuple[str, int, int]]:
    """Yield each square's name, row from the top, and column."""
    for row, line in enumerate(grid):
        for column in range(len(line)):
            yield f"{ascii_lowercase[column]}{len(grid) - row}", row, column


def drawn(grid: Grid, paint: Paint) -> str:
    width = max(len(square) for row in grid for square in row) or 1
    lines = [
        [paint(f"{len(grid) - number:2}", "dim")]
        + [paint((each or ".").rjust(width), "bold" if each else "dim") for each in row]
        for number, row in enumerate(grid)
    ]
    letters = [paint(letter.rjust(width), "dim") for letter in ascii_lowercase[: len(grid[0])]]
    return "\n".join(" ".join(line) for line in [*lines, ["  ", *letters]])
