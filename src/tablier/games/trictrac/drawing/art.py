"""Trictrac's table: a walnut case, its two leaves inlaid, with a peg hole under every point."""

import math

from tablier.core.drawing import svg
from tablier.core.drawing.scenes import Box
from tablier.core.drawing.svg import element
from tablier.games.trictrac.drawing import pieces
from tablier.games.trictrac.drawing.layout import EDGE, LENGTH, TOKEN_POINTS, TrictracLayout
from tablier.games.trictrac.rules.geometry import COIN, MOST_HOLES, QUARTER, TALON

INLAYS = ("green", "red")
SEAM, CREAM = "#5a3514", "#f6e6bd"


def defs(layout: TrictracLayout) -> str:
    size, tall = layout.extent, layout.tall
    hatching = element("path", d="M0 0V16", stroke="#1a0c04", stroke_width=5, opacity=0.2)
    parts = [
        svg.wood("trictrac-walnut", "#57321d", size, grain=0.8, upright=tall),
        svg.wood("trictrac-maple", "#dfb878", size, grain=0.4, upright=tall),
        svg.wood("trictrac-green", "#35705a", size, grain=0.55, upright=not tall),
        svg.wood("trictrac-red", "#a2452a", size, grain=0.7, upright=not tall),
        svg.linear("trictrac-light", "#fff3", (0.45, "#fff0"), "#0003"),
        svg.radial("trictrac-glow", (0.45, "#fff1"), (1, "#5a2a0044"), r=0.75),
        element(
            "pattern",
            element("rect", width=16, height=16, fill="#1a0c04", opacity=0.13),
            hatching,
            id="trictrac-forbidden",
            width=16,
            height=16,
            patternUnits="userSpaceOnUse",
            patternTransform="rotate(45)",
        ),
    ]
    return "".join(parts) + pieces.defs(layout)


def board(layout: TrictracLayout, goal: int) -> str:
    parts = [_case(layout), *(_leaf(layout, table) for table in range(2)), _hinges(layout)]
    for seat in range(2):
        parts += [_tray(layout, seat), _holes(layout, seat, goal), _names(layout, seat, CREAM)]
    return "".join(parts)


def _outline(path: str, paint: str, width: float, **attributes: str | float) -> str:
    return element("path", d=path, fill="none", stroke=paint, stroke_width=width, **attributes)


def _grown(box: Box, margin: float, rounding: float = 0) -> str:
    x, y, width, height = box
    return svg.rectangle(x - margin, y - margin, width + 2 * margin, height + 2 * margin, rounding)


def _whole(layout: TrictracLayout) -> Box:
    return layout.box(0, (0, LENGTH), (-layout.half, layout.half))


def _case(layout: TrictracLayout) -> str:
    outline = _grown(_whole(layout), 0, 22)
    return (
        element("path", d=outline, fill="#2c170b", transform=f"translate(0 {EDGE})")
        + element("path", d=outline, fill="url(#trictrac-walnut)")
        + element("path", d=outline, fill="url(#trictrac-light)")
        + _outline(_grown(_whole(layout), -1.5, 21), "url(#trictrac-raised)", 3, opacity=0.55)
    )


def _field(layout: TrictracLayout, table: int) -> Box:
    first = TALON + QUARTER * table
    return layout.strip(0, first, first + QUARTER - 1, -layout.depth)


def _point(layout: TrictracLayout, seat: int, column: int) -> str:
    along, half = layout.along(column), layout.pitch / 2 - 2
    corners = [(along - half, layout.depth), (along, layout.tip), (along + half, layout.depth)]
    return svg.polygon([layout.at(seat, *corner) for corner in corners])


def _points(layout: TrictracLayout, table: int, inlay: int) -> str:
    """Return every other point of a leaf, so that facing points differ."""
    return "".join(
        _point(layout, seat, column)
        for seat in range(2)
        for column in range(TALON + QUARTER * table, TALON + QUARTER * (table + 1))
        if (column + (seat == layout.facing)) % 2 == inlay
    )


def _leaf(layout: TrictracLayout, table: int) -> str:
    field = _field(layout, table)
    x, y, width, height = field
    parts = [element("path", d=_grown(field, 0), fill="url(#trictrac-maple)")]
    for number, inlay in enumerate(INLAYS):
        points = _points(layout, table, number)
        parts += [
            _outline(points, "#fbf0cf", 5, stroke_linejoin="round"),
            element("path", d=points, fill=f"url(#trictrac-{inlay})", stroke="#2b1508"),
        ]
    # The walls above and to the left throw a soft shadow on the floor.
    shadows = [
        element("path", d=svg.rectangle(x, y, width, reach) + svg.rectangle(x, y, reach, height))
        for reach in (3, 6, 9, 13)
    ]
    return "".join(
        [
            *parts,
            _rose(layout.middle(table), layout.tip * 0.8),
            element("path", d=_grown(field, 0), fill="url(#trictrac-glow)"),
            element("g", *shadows, fill="#1a08021c"),
            _outline(_grown(field, 2), "#1d0f07", 5),
            _outline(_grown(field, 3), "#e9cf9a", 3, stroke_dasharray="7 7"),
            _outline(_grown(field, 5.2), svg.BRASS[1], 1.4),
        ]
    )


