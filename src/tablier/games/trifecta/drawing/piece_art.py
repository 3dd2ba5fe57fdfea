"""Trifecta's pieces: emblems on brass-rimmed enamel, drawn for tiles `UNIT` long.

Each faction has a shape as well as a colour: a Fowl's base, and the studs of a larger creature.
"""

import math
from functools import cache

from tablier.core.drawing import svg
from tablier.core.drawing.svg import element
from tablier.games.trifecta.drawing import emblems
from tablier.games.trifecta.drawing.layout import Tiles, bodies, inset, mean, outline
from tablier.games.trifecta.rules.creatures import ASPECTS, BEAR, GIGAS
from tablier.games.trifecta.rules.geometry import NOBODY, SEATS

RADIUS = 27.5  # of a Fowl, which all but fills the circle within a tile
FALLEN_FOWL = GIGAS + 1  # an emblem, as the kinds of creature are
ENAMELS = (
    ("#e8624a", "#b02a1c", "#6a130c"),
    ("#5c9bea", "#2258ab", "#112f66"),
    ("#ffe483", "#e9b424", "#b27c0c"),
)
INKS = ("#fff6e0", "#fff6e0", "#2a1a05")  # what shows on each enamel
SHIMMER = ("#ff4b3a", "#4d9bff", "#ffd83d")
BRASS, GLINT = "url(#trifecta-brass)", "url(#trifecta-shimmer)"
SIDE_COLOUR = "#3d2a0a"


def base(seat: int, radius: float = RADIUS) -> str:
    """Return a faction's shape: round, square or hexagonal."""
    if seat == 1:
        half = radius * 0.89
        return svg.rectangle(-half, -half, 2 * half, 2 * half, radius * 0.36)
    if seat == 2:
        angles = [i * math.pi / 3 for i in range(6)]
        corners = [(1.11 * radius * math.cos(a), 1.11 * radius * math.sin(a)) for a in angles]
        return svg.polygon(corners, radius * 0.12)
    return svg.circle(0, 0, radius)


def enamel(seat: int) -> str:
    return f"url(#trifecta-enamel{seat})"


def silhouette(path: str, scale: float, **attributes: str | float) -> str:
    transform = f"scale({svg.number(scale)})"
    return element("path", d=path, fill_rule="evenodd", transform=transform, **attributes)


def defs(piece_set: str, shimmers: bool) -> str:
    parts = [
        svg.linear("trifecta-brass", *svg.BRASS),
        svg.linear("trifecta-gloss", "#fff5", (0.45, "#fff0"), "#0003"),
        svg.linear("trifecta-void", "#2a2340", (0.5, "#07060c"), "#15101f"),
        _shimmer(shimmers),
        element("path", id="trifecta-wing", d=emblems.WING),
    ]
    for kind, path in enumerate(emblems.SETS[piece_set]):
        parts.append(element("path", id=f"trifecta-emblem{kind}", d=path, fill_rule="evenodd"))
    for seat in range(SEATS):
        plate = _plate(base(seat), base(seat, RADIUS - 2.6), enamel(seat))
        parts += [
            svg.linear(f"trifecta-enamel{seat}", *ENAMELS[seat], x2=0.7),
            element("g", plate, id=f"trifecta-base{seat}"),
        ]
    lock = element("circle", r=10.5, fill=svg.INK, stroke=svg.BRASS[0], stroke_width=1.4)
    lock += silhouette(emblems.PADLOCK, 0.16, fill=INKS[0])
    return "".join(parts) + element("g", svg.placed(18, 17, lock), id="trifecta-lock")


