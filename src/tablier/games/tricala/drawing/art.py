"""Tricala's materials: a carved cherry board, walnut bowls, glass stones and a brass scoop."""

from functools import cache

from tablier.core.drawing import svg
from tablier.core.drawing.svg import Point, element
from tablier.games.tricala.drawing.layout import (
    BOWL,
    EDGE,
    PIT,
    PLAQUE_HEIGHT,
    PLAQUE_WIDTH,
    RIM,
    TricalaLayout,
    around,
)
from tablier.games.tricala.rules.geometry import CORNER_PITS, NAMES

RADIUS = 50  # of the stones in `defs`
GLASS = (
    ("#ff9c86", "#d42a1e", "#640a0a"),
    ("#ffffff", "#c8d3df", "#6d7c90"),
    ("#8ff5e0", "#0f9c92", "#04403f"),
)
CREAM = "#fff1d2"
BRASS, HOLLOW, RAISED = "url(#tricala-brass)", "url(#tricala-hollow)", "url(#tricala-raised)"


@cache
def stone(colour: int, radius: float) -> str:
    return svg.use(f"tricala-stone{colour}", radius / RADIUS)


@cache
def scoop(length: float) -> str:
    """Return the hand, with room for a row of stones whose centres span this length."""

    def capsule(half: float, lower: float = 0, **paint: str | float) -> str:
        x, y, width = lower / 2 - length / 2 - half, lower - half, length + 2 * half
        return element("rect", x=x, y=y, width=width, height=2 * half, rx=half, **paint)

    shadow = "".join(capsule(half, 14, fill="#00000024") for half in (25, 29, 33))
    rim = capsule(30, fill=BRASS, stroke="#2a1a06", stroke_width=1.5)
    return shadow + rim + capsule(25, fill="#2b1a10", stroke=HOLLOW, stroke_width=2)


def defs(layout: TricalaLayout) -> str:
    light, body, dark = svg.BRASS
    parts = [
        svg.wood("tricala-cherry", "#c4854a", layout.extent, grain=0.55),
        svg.wood("tricala-walnut", "#70452a", layout.extent, upright=True),
        svg.soft_shadow("tricala-shadow"),
        svg.linear("tricala-light", "#fff3", (0.5, "#fff0"), "#3a160030"),
        svg.linear("tricala-hollow", "#000b", (0.55, "#4a240844"), "#ffeccbcc"),
        svg.linear("tricala-raised", "#ffeccbcc", (0.5, "#fff1"), "#0008"),
        svg.linear("tricala-brass", light, (0.35, body), (0.55, light), (0.8, body), dark),
        svg.radial(
            "tricala-pit", "#2a0f0340", (0.55, "#240c0278"), "#120501e6", cx=0.6, cy=0.64, r=0.68
        ),
        element("g", _hollow(PIT), id="tricala-hole"),
    ]
    for colour, (bright, hue, deep) in enumerate(GLASS[: layout.seats]):
        name = f"tricala-glass{colour}"
        parts += [svg.radial(name, bright, (0.5, hue), deep, cx=0.62, cy=0.7, r=0.75)]
        parts += [_stone(colour)]
    return "".join(parts)


def emblem(colour: int) -> str:
    """Return what is set in the glass: a diamond, a crescent or a trefoil."""
    outlines = (
        svg.polygon([(0, -26), (20, 0), (0, 26), (-20, 0)], 3),
        "M-2 -27A27 27 0 1 0 26 8A22 22 0 0 1 -2 -27z",
        "".join(svg.circle(*around((0, 0), 16, turn), 11) for turn in (30, 150, 270)),
    )
    fill = ("#ffe2b0", "#485b78", "#eafff9")[colour]
    return element("path", d=outlines[colour], fill=fill, opacity=0.92)


