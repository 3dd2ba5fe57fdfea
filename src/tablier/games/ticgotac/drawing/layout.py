"""Where Ticgotac's things lie in a picture: the board, and a tray for each seat's hand."""

from dataclasses import dataclass
from functools import cache

from tablier.core.drawing import svg
from tablier.core.drawing.scenes import Box, Spot
from tablier.games.ticgotac.rules.board import Grid
from tablier.games.ticgotac.rules.geometry import BLOCK, GRID_CELLS, PEG, file_and_rank, spot_name
from tablier.games.ticgotac.text import notation

BOARD, RIM, EDGE = 800, 58, 14
TRAY_DEPTH, TRAY_LENGTH, GAP = 132, 520, 22
HAND_SPOTS = ("pegs", "blocks")


@cache
def _name(lattice: bool, cell: int) -> str:
    return (notation.KINDS[cell // GRID_CELLS] if lattice else "") + spot_name(cell)


@dataclass(frozen=True)
class TicgotacLayout:
    size: int
    lattice: bool
    tall: bool
    facing: int

    @property
    def extent(self) -> tuple[int, int]:
        long = BOARD + 2 * (TRAY_DEPTH + GAP)
        return (BOARD, long + 2 * EDGE) if self.tall else (long, BOARD + EDGE)

    @property
    def corner(self) -> svg.Point:
        return (0, TRAY_DEPTH + GAP) if self.tall else (TRAY_DEPTH + GAP, 0)

    @property
    def pitch(self) -> float:
        """The side of a square. On the lattice, pegs stand out beyond the squares."""
        return (BOARD - 2 * RIM) / (self.size + 0.5 * self.lattice)

    def point(self, files: float, ranks: float) -> svg.Point:
        """Return the point this many squares right of and above the lower left of a1."""
        x, y = self.corner[0] + BOARD / 2, self.corner[1] + BOARD / 2
        return x + (files - self.size / 2) * self.pitch, y - (ranks - self.size / 2) * self.pitch

    def on_corner(self, cell: int) -> bool:
        return self.lattice and cell < GRID_CELLS

    def centre(self, cell: int) -> svg.Point:
        file, rank = file_and_rank(cell)
        inward = 0 if self.on_corner(cell) else 0.5
        return self.point(file + inward, rank + inward)

    def radius(self, kind: int) -> float:
        """Return half a piece's width."""
        return self.pitch * ((0.23, 0.26) if self.lattice else (0.33, 0.34))[kind]

    def name(self, cell: int) -> str:
        """Return a cell's spot's name: on the lattice, with its kind's letter."""
        return _name(self.lattice, cell)

    def tray(self, seat: int) -> Box:
        near = seat == self.facing
        if self.tall:
            top = self.extent[1] - TRAY_DEPTH - EDGE if near else 0
            return Box((BOARD - TRAY_LENGTH) / 2, top, TRAY_LENGTH, TRAY_DEPTH)
        if near:
            return Box(self.extent[0] - TRAY_DEPTH, BOARD - TRAY_LENGTH, TRAY_DEPTH, TRAY_LENGTH)
        return Box(0, 0, TRAY_DEPTH, TRAY_LENGTH)

    def well(self, seat: int, number: int) -> svg.Point:
        """Return the centre of a tray's well: for pegs, for blocks, and then for captures."""
        x, y, width, height = self.tray(seat)
        along = (number + 0.5) / 3
        return (
            (x + width * along, y + height / 2)
            if self.tall
            else (x + width / 2, y + height * along)
        )

    def spots(self) -> dict[str, Spot]:
        found, board = {}, Grid(self.size, self.lattice, False, 0, False)
        for cell in sorted(notation.cells(board), key=self.on_corner):
            (x, y), half = self.centre(cell), self.pitch / 2
            outline = svg.rectangle(x - half, y - half, 2 * half, 2 * half)
            if self.on_corner(cell):
                outline = svg.circle(x, y, self.pitch * 0.33)
            found[self.name(cell)] = Spot(outline, x, y)
        for seat in range(2):
            for kind in (PEG, BLOCK):
                x, y = self.well(seat, kind)
                found[hand_spot(seat, kind)] = Spot(
                    svg.rectangle(x - 62, y - 62, 124, 124, 24), x, y
                )
        return found


def hand_spot(seat: int, kind: int) -> str:
    return f"{HAND_SPOTS[kind]}{seat}"