def _shimmer(moves: bool) -> str:
    """Return bands of red, blue and yellow, which drift across whatever they fill."""
    red, blue, yellow = SHIMMER
    white = "#eaf6ff"  # or the way from blue to yellow would lead through grey
    bands = [red, red, "#b45be0", blue, blue, white, yellow, yellow, red]
    stops = [element("stop", offset=i / 8, stop_color=band) for i, band in enumerate(bands)]
    drift = [
        element("animate", attributeName=end, values=values, dur="7s", repeatCount="indefinite")
        for end, values in (("x1", "0;1"), ("x2", "1;2"))
    ]
    return element(
        "linearGradient", *stops, *drift * moves, id="trifecta-shimmer", spreadMethod="repeat"
    )


def _plate(rim: str, face: str, fill: str, metal: str = BRASS, height: float = 3) -> str:
    """Return a raised plate, with its shadow, its side, its rim and its face."""
    shadow = element(
        "path",
        d=rim,
        fill="#0006",
        stroke="#0002",
        stroke_width=4,
        stroke_linejoin="round",
        transform=f"translate({height * 0.6:.1f} {height * 1.3:.1f})",
    )
    return (
        shadow
        + element("path", d=rim, fill=SIDE_COLOUR, transform="translate(0 2)")
        + element("path", d=rim, fill=metal, stroke="#1b130c99", stroke_width=0.8)
        + element("path", d=face, fill=fill, stroke="#0007", stroke_width=0.8)
    )


def _emblem(kind: int, fill: str, scale: float) -> str:
    name = f"#trifecta-emblem{kind}"
    return element("use", href=name, fill=fill, transform=f"scale({svg.number(scale)})")


def medallion(seat: int, kind: int) -> str:
    """Return any creature at the size of a Fowl."""
    return svg.use(f"trifecta-base{seat}") + _emblem(kind, INKS[seat], 0.42)


def crest(seat: int) -> str:
    """Return a faction's own emblem, at the size of a Fowl."""
    sign = silhouette(emblems.FACTIONS[seat], 0.42, fill=INKS[seat])
    return svg.use(f"trifecta-base{seat}") + sign


@cache
def creature(seat: int, kind: int, tiles: Tiles, committed: bool) -> str:
    """Return a piece about the centre of its footprint."""
    if kind < ASPECTS:
        return medallion(seat, kind) + svg.use("trifecta-lock") * committed
    return _gigas(seat, tiles) if kind == GIGAS else _large(seat, kind, tiles)


def _large(seat: int, kind: int, tiles: Tiles) -> str:
    ink, (body,) = INKS[seat], bodies(tiles)
    emblem = _emblem(kind, ink, 0.56 if kind == BEAR else 0.54)
    parts = [
        _plate(outline(tiles, 5, 15), outline(tiles, 8, 12.5), enamel(seat), height=4),
        element("path", d=outline(tiles, 12, 9), fill="none", stroke=ink, opacity=0.45),
        svg.placed(*svg.toward((0, 0), mean(body), 3 * (kind == BEAR)), emblem),
    ]
    stud = element("path", d=base(seat, 6.5), fill=ink, stroke="#0006", stroke_width=0.8)
    ends = sorted(inset(body, 23), key=lambda corner: math.hypot(*corner))[2:]
    return "".join(parts + [svg.placed(x, y, stud) for x, y in ends])


def _gigas(commander: int, tiles: Tiles) -> str:
    parts = [
        _plate(outline(tiles, 1.5, 8), outline(tiles, 7.5, 4), "url(#trifecta-void)", GLINT, 6)
    ]
    for body in bodies(tiles):
        x, y = map(sum, zip(*body, strict=True))
        turn = f"rotate({math.degrees(math.atan2(x, -y)):.0f})"
        parts.append(element("use", href="#trifecta-wing", fill=GLINT, transform=turn))
    if commander == NOBODY:
        hub = _plate(svg.circle(0, 0, RADIUS), svg.circle(0, 0, RADIUS - 3), "#0b0912", GLINT)
        return "".join(parts) + hub + _emblem(GIGAS, INKS[0], 0.42)
    return "".join(parts) + medallion(commander, GIGAS)
