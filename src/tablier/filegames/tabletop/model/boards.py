"""Reads a file's description of a board: its spots, what stands on them, and their colours."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from numbers import Real
from string import ascii_lowercase
from typing import Any

from tablier.core.errors import quoted
from tablier.core.inputs import lower
from tablier.core.language import _
from tablier.filegames.tabletop.model import shapes
from tablier.filegames.tabletop.model.parts import BoardShape, LaidBoard, Pawn, mistake
from tablier.filegames.tabletop.model.pawns import Seating
from tablier.filegames.tabletop.model.shapes import Name, Places, Rows, Tiling

MOST_SIDE = len(ascii_lowercase)
MOST_SPOTS = MOST_SIDE**2


def word_of(text: object) -> str:
    """Return a name as a move would spell it."""
    return "-".join(lower(str(text)).split())


def is_list(given: object) -> bool:
    return isinstance(given, Iterable) and not isinstance(given, str | bytes | Mapping)


def in_order(given: Iterable[Any]) -> list[Any]:
    """Each process orders a set in its own way. Numbers come first, the lowest first."""
    if not isinstance(given, set | frozenset):
        return list(given)
    return sorted(given, key=lambda each: (0, each, "") if type(each) is int else (1, 0, str(each)))


def counted(given: object) -> int:
    if type(given) is not int or given < 0:
        sentence = _("{value} is not a count. Give a whole number, 0 or more.")
        raise mistake(sentence, value=quoted(given))
    return given


def grid(
    kind: Tiling, seating: Seating, spots: object, pieces: object, lean: object = "right"
) -> LaidBoard:
    if lean not in shapes.LEANS:
        raise mistake(_("lean is one of: {names}."), names=", ".join(shapes.LEANS))
    if isinstance(spots, Mapping):
        shape = shapes.from_places(kind, _places(spots), lean)
        contents = _by_cell(shape, pieces)
    else:
        rows, given = _rows(spots, named=pieces is not None)
        shape = shapes.from_rows(kind, rows, lean)
        contents = given if pieces is None else _by_cell(shape, pieces)
    _refuse_twins([(cell.name, cell.title) for cell in shape.cells])
    return LaidBoard(shape, [*map(seating.stack, contents)], [])


def graph(seating: Seating, spots: Any, lines: Any, pieces: object) -> LaidBoard:
    if isinstance(spots, Mapping):
        places = _places(spots)
    elif is_list(spots) and 0 < len(names := [*map(_name, in_order(spots))]) <= MOST_SPOTS:
        places = shapes.placed_by_name(names)
    else:
        raise _no_places(spots)
    _refuse_twins([name for name, _x, _y in places])
    known = {name[0]: at for at, (name, _x, _y) in enumerate(places)}
    if isinstance(lines, Mapping):
        lines = [(one, other) for one in lines for other in _along(lines[one], known)]
    elif not is_list(lines):
        raise _no_lines(lines)
    joined = set()
    for line in lines:
        stops = [_found(known, each) for each in _along(line, known)]
        if len(stops) < 2:
            raise _no_lines(line)
        joined |= {(min(pair), max(pair)) for pair in pairwise(stops) if pair[0] != pair[1]}
    shape = shapes.graph(places, tuple(sorted(joined)))
    return LaidBoard(shape, [*map(seating.stack, _by_cell(shape, pieces))], [])


def pits(seating: Seating, counts: object, stores: Any, names: object) -> LaidBoard:
    rows, given = _rows(counts, named=False)
    if names is not None:
        lengths, rows = [*map(len, rows)], _rows(names, named=True)[0]
        if [len([*filter(None, row)]) for row in rows] != lengths:
            raise mistake(_("names has a name for each pit, in the same rows."))
    for row in rows:  # the two sides may number their pits alike
        _refuse_twins([*filter(None, row)])
    if not is_list(stores) or len(stores := list(stores)) > 2:
        raise mistake(_("stores is the counts at the two ends: (left, right)."))
    shape = shapes.pits(rows, len(stores))
    if seating.count != 2:
        shape = shapes.unowned(shape)
    return LaidBoard(shape, [], [*map(counted, [*given, *stores])])


def coloured(board: LaidBoard, seating: Seating, edges: object, tints: object) -> LaidBoard:
    shape, painted = board.shape, list[tuple[str, Pawn]]()
    for side, colour in _mapping("edges", edges, '{"top": 0, "left": "red"}').items():
        if (name := str(side).lower().replace("-", " ").replace("_", " ")) not in shape.sides:
            sentence = _("This board has no side {value}. It has: {names}.")
            raise mistake(sentence, value=quoted(side), names=", ".join(shape.sides))
        painted.append((name, seating.paint(colour)))
    known = {cell.name: at for at, cell in enumerate(shape.cells)}
    tinted = [
        (_found(known, name), seating.paint(colour))
        for name, colour in _mapping("tints", tints, '{"a1": 0, "c3": "red"}').items()
        if colour is not None
    ]
    return board._replace(edges=tuple(painted), tints=tuple(sorted(tinted, key=lambda t: t[0])))


def _mapping(name: str, given: object, example: str) -> Mapping[Any, Any]:
    if not isinstance(given, Mapping | None):
        sentence = _("{name} is a dict such as {example}, not {value}.")
        raise mistake(sentence, name=name, example=example, value=quoted(given))
    return given or {}


def _name(given: object) -> Name:
    """A tuple such as (2, 3) is the spot that a move calls `2-3` or `2 3`."""
    parts = given if isinstance(given, tuple) else (given,)
    title = "-".join(map(str, parts)).strip()
    if not title or any(type(part) not in (str, int) for part in parts):
        sentence = _("{value} cannot name a spot. Give text, a whole number, or a tuple of those.")
        raise mistake(sentence, value=quoted(given))
    return word_of(title), title


def _words(rows: Rows) -> list[str]:
    return [name[0] for row in rows for name in row if name]


def _rows(given: Any, *, named: bool) -> tuple[Rows, list[Any]]:
    """Return the names, row by row, and what the rows hold unless that is the names."""
    rows = [
        (row.split() if named else list(row)) if isinstance(row, str) else list(row)
        for row in (given if is_list(given) else ())
        if isinstance(row, str) or is_list(row) or _refuse_rows(given)
    ]
    if not rows or not all(0 < len(each) <= 2 * MOST_SIDE for each in (rows, *rows)):
        _refuse_rows(given)
    if sum(map(len, rows)) > MOST_SPOTS or (not named and max(map(len, rows)) > MOST_SIDE):
        _refuse_rows(given)
    if named:
        found = tuple(tuple(None if n in (None, ".") else _name(n) for n in row) for row in rows)
        return (found, []) if _words(found) else _refuse_rows(given)
    names = [
        [f"{letter}{len(rows) - down}" for letter in ascii_lowercase[: len(row)]]
        for down, row in enumerate(rows)
    ]
    return tuple(tuple((n, n) for n in row) for row in names), [e for row in rows for e in row]


def _refuse_rows(given: object) -> Any:
    sentence = _("A board is a list of rows, each a list, {most} by {most} at most; not {value}.")
    raise mistake(sentence, most=MOST_SIDE, value=quoted(given))


def _places(given: Mapping[Any, Any]) -> Places:
    if not 0 < len(given) <= MOST_SPOTS:
        raise _no_places(given)
    found = []
    for name, place in given.items():
        pair: Any = list(place) if is_list(place) else ()
        if len(pair) != 2 or not all(isinstance(n, Real) and math.isfinite(n) for n in pair):
            raise _no_places({name: place})
        found.append((_name(name), float(pair[0]), float(pair[1])))
    return tuple(found)


def _no_places(given: object) -> Exception:
    sentence = _("Give from 1 to {most} spots with their places, as in {example}; not {value}.")
    example = '{"home": (0, 0), "away": (2, 1)}'
    return mistake(sentence, most=MOST_SPOTS, example=example, value=quoted(given))


def _along(line: Any, known: Mapping[str, int]) -> list[Any]:
    if isinstance(line, str):
        whole = word_of(line) in known
        return [line] if whole else line.split() if " " in line else re.split("[-,]", line)
    if not (is_list(line) or isinstance(line, Mapping)):
        raise _no_lines(line)
    return in_order(line)


def _no_lines(given: object) -> Exception:
    sentence = _("Each of the lines joins two spots or more, as in {example}; not {value}.")
    return mistake(sentence, example='["a1 a4 a7", ("a4", "b4")]', value=quoted(given))


def _found(known: Mapping[str, int], name: object) -> int:
    if (word := _name(name)[0]) not in known:
        some = ", ".join([*known][:8]) + "…" * (len(known) > 8)
        sentence = _("The board has no spot {value}. It has: {names}.")
        raise mistake(sentence, value=quoted(name), names=some)
    return known[word]


def _pairs(given: Any) -> Iterable[tuple[Any, Any]]:
    """A list serves for spots that are numbered from 0."""
    if is_list(given) or isinstance(given, str):
        return enumerate(given)
    return _mapping("pieces", given, '{"a1": 0}').items()


def _by_cell(shape: BoardShape, pieces: object) -> list[object]:
    known = {cell.name: at for at, cell in enumerate(shape.cells)}
    contents: list[object] = [None] * len(shape.cells)
    for name, piece in _pairs(pieces):
        contents[_found(known, name)] = piece
    return contents


def _refuse_twins(names: Sequence[Name]) -> None:
    met = set()
    for word, title in names:
        if word in met:
            sentence = _("Two spots are named {value}. With pieces given, the rows hold names.")
            raise mistake(sentence, value=quoted(title))
        met.add(word)
