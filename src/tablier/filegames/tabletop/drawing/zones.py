"""The zones: their cloth, captions, cards, dice, tokens, tracks and values.

A spot is named for its place, and all backs are alike, so that neither tells of a hidden card.
"""

import math

from tablier.core.drawing import svg
from tablier.core.drawing.playing_cards import HEIGHT, ROUNDING, WIDTH
from tablier.core.drawing.scenes import Box, Piece, Spot
from tablier.filegames.tabletop.drawing import art, layout
from tablier.filegames.tabletop.drawing.art import path
from tablier.filegames.tabletop.drawing.layout import CAPTION, INSET, LINE, Arrangement, Berth
from tablier.filegames.tabletop.drawing.stills import Loose, Still, Target
from tablier.filegames.tabletop.model import words
from tablier.filegames.tabletop.model.parts import CARD_KINDS, HIDDEN, Thing, Zone
from tablier.filegames.tabletop.model.pawns import Seating

THREAD = "#d9c27c"
CAPTION_SIZE = 28
MOST_CHIPS = 12


def cloth(pack: str, arrangement: Arrangement, zones: list[Zone]) -> str:
    width, height = arrangement.size
    rim = svg.rectangle(0, 0, width, height, 34)
    parts = [
        path(rim, svg.WALNUT, stroke=f"url(#{pack}-raised)", stroke_width=2),
        path(
            svg.rectangle(11, 11, width - 22, height - 22, 26),
            f"url(#{pack}-baize)",
            stroke="#0b2a1d",
            stroke_width=3,
        ),
        *(path(svg.rectangle(*box, 18), "#04201444") for box in arrangement.panels.values()),
    ]
    for at, zone in enumerate(zones):
        box = arrangement.berths[at].box
        parts += [
            path(
                svg.rectangle(*box, 14),
                "#0420143a",
                stroke=THREAD,
                stroke_opacity=0.35,
                stroke_width=1.5,
            )
        ]
        parts += _spaces(zone, box, "#d3ad72", "#2e1706")
    return "".join(parts)


def printed(arrangement: Arrangement, zones: list[Zone], called: words.Called) -> str:
    parts = []
    for at, zone in enumerate(zones):
        box = arrangement.berths[at].box
        title = (
            words.full_title(zone, called) if arrangement.berths[at].heads else words.title(zone)
        )
        parts += [
            path(svg.rectangle(*box, 14), stroke="#000", stroke_width=2),
            art.words(
                box.x + 6,
                box.y - CAPTION / 2,
                title,
                24,
                box.width,
                fill="#000",
                text_anchor="start",
            ),
            *_spaces(zone, box, "none", "#000"),
        ]
    return "".join(parts)


def _squares(zone: Zone, box: Box) -> list[Box]:
    """Return a track's spaces. It winds to and fro, so that neighbours always touch."""
    columns, rows, side = layout.track_grid(len(zone.things), box.width)
    left, top = box.x + (box.width - columns * side) / 2, box.y + (box.height - rows * side) / 2
    places = (divmod(at, columns) for at in range(len(zone.things)))
    return [
        Box(
            left + (columns - 1 - column if row % 2 else column) * side,
            top + row * side,
            side,
            side,
        )
        for row, column in places
    ]


def _spaces(zone: Zone, box: Box, fill: str, ink: str) -> list[str]:
    if zone.kind != "track":
        return []
    squares = _squares(zone, box)
    centres = [(x + side / 2, y + side / 2) for x, y, side, _side in squares]
    parts = [path(svg.line(*centres), stroke=THREAD, stroke_width=10)] if fill != "none" else []
    for thing, (x, y, side, _side), centre in zip(zone.things, squares, centres, strict=True):
        parts += [path(svg.rectangle(x + 3, y + 3, side - 6, side - 6, 8), fill, stroke=ink)]
        parts += [art.words(*centre, thing.face, side * 0.42, side * 0.8, fill=ink)]
    return parts