def _rose(centre: svg.Point, radius: float) -> str:
    """Return a compass rose in marquetry: each ray is a light sliver and a dark one."""

    def out(eighths: float, share: float) -> svg.Point:
        angle = eighths * math.pi / 4
        return radius * share * math.cos(angle), radius * share * math.sin(angle)

    slivers = [
        element(
            "path",
            d=svg.polygon([(0, 0), out(ray, 0.66 if ray % 2 else 1), out(ray + turn, 0.24)]),
            fill=fill,
        )
        for ray in (1, 3, 5, 7, 0, 2, 4, 6)
        for turn, fill in ((-1, "#fbf0cf"), (1, "#8a5226"))
    ]
    rings = _outline(svg.circle(0, 0, radius * 0.72) + svg.circle(0, 0, radius * 0.8), SEAM, 1)
    return svg.placed(*centre, element("g", rings, *slivers, stroke=SEAM, opacity=0.5))


def _hinges(layout: TrictracLayout) -> str:
    at, wide = layout.hinge, layout.bar / 2 - 7
    joint = svg.line(layout.at(0, at, -layout.half), layout.at(0, at, layout.half))
    parts = [_outline(joint, "#140903", 2.5)]
    for seat in range(2):
        ends = (layout.depth * 0.5, layout.depth * 0.72)
        plate = _grown(layout.box(seat, (at - wide, at + wide), ends), 0, 3)
        pin = svg.line(*(layout.at(seat, at, end) for end in ends))
        parts += [
            element("path", d=plate, fill="url(#trictrac-brass)", stroke="#2b1a05"),
            _outline(pin, svg.BRASS[2], 6),
            _outline(pin, svg.BRASS[0], 3, stroke_dasharray="14 2"),
        ]
    return "".join(parts)


def _tray_outline(layout: TrictracLayout, seat: int) -> str:
    inset = 5 if layout.tall else 8
    along = (inset, layout.tray - inset - 3)
    return _grown(layout.box(1 - seat, along, (layout.depth - 298, layout.depth)), 0, 9)


def _tray(layout: TrictracLayout, seat: int) -> str:
    outline = _tray_outline(layout, seat)
    return element(
        "path", d=outline, fill="#12060199", stroke="url(#trictrac-hollow)", stroke_width=2
    )


def _star(centre: svg.Point, radius: float) -> str:
    corners = [
        (centre[0] + reach * math.sin(angle), centre[1] - reach * math.cos(angle))
        for step in range(16)
        for angle, reach in [(step * math.pi / 8, radius * (0.62 if step % 2 else 1))]
    ]
    return svg.polygon(corners)


def _holes(layout: TrictracLayout, seat: int, goal: int) -> str:
    """Return a side's peg holes, with a star round the one that wins, or lets a marqué close."""
    centres = [layout.hole(seat, holes) for holes in range(MOST_HOLES + 1)]
    drilled = "".join(svg.circle(x, y, 6.5) for x, y in centres)
    return element("path", d=_star(centres[goal], 16), fill="url(#trictrac-brass)") + element(
        "path", d=drilled, fill="#120802", stroke="#d8b565", stroke_width=2.5
    )


def _names(layout: TrictracLayout, seat: int, colour: str) -> str:
    return "".join(
        svg.text(
            *layout.on(seat, point, layout.depth - (46 if layout.tall else 24)),
            name,
            size=layout.type_size - 2,
            fill=colour,
            font_style="italic",
        )
        for point, name in ((TALON, "talon"), (COIN, "coin"))
    )


def printed(layout: TrictracLayout) -> str:
    """Return the board in lines, with each side's own numbers and the tokens' places."""
    lines = [_grown(_whole(layout), -2, 20), *(_grown(_field(layout, t), 0) for t in range(2))]
    parts = []
    for table in range(2):
        lines += [_points(layout, table, 0), _points(layout, table, 1)]
        parts.append(element("path", d=_points(layout, table, 0), fill="#eee"))
    for seat in range(2):
        lines += [svg.circle(*layout.hole(seat, holes), 8) for holes in range(MOST_HOLES + 1)]
        lines.append(_tray_outline(layout, seat))
        parts.append(_names(layout, seat, "#000"))
        parts += [
            svg.text(*layout.number(seat, point), str(point), size=20)
            for point in range(TALON, COIN + 1)
        ]
        for points in TOKEN_POINTS:
            lines.append(svg.circle(*layout.token(seat, points), 16))
            parts.append(svg.text(*layout.token(seat, points), str(points), size=18))
    lines += [svg.circle(*layout.waiting_token(number), 16) for number in range(pieces.TOKENS)]
    return "".join(parts) + _outline("".join(lines), "#000", 1.5, stroke_linejoin="round")
