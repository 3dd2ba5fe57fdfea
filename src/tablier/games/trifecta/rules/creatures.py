"""Trifecta's creatures and their figures, and the numbers of pieces, actions and endings.

A piece is `8 * seat + place`: places 1 to 5 are Fowl, 6 the Beast and 7 the Bear. The Gigas is 24,
and 0 is no piece. A set of pieces has one bit for each.
"""

# The kinds of creature. The first three are the aspects of a Fowl.
STRENGTH, SWIFTNESS, SIGHT, BEAST, BEAR, GIGAS = range(6)
ASPECTS = 3
ARMOR = [2, 2, 2, 3, 4, 5]
PRESSURE = [2, 1, 1, 1, 2, 3]  # before the bonuses for the tiles and the Trinity

NO_PIECE = 0
PIECES_APART = 8
BEAST_PLACE, BEAR_PLACE = 6, 7
FOWL_PLACES = range(1, BEAST_PLACE)
THE_GIGAS = 24

# The first seat's army. The others are the same, turned about the middle of the chamber.
ARMY = [
    (SIGHT, "b1"),
    (STRENGTH, "b2"),
    (SIGHT, "b3"),
    (BEAST, "c3.c4"),
    (SWIFTNESS, "d2"),
    (BEAR, "d3.d4.d5"),
    (SWIFTNESS, "d6"),
]

# An action id is `SLOTS * tile + slot`, and the pass follows the last tile's. Below the aspects, a
# slot is a Fowl's way from the tile; above the conquest, the form of a new footprint on it.
SLOTS = 20
FIRST_ASPECT_SLOT = 9
CONQUEST_SLOT = 12

KEEP_TAKEN, LAST_STANDING, QUIET_LIMIT = range(3)

PLANES_A_SEAT = 9
PLANES = 31