class ZoneArtist:
    def __init__(self, pack: str, still: Still, seating: Seating, called: words.Called) -> None:
        self._pack, self._still, self._seating, self._called = pack, still, seating, called

    def add(self, at: int, zone: Zone, berth: Berth) -> None:
        still, box, name = self._still, berth.box, f"zone:{at}"
        still.spots[name] = _spot(box, 14)
        still.labels[name] = (
            f"{words.full_title(zone, self._called)}: {words.contents(zone, self._called)}"
        )
        before = len(still.spots)
        self._caption(zone, berth)
        if zone.kind == "value":
            self._value(zone, box)
        elif zone.kind == "track":
            self._track(name, zone, box)
        elif zone.kind == "tokens" and zone.narrow:
            self._heap(name, zone, berth)
        else:
            self._row(name, zone, berth)
        if zone.word:
            within = tuple(still.spots)[before:]
            still.targets.append(Target(zone.word, name, zone.seat, within=within))

    def _caption(self, zone: Zone, berth: Berth) -> None:
        box, text, shades = berth.box, words.title(zone), self._still.shades
        y = box.y - CAPTION / 2 + 1
        if zone.kind == "hand" and not zone.narrow:
            text += f" ({sum(bool(thing.face) for thing in zone.things)})"
        if berth.heads and zone.seat is not None:
            badge = art.stone(self._pack, self._seating.pawn(zone.seat), 15)
            shades.append(svg.placed(box.x + 18, y, badge))
            text, box = (
                f"{self._called(zone.seat)} · {text}",
                box._replace(x=box.x + 38, width=box.width - 38),
            )
        if zone.narrow and not berth.heads:
            shades.append(art.words(box.x + box.width / 2, y, text, CAPTION_SIZE, box.width + 8))
        else:
            shades.append(
                art.words(box.x + 4, y, text, CAPTION_SIZE, box.width, text_anchor="start")
            )

    def _value(self, zone: Zone, box: Box) -> None:
        lines, (x, y) = layout.wrapped(zone), _centre(box)
        size, room = 44.0 if zone.narrow else 32.0, box.width - 2 * INSET
        size = min(size, room / (0.56 * max(map(len, lines), default=1) or 1))
        self._still.shades += [
            art.words(
                x,
                y + (at - (len(lines) - 1) / 2) * LINE,
                line,
                size,
                room,
                fill="#fff8e6",
                font_weight=700 if zone.narrow else 400,
            )
            for at, line in enumerate(lines)
        ]

    def _track(self, name: str, zone: Zone, box: Box) -> None:
        still = self._still
        for at, (thing, square) in enumerate(zip(zone.things, _squares(zone, box), strict=True)):
            (x, y), side, count = _centre(square), square.width, len(thing.pawns)
            for place, pawn in enumerate(thing.pawns):
                turn, far = 2 * math.pi * place / count + 3.9, side * 0.22 * (count > 1)
                stone = art.stone(self._pack, pawn, side * (0.38 if count == 1 else 0.28))
                kind = f"{name} {pawn.colour} {pawn.text}"
                still.put(Piece(kind, stone, x + far * math.cos(turn), y + far * math.sin(turn)))
            if thing.word:
                still.spots[spot := f"{name}:{at}"] = _spot(square, 8)
                still.labels[spot] = self._label(zone, thing)
                still.targets.append(Target(thing.word, spot, zone.seat))

    def _heap(self, name: str, zone: Zone, berth: Berth) -> None:
        (x, y), radius = _centre(berth.box), 24 + 8 * berth.scale
        chip, loose = art.chip(self._pack, zone.colour, radius), []
        reach = (
            min(berth.box.width / 2 - radius - INSET, 1.6 * radius),
            min(berth.box.height / 2 - radius - 4, 1.6 * radius),
        )
        for at in range(min(zone.total or 0, 400)):
            turn, far = (
                math.radians(137.5 * (at % MOST_CHIPS)),
                math.sqrt((at % MOST_CHIPS) / MOST_CHIPS),
            )
            piece = Piece(
                f"{name} chip",
                chip,
                x + far * reach[0] * math.cos(turn),
                y + far * reach[1] * math.sin(turn),
            )
            loose.append(Loose(HIDDEN, piece, at < MOST_CHIPS))
        self._still.pieces += [each.piece for each in loose if each.drawn]
        if zone.total is not None:
            self._still.loose[f"{zone.colour} chip", name] = loose
        self._count(berth.box, HIDDEN if zone.total is None else str(zone.total))

    def _count(self, box: Box, text: str) -> None:
        corner = box.x + box.width - 14 - 9 * len(text), box.y + box.height - 22
        self._still.marks.append(svg.tag(*corner, text, size=28, colour=THREAD))

    def _row(self, name: str, zone: Zone, berth: Berth) -> None:
        still, carded, count = self._still, zone.kind in CARD_KINDS, len(zone.things)
        full = (WIDTH, HEIGHT) if carded else (art.DIE, art.DIE)
        size = full[0] * berth.scale, full[1] * berth.scale
        backs = all(thing.face == HIDDEN and not thing.word for thing in zone.things)
        closest = 1.06 if not carded else 0.08 if backs else 0.4 if berth.scale == 1 else 0.34
        centres, shrink = layout.slots(count, berth.box, size, closest)
        scale, loose = round(berth.scale * shrink, 3), []
        width, height = full[0] * scale, full[1] * scale
        frame = svg.rectangle(
            -width / 2, -height / 2, width, height, (ROUNDING if carded else 20) * scale
        )
        if zone.kind == "tokens":
            frame = svg.circle(0, 0, width * 0.46)
        for at, (thing, (x, y)) in enumerate(zip(zone.things, centres, strict=True)):
            index = None
            if not thing.face:
                still.shades.append(
                    svg.placed(
                        x,
                        y,
                        path(
                            frame,
                            stroke=THREAD,
                            stroke_opacity=0.5,
                            stroke_width=2,
                            stroke_dasharray="8 8",
                        ),
                    )
                )
            else:
                hidden = thing.face == HIDDEN
                kind = (
                    f"{name} back" if hidden else f"{'card' if carded else zone.kind} {thing.face}"
                )
                index = still.put(Piece(kind, self._art(zone, thing, scale), x, y))
                loose.append(Loose(thing.face, still.pieces[index]))
            if thing.word or (carded and not zone.narrow and thing.face not in ("", HIDDEN)):
                spot = f"{name}:{at}/{count}{'-' * backs}"  # a name must always mean one outline
                still.spots[spot] = _spot(_uncovered(centres, at, width, height), 12 * scale)
                still.labels[spot] = self._label(zone, thing)
                if thing.face == HIDDEN:
                    still.labels[spot] += f" ({at + 1}/{count})"
                still.targets += [Target(thing.word, spot, zone.seat, name, index, frame)] * bool(
                    thing.word
                )
        if zone.total is not None and zone.total > 1:
            x, y = centres[0]
            back = Piece(f"{name} back", art.card(self._pack, HIDDEN, scale), x, y)
            loose = [Loose(HIDDEN, back, False)] * min(zone.total - 1, 400) + loose
            edge = svg.use(f"{self._pack}-blank", scale)
            still.shades += [
                svg.placed(x + step * 2, y + step * 2, edge)
                for step in range(min(zone.total - 1, 3), 0, -1)
            ]
            self._count(berth.box, str(zone.total))
        if carded:
            still.loose["card", name] = loose

    def _art(self, zone: Zone, thing: Thing, scale: float) -> str:
        if zone.kind == "dice":
            return art.die(self._pack, thing.face, art.DIE * scale * 0.94)
        if zone.kind == "tokens":
            return art.stone(self._pack, thing.pawns[0], art.DIE * scale * 0.46)
        return art.card(self._pack, thing.face, scale)

    def _label(self, zone: Zone, thing: Thing) -> str:
        return (
            f"{words.of_thing(zone, thing, self._called)}, {words.full_title(zone, self._called)}"
        )


def _uncovered(centres: list[svg.Point], at: int, width: float, height: float) -> Box:
    """Return the part of a card that those after it leave to be touched."""
    x, y = centres[at]
    across = min([width, *(a - x for a, b in centres[at + 1 : at + 2] if b == y)])
    down = min([height, *(b - y for _a, b in centres[at + 1 :] if b > y)])
    return Box(x - width / 2, y - height / 2, across, down)


def _centre(box: Box) -> svg.Point:
    return box.x + box.width / 2, box.y + box.height / 2


def _spot(box: Box, rounding: float) -> Spot:
    return Spot(svg.rectangle(*box, rounding), *_centre(box))
