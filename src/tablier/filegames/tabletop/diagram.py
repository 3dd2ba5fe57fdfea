"""A table in text, for the terminal."""

import textwrap
from collections.abc import Iterator

from tablier.core.game import Colour, Paint
from tablier.core.language import _
from tablier.filegames.tabletop.model import cards, shapes, words
from tablier.filegames.tabletop.model.parts import CARD_KINDS, HIDDEN, LaidBoard, Pawn, Spread, Zone
from tablier.filegames.tabletop.model.pawns import HUES, Seating, spoken
from tablier.filegames.tabletop.model.values import NOTHING
from tablier.filegames.tabletop.model.words import Called

WIDEST, TALLEST = 78, 60
Label = tuple[int, int, str, Colour]  # its row, the column of its middle, and its text


def drawn(spread: Spread, seating: Seating, called: Called, paint: Paint) -> str:
    parts = []
    if board := spread.board:
        parts.append(_board(board, seating, called, paint))
    lines = []
    for seat in (None, *range(seating.count)):
        if zones := [zone for zone in spread.zones if zone.seat == seat]:
            lines += [] if seat is None else [paint(called(seat), "bold")]
            indent = "" if seat is None else "  "
            lines += [line for zone in zones for line in _zone(zone, indent, called, paint)]
    return "\n\n".join(filter(None, [*parts, "\n".join(lines)]))


def _wrapped(text: str, indent: str = "") -> list[str]:
    return textwrap.wrap(text, WIDEST, initial_indent=indent, subsequent_indent=indent + "  ")


def _zone(zone: Zone, indent: str, called: Called, paint: Paint) -> list[str]:
    if len(zone.lines) > 1:
        inner = [line for each in zone.lines for line in _wrapped(each, indent + "  ")]
        return [*_wrapped(f"{zone.name}:", indent), *inner]
    said = words.contents(zone, called)
    if zone.kind in ("hand", "cards") and zone.things:
        faces = [cards.written(thing.face) or NOTHING for thing in zone.things]
        said = (", " if any(" " in face for face in faces) else " ").join(faces)
    elif zone.kind == "pile" and zone.things:
        said = f"{cards.written(zone.things[0].face)} ({zone.total})"
    elif zone.kind == "dice" and zone.things:
        said = " ".join(f"[{thing.face or ' '}]" for thing in zone.things)
    elif zone.kind == "track":
        said += f" ({zone.things[0].face} … {zone.things[-1].face})"
    lines = _wrapped(f"{zone.name}: {said}", indent)
    if zone.kind not in CARD_KINDS:
        return lines
    return [
        " ".join(
            paint(word, "red") if word.endswith(("♥", "♦")) else word for word in line.split(" ")
        )
        for line in lines
    ]


def _board(board: LaidBoard, seating: Seating, called: Called, paint: Paint) -> str:
    if board.shape.kind == "pits":
        lines = _joined(list(_pits(board, called)), paint)
    else:
        marks = [_mark(stack, seating) for stack in board.stacks]
        draw = _graph if board.shape.kind == "graph" else _grid
        lines = _joined(list(draw(board, marks)), paint)
    if lines is None:
        lines = _listed(board, called)
    notes = [f"{owner}: {sides}" for owner, sides in words.goals(board, called).items()]
    marked: dict[Pawn, list[str]] = {}
    for at, pawn in board.tints:
        marked.setdefault(pawn, []).append(board.shape.cells[at].title)
    notes += [
        _("marked: {owner}").format(owner=spoken(pawn, called)) + f" ({', '.join(names)})"
        for pawn, names in marked.items()
    ]
    return "\n".join([*lines, *[""] * bool(notes), *(w for note in notes for w in _wrapped(note))])


def _mark(stack: tuple[Pawn, ...], seating: Seating) -> tuple[str, Colour]:
    if not stack:
        return "", "dim"
    top = stack[-1]
    text = (top.name or top.colour) if top.seat is None else seating.initial(top.seat) + top.name
    return text + (f"*{len(stack)}" if len(stack) > 1 else ""), HUES[top.colour].terminal


