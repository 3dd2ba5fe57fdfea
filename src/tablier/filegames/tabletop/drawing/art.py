"""A table's materials and pieces. `pack`, the game's name, begins each id."""

import textwrap
from functools import lru_cache

from tablier.core.drawing import playing_cards, svg
from tablier.core.drawing.playing_cards import BLACK_INK, HEIGHT, WIDTH
from tablier.core.drawing.svg import element
from tablier.filegames.tabletop.model import cards
from tablier.filegames.tabletop.model.parts import HIDDEN, Pawn
from tablier.filegames.tabletop.model.pawns import HUES, colour_in

CHALK = "#f1f5e4"
RADIUS, DIE = 50, 96  # of the art in `defs`
CARD_INKS = {"white": "#6d6450", "yellow": "#a87a06", "grey": "#59606a", "gold": "#8a6a1f"}
PIPS = {  # a third of the way out, on a die
    "1": [(0, 0)],
    "2": [(1, -1), (-1, 1)],
    "3": [(1, -1), (0, 0), (-1, 1)],
    "4": [(x, y) for x in (-1, 1) for y in (-1, 1)],
    "5": [(0, 0), *((x, y) for x in (-1, 1) for y in (-1, 1))],
    "6": [(x, y) for x in (-1, 1) for y in (-1, 0, 1)],
}


def path(outline: str, fill: str = "none", **attributes: str | float) -> str:
    return element("path", d=outline, fill=fill, **attributes)


def words(x: float, y: float, text: str, size: float, room: float, **more: str | float) -> str:
    """Return text that shrinks to fit its room, and is cut short before it is too small to read."""
    letter = 0.64 if more.get("font_weight") == 700 else 0.56
    most = max(int(room / (letter * size * 0.5)), 2)
    text = text if len(text) <= most else text[: most - 1] + "…"
    size = min(size, room / (letter * max(len(text), 1)))
    return svg.text(x, y, text, size=size, **{"font_family": svg.SANS, "fill": CHALK, **more})


def defs(pack: str, size: tuple[int, int], *, wood: bool, with_cards: bool) -> str:
    parts = [
        svg.soft_shadow(f"{pack}-shadow"),
        svg.linear(f"{pack}-raised", "#fff8", (0.5, "#fff0"), "#0009"),
        svg.linear(f"{pack}-hollow", "#000a", (0.5, "#0003"), "#fff9"),
        svg.linear(f"{pack}-light", "#fff2", (0.5, "#fff0"), "#0002"),
        svg.linear(f"{pack}-ivory", "#fffef9", "#f6eed9", "#d9c9a3"),
        svg.radial(f"{pack}-baize", "#2f875e", (0.6, "#226c49"), "#134630", r=0.75, cy=0.44),
        svg.radial(
            f"{pack}-pit", "#3a170566", (0.6, "#2a0f0399"), "#120501e0", cx=0.58, cy=0.6, r=0.7
        ),
        svg.radial(
            f"{pack}-glass", "#d5fff4", (0.5, "#3cc3b4"), "#075a58", cx=0.62, cy=0.7, r=0.75
        ),
        _ball(pack, "seed", f"{pack}-glass", glint=0.85),
    ]
    for name, hue in HUES.items():
        fill = f"{pack}-{name}-fill"
        parts += [svg.radial(fill, hue.light, (0.5, hue.body), hue.dark, cx=0.36, cy=0.3, r=0.8)]
        parts += [_ball(pack, name, fill, glint=0)]
    if wood:
        parts += [svg.wood(f"{pack}-cherry", "#b9783f", size, grain=0.55)]
    if with_cards:
        star = path("M0-21L6-6 21 0 6 6 0 21-6 6-21 0-6-6z", "#e9c877")
        parts += [playing_cards.defs(pack, cards.indices(), star)]
    return "".join(parts)


def _ball(pack: str, name: str, fill: str, glint: float) -> str:
    shine = element(
        "ellipse", cy=-33, rx=17, ry=8, fill="#fff", opacity=glint, transform="rotate(-38)"
    )
    return element(
        "g",
        element("circle", cx=6, cy=9, r=58, fill=f"url(#{pack}-shadow)"),
        element("circle", r=RADIUS, fill=f"url(#{fill})", stroke="#0009", stroke_width=1.5),
        shine if glint else "",
        id=f"{pack}-{name}",
    )


