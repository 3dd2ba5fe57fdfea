"""Setting Trifecta's pieces on a board, and listing those that stand there."""

from tablier.core import bits
from tablier.games.trifecta.rules import movement
from tablier.games.trifecta.rules.board import Chamber
from tablier.games.trifecta.rules.creatures import (
    ARMY,
    BEAR,
    BEAR_PLACE,
    BEAST,
    BEAST_PLACE,
    FOWL_PLACES,
    GIGAS,
    NO_PIECE,
    PIECES_APART,
    THE_GIGAS,
)
from tablier.games.trifecta.rules.footprints import FOOTPRINT_OF
from tablier.games.trifecta.rules.geometry import NAMES, NOBODY, ROWS, SEATS, TILE_AT, for_seat


def set_up(board: Chamber) -> Chamber:
    """Put the armies and the Gigas on an empty board, and return it."""
    for seat in range(SEATS):
        for kind, names in ARMY:
            tiles = [for_seat(NAMES.index(name), seat, board.size) for name in names.split(".")]
            board.place(spare_piece(board, seat, kind), kind, FOOTPRINT_OF[tuple(sorted(tiles))])
    above_middle = TILE_AT[0, 2 * ROWS[board.size] - 2]
    tiles = [for_seat(above_middle, seat, board.size) for seat in range(SEATS)]
    board.place(THE_GIGAS, GIGAS, FOOTPRINT_OF[tuple(sorted(tiles))])
    return board


def spare_piece(board: Chamber, seat: int, kind: int) -> int:
    """Return a seat's piece of this kind that is not on the board yet, or NO_PIECE."""
    places = [BEAST_PLACE] if kind == BEAST else [BEAR_PLACE] if kind == BEAR else FOWL_PLACES
    pieces = (PIECES_APART * seat + place for place in places)
    return next((piece for piece in pieces if not board.factions[seat] >> piece & 1), NO_PIECE)


def in_reading_order(board: Chamber, pieces: int) -> list[int]:
    """Return a set of pieces in the order of their lead tiles."""
    return sorted(bits.members(pieces), key=lambda piece: movement.lead_tile(board, piece))


def army(board: Chamber, seat: int) -> list[int]:
    """Return a seat's Fowl, Beast and Bear in reading order."""
    return in_reading_order(board, board.factions[seat] & ~(1 << THE_GIGAS))


def threats(board: Chamber) -> list[tuple[int, int]]:
    """Return each piece that could take a keep on its next turn, with that keep's seat."""
    return [
        (piece, rival)
        for seat in range(SEATS)
        for piece in in_reading_order(board, board.factions[seat])
        if (rival := movement.keep_in_reach(board, piece, seat)) != NOBODY
    ]
