"""The shapes of Trifecta's creatures and how far they reach, worked out once into tables.

A footprint is `8 * tile + form`:

    form 0       a Fowl on the tile
    forms 1-3    a Beast on an obsidian tile and its left, right or vertical link
    forms 4-6    a Bear with its middle on the tile, lacking the left, right or vertical link
    form 7       the Gigas, with the tile as its first in reading order

A way is a place in a footprint's list of landings.
"""

from collections.abc import Iterable
from itertools import product

from tablier.games.trifecta.rules.creatures import BEAR, BEAST, GIGAS, STRENGTH
from tablier.games.trifecta.rules.geometry import (
    CENTRES,
    GATES,
    KEEPS,
    LATTICE_STEPS,
    OUTSIDE,
    ROWS,
    SEATS,
    TILE_AT,
    Point,
    is_ivory,
    links,
    rotated,
    shifted,
    vertices,
)

Shape = frozenset[Point]

FORMS = 8
FOWL_FORM, FIRST_BEAST_FORM, FIRST_BEAR_FORM, GIGAS_FORM = 0, 1, 4, 7
KIND_OF_FORM = [STRENGTH, BEAST, BEAST, BEAST, BEAR, BEAR, BEAR, GIGAS]
NOWHERE = FORMS * OUTSIDE  # stands for every footprint that leaves the largest chamber

# Each kind has the ways from its first to before its last. A Fowl's are its three links, then the
# six tiles two links away: Strength has the near ones, Sight the far ones and Swiftness all.
FIRST_WAY = [0, 0, 3, 0, 0, 0]
LAST_WAY = [3, 9, 9, 12, 12, 25]
LONGEST_BORDER = 6

# The ground under a footprint: three bits each, by seat, for covering a keep, covering a gate and
# having either in reach; or else the one bit for leaving the chamber.
KEEP, GATE, NEAR, OFF_BOARD = 1, 1 << SEATS, 1 << 2 * SEATS, 1 << 3 * SEATS


def _shape(centre: Point, form: int) -> Shape:
    """Return the centres that a form covers; none for a Beast's form on ivory."""
    if form == FOWL_FORM:
        return Shape([centre])
    if form < FIRST_BEAR_FORM:
        return Shape([] if is_ivory(centre) else [centre, links(centre)[form - FIRST_BEAST_FORM]])
    if form < GIGAS_FORM:
        return Shape([centre, *links(centre)]) - {links(centre)[form - FIRST_BEAR_FORM]}
    second = (2, 0) if is_ivory(centre) else (-1, 3)
    return Shape([centre, shifted(centre, second), shifted(centre, (1, 3))])


def _outside_links(centre: Point, shape: Shape) -> list[Point]:
    return [link for link in links(centre) if link not in shape]


def _rotations(shape: Shape) -> set[Shape]:
    return {
        Shape(rotated(centre, vertex, sense) for centre in shape)
        for vertex in {vertex for centre in shape for vertex in vertices(centre)}
        for sense in (1, -1)
    }


def _fowl_reach(centre: Point) -> list[Shape]:
    two_links_away = [shifted(centre, step) for step in LATTICE_STEPS]
    return [Shape([landing]) for landing in links(centre) + two_links_away]


def _beast_reach(beast: Shape) -> set[Shape]:
    """A Beast crawls one or two tiles, head first, and either tile may be its head."""
    steps = [(head, link) for head in beast for link in _outside_links(head, beast)]
    onward = [(first, link) for _head, first in steps for link in _outside_links(first, beast)]
    return set(map(Shape, steps + onward))


def _bear_reach(bear: Shape, middle: Point) -> set[Shape]:
    """A Bear crawls one tile, with either end as its head, or rotates."""
    return _rotations(bear) | {
        Shape([middle, head, link])
        for head in bear - {middle}
        for link in _outside_links(head, bear)
    }


def _gigas_reach(gigas: Shape) -> set[Shape]:
    """The Gigas flies one or two lattice steps, or rotates."""
    flights = {shifted(*steps) for steps in product([(0, 0), *LATTICE_STEPS], LATTICE_STEPS)}
    flown = {Shape(shifted(centre, flight) for centre in gigas) for flight in flights}
    return _rotations(gigas) | flown - {gigas}


