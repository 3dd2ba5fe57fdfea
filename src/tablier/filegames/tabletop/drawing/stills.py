"""A table at rest, as the board and the zones each add to it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from tablier.core.drawing.scenes import Piece, Spot


class Target(NamedTuple):
    """Something that a move may name, and so be made by touching."""

    word: str
    spot: str
    seat: int | None  # whose it is
    zone: str | None = None  # the spot of the zone in which it lies, if it is not on the board
    piece: int | None = None  # its place among the pieces
    frame: str = ""  # the piece's outline about its centre, if a highlight is to move with it
    within: tuple[str, ...] | None = None  # for a whole zone: the spots that lie over it


class Loose(NamedTuple):
    """A card or a chip that may pass from zone to zone, whether or not it is in sight."""

    face: str
    piece: Piece
    drawn: bool = True


@dataclass
class Still:
    spots: dict[str, Spot] = field(default_factory=dict)
    labels: dict[str, str] = field(default_factory=dict)
    shades: list[str] = field(default_factory=list)
    pieces: list[Piece] = field(default_factory=list)
    marks: list[str] = field(default_factory=list)
    targets: list[Target] = field(default_factory=list)
    loose: dict[tuple[str, str], list[Loose]] = field(default_factory=dict)  # by sort and zone

    def put(self, piece: Piece) -> int:
        self.pieces.append(piece)
        return len(self.pieces) - 1
