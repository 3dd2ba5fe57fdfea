"""The terms of Trifecta's evaluation, for one faction, and its tables of distances.

A faction's *wait* is how many move before it. A gate's *guards* are its owner's pieces near it.
"""

from functools import cache

from tablier.games.trifecta.rules.creatures import BEAST
from tablier.games.trifecta.rules.footprints import (
    FORMS,
    GATE,
    GROUND,
    KIND_OF_FORM,
    LANDINGS,
    NOWHERE,
    OFF_BOARD,
    TILES,
)
from tablier.games.trifecta.rules.geometry import GATES, PLACES, ROWS, SEATS

GUARDING = 3  # links from the gate
MOST_GUARDS = 2
SPAN = len(PLACES)
FAR = 8  # moves; further than this, a piece is no attacker
ATTACKERS = ("fowl", "beast", "bear", "gigas")

_GROUPS = {
    "wait": range(SEATS),
    "out": [""],
    "has": ("strength", "swiftness", "sight", "beast", "bear", "gigas"),
    "commands_with_wait": range(SEATS),
    "rival_pressure_on_own_gigas": range(1, 6),
    "rivals_near_own_gigas": [""],
    "pressure_on_gigas": [
        f"{pressure}_{whose}" for whose in ("unbound", "bound") for pressure in range(1, 6)
    ],
    "links_to_gigas": [
        f"{kind}_{links}" for kind in ("fowl", "beast", "bear") for links in range(1, FAR + 1)
    ],
    "can_take_keep_with_wait": range(SEATS),
    "moves_to_gate": [
        f"{kind}_{moves}_guards_{guards}"
        for kind in ATTACKERS
        for moves in range(FAR)
        for guards in range(MOST_GUARDS + 1)
    ],
    "guards": range(1, MOST_GUARDS + 1),
    "gate_held": [""],
    "committed": [""],
    "on_own_colour": [""],
    "touching_rivals": [""],
}
NAMES = [f"{group}_{each}".rstrip("_") for group, members in _GROUPS.items() for each in members]
(
    WAIT,
    OUT,
    HAS,
    COMMANDS,
    GIGAS_PRESSED,
    GIGAS_CROWDED,
    PRESSES_GIGAS,
    NEARS_GIGAS,
    CAN_TAKE_KEEP,
    ATTACKS,
    GUARDS,
    GATE_HELD,
    COMMITTED,
    ON_OWN_COLOUR,
    TOUCHING,
) = (NAMES.index(f"{group}_{members[0]}".rstrip("_")) for group, members in _GROUPS.items())

# Each link crosses one line of the three families, so the links between two tiles are the sum of
# the differences between these three numbers.
_STRIPS = [(row, (number - 1) // 2, (2 * row + 1 - number) // 2) for row, number in PLACES]


def _links(one: int, other: int) -> int:
    return sum(abs(a - b) for a, b in zip(_STRIPS[one], _STRIPS[other], strict=True))


@cache
def links_between(size: int) -> bytes:
    """Return the links between each two tiles, at `SPAN * one + other`."""
    tiles = range(ROWS[size] ** 2)
    return b"".join(bytes(_links(one, other) for other in tiles).ljust(SPAN) for one in tiles)


@cache
def moves_to_gates(size: int) -> bytes:
    """Return, by gate and footprint, the moves that cover the gate in an empty chamber.

    A Fowl is taken to go two links a move.
    """
    found = bytearray([FAR]) * (SEATS * (NOWHERE + 1))
    for seat in range(SEATS):
        at, ground = seat * (NOWHERE + 1), GROUND[size]
        for footprint in range(0, NOWHERE, FORMS):
            found[at + footprint] = min(
                (_links(footprint // FORMS, GATES[size][seat]) + 1) // 2, FAR
            )
        large = (each for each in TILES if KIND_OF_FORM[each % FORMS] >= BEAST)
        ring = {each for each in large if ground[each] & GATE << seat}
        for moves in range(FAR):
            ring = {each for each in ring if ground[each] != OFF_BOARD and found[at + each] == FAR}
            for each in ring:
                found[at + each] = moves
            ring = {landing for each in ring for landing in LANDINGS[each]}
    return bytes(found)
