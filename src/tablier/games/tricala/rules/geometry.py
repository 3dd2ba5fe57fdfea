"""Tricala's board: 21 pits, numbered by rows. The corners are 0, 15 and 20.

      0
     1 2
    3 4 5   and so on, to 15..20

A step from a pit to a neighbour is `6 * pit + direction`. A heap of stones, in a pit or in the
hand, is an integer with one byte for each colour's count.
"""

from itertools import permutations

ROWS = 6
PLACES = [(row, number) for row in range(ROWS) for number in range(row + 1)]
PITS = len(PLACES)
NAMES = [f"{'abcdef'[row]}{number + 1}" for row, number in PLACES]
MOVEMENTS = [(0, 1), (1, 1), (1, 0), (0, -1), (-1, -1), (-1, 0)]  # clockwise from east
DIRECTIONS = len(MOVEMENTS)
STEPS = PITS * DIRECTIONS
NOWHERE = -1

# Action ids: the pits, then the steps, then the colours, then the swap where it is an option.
MOST_SEATS = 3
FIRST_STEP = PITS
FIRST_COLOUR = FIRST_STEP + STEPS
ACTIONS = SWAP = FIRST_COLOUR + MOST_SEATS

PLACED_IN_A_ROW = 3
MOST_RESOWS = 30
PLANES = 17

# What a board waits for. In the last two stages it waits for nobody, and runs on.
PLACE, LIFT, TURN, DROP, CARRYING, DROPPED = range(6)
CAPTURES, CORNERS, TIE_BREAK, TIE, LAST_COLOUR, QUIET_LIMIT = range(6)


def _target(step: int) -> int:
    (row, number), (down, along) = PLACES[step // DIRECTIONS], MOVEMENTS[step % DIRECTIONS]
    place = row + down, number + along
    return PLACES.index(place) if place in PLACES else NOWHERE


TARGET = [_target(step) for step in range(STEPS)]


def steps_from(pit: int) -> list[int]:
    first = pit * DIRECTIONS
    return [step for step in range(first, first + DIRECTIONS) if TARGET[step] != NOWHERE]


def _onward(step: int) -> int:
    """Return the step that must follow this one, or NOWHERE if the mover chooses."""
    if TARGET[step] == NOWHERE:
        return NOWHERE
    straight = TARGET[step] * DIRECTIONS + step % DIRECTIONS
    if TARGET[straight] != NOWHERE:
        return straight
    ways = [way for way in steps_from(TARGET[step]) if TARGET[way] != step // DIRECTIONS]
    return ways[0] if len(ways) == 1 else NOWHERE


ONWARD = [_onward(step) for step in range(STEPS)]
CORNER_PITS = [pit for pit in range(PITS) if len(steps_from(pit)) == 2]
OPEN_PITS = [pit for pit in range(PITS) if pit not in CORNER_PITS]


def _symmetry(order: tuple[int, ...]) -> list[int]:
    """Return where each pit goes when its distances from the three sides change places."""
    distances = [(number, row - number, ROWS - 1 - row) for row, number in PLACES]
    return [distances.index((each[order[0]], each[order[1]], each[order[2]])) for each in distances]


SYMMETRIES = [_symmetry(order) for order in permutations(range(3))]


def step_images(pits: list[int]) -> list[int]:
    """Return where each step goes under a symmetry. Those that leave the board stay as they are."""
    return [
        next(way for way in steps_from(pits[step // DIRECTIONS]) if TARGET[way] == pits[to])
        if to != NOWHERE
        else step
        for step, to in enumerate(TARGET)
    ]
