"""The board of a file's game: its `grid` in wood, or else its diagram in text.

A move is played by touching, in order, the squares that it names: `b2`, `a1-a3`, `drop-b2`. One
that is a column's letter is played anywhere in that column. The others get buttons.
A draft is the squares touched so far.
"""

import re
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from string import ascii_lowercase
from typing import cast

from tablier.core.drawing import svg
from tablier.core.drawing.painter import Painter
from tablier.core.drawing.scenes import Draft, Leads, Piece, Scene, Send, Spot, Table
from tablier.core.drawing.textboard import TextPainter
from tablier.core.language import _
from tablier.filegames.rules import grids
from tablier.filegames.rules.board import PlainBoard
from tablier.filegames.rules.game import PlainGame

SQUARE = re.compile(r"[a-z][0-9]+")
INSIDE, MARGIN = 880, 60
ROOMY_SQUARES = 81
SMALLEST_SHEET = 640, 400
# A piece's face and the ink on it: by seat, and last for what is nobody's.
COLOURS = (
    ("#2b2a33", "#fff8e6"),
    ("#fffaf0", svg.INK),
    ("#a8322a", "#fff8e6"),
    ("#23599c", "#fff8e6"),
    ("#2c6e49", "#fff8e6"),
    ("#f2c14e", svg.INK),
    ("#6b3f8f", "#fff8e6"),
    ("#8fd3d6", svg.INK),
    ("#c9b08a", svg.INK),
)
Path = tuple[str, ...]


def disc(words: str, colour: int, radius: float) -> str:
    face, ink = COLOURS[colour]
    shadow = svg.element("circle", cx=radius * 0.06, cy=radius * 0.1, r=radius, fill="#0004")
    rim = svg.element("circle", r=radius, fill=face, stroke=svg.INK, stroke_width=radius * 0.04)
    size = svg.fitting(words, radius * 1.1, letters=2)
    return shadow + rim + svg.text(0, 0, words, size=size, fill=ink, font_family=svg.SANS)


@lru_cache(maxsize=16)
def _table(name: str, rows: int, columns: int) -> Table:
    pitch = INSIDE / max(rows, columns, 3)
    size = round(columns * pitch) + 2 * MARGIN, round(rows * pitch) + 2 * MARGIN
    art = [svg.element("path", d=svg.rectangle(0, 0, *size, 24), fill=f"url(#{name}-frame)")]
    spots = {}
    for square, row, column in grids.squares([[""] * columns] * rows):
        left, top = MARGIN + column * pitch, MARGIN + row * pitch
        outline = svg.rectangle(left, top, pitch, pitch)
        spots[square] = spot = Spot(outline, left + pitch / 2, top + pitch / 2)
        fill = svg.MAPLE if (rows - row + column) % 2 == 0 else "#d3ad72"
        art.append(svg.element("path", d=outline, fill=fill, stroke=svg.WALNUT, stroke_width=3))
        letter = partial(svg.text, size=min(32, pitch * 0.7), fill=svg.IVORY[0])
        if not column:
            art.append(letter(MARGIN / 2, spot.y, square[1:]))
        if row == rows - 1:
            art.append(letter(spot.x, size[1] - MARGIN / 2, square[0]))
    wood = svg.wood(f"{name}-frame", svg.WALNUT, size)
    return Table(size, wood, "".join(art), spots, len(spots) > ROOMY_SQUARES)


class SheetPainter(TextPainter[PlainBoard]):
    """A few short lines are not blown up to fill the screen."""

    def table(self) -> Table:
        width, height = map(max, super().table().size, SMALLEST_SHEET)
        paper = svg.element("path", d=svg.rectangle(0, 0, width, height, 16), fill="#fdf9ee")
        return Table((width, height), "", paper, {})


class GridPainter(Painter[PlainBoard]):
    game: PlainGame

    @cached_property
    def _grid(self) -> grids.Grid:
        return cast(grids.Grid, self.game.grid(self.board, self.viewers()))

    def table(self) -> Table:
        return _table(self.game.name, len(self._grid), len(self._grid[0]))

    def badge(self, seat: int) -> str:
        title = self.game.seat_title(seat)
        return disc(title if len(title) <= 2 else str(seat + 1), seat, 40)

    def scene(self, draft: Draft) -> Scene:
        if not self.known.legal:
            return self._still
        begun = cast(Path, draft or ())
        ahead: dict[str, list[str]] = {}
        buttons: Leads = {}
        for token, path in self._paths:
            if path == begun:
                buttons[token] = Send(token)
            elif path[: len(begun)] == begun:
                ahead.setdefault(path[len(begun)], []).append(token)
        touches: Leads = dict.fromkeys(begun[-1:], begun[:-1] or None)
        for square, tokens in ahead.items():
            whole = (tokens[0], (*begun, square)) in self._paths
            touches[square] = Send(*tokens) if whole and len(tokens) == 1 else (*begun, square)
        spots = self.table().spots
        marks = [svg.stroke(spots[square].outline, width=8) for square in begun]
        empty = {
            name for name, row, column in grids.squares(self._grid) if not self._grid[row][column]
        }
        if begun or ahead.keys() < empty:  # where any empty square will do, dots say nothing
            marks += [svg.dot(spots[square].x, spots[square].y, 12) for square in ahead]
        return replace(
            self._still,
            marks=marks,
            say=_("Choose a square.") if ahead else _("Choose a move."),
            touches=touches,
            buttons=buttons,
            cancel=(None,) if begun else None,
        )

    def _path(self, token: str) -> Path:
        return tuple(square for square in SQUARE.findall(token) if square in self.table().spots)

    @cached_property
    def _paths(self) -> list[tuple[str, Path]]:
        found: list[tuple[str, Path]] = []
        for token in self.known.legal:
            if len(token) == 1 and token in ascii_lowercase[: len(self._grid[0])]:
                found += [(token, (square,)) for square in self.table().spots if square[0] == token]
            else:
                found.append((token, self._path(token)))
        return found

    @cached_property
    def _still(self) -> Scene:
        spots, pieces, labels = self.table().spots, [], {}
        radius = 0.38 * INSIDE / max(len(self._grid), len(self._grid[0]), 3)
        for square, row, column in grids.squares(self._grid):
            words, spot = self._grid[row][column], spots[square]
            labels[square] = f"{square}, {words or _('empty')}"
            if words:
                pieces.append(Piece(words, disc(words, self._owner(words), radius), spot.x, spot.y))
        last = self._path(self.known.last_move or "")
        caption = self.game.caption(self.board, self.viewers())
        return Scene(
            pieces,
            shades=[svg.element("path", d=spots[each].outline, fill="#ffd86699") for each in last],
            say=self.waiting(),
            labels=labels,
            notes={self.game.title: caption.splitlines()} if caption else {},
        )

    def _owner(self, words: str) -> int:
        """A piece is a seat's if it starts with that seat's name or initial, and no other's."""
        titles = [self.game.seat_title(seat).lower() for seat in range(self.game.seats)]
        for length in (None, 1):
            owners = [
                at for at, each in enumerate(titles) if words.lower().startswith(each[:length])
            ]
            if len(owners) == 1:
                return owners[0]
        return -1
