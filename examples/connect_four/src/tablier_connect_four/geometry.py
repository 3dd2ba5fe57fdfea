"""The grid's cells, as bits. A spare bit above each column keeps lines from wrapping round.

    5 12 19 26 33 40 47
    4 11 18 25 32 39 46
    3 10 17 24 31 38 45
    2  9 16 23 30 37 44
    1  8 15 22 29 36 43
    0  7 14 21 28 35 42

An action is a column, from 0.
"""

COLUMNS, ROWS = 7, 6
STRIDE = ROWS + 1
CELLS = COLUMNS * ROWS
COLUMN_CELLS = [(2**ROWS - 1) << column * STRIDE for column in range(COLUMNS)]
ALL_CELLS = sum(COLUMN_CELLS)
BOTTOM_ROW = sum(1 << column * STRIDE for column in range(COLUMNS))
PLACE_IN_PLANE = [cell % STRIDE * COLUMNS + cell // STRIDE for cell in range(COLUMNS * STRIDE)]
PICTURE = [[column * STRIDE + row for column in range(COLUMNS)] for row in reversed(range(ROWS))]

FOUR_IN_A_ROW, FULL_GRID = range(2)