def _reach(centre: Point, form: int) -> list[tuple[Point, int]]:
    """Return the tile's centre and the form of each footprint in reach, on an endless board."""
    shape, kind = _shape(centre, form), KIND_OF_FORM[form]
    landings: Iterable[Shape] = _fowl_reach(centre)
    if kind == BEAST:
        landings = sorted(_beast_reach(shape), key=sorted)
    elif kind == BEAR:
        landings = sorted(_bear_reach(shape, centre), key=sorted)
    elif kind == GIGAS:
        landings = sorted(_gigas_reach(shape), key=sorted)
    forms = [other for other in range(FORMS) if KIND_OF_FORM[other] == kind]
    return [
        next(found for found in product(landing, forms) if _shape(*found) == landing)
        for landing in landings
    ]


def _border(centre: Point, form: int) -> Shape:
    shape = _shape(centre, form)
    return Shape(link for part in shape for link in _outside_links(part, shape))


# All tiles of a colour are alike, so the shapes are worked out for one tile of each colour and
# then shifted. That makes the import several times quicker.
_MODELS = {is_ivory(centre): centre for centre in CENTRES[:3]}
_MODEL_FORMS = list(product(_MODELS.values(), range(FORMS)))
_SHAPES = {model: _shape(*model) for model in _MODEL_FORMS}
_BORDERS = {model: _border(*model) for model in _MODEL_FORMS}
_REACHES = {model: _reach(*model) for model in _MODEL_FORMS}


def _from_model(footprint: int) -> tuple[tuple[Point, int], int, int]:
    """Return the footprint's model, and how far across and down it lies from there."""
    centre = CENTRES[footprint // FORMS]
    model = _MODELS[is_ivory(centre)]
    return (model, footprint % FORMS), centre[0] - model[0], centre[1] - model[1]


def _tiles(footprint: int, patterns: dict[tuple[Point, int], Shape]) -> tuple[int, ...]:
    model, across, down = _from_model(footprint)
    return tuple(sorted([TILE_AT.get((u + across, v + down), OUTSIDE) for u, v in patterns[model]]))


def _landings(footprint: int) -> list[int]:
    model, across, down = _from_model(footprint)
    return [
        _FOOTPRINT_AT.get((u + across, v + down, form), NOWHERE) for (u, v), form in _REACHES[model]
    ]


def _padded(items: Iterable[int], length: int, filler: int) -> list[int]:
    return [*items, *[filler] * length][:length]


TILES = {  # in reading order, for each footprint that fits the largest chamber
    footprint: tiles
    for footprint in range(NOWHERE)
    if (tiles := _tiles(footprint, _SHAPES)) and OUTSIDE not in tiles
}
FOOTPRINT_OF = {tiles: footprint for footprint, tiles in TILES.items()}
_FOOTPRINT_AT = {(*CENTRES[found // FORMS], found % FORMS): found for found in TILES}
_ALL = range(NOWHERE + 1)

# The rows of these have one length, so that compiled code reads them with no branch.
COVERED = [(TILES.get(found, (OUTSIDE,)) * 3)[:3] for found in _ALL]
BORDER = [
    _padded(_tiles(found, _BORDERS) if found in TILES else (), LONGEST_BORDER, OUTSIDE)
    for found in _ALL
]
LANDINGS = [
    _padded(_landings(found) if found in TILES else (), LAST_WAY[GIGAS], NOWHERE) for found in _ALL
]


def _between(centre: Point) -> list[int]:
    """Return the tile that each of a Fowl's ways crosses; OUTSIDE for a way that crosses none."""
    crossed = {far: TILE_AT.get(link, OUTSIDE) for link in links(centre) for far in links(link)}
    return [OUTSIDE] * 3 + [crossed[shifted(centre, step)] for step in LATTICE_STEPS]


def _ground(size: int) -> list[int]:
    count = ROWS[size] ** 2
    under = _padded([0] * count, OUTSIDE + 1, OFF_BOARD)
    for seat in range(SEATS):
        under[KEEPS[size][seat]], under[GATES[size][seat]] = KEEP << seat, GATE << seat
    ground = [min(under[a] | under[b] | under[c], OFF_BOARD) for a, b, c in COVERED]
    for goal in [found for found in TILES if 0 < ground[found] < OFF_BOARD]:
        seat = next(seat for seat in range(SEATS) if ground[goal] & (KEEP | GATE) << seat)
        for start in (goal, *LANDINGS[goal]):  # every way can be gone back
            if ground[start] != OFF_BOARD:
                ground[start] |= NEAR << seat
    return ground


BETWEEN = [_between(centre) for centre in CENTRES]
GROUND = [_ground(size) for size in range(len(ROWS))]
