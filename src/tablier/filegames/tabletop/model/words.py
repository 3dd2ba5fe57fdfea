"""The parts of a table in words, for a screen reader and beside the players' names."""

from collections import Counter
from collections.abc import Callable

from tablier.core.language import _, ngettext
from tablier.filegames.tabletop.model import cards, shapes
from tablier.filegames.tabletop.model.parts import (
    CARD_KINDS,
    HIDDEN,
    LaidBoard,
    Spread,
    Thing,
    Zone,
)
from tablier.filegames.tabletop.model.pawns import spoken

Called = Callable[[int], str]  # names a seat
MOST_STANDINGS = 2


def title(zone: Zone) -> str:
    name = zone.name.replace("_", " ")
    return name[0].upper() + name[1:]


def full_title(zone: Zone, called: Called) -> str:
    return title(zone) if zone.seat is None else f"{called(zone.seat)}, {title(zone)}"


def of_thing(zone: Zone, thing: Thing, called: Called) -> str:
    pawns = [spoken(pawn, called) for pawn in thing.pawns]
    if zone.kind == "track":
        return ", ".join([thing.face, *pawns])
    if not thing.face:
        return _("empty")
    if zone.kind in CARD_KINDS:
        return cards.spoken(thing.face)
    return _("hidden") if thing.face == HIDDEN else pawns[0] if pawns else thing.face


def contents(zone: Zone, called: Called) -> str:
    if zone.kind == "value":
        return "; ".join(zone.lines)
    if zone.kind == "track":
        return markers(zone, called)
    if zone.kind == "tokens" and zone.narrow:
        return _("hidden") if zone.total is None else str(zone.total)
    faces = [thing.face for thing in zone.things if thing.face]
    count = len(faces) if zone.total is None else zone.total
    if not count:
        return _("empty")
    if zone.kind in CARD_KINDS and {*faces} == {HIDDEN}:
        sentence = ngettext("{count} card, face down", "{count} cards, face down", count)
        return sentence.format(count=count)
    each = [of_thing(zone, thing, called) for thing in zone.things if thing.face]
    if zone.kind == "tokens":
        each = [f"{one} ({many})" if many > 1 else one for one, many in Counter(each).items()]
    said = ", ".join(each)
    if zone.kind == "pile" and count > 1:
        return _("{card}, on top of {count} more").format(card=said, count=count - 1)
    return said


def markers(zone: Zone, called: Called) -> str:
    alone = len(zone.scores) == 1 and not zone.scores[0][0].name
    return ", ".join(at if alone else f"{spoken(pawn, called)}: {at}" for pawn, at in zone.scores)


def of_cells(board: LaidBoard, called: Called) -> list[str]:
    """Return each cell in words: its name, what is on it, and what is special about it."""
    cells = board.shape.cells
    if board.shape.kind == "pits":
        return [
            ", ".join(
                [
                    *([] if cell.seat is None else [called(cell.seat)]),
                    _("pit {name}").format(name=cell.title) if cell.name else _("store"),
                    ngettext("{count} seed", "{count} seeds", count).format(count=count),
                ]
            )
            for cell, count in zip(cells, board.seeds, strict=True)
        ]
    said = [
        [cell.title, *([spoken(pawn, called) for pawn in stack[::-1]] or [_("empty")])]
        for cell, stack in zip(cells, board.stacks, strict=True)
    ]
    for side, pawn in board.edges:
        for at in board.shape.sides[side]:
            said[at].append(_("edge: {owner}").format(owner=spoken(pawn, called)))
    for at, pawn in board.tints:
        said[at].append(_("marked: {owner}").format(owner=spoken(pawn, called)))
    for at, joined in neighbours(board).items():
        said[at].append(_("joins {spots}").format(spots=" ".join(joined)))
    return [*map(", ".join, said)]


def neighbours(board: LaidBoard) -> dict[int, list[str]]:
    found: dict[int, list[str]] = {}
    for pair in board.shape.lines:
        for one, other in (pair, pair[::-1]):
            found.setdefault(one, []).append(board.shape.cells[other].title)
    return found


def goals(board: LaidBoard, called: Called) -> dict[str, str]:
    """Return the sides that each seat or colour has."""
    found: dict[str, list[str]] = {}
    for side, pawn in board.edges:
        found.setdefault(spoken(pawn, called), []).append(_(shapes.SIDES[side]))
    return {owner: ", ".join(sides) for owner, sides in found.items()}


def standing(spread: Spread, seat: int) -> str:
    """Return a seat's edges or its store, and its first counts and scores."""
    found, board = [], spread.board
    if board and (sides := [_(shapes.SIDES[s]) for s, pawn in board.edges if pawn.seat == seat]):
        found.append(", ".join(sides))
    if board and board.seeds:
        pairs = zip(board.shape.cells, board.seeds, strict=True)
        found += [str(count) for cell, count in pairs if cell.seat == seat and not cell.name]
    for zone in spread.zones:
        own = [at for pawn, at in zone.scores if pawn.seat == seat]
        if zone.seat == seat and zone.narrow and zone.kind in ("value", "tokens"):
            own = [*zone.lines] or [HIDDEN if zone.total is None else str(zone.total)]
        if len(own) == 1:
            found.append(f"{title(zone)} {own[0]}")
    return " · ".join(found[:MOST_STANDINGS])
