"""Trifecta's table: ivory and obsidian seamed with brass, in a walnut frame, and its two trays."""

import math
from functools import cache

from tablier.core.drawing import svg
from tablier.core.drawing.svg import element
from tablier.core.language import _
from tablier.games.trifecta.drawing import emblems, layout, piece_art
from tablier.games.trifecta.drawing.layout import (
    EDGE,
    FRAME,
    HEIGHT,
    WIDTH,
    TrifectaLayout,
    outline,
)
from tablier.games.trifecta.rules.geometry import CENTRES, GATES, IVORY, KEEPS, NAMES, SEATS
from tablier.games.trifecta.text import words

UP, DOWN = (0,), (2,)  # an ivory tile and an obsidian one
CUTS = 3  # of each stone, so that no two neighbours are quite alike
GILT = "#ecd49a"


def defs() -> str:
    parts = [
        svg.wood("trifecta-walnut", "#643c22", (WIDTH, HEIGHT)),
        svg.linear("trifecta-light", "#ffffff22", (0.5, "#fff0"), "#00000030"),
        svg.linear("trifecta-raised", "#fff9", (0.5, "#fff0"), "#0008"),
        svg.linear("trifecta-hollow", "#000b", "#fff5"),
    ]
    for cut in range(CUTS):
        gleam, cream = 0.3 + 0.08 * cut, ("#f1e5c8", "#ecdebc", "#f4ead2")[cut]
        glass = ("#464957", (gleam, "#1f2029"), (gleam + 0.03, "#30323e"), (0.85, "#0f0f15"))
        parts += [
            svg.linear(f"trifecta-stone0{cut}", *glass),
            svg.linear(f"trifecta-stone1{cut}", (0.2, "#fffaf0"), (0.6, cream), "#d9c69c"),
            _tile(False, cut),
            _tile(True, cut),
        ]
    for seat in range(SEATS):
        keep = _keep(piece_art.ENAMELS[seat][1], piece_art.enamel(seat))
        parts += [
            element("g", keep, id=f"trifecta-keep{seat}"),
            element("g", _gate(seat), id=f"trifecta-gate{seat}"),
        ]
    grey = element("path", d=outline(UP, 1, 0), fill="#a9a9ae")
    bars = element("path", d="M-30 24L19 -16M30 24L-19 -16", stroke="#3b3b41", stroke_width=5)
    closed = element("g", grey, _keep("#66666d", "#d3d3d7"), bars, id="trifecta-closed")
    return "".join(parts) + closed


def _tile(ivory: bool, cut: int) -> str:
    shape = UP if ivory else DOWN
    bevel = element(
        "path",
        d=outline(shape, 1.9, 0),
        fill="none",
        stroke="url(#trifecta-raised)",
        stroke_width=1.8,
        opacity=0.4,
    )
    face = element("path", d=outline(shape, 0.9, 0), fill=f"url(#trifecta-stone{ivory:d}{cut})")
    return element("g", face, bevel, id=f"trifecta-tile{ivory:d}{cut}")


def _keep(colour: str, stone: str) -> str:
    border = outline(UP, 4, 0)
    tower = piece_art.silhouette(
        emblems.TOWER, 0.42, fill=stone, stroke=svg.INK, stroke_width=6, paint_order="stroke"
    )
    return (
        element("path", d=border, fill=colour, fill_opacity=0.2, stroke="#0009", stroke_width=6)
        + element("path", d=border, fill="none", stroke=colour, stroke_width=4)
        + svg.placed(0, 2.5, tower)
    )


def _gate(seat: int) -> str:
    colour = piece_art.ENAMELS[seat][0]
    border = element("path", d=outline(DOWN, 5, 0), fill="none", stroke=colour, stroke_width=3)
    return border + svg.placed(0, -2, piece_art.silhouette(emblems.PORTCULLIS, 0.4, fill=GILT))


@cache
def keep(chamber: TrifectaLayout, seat: int, living: bool) -> str:
    """Return a keep and its gate. A closed keep's gate is a plain tile."""
    tip, gate = (KEEPS[chamber.size][seat],), (GATES[chamber.size][seat],)
    if not living:
        return chamber.at(tip, svg.use("trifecta-closed"))
    tower = chamber.at(tip, svg.use(f"trifecta-keep{seat}"))
    return tower + chamber.at(gate, svg.use(f"trifecta-gate{seat}"))


def _slab(shape: str) -> str:
    return (
        element("path", d=shape, fill="#2f1a0d", transform=f"translate(0 {EDGE})")
        + element("path", d=shape, fill="url(#trifecta-walnut)")
        + element("path", d=shape, fill="url(#trifecta-light)", stroke="#d9a87066", stroke_width=2)
    )


