"""SVG as text: elements, outlines, materials and the marks that every board shares.

Light falls from the upper left. Sizes suit a board about 1,000 wide.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from html import escape

Point = tuple[float, float]

GOLD, INK = "#ffd866", "#1b130c"  # gold over ink shows on every material
ALARM = "#ff7a66"
SERIF = "'Iowan Old Style',Palatino,'Palatino Linotype',P052,Georgia,serif"
SANS = "system-ui,sans-serif"
WALNUT, CHERRY, MAPLE, EBONY = "#5a3620", "#b0713c", "#e2c48f", "#2b201b"
IVORY = ("#fffaf0", "#eadbb9", "#bfa878")
BRASS = ("#fbe9a8", "#c9a24a", "#6f5216")
REMEMBERED = 8192  # every frame repeats the same few numbers and outlines: see benchmarks/app.py


@lru_cache(REMEMBERED)
def number(value: float) -> str:
    return f"{value or 0:.{1 if abs(value) >= 10 else 3}f}".rstrip("0").rstrip(".")


@lru_cache(REMEMBERED)
def _attribute(key: str, value: str | float) -> str:
    return (
        f' {key.replace("_", "-")}="{escape(value) if isinstance(value, str) else number(value)}"'
    )


def element(name: str, *children: str, **attributes: str | float) -> str:
    """Return an element. `stroke_width` becomes `stroke-width`. Children are markup, not text."""
    written = "".join(map(_attribute, attributes, attributes.values()))
    return f"<{name}{written}>{''.join(children)}</{name}>" if children else f"<{name}{written}/>"


def placed(x: float, y: float, *children: str, scale: float = 1) -> str:
    start = _placing(x, y, scale)
    return f"{start}>{''.join(children)}</g>" if children else f"{start}/>"


@lru_cache(REMEMBERED)
def _placing(x: float, y: float, scale: float) -> str:
    sized = "" if scale == 1 else f" scale({number(scale)})"
    return f'<g transform="translate({number(x)} {number(y)}){sized}"'


@lru_cache(REMEMBERED)
def use(name: str, scale: float = 1) -> str:
    if scale == 1:
        return element("use", href=f"#{name}")
    return element("use", href=f"#{name}", transform=f"scale({number(scale)})")


@lru_cache(REMEMBERED)
def text(x: float, y: float, words: str, *, size: float, **attributes: str | float) -> str:
    """Return words, escaped, and centred on a point."""
    attributes = {"text_anchor": "middle", "font_family": SERIF, **attributes}
    return element("text", escape(words), x=x, y=y + size * 0.35, font_size=size, **attributes)


def fitting(words: str, size: float, *, letters: int) -> float:
    """Return a size for words in a place with room for so many letters: translations run long."""
    return size * letters / max(len(words), letters)


# Outlines, as path data.


def _pair(point: Point) -> str:
    return f"{number(point[0])} {number(point[1])}"


@lru_cache(REMEMBERED)
def circle(x: float, y: float, radius: float) -> str:
    arc = f"a{_pair((radius, radius))} 0 1 0"
    return f"M{_pair((x - radius, y))}{arc} {number(2 * radius)} 0{arc} {number(-2 * radius)} 0z"


def line(*points: Point) -> str:
    return "M" + "L".join(map(_pair, points))


def polygon(points: Sequence[Point], rounding: float = 0) -> str:
    """Return a closed outline, with each corner rounded off for this far along its sides."""
    if not rounding:
        return line(*points) + "z"
    corners = [
        f"{_pair(toward(corner, points[i - 1], rounding))}Q{_pair(corner)} "
        + _pair(toward(corner, points[(i + 1) % len(points)], rounding))
        for i, corner in enumerate(points)
    ]
    return "M" + "L".join(corners) + "z"


@lru_cache(REMEMBERED)
def rectangle(x: float, y: float, width: float, height: float, rounding: float = 0) -> str:
    return polygon([(x, y), (x + width, y), (x + width, y + height), (x, y + height)], rounding)


def toward(start: Point, end: Point, distance: float) -> Point:
    share = distance / (math.dist(start, end) or 1)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


# Materials, for a table's `defs`. Fill with `url(#NAME)`.


def _stops(stops: Sequence[str | tuple[float, str]]) -> list[str]:
    spaced = [
        (i / (len(stops) - 1), stop) if isinstance(stop, str) else stop
        for i, stop in enumerate(stops)
    ]
    return [element("stop", offset=offset, stop_color=colour) for offset, colour in spaced]


def radial(name: str, *stops: str | tuple[float, str], **attributes: str | float) -> str:
    """Return a gradient. A stop is a colour, evenly spaced, or an offset and a colour."""
    return element("radialGradient", *_stops(stops), id=name, **attributes)


def linear(name: str, *stops: str | tuple[float, str], **attributes: str | float) -> str:
    """Return a gradient that runs from the upper left, unless told otherwise."""
    return element("linearGradient", *_stops(stops), id=name, **{"x2": 1, "y2": 1, **attributes})


def soft_shadow(name: str) -> str:
    """Return the fill of a circle 1.2 radii wide, set low and right of a piece."""
    return radial(name, (0.6, "#0008"), (1, "#0000"))


def wood(
    name: str, colour: str, size: tuple[int, int], *, grain: float = 0.7, upright: bool = False
) -> str:
    """Return one board-sized piece of wood. It is costly, so pieces must not use it."""
    tint = "0 0 0 0 .25 0 0 0 0 .1 0 0 0 0 0 1 0 0 0 -.35"
    frequencies = [("0.004", "0.22"), ("0.0012", "0.018")]  # the fibres, and the figure
    filters, layers = "", ""
    for layer, frequency in enumerate(frequencies):
        noise = element(
            "feTurbulence",
            type="fractalNoise",
            baseFrequency=" ".join(frequency[::-1] if upright else frequency),
            numOctaves=3 - layer,
            seed=len(name) + layer,
        )
        filters += element(
            "filter",
            noise + element("feColorMatrix", values=tint),
            id=f"{name}-{layer}",
            color_interpolation_filters="sRGB",
            x=0,
            y=0,
            width=1,
            height=1,
        )
        layers += element(
            "rect", width=size[0], height=size[1], filter=f"url(#{name}-{layer})", opacity=grain
        )
    base = element("rect", width=size[0], height=size[1], fill=colour)
    return filters + element(
        "pattern",
        base,
        layers,
        id=name,
        patternUnits="userSpaceOnUse",
        width=size[0],
        height=size[1],
    )


# Marks.


@lru_cache(REMEMBERED)
def stroke(path: str, *, colour: str = GOLD, width: float = 3.5, dashes: str = "none") -> str:
    """Return an outline or a line that shows on any material."""
    return element(
        "g",
        element("path", d=path, stroke=INK, stroke_width=width + 3.5),
        element("path", d=path, stroke=colour, stroke_width=width),
        fill="none",
        stroke_linecap="round",
        stroke_linejoin="round",
        stroke_dasharray=dashes,
    )


def ring(x: float, y: float, radius: float, *, colour: str = GOLD, width: float = 3.5) -> str:
    return stroke(circle(x, y, radius), colour=colour, width=width)


@lru_cache(REMEMBERED)
def dot(x: float, y: float, radius: float = 9, *, colour: str = GOLD) -> str:
    return element("circle", cx=x, cy=y, r=radius, fill=colour, stroke=INK, stroke_width=3)


@lru_cache(REMEMBERED)
def cross(x: float, y: float, radius: float) -> str:
    left, right, top, bottom = x - radius, x + radius, y - radius, y + radius
    path = line((left, top), (right, bottom)) + line((left, bottom), (right, top))
    return stroke(path, colour=ALARM, width=5)


@lru_cache(REMEMBERED)
def arrow(*points: Point, colour: str = GOLD, width: float = 3.5, head: float = 16) -> str:
    """Return a line through the points, with a head at the last."""
    (x, y), (back_x, back_y) = points[-1], toward(points[-1], points[-2], head)
    aside_x, aside_y = (y - back_y) * 0.6, (back_x - x) * 0.6
    barbs = line((back_x + aside_x, back_y + aside_y), (x, y), (back_x - aside_x, back_y - aside_y))
    return stroke(line(*points) + barbs, colour=colour, width=width)


@lru_cache(REMEMBERED)
def tag(x: float, y: float, words: str, *, size: float = 26, colour: str = GOLD) -> str:
    """Return a count or a few words on a dark lozenge."""
    height = size * 1.45
    width = max(height, size * (0.62 * len(words) + 0.8))
    lozenge = element(
        "rect",
        x=x - width / 2,
        y=y - height / 2,
        width=width,
        height=height,
        rx=height / 2,
        fill=INK,
        stroke=colour,
        stroke_width=2,
    )
    return lozenge + text(x, y, words, size=size, fill="#fff8e6", font_family=SANS, font_weight=700)
