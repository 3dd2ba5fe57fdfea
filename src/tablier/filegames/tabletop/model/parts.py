"""What lies on a table, once it has been read and checked."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from tablier.core.drawing.svg import Point
from tablier.filegames.source import Breach

ZoneKind = Literal["hand", "cards", "pile", "deck", "dice", "tokens", "track", "value"]
CARD_KINDS = ("hand", "cards", "pile", "deck")
HIDDEN = "?"


def mistake(sentence: str, **blanks: object) -> Breach:
    return Breach("tabletop", sentence.format(**blanks))


class Pawn(NamedTuple):
    """A stone, a token or a marker."""

    colour: str
    text: str = ""  # written on it
    seat: int | None = None
    name: str = ""  # as the file gave it, unless that was only a seat


class Cell(NamedTuple):
    """A spot of a board. Neighbours are about 1 apart, and y grows downwards."""

    name: str  # as a move spells it
    title: str
    x: float
    y: float
    corners: tuple[Point, ...] = ()  # none if it is round
    seat: int | None = None  # whose pit it is
    reach: Point = (0, 0)  # from the centre of a long pit to one of its round ends


@dataclass(frozen=True, eq=False)
class BoardShape:
    """All of a board that never changes. Equal declarations share one."""

    kind: Literal["squares", "hexes", "triangles", "graph", "pits"]
    cells: tuple[Cell, ...]
    lines: tuple[tuple[int, int], ...] = ()  # between cells
    sides: dict[str, tuple[int, ...]] = field(default_factory=dict)  # the cells along each
    rulers: tuple[tuple[float, float, str], ...] = ()  # letters and numbers in the margin
    ring: tuple[int, ...] = ()  # pits and stores, anticlockwise
    wordy: bool = False  # whether the names of a graph's spots are too long to go in them
    upright: bool = False  # whether the rows of pits run down the screen


class LaidBoard(NamedTuple):
    shape: BoardShape
    stacks: list[tuple[Pawn, ...]]  # by cell, from the bottom up
    seeds: list[int]  # by cell, for pits
    edges: tuple[tuple[str, Pawn], ...] = ()  # by side
    tints: tuple[tuple[int, Pawn], ...] = ()  # by cell


class Thing(NamedTuple):
    """A card, a die, a token or a space of a track."""

    face: str  # HIDDEN if it is face down, and "" for an empty place
    word: str = ""  # what a move calls it, if it can be touched
    pawns: tuple[Pawn, ...] = ()  # the token itself, or the markers on a space


class Zone(NamedTuple):
    kind: ZoneKind
    name: str
    seat: int | None
    word: str  # what a move calls the whole zone
    things: tuple[Thing, ...] = ()
    total: int | None = None  # of a deck, a pile, or a heap of tokens that are all alike
    lines: tuple[str, ...] = ()  # a value's
    narrow: bool = False  # whether it holds a single thing, and needs no room to grow
    colour: str = ""  # of a heap
    scores: tuple[tuple[Pawn, str], ...] = ()  # where each of a track's markers is

    @property
    def key(self) -> tuple[str, int | None]:
        return self.name, self.seat


@dataclass
class Spread:
    """The whole table, as some seats may see it."""

    board: LaidBoard | None = None
    zones: list[Zone] = field(default_factory=list)