def _grid(board: LaidBoard, marks: list[tuple[str, Colour]]) -> Iterator[Label]:
    """Without rulers each cell shows its name, since that is what a player must type."""
    shape, cells = board.shape, board.shape.cells
    texts = [
        (mark or ".") if shape.rulers else f"{cell.title}:{mark}" if mark else cell.title
        for cell, (mark, _colour) in zip(cells, marks, strict=True)
    ]
    if shape.kind == "triangles":
        ups = [sum(y > cell.y for _x, y in cell.corners) == 2 for cell in cells]
        texts = [f"/{text}\\" if up else text for text, up in zip(texts, ups, strict=True)]
    widest = max(*map(len, texts), 0 if shape.rulers else max(len(c.title) for c in cells) + 2)
    pitch = widest + 1 + (shape.kind == "hexes" and widest % 2 == 0)
    if shape.kind == "hexes" and pitch == 2 and len(shape.rulers) <= 24:
        pitch = 4
    step = shapes.TRIANGLE / 2 if shape.kind == "triangles" else 1
    rows = shapes.rows_of(cells)
    for row, members in enumerate(rows):
        for at in members:
            yield row, round(cells[at].x / step * pitch), texts[at], marks[at][1]
        if shape.rulers:
            first = cells[members[0]]
            yield row, round(first.x * pitch) - pitch - (pitch < 3), first.name[1:], "dim"
    if shape.rulers:
        slant = round((shape.rulers[0][0] - cells[rows[-1][0]].x) * 2) * pitch // 2
        for at in rows[-1]:
            yield len(rows), round(cells[at].x * pitch) + slant, cells[at].name[0], "dim"


def _graph(board: LaidBoard, marks: list[tuple[str, Colour]]) -> Iterator[Label]:
    cells = board.shape.cells
    texts = [
        f"{cell.title}:{mark}" if mark else cell.title
        for cell, (mark, _colour) in zip(cells, marks, strict=True)
    ]
    pitch = max(*map(len, texts), *(len(cell.title) + 2 for cell in cells)) + 2
    spots = [
        (round(cell.y / shapes.SPACING * 2), round(cell.x / shapes.SPACING * pitch))
        for cell in cells
    ]
    strokes: dict[tuple[int, int], str] = {}
    for one, other in board.shape.lines:
        (top, start), (bottom, end) = sorted([spots[one], spots[other]])
        if end - start > WIDEST or bottom - top > TALLEST:
            continue
        if top == bottom:
            strokes |= {(top, column): "-" for column in range(start, end)}
        for row in range(top + 1, bottom):
            column = round(start + (end - start) * (row - top) / (bottom - top))
            stroke = "|" if abs(end - start) < bottom - top else "\\" if end > start else "/"
            strokes[row, column] = "X" if strokes.get((row, column), stroke) != stroke else stroke
        if bottom - top == 1:  # no room for a stroke: this overlap has the spots listed instead
            yield top, start, HIDDEN, "dim"
    for (row, column), text, (_mark_text, colour) in zip(spots, texts, marks, strict=True):
        yield row, column, text, colour
        left = column - (len(text) - 1) // 2
        for covered in range(left, left + len(text)):
            strokes.pop((row, covered), None)
    yield from ((row, column, stroke, "dim") for (row, column), stroke in strokes.items())


def _pits(board: LaidBoard, called: Called) -> Iterator[Label]:
    cells = board.shape.cells
    pitch = max(4, *(len(cell.title) for cell in cells), len(str(max(board.seeds))) + 2) + 1
    levels = sorted({cell.y for cell in cells if cell.name})
    gap = 2 if len(levels) <= 2 else 3
    for cell, count in zip(cells, board.seeds, strict=True):
        column = round(cell.x) * pitch if not cell.name else round(cell.x * pitch)
        if not cell.name:
            row = (len(levels) - 1) * gap // 2
            yield row, column, f"[{count:2}]", "bold"
            if cell.seat is not None:
                name = called(cell.seat)
                aside = len(name) // 2 + 4
                yield row, column + (aside if cell.x > 0 else -aside), name, "dim"
            continue
        row = levels.index(cell.y) * gap
        yield row, column, f"({count:2})", "bold" if count else "dim"
        yield row + (-1 if cell.y < levels[-1] / 2 else 1), column, cell.title, "dim"


def _joined(labels: list[Label], paint: Paint) -> list[str] | None:
    """Return the lines, unless labels overlap or a terminal is too small for them."""
    placed = sorted((row, at - (len(text) - 1) // 2, text, hue) for row, at, text, hue in labels)
    top, left = placed[0][0], min(start for _row, start, _text, _hue in placed)
    if placed[-1][0] - top >= TALLEST:
        return None
    lines, ends = [""] * (placed[-1][0] - top + 1), dict[int, int]()
    for row, start, text, hue in placed:
        gap = start - ends.get(row, left)
        if gap < 0 or start + len(text) - left > WIDEST:
            return None
        lines[row - top] += " " * gap + paint(text, hue)
        ends[row] = start + len(text)
    return lines


def _listed(board: LaidBoard, called: Called) -> list[str]:
    """Return a line for each spot; on a large grid, for those that hold something."""
    said = words.of_cells(board._replace(edges=(), tints=()), called)
    if board.shape.kind not in ("graph", "pits"):
        said = [each for each, stack in zip(said, board.stacks, strict=True) if stack]
    return [line for each in said or [_("empty")] for line in _wrapped(each)]
