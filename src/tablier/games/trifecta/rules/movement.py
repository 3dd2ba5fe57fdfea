"""Which moves Trifecta allows: going, changing aspect, conquering and passing.

How far each creature reaches on an empty board is in `footprints`.
"""

from tablier.core import bits
from tablier.core.board import Moves
from tablier.core.rng import Rng
from tablier.games.trifecta.rules import footprints
from tablier.games.trifecta.rules.creatures import (
    ASPECTS,
    CONQUEST_SLOT,
    FIRST_ASPECT_SLOT,
    GIGAS,
    NO_PIECE,
    SLOTS,
    SWIFTNESS,
    THE_GIGAS,
)
from tablier.games.trifecta.rules.footprints import FORMS, GATE, KEEP, NEAR, OFF_BOARD
from tablier.games.trifecta.rules.geometry import NOBODY, SEATS
from tablier.games.trifecta.rules.pieces import Pieces

BETWEEN = footprints.BETWEEN
COVERED = footprints.COVERED
FIRST_WAY = footprints.FIRST_WAY
GROUND = footprints.GROUND
LANDINGS = footprints.LANDINGS
LAST_WAY = footprints.LAST_WAY

EVERY_SEAT = (1 << SEATS) - 1
NO_MOVE = -1
TICKETS = 13  # a piece's twelve ways or aspects, and its conquest; the Gigas needs twice as many
MOST_DRAWS = 16  # any number gives the same odds: it only stops a stuck faction drawing for ever


def lead_tile(board: Pieces, piece: int) -> int:
    return COVERED[board.footprints[piece]][0]


def is_occupied(board: Pieces, piece: int, landing: int) -> bool:
    """Return whether another piece stands on any tile of a footprint."""
    found = 0
    for i in range(3):
        found |= 1 << board.occupants[COVERED[landing][i]]
    return found & ~(1 << NO_PIECE | 1 << piece) != 0


def is_blocked(board: Pieces, piece: int, way: int) -> bool:
    """Swiftness needs the tile between to be empty. All else leaps, swings or flies over."""
    if board.kinds[piece] != SWIFTNESS:
        return False
    return board.occupants[BETWEEN[lead_tile(board, piece)][way]] != NO_PIECE


def prizes(board: Pieces, seat: int) -> int:
    """Return the ground that a seat wins by reaching: living rivals' keeps, or gates as well."""
    rivals = board.living & ~(1 << seat)
    return rivals * (KEEP | GATE if board.storm_on_arrival else KEEP)


def barred_ground(board: Pieces) -> int:
    """Return the ground on which the mover's pieces may not come to rest."""
    return OFF_BOARD | EVERY_SEAT * KEEP | prizes(board, board.player)


def go(board: Pieces, piece: int, way: int, barred: int) -> int:
    """Return the action that takes a piece along one of its ways, or NO_MOVE."""
    landing = LANDINGS[board.footprints[piece]][way]
    if GROUND[board.size][landing] & barred:
        return NO_MOVE
    if is_occupied(board, piece, landing) or is_blocked(board, piece, way):
        return NO_MOVE
    if board.kinds[piece] < ASPECTS:
        return SLOTS * lead_tile(board, piece) + way
    return SLOTS * (landing // FORMS) + CONQUEST_SLOT + landing % FORMS


def change_aspect(board: Pieces, fowl: int, aspect: int) -> int:
    """Return the action that gives a Fowl an aspect, or NO_MOVE."""
    if board.kinds[fowl] == aspect or board.committed >> fowl & 1:
        return NO_MOVE
    return SLOTS * lead_tile(board, fowl) + FIRST_ASPECT_SLOT + aspect


def keep_in_reach(board: Pieces, piece: int, seat: int) -> int:
    """Return the rival whose keep a seat's piece could take on its turn, or NOBODY.

    The keeps are too far apart for there to be two.
    """
    start, kind = board.footprints[piece], board.kinds[piece]
    rivals = board.living & ~(1 << seat)
    if not GROUND[board.size][start] & rivals * NEAR:
        return NOBODY
    rival = bits.lowest(GROUND[board.size][start] // NEAR)
    if GROUND[board.size][start] & rivals * GATE:  # it storms the keep
        return rival
    for way in range(FIRST_WAY[kind], LAST_WAY[kind]):
        landing = LANDINGS[start][way]
        if GROUND[board.size][landing] & prizes(board, seat) and not (
            is_occupied(board, piece, landing) or is_blocked(board, piece, way)
        ):
            return rival
    return NOBODY


def conquer(board: Pieces, piece: int) -> int:
    """Return the action with which one of the mover's pieces takes a keep, or NO_MOVE."""
    if keep_in_reach(board, piece, board.player) == NOBODY:
        return NO_MOVE
    return SLOTS * lead_tile(board, piece) + CONQUEST_SLOT


def offer(moves: Moves, move: int) -> None:
    if move != NO_MOVE:
        moves.append(move)


def legal(board: Pieces, moves: Moves) -> None:
    before, barred = moves.count, barred_ground(board)
    waiting = board.factions[board.player]
    while waiting:
        piece = bits.lowest(waiting)
        waiting &= waiting - 1
        kind = board.kinds[piece]
        offer(moves, conquer(board, piece))
        for way in range(FIRST_WAY[kind], LAST_WAY[kind]):
            offer(moves, go(board, piece, way, barred))
        if kind < ASPECTS:
            for aspect in range(ASPECTS):
                offer(moves, change_aspect(board, piece, aspect))
    if moves.count == before:
        moves.append(board.passing)


def draw_move(board: Pieces, rng: Rng) -> int:
    """Return a random legal move without listing them all, or NO_MOVE after too many blanks.

    Each legal move has exactly one ticket, so all are as likely.
    """
    pieces, barred = board.factions[board.player], barred_ground(board)
    count = bits.count(pieces)
    for _draw in range(MOST_DRAWS):
        ticket = rng.below(TICKETS * (count + (pieces >> THE_GIGAS)))
        place = min(ticket // TICKETS, count - 1)  # the Gigas is the last piece
        move = move_for_ticket(board, bits.nth(pieces, place), ticket - TICKETS * place, barred)
        if move != NO_MOVE:
            return move
    return NO_MOVE


def move_for_ticket(board: Pieces, piece: int, ticket: int, barred: int) -> int:
    kind = board.kinds[piece]
    if FIRST_WAY[kind] <= ticket < LAST_WAY[kind]:
        return go(board, piece, ticket, barred)
    if ticket == (LAST_WAY[GIGAS] if kind == GIGAS else CONQUEST_SLOT):
        return conquer(board, piece)
    if ticket >= FIRST_ASPECT_SLOT:
        return change_aspect(board, piece, ticket - FIRST_ASPECT_SLOT)
    return NO_MOVE