def _stone(colour: int) -> str:
    glint = element(
        "ellipse", cy=-35, rx=17, ry=8, fill="#fff", opacity=0.85, transform="rotate(-38)"
    )
    return element(
        "g",
        element("circle", cx=8, cy=12, r=60, fill="url(#tricala-shadow)"),
        element("circle", r=RADIUS, fill=f"url(#tricala-glass{colour})", stroke="#0007"),
        svg.placed(1, 2, emblem(colour)),
        element(
            "path",
            d="M41 12A43 43 0 0 1 8 42",
            fill="none",
            stroke=GLASS[colour][0],
            stroke_width=4,
            stroke_linecap="round",
            opacity=0.8,
        ),
        glint,
        id=f"tricala-stone{colour}",
    )


def _hollow(radius: float) -> str:
    return element("circle", r=radius, fill="url(#tricala-pit)", stroke=HOLLOW, stroke_width=4)


def _line(path: str, colour: str, width: float, **more: str | float) -> str:
    return element("path", d=path, fill="none", stroke=colour, stroke_width=width, **more)


def _slab(outline: str, edge: float = EDGE) -> str:
    return (
        element("path", d=outline, fill="#2f1a0d", transform=f"translate(0 {edge - 2})")
        + element("path", d=outline, fill="url(#tricala-walnut)")
        + element("path", d=outline, fill="url(#tricala-light)", stroke=RAISED, stroke_width=2.5)
    )


def _grooves(layout: TricalaLayout) -> str:
    return "".join(svg.line(*ends) for ends in layout.lines())


def board(layout: TricalaLayout) -> str:
    field, grooves = layout.outline(RIM - 17), _grooves(layout)
    centres = [layout.centre(pit) for pit in range(len(NAMES))]
    floors = "".join(svg.circle(*centre, PIT) for centre in centres)
    parts = [
        _slab(layout.outline(RIM)),
        element("path", d=field, fill="url(#tricala-cherry)"),
        element("path", d=field, fill="url(#tricala-light)", stroke="#24120699", stroke_width=6),
        _line(field, BRASS, 2.5),
        _line(grooves, "#ffe9c488", 2, transform="translate(1.5 2.5)"),
        _line(grooves, "#4a2408bb", 4),
        element("path", d=floors, fill="url(#tricala-cherry)"),
    ]
    for pit, (x, y) in enumerate(centres):
        parts.append(svg.placed(x, y, svg.use("tricala-hole")))
        parts.append(svg.text(x, y + 44, NAMES[pit], size=25, fill=CREAM, opacity=0.72))
    for pit in CORNER_PITS:
        collar = svg.circle(*centres[pit], PIT + 4)
        parts += [_line(collar, "#2a1606aa", 12), _line(collar, BRASS, 8)]
    return "".join(parts + [_bowl(layout, seat) for seat in range(layout.seats)])


def plate(centre: Point) -> str:
    x, y = centre[0] - PLAQUE_WIDTH / 2, centre[1] - PLAQUE_HEIGHT / 2
    outline = svg.rectangle(x, y, PLAQUE_WIDTH, PLAQUE_HEIGHT, 18)
    return element("path", d=outline, fill=svg.EBONY, stroke=svg.BRASS[1], stroke_width=2.5)


def _bowl(layout: TricalaLayout, seat: int) -> str:
    x, y = layout.bowl(seat)
    inlay = svg.circle(x, y, BOWL - 8)
    return "".join(
        [
            _slab(svg.circle(x, y, BOWL), 10),
            _line(inlay, "#0008", 8),
            _line(inlay, GLASS[seat][1], 5),
            element("circle", cx=x, cy=y, r=BOWL - 16, fill="url(#tricala-cherry)"),
            svg.placed(x, y, _hollow(BOWL - 16)),
            plate(layout.plaque(seat)),
        ]
    )


def printed(layout: TricalaLayout) -> str:
    parts = [_line(layout.outline(RIM - 8), "#000", 2.5), _line(_grooves(layout), "#000", 1.5)]
    for pit, name in enumerate(NAMES):
        x, y = layout.centre(pit)
        parts.append(element("circle", cx=x, cy=y, r=PIT, fill="#fff", stroke="#000"))
        parts.append(svg.text(x, y + 47, name, size=20, fill="#777"))
        if pit in CORNER_PITS:
            parts.append(_line(svg.circle(x, y, PIT + 6), "#000", 3))
    return "".join(parts)
