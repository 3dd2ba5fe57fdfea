"""Trictrac's board and numbers. Each side counts the points along its own path, as White does here.

    24 23 22 21 20 19 | 18 17 16 15 14 13     jan de retour | opposing grand jan, opposing coin
     1  2  3  4  5  6 |  7  8  9 10 11 12     talon, petit jan | grand jan, coin

One side's point `p` is the other's `25 - p`. A set of points is an integer with bit `p` for each.
"""

CHECKERS = 15
POINTS = 24
TALON, COIN, OPPOSING_COIN, OFF = 1, 12, 13, 25

# A quarter of the board goes by its first point. All but the third can be filled.
QUARTER = 6
PETIT_JAN, GRAND_JAN, OPPOSING_GRAND_JAN, RETURN_JAN = range(TALON, OFF, QUARTER)
JANS = [PETIT_JAN, GRAND_JAN, RETURN_JAN]


def span(first: int, last: int) -> int:
    """Return the set of the points from one to the other."""
    return (2 << last) - (1 << first)


ALL_POINTS = span(TALON, POINTS)
FIRST_QUARTER = span(0, QUARTER - 1)  # shift it by a quarter's first point
GRAND_JANS = span(GRAND_JAN, RETURN_JAN - 1)
OUTSIDE = span(TALON, RETURN_JAN - 1)  # no checker goes off while another is here
SIX_TABLES_POINTS = span(TALON, TALON + QUARTER)

HOLE = 12  # points
MOST_HOLES = 12
MOST_ROLLS = 3  # only the jan de trois coups counts rolls
MOST_MARKED = 84

# The partie à écrire: the holes from which a go closes a marqué, from which a bredouille is grande,
# and at which a marqué closes by itself.
MARQUE_HOLES, GRANDE_HOLES, LIMIT_HOLES = 6, 12, 48
MOST_REFAITS, MOST_QUOTA = 3, 6
NOBODY = -1  # the leader, before the first marqué and after the last


def pegged(holes: int) -> int:
    """Return the hole in which a peg stands: after the twelfth it goes round again."""
    return (holes - 1) % MOST_HOLES + 1 if holes else 0


OPEN, ROLL, MARK, CHOOSE, PLAY, CLAIM, ENDED = range(7)

# What can score, in the order of a breakdown. From CONTRE_TWO_TABLES on, the opponent receives it.
RENCONTRE, SIX_TABLES, TWO_TABLES, MEZEAS, HIT, COIN_HIT, FILL, CONSERVE = range(8)
PILE, PILE_KEPT, EXIT = range(8, 11)
CONTRE_TWO_TABLES, CONTRE_MEZEAS, FALSE_HIT, MARGOT, HELPLESS = range(11, 16)

# A candidate's rank adds up the duties that it meets. Each outweighs all the later ones together,
# so the legal plays are the candidates of the highest rank.
DIE_SPENT, HIGHER_DIE, LEAVES_FULL, DIE_NOT_WASTED, FINISHES = 32, 16, 8, 2, 1

# Action ids. A play is `25 * F + G`: where the higher die starts, and where the lower one does.
HOLD, GO, FIRST_MARK = range(OFF * OFF, OFF * OFF + 3)
MARKS = MOST_MARKED // 2 + 1
ACTIONS = FIRST_MARK + MARKS

# Chance's outcomes: the rolls as (high, low), then the openings as (White's die, Black's).
_FACES = range(1, 7)
ROLLS = [(high, low) for high in _FACES for low in _FACES if low <= high]
OUTCOMES = ROLLS + [(white, black) for white in _FACES for black in _FACES if white != black]
FIRST_OPENING, CHANCE_ACTIONS = len(ROLLS), len(OUTCOMES)
FIRST_DIE = [first for first, _second in OUTCOMES]
SECOND_DIE = [second for _first, second in OUTCOMES]
THROWS = [ROLLS.index((max(one, other), min(one, other))) for one in _FACES for other in _FACES]
ODDS = [THROWS.count(roll) / len(THROWS) for roll in range(len(ROLLS))]

# The match's first roll, for the jan de rencontre, is a roll's number or one of these.
AWAITED, PAST = -1, len(ROLLS)

# An observation has a block of numbers for each side, then the rest. See `TrictracBoard.observe`.
SIDE_FEATURES = 5 * POINTS + 9
FEATURES = 2 * SIDE_FEATURES + 20
SHEET_FEATURES, FIRST_FEATURES = 9, PAST - AWAITED + 1  # each only under its option
BALANCE_RANGE = 100  # observed on either side of 0, for each marqué of the quota
