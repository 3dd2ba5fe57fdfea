"""The table of a game that declares none: its attributes, as labelled values."""

import ast
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from tablier.filegames.tabletop.model import values
from tablier.filegames.tabletop.model.parts import Spread, Zone

SEAT_WORDS = {"player", "seat", "seats"}


def spread_of(attributes: Mapping[str, Any], seats: int, source: str) -> Spread:
    """A list with an item for each seat is shared out, if the file treats it as theirs."""
    spread = Spread()
    for name, value in attributes.items():
        if name == "player" or name.startswith("_"):
            continue
        theirs = (
            isinstance(value, list | tuple) and len(value) == seats and name in _by_seat(source)
        )
        for seat, each in enumerate(value) if theirs else [(None, value)]:
            lines, narrow = values.lines_of(each), values.is_short(each)
            spread.zones.append(Zone("value", name, seat, "", lines=lines, narrow=narrow))
    return spread


@lru_cache(maxsize=16)
def _by_seat(source: str) -> set[str]:
    """Return the attributes that are indexed by a seat, or made from the number of seats."""
    found = set()
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Subscript(value=ast.Attribute(attr=name), slice=clue):
                pass
            case ast.Assign(targets=[ast.Attribute(attr=name)], value=clue):
                pass
            case _:
                continue
        if SEAT_WORDS & {getattr(n, "attr", getattr(n, "id", "")) for n in ast.walk(clue)}:
            found.add(name)
    return found