@lru_cache(svg.REMEMBERED)
def stone(pack: str, pawn: Pawn, radius: float) -> str:
    ball = svg.use(f"{pack}-{pawn.colour}", radius / RADIUS)
    ink = HUES[pawn.colour].ink
    return ball + (
        pawn.text and words(0, 0, pawn.text, radius, 1.6 * radius, fill=ink, font_weight=700)
    )


@lru_cache(svg.REMEMBERED)
def chip(pack: str, colour: str, radius: float) -> str:
    hue = HUES[colour]
    rim = element(
        "circle",
        r=39,
        fill="none",
        stroke=hue.ink,
        stroke_width=9,
        stroke_dasharray="13 17.6",
        opacity=0.75,
    )
    inner = element("circle", r=26, fill=hue.body, stroke=hue.dark, stroke_width=2.5)
    return svg.placed(0, 0, svg.use(f"{pack}-{colour}"), rim, inner, scale=radius / RADIUS)


@lru_cache(svg.REMEMBERED)
def die(pack: str, face: str, side: float) -> str:
    outline = svg.rectangle(-DIE / 2, -DIE / 2, DIE, DIE, 20)
    body, ink = (
        (playing_cards.WINE, "#e9c877") if face == HIDDEN else (f"url(#{pack}-ivory)", BLACK_INK)
    )
    pips = [element("circle", cx=25 * x, cy=25 * y, r=9.5, fill=ink) for x, y in PIPS.get(face, ())]
    return svg.placed(
        0,
        0,
        path(outline, "#0005", transform="translate(3 6)"),
        path(outline, body, stroke="#4b4232", stroke_width=1.5),
        *(pips or [words(0, 0, face, 54, 80, fill=ink, font_weight=700)]),
        scale=side / DIE,
    )


def card(pack: str, name: str, scale: float) -> str:
    if name == HIDDEN:
        return svg.use(f"{pack}-back", scale)
    if usual := cards.usual(name):
        return playing_cards.face(pack, *usual, scale)
    if (rank := cards.court(name)) is not None:
        robe = (playing_cards.BLUE, playing_cards.RED_INK, "#2c6b4f")[rank - cards.JACK]
        figure = element(
            "use", href=f"#{pack}-court{rank - cards.JACK}", color=robe, fill="#c9512a"
        )
        corner = element("g", svg.use(f"{pack}-index{rank}"), fill=BLACK_INK)
        turned = element("g", corner, transform="scale(-1)")
        return svg.placed(0, 0, svg.use(f"{pack}-blank"), figure, corner, turned, scale=scale)
    return svg.placed(0, 0, _own_card(pack, name), scale=scale)


@lru_cache(svg.REMEMBERED)
def _own_card(pack: str, name: str) -> str:
    """Return a number or a name on a coloured panel, and again where a fanned hand shows it."""
    colour = colour_in(name)
    text = name[len(colour) :].strip(" -_") or name if colour else name
    hue = HUES[colour or "blue"]
    ink = CARD_INKS.get(colour or "", hue.body) if colour else BLACK_INK
    bold: dict[str, str | float] = {"font_family": svg.SERIF, "font_weight": 700}
    parts = [svg.use(f"{pack}-blank")]
    if len(text) <= 3:
        corner = words(-50, -80, text, 42, 46, fill=ink, **bold)
        return "".join(
            [
                *parts,
                path(
                    svg.polygon([(0, -82), (62, 0), (0, 82), (-62, 0)], 14),
                    hue.body,
                    stroke=hue.dark,
                    stroke_width=2,
                ),
                words(0, 0, text, 66, 84, fill=hue.ink, **bold),
                corner,
                element("g", corner, transform="scale(-1)"),
            ]
        )
    left, top = -WIDTH / 2 + 40, -HEIGHT / 2 + 10
    parts += [
        path(
            svg.rectangle(left, top, WIDTH - 50, HEIGHT - 20, 8),
            hue.body,
            stroke=hue.dark,
            stroke_width=2,
        )
    ]
    lines = textwrap.wrap(text, 8, break_long_words=False, max_lines=5, placeholder="…")
    parts += [
        words(15, 30 * (at - (len(lines) - 1) / 2), line, 28, 90, fill=hue.ink, **bold)
        for at, line in enumerate(lines)
    ]
    spine = words(94, -54, text, 28, 186, fill=ink, text_anchor="end", **bold)
    return "".join([*parts, element("g", spine, transform="rotate(-90)")])