def _round(tips: list[svg.Point], distance: float) -> str:
    """Return the outline that keeps this far outside the chamber."""
    points = []
    for i, (x, y) in enumerate(tips):
        for degrees in (120 * i - 150, 120 * i - 30):
            across, down = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
            points.append(f"{x + distance * across:.1f} {y + distance * down:.1f}")
    arcs = [f"{points[i]}A{distance} {distance} 0 0 1 {points[i + 1]}" for i in (0, 2, 4)]
    return "M" + "L".join(arcs) + "z"


def board(chamber: TrifectaLayout, named: bool) -> str:
    floor = svg.polygon(chamber.tips)
    tiles = [
        element(
            "use",
            href=f"#trifecta-tile{IVORY[tile]:d}{tile * tile // 7 % CUTS}",
            x=CENTRES[tile][0] * layout.UNIT / 2,
            y=CENTRES[tile][1] * layout.UNIT * layout.SLANT / 6,
        )
        for tile in chamber.tiles
    ]
    return "".join(
        [
            _slab(_round(chamber.tips, FRAME)),
            element("path", d=_round(chamber.tips, 6.5), fill="#1b0f06"),
            element("path", d=_round(chamber.tips, 4.5), fill=piece_art.BRASS),
            element("path", d=floor, fill="#8f7238"),
            svg.placed(*layout.TIP, *tiles, scale=chamber.scale),
            _row_letters(chamber),
            _names(chamber, "#6d5a38", "#b9bccb") if named else "",
        ]
    )


def _row_letters(chamber: TrifectaLayout) -> str:
    letters = []
    for row in range(chamber.rows):
        for side in (-1, 1):
            x, y = layout.mean(chamber.point((side * at, 3 * at)) for at in (row, row + 1))
            place = {"x": round(x + side * 17.5), "y": round(y - 4)}
            letters.append(element("text", NAMES[row * row][0], **place))
    style = {"font_family": svg.SERIF, "text_anchor": "middle", "font_style": "italic"}
    return element("g", *letters, fill=GILT, font_size=21, **style)


def _names(chamber: TrifectaLayout, on_ivory: str, on_obsidian: str) -> str:
    size, groups = 15 + 8 * chamber.scale, []
    plain = [
        tile for tile in chamber.tiles if tile not in KEEPS[chamber.size] + GATES[chamber.size]
    ]
    for ivory, colour in ((True, on_ivory), (False, on_obsidian)):
        places = {tile: chamber.centre((tile,)) for tile in plain if IVORY[tile] == ivory}
        texts = [
            element("text", NAMES[tile], x=round(x), y=round(y + size * (0.5 if ivory else 0.15)))
            for tile, (x, y) in places.items()
        ]
        groups.append(element("g", *texts, fill=colour))
    return element("g", *groups, font_size=size, font_family=svg.SERIF, text_anchor="middle")


def trays() -> str:
    """Return the tray for captured creatures, and the one for the turn and the quiet count."""
    hollow = {"fill": "#12080288", "stroke": "url(#trifecta-hollow)"}
    parts = []
    for right in (False, True):
        floor = layout.tray(right, 10)
        sunk = element("path", d=floor, fill="#14090388", stroke=hollow["stroke"], stroke_width=2.5)
        parts += [_slab(layout.tray(right)), sunk]
    for seat in range(SEATS):
        groove = svg.rectangle(*layout.groove(seat), layout.GROOVE_RADIUS)
        parts.append(element("path", d=groove, **hollow, stroke_width=1.5))
        well = element("path", d=piece_art.base(seat, 31), **hollow, stroke_width=2)
        parts.append(svg.placed(*layout.lamp(seat), well))
    parts += [
        element("path", d=svg.rectangle(*layout.GAUGE, 7), **hollow, stroke_width=1.5),
        lettering(layout.in_groove(0, 3)[0], 42, _("Captured")),
    ]
    return "".join(parts)


def lettering(x: float, y: float, text: str) -> str:
    return svg.text(x, y, text, size=30, fill=GILT)


def printed(chamber: TrifectaLayout) -> str:
    dark = "".join(chamber.spot(tile).outline for tile in chamber.tiles if not IVORY[tile])
    lines = {"stroke": "#000", "stroke_linejoin": "round"}
    parts = [
        element("path", d=dark, fill="#e9e9e9", stroke_width=1.5, **lines),
        element("path", d=svg.polygon(chamber.tips), fill="none", stroke_width=4, **lines),
        _names(chamber, "#777", "#666"),
    ]
    for seat, (x, y) in enumerate(chamber.tips):
        for tiles, emblem in ((KEEPS, emblems.TOWER), (GATES, emblems.PORTCULLIS)):
            drawn = piece_art.silhouette(emblem, 0.42, fill="#555")
            parts.append(chamber.at((tiles[chamber.size][seat],), drawn))
        x, y = (x + (0, -55, 55)[seat], y + (-20, 26, 26)[seat])
        parts.append(svg.text(x, y, _(words.SEATS[seat]), size=26))
    return "".join(parts)
