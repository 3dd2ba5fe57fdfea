"""Trifecta's chamber in text. An empty tile shows its number, and a creature its two letters."""

from itertools import groupby
from textwrap import wrap

from tablier.core.game import Colour, Paint
from tablier.core.language import _
from tablier.games.trifecta.rules import armies
from tablier.games.trifecta.rules.board import Chamber
from tablier.games.trifecta.rules.creatures import NO_PIECE, THE_GIGAS
from tablier.games.trifecta.rules.geometry import (
    CENTRES,
    IVORY,
    KEEPS,
    NAMES,
    NOBODY,
    OUTSIDE,
    PLACES,
    ROWS,
    SEATS,
    TILE_AT,
    links,
)
from tablier.games.trifecta.text import words
from tablier.games.trifecta.text.notation import footprint_text

Canvas = list[list[tuple[str, Colour]]]

INKS: tuple[Colour, ...] = ("red", "blue", "yellow")
UNBOUND_INK: Colour = "magenta"
SEAT_LETTERS = "ead"
KIND_LETTERS = "SWIBRG"
LINES_A_ROW = (3, 2, 2)  # by size; a tile is twice as many columns wide
MARGIN = 2  # for a row's letter
WIDTH = 80


def draw(board: Chamber, paint: Paint) -> str:
    lines = [*(_painted(line, paint) for line in _chamber(board)), ""]
    lines += [_roll(board, seat, paint) for seat in range(SEATS)]
    lines += [paint(_gigas(board), _ink(board, THE_GIGAS)), ""]
    key = _(
        "S Strength, W Swiftness, I Sight (the Fowl; * is committed), B Beast, R Bear, G Gigas, "
        "K keep. Tiles that point up are ivory, and those that point down obsidian."
    )
    lines += [paint(line, "dim") for line in wrap(key, WIDTH)]
    if 2 * board.quiet > board.quiet_limit:
        sentence = _("Moves without a capture: {count} of {limit}")
        lines.append(sentence.format(count=board.quiet, limit=board.quiet_limit))
    for warning in words.warnings(board):
        lines += [paint(line, "bold") for line in wrap(warning, WIDTH)]
    return "\n".join(lines)


def _chamber(board: Chamber) -> Canvas:
    rows, height = ROWS[board.size], LINES_A_ROW[board.size]
    canvas: Canvas = [[(" ", "dim")] * (MARGIN + 2 * height * rows) for _y in range(height * rows)]
    for tile, (row, number) in enumerate(PLACES[: rows * rows]):
        top, middle = height * row, MARGIN + height * (rows + CENTRES[tile][0])
        if number == 1:
            _write(canvas, top + 1, middle - 2 - MARGIN, NAMES[tile][0], "bold")
        if IVORY[tile]:
            _outline(canvas, board, tile, top, middle)
        _write(canvas, top + IVORY[tile], middle - 1, *_label(board, tile))
    return canvas


def _outline(canvas: Canvas, board: Chamber, tile: int, top: int, middle: int) -> None:
    """Draw an ivory tile's edges, but none inside a creature. Obsidian has no others."""
    height, here = LINES_A_ROW[board.size], board.piece_on(tile)
    edges = (
        [(down, -1 - down, "/") for down in range(height)],
        [(down, down, "\\") for down in range(height)],
        [(height - 1, across, "_") for across in range(1 - height, height - 1)],
    )
    for link, edge in zip(links(CENTRES[tile]), edges, strict=True):
        there = board.piece_on(TILE_AT.get(link, OUTSIDE))
        if here == NO_PIECE or here != there:
            for down, across, stroke in edge:
                _write(canvas, top + down, middle + across, stroke, _ink(board, here or there))


def _label(board: Chamber, tile: int) -> tuple[str, Colour]:
    piece = board.piece_on(tile)
    if piece != NO_PIECE:
        owner = board.owner(piece)
        letter = "-" if owner == NOBODY else SEAT_LETTERS[owner]
        return letter + KIND_LETTERS[board.kinds[piece]], _ink(board, piece)
    if tile in KEEPS[board.size]:
        seat = KEEPS[board.size].index(tile)
        return (f"{SEAT_LETTERS[seat]}K", INKS[seat]) if board.living >> seat & 1 else ("##", "dim")
    return f"{PLACES[tile][1]:2}", "white" if IVORY[tile] else "dim"


def _ink(board: Chamber, piece: int) -> Colour:
    if piece == NO_PIECE:
        return "dim"
    return UNBOUND_INK if board.owner(piece) == NOBODY else INKS[board.owner(piece)]


def _write(canvas: Canvas, line: int, column: int, text: str, ink: Colour) -> None:
    canvas[line][column : column + len(text)] = [(character, ink) for character in text]


def _painted(line: list[tuple[str, Colour]], paint: Paint) -> str:
    length = len("".join(character for character, _ink in line).rstrip())
    return "".join(
        paint("".join(character for character, _ink in run), ink)
        for ink, run in groupby(line[:length], key=lambda cell: cell[1])
    )


def _roll(board: Chamber, seat: int, paint: Paint) -> str:
    """Return a seat's army by kind, with the tile names that its moves need."""
    kinds, footprints = board.kinds, board.footprints
    groups = []
    for kind, letter in enumerate(KIND_LETTERS):
        places = [
            footprint_text(footprints[piece]) + "*" * (board.committed >> piece & 1)
            for piece in armies.army(board, seat)
            if kinds[piece] == kind
        ]
        if places:
            groups.append(f"{paint(letter, INKS[seat])} {' '.join(places)}")
    name = paint(f"{_(words.SEATS[seat])} ({SEAT_LETTERS[seat]})".ljust(11), INKS[seat])
    return f"{name} {'  '.join(groups) or _('out of the game')}"


def _gigas(board: Chamber) -> str:
    sentence = _("The {creature} on {tiles} serves {seat}.")
    if board.commander == NOBODY:
        sentence = _("The {creature} on {tiles} is unbound.")
    return sentence.format(**words.blanks(board, THE_GIGAS))
