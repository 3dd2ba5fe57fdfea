"""What a network sees of Trifecta, beside the terms.

The chamber is turned so that the viewer sits where the first seat does, which uses its symmetry,
and factions count from the viewer's. First come the counts of pieces by owner, presser, size and
how much more pressure would take them; then the quiet count; then a plane of the tiles for each
faction's kinds, and one for the Gigas.
"""

from tablier.core import bits
from tablier.core.board import Features
from tablier.games.trifecta.rules import footprints, geometry, pressure
from tablier.games.trifecta.rules.board import Chamber
from tablier.games.trifecta.rules.creatures import BEAR, BEAST, GIGAS, SIGHT, SLOTS, THE_GIGAS
from tablier.games.trifecta.rules.geometry import PLACES, ROWS, SEATS

SIZES, MARGINS = 3, 3  # Fowl, Beast and Bear; falling now, by one more, and by more than that
QUIET = SEATS * SEATS * SIZES * MARGINS
FIRST_PLANE = QUIET + 1
PLANES = SEATS * GIGAS + 1

COVERED = footprints.COVERED
# By size, viewer and tile.
TURNED = [
    [
        [
            geometry.for_seat(tile, -seat % SEATS, size) if tile < rows**2 else 0
            for tile in range(len(PLACES))
        ]
        for seat in range(SEATS)
    ]
    for size, rows in enumerate(ROWS)
]


def count(board: Chamber) -> int:
    return FIRST_PLANE + PLANES * (board.passing // SLOTS)


def describe(board: Chamber, seat: int, features: Features) -> None:
    for later in range(SEATS):
        owner = (seat + later) % SEATS
        army = board.factions[owner] & ~(1 << THE_GIGAS)
        while army:
            piece = bits.lowest(army)
            army &= army - 1
            show(board, piece, seat, GIGAS * later + board.kinds[piece], features)
            if pressure.adjacent(board, piece) & ~board.factions[owner]:
                show_danger(board, piece, seat, later, features)
    show(board, THE_GIGAS, seat, PLANES - 1, features)
    features.put(QUIET, board.quiet, board.quiet_limit)


def show(board: Chamber, piece: int, seat: int, plane: int, features: Features) -> None:
    first, kind = FIRST_PLANE + plane * (board.passing // SLOTS), board.kinds[piece]
    for i in range(3 if kind >= BEAST else 1):
        features.flag(first + TURNED[board.size][seat][COVERED[board.footprints[piece]][i]])


def show_danger(board: Chamber, piece: int, seat: int, later: int, features: Features) -> None:
    size, armor = min(max(board.kinds[piece], SIGHT), BEAR) - SIGHT, pressure.armor(board, piece)
    for presser in range(SEATS):
        felt = (
            pressure.pressure_on(board, piece, (seat + presser) % SEATS) if presser != later else 0
        )
        if felt:
            margin = min(max(armor - felt, 0), MARGINS - 1)
            features.values[((SEATS * later + presser) * SIZES + size) * MARGINS + margin] += 1
