"""Which of Trifecta's pieces fall: pressure against armor."""

from tablier.core import bits
from tablier.games.trifecta.rules import creatures, footprints, geometry
from tablier.games.trifecta.rules.creatures import BEAR, NO_PIECE, SIGHT, STRENGTH, THE_GIGAS
from tablier.games.trifecta.rules.footprints import FORMS, LONGEST_BORDER
from tablier.games.trifecta.rules.geometry import SEATS
from tablier.games.trifecta.rules.pieces import Pieces

ARMOR = creatures.ARMOR
PRESSURE = creatures.PRESSURE
BORDER = footprints.BORDER
IVORY = geometry.IVORY
CONTESTING_FACTIONS = 2


def adjacent(board: Pieces, piece: int) -> int:
    """Return the set of pieces that share an edge with this one."""
    found = 0
    for i in range(LONGEST_BORDER):
        found |= 1 << board.occupants[BORDER[board.footprints[piece]][i]]
    return found & ~(1 << NO_PIECE)


def has_tile_bonus(board: Pieces, piece: int, target: int) -> bool:
    """Strength gains on obsidian, Sight on ivory, and a Bear where it touches with obsidian."""
    kind, footprint = board.kinds[piece], board.footprints[piece]
    if kind == STRENGTH:
        return not IVORY[footprint // FORMS]
    if kind == SIGHT:
        return IVORY[footprint // FORMS]
    if kind == BEAR:
        for i in range(LONGEST_BORDER):
            tile = BORDER[footprint][i]
            if IVORY[tile] and board.occupants[tile] == target:  # only obsidian links to ivory
                return True
    return False


def in_trinity(board: Pieces, piece: int, seat: int) -> bool:
    """Return whether a seat's piece is adjacent to the Gigas, and the seat commands it."""
    return board.commander == seat and adjacent(board, piece) & 1 << THE_GIGAS != 0


def pressure_from(board: Pieces, piece: int, seat: int, target: int) -> int:
    """Return what one of a seat's pieces puts on an adjacent target."""
    bonus = has_tile_bonus(board, piece, target) + in_trinity(board, piece, seat)
    return PRESSURE[board.kinds[piece]] + bonus


def pressure_on(board: Pieces, target: int, seat: int) -> int:
    """Return what all of a seat's pieces put on a target."""
    total, pressers = 0, adjacent(board, target) & board.factions[seat]
    while pressers:
        total += pressure_from(board, bits.lowest(pressers), seat, target)
        pressers &= pressers - 1
    return total


def is_contested(board: Pieces, target: int) -> bool:
    """Return whether two factions other than the target's own are adjacent to it."""
    rivals, neighbours = 0, adjacent(board, target)
    for seat in range(SEATS):
        if neighbours & board.factions[seat] and not board.factions[seat] >> target & 1:
            rivals += 1
    return rivals >= CONTESTING_FACTIONS


def armor(board: Pieces, target: int) -> int:
    """Return the pressure under which a piece falls."""
    return ARMOR[board.kinds[target]] - is_contested(board, target)


def falls(board: Pieces, target: int, seat: int) -> bool:
    if pressure_on(board, target, seat) < armor(board, target):
        return False
    return bits.count(adjacent(board, target) & board.factions[seat]) >= board.surround


def fallen(board: Pieces, seat: int) -> int:
    """Return the set of pieces that fall to a seat. All its pieces press, moved or not."""
    targets, pressers = 0, board.factions[seat]
    while pressers:
        targets |= adjacent(board, bits.lowest(pressers))
        pressers &= pressers - 1
    targets &= ~board.factions[seat]
    found = 0
    while targets:
        target = bits.lowest(targets)
        targets &= targets - 1
        found |= falls(board, target, seat) << target
    return found
