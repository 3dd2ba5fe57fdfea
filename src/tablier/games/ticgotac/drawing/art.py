"""Ticgotac's materials: a drilled maple board, with pegs and blocks of ebony and ivory."""

from functools import cache

from tablier.core.drawing import svg
from tablier.core.drawing.svg import element
from tablier.games.ticgotac.drawing.layout import BOARD, EDGE, RIM, TicgotacLayout

RADIUS = 50  # of the pieces in `defs`
BURNT = "#5b3a17"
SHADES = (("#6b5549", "#33241d", "#120b08"), svg.IVORY)


@cache
def piece(number: int, radius: float) -> str:
    """Return the art of a piece, numbered as `rules.piece` does."""
    return svg.use(f"ticgotac-piece{number}", radius / RADIUS)


def defs(layout: TicgotacLayout) -> str:
    parts = [
        svg.wood("ticgotac-maple", "#ecd2a0", layout.extent, grain=0.32),
        svg.wood("ticgotac-cherry", svg.CHERRY, layout.extent, grain=0.6, upright=not layout.tall),
        svg.soft_shadow("ticgotac-shadow"),
        svg.linear("ticgotac-light", "#fff4", (0.5, "#fff0"), "#4a260022"),
        svg.linear("ticgotac-hollow", "#000a", "#fff9"),
        svg.linear("ticgotac-raised", "#fffa", (0.5, "#fff0"), "#0007"),
        svg.radial("ticgotac-hole", "#3d2410", "#170b03", cx=0.62, cy=0.66, r=0.7),
    ]
    for seat, (light, body, dark) in enumerate(SHADES):
        parts += [
            svg.radial(f"ticgotac-dome{seat}", light, (0.55, body), dark, cx=0.36, cy=0.3, r=0.85),
            svg.linear(f"ticgotac-face{seat}", light, (0.6, body), body),
            _peg(seat),
            _block(seat),
        ]
    return "".join(parts)


def _peg(seat: int) -> str:
    dome, dark = f"url(#ticgotac-dome{seat})", SHADES[seat][2]
    return element(
        "g",
        element("circle", cx=7, cy=11, r=58, fill="url(#ticgotac-shadow)"),
        element("circle", cy=4, r=49, fill=dark, stroke="#0006"),
        element("circle", r=49, fill=dome, stroke="#0004"),
        element("circle", r=45, fill="none", stroke="url(#ticgotac-raised)", stroke_width=2.5),
        element("circle", cx=4, cy=6, r=34, fill="url(#ticgotac-shadow)", opacity=0.6),
        element("circle", cx=-1, cy=-3, r=27, fill=dome, stroke="#0003"),
        element("ellipse", cx=-10, cy=-15, rx=10, ry=6, fill="#fff", opacity=0.7 if seat else 0.28),
        id=f"ticgotac-piece{2 * seat}",
    )


def _block(seat: int) -> str:
    _light, body, dark = SHADES[seat]
    shadows = [
        element("path", d=svg.rectangle(-44 - blur, -39 - blur, 98 + 2 * blur, 98 + 2 * blur, 16))
        for blur in (0, 2, 4, 6)
    ]
    top = svg.rectangle(-49, -52, 98, 96, 13)
    return element(
        "g",
        element("g", *shadows, fill="#00000016"),
        element("path", d=svg.rectangle(-49, -44, 98, 96, 13), fill=dark, stroke="#0006"),
        element("path", d=top, fill=body, stroke="#0004"),
        element("path", d=top, fill="url(#ticgotac-raised)", opacity=0.9 if seat else 0.5),
        element("path", d=svg.rectangle(-39, -42, 78, 76, 7), fill=f"url(#ticgotac-face{seat})"),
        id=f"ticgotac-piece{2 * seat + 1}",
    )


def _slab(outline: str, wood: str, edge: str) -> str:
    return (
        element("path", d=outline, fill=edge, transform=f"translate(0 {EDGE - 2})")
        + element("path", d=outline, fill=f"url(#ticgotac-{wood})")
        + element("path", d=outline, fill="url(#ticgotac-light)", stroke="#0003")
    )


def board(layout: TicgotacLayout) -> str:
    parts = [_slab(svg.rectangle(*layout.corner, BOARD, BOARD, 34), "maple", "#8d6633")]
    grooves = _grid(layout)
    parts += [
        element("path", d=grooves, stroke="#fff8", stroke_width=2, transform="translate(1.5 2)"),
        element("path", d=grooves, stroke=BURNT, stroke_width=2.5, stroke_linecap="square"),
        _coordinates(layout, BURNT),
    ]
    for x, y in _holes(layout):
        parts.append(
            element(
                "circle",
                cx=x,
                cy=y,
                r=layout.pitch * 0.085,
                fill="url(#ticgotac-hole)",
                stroke="url(#ticgotac-hollow)",
                stroke_width=2.5,
            )
        )
    for seat in range(2):
        parts.append(_slab(svg.rectangle(*layout.tray(seat), 30), "cherry", "#5f3718"))
        for number in range(3):
            x, y = layout.well(seat, number)
            well = (
                svg.rectangle(x - 54, y - 54, 108, 108, 22) if number == 1 else svg.circle(x, y, 54)
            )
            fill = "#1a080255" if number < 2 else "#1a080288"
            parts.append(
                element("path", d=well, fill=fill, stroke="url(#ticgotac-hollow)", stroke_width=3)
            )
    return "".join(parts)


def printed(layout: TicgotacLayout) -> str:
    holes = [element("circle", cx=x, cy=y, r=4) for x, y in _holes(layout)]
    lines = element("path", d=_grid(layout), stroke="#000", stroke_width=2, stroke_linecap="square")
    return svg.placed(
        -layout.corner[0], -layout.corner[1], lines, *holes, _coordinates(layout, "#000")
    )


def _grid(layout: TicgotacLayout) -> str:
    size, point = layout.size, layout.point
    return "".join(
        svg.line(point(i, 0), point(i, size)) + svg.line(point(0, i), point(size, i))
        for i in range(size + 1)
    )


def _lines(layout: TicgotacLayout) -> list[float]:
    """Return where the pegs' files and ranks lie, in squares."""
    return [i + (0 if layout.lattice else 0.5) for i in range(layout.size + layout.lattice)]


def _holes(layout: TicgotacLayout) -> list[svg.Point]:
    return [layout.point(file, rank) for file in _lines(layout) for rank in _lines(layout)]


def _coordinates(layout: TicgotacLayout, colour: str) -> str:
    left, foot = layout.corner[0] + RIM / 2, layout.corner[1] + BOARD - RIM / 2
    return "".join(
        svg.text(layout.point(at, 0)[0], foot - 3, "abcdefghij"[i], size=30, fill=colour)
        + svg.text(left, layout.point(0, at)[1], str(i + 1), size=30, fill=colour)
        for i, at in enumerate(_lines(layout))
    )
