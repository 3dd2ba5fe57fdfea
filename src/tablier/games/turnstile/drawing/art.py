"""Texas Turnstile's table: green baize in a walnut rim, its brass, and the words printed on it."""

import math
from functools import cache, lru_cache

from tablier.core.drawing import svg
from tablier.core.drawing.scenes import Table
from tablier.core.drawing.svg import element
from tablier.core.language import _
from tablier.games.turnstile.drawing import card_art
from tablier.games.turnstile.drawing.layout import Place, TurnstileLayout, outline
from tablier.games.turnstile.rules.cards import FULL_LOAD, FULL_MELD, SLOTS

CHALK, THREAD, NIGHT = "#e6f0d8", "#d9c27c", "#0b2a1d"
BRASS = "url(#turnstile-brass)"
PLAQUE = 380  # the least width, which hides the line that a phone prints beneath
CHIPS = ("#a9541c", "#24508f")


def defs(layout: TurnstileLayout) -> str:
    nap = element(
        "filter",
        element("feTurbulence", type="fractalNoise", baseFrequency=0.8, numOctaves=2),
        element("feColorMatrix", values="0 0 0 0 0 0 0 0 0 .06 0 0 0 0 .02 .9 0 0 0 -.3"),
        element("feComposite", in2="SourceGraphic", operator="in"),
        id="turnstile-nap",
    )
    parts = [
        svg.wood("turnstile-walnut", "#6b4126", layout.size),
        svg.radial("turnstile-baize", "#2f875e", (0.6, "#226c49"), "#134630", r=0.75, cy=0.44),
        svg.linear("turnstile-brass", *svg.BRASS),
        svg.linear("turnstile-raised", "#fff6", (0.5, "#fff0"), "#0008"),
        nap,
        _rotor(),
        *map(_chip, range(2)),
        card_art.defs(),
    ]
    return "".join(parts)


def _rotor() -> str:
    """Return a turnstile seen from above, within 80 of the origin."""
    arm = element("path", d="M-5-14L-3-58H3L5-14z") + element("circle", cy=-63, r=9)
    arms = [element("g", arm, transform=f"rotate({turn})") for turn in range(30, 360, 60)]
    return element(
        "g",
        *arms,
        element("circle", r=19),
        element("circle", r=7, fill="#6f5216"),
        id="turnstile-rotor",
        fill="#e2c06c",
        stroke="#6f5216",
        stroke_width=1.5,
    )


def _chip(seat: int) -> str:
    """Return a seat's emblem: South's lone star, or North's horseshoe."""
    star = [
        (reach * math.sin(i * math.pi / 5), -reach * math.cos(i * math.pi / 5))
        for i, reach in enumerate([28, 11.5] * 5)
    ]
    shoe = "M-20-22H-7V-16Q-15-2-10 7Q0 19 10 7Q15-2 7-16V-22H20V-15"
    shoe += "Q28 2 19 15Q0 35-19 15Q-28 2-20-15z"
    return element(
        "g",
        element("circle", r=46, fill=CHIPS[seat], stroke=svg.INK, stroke_width=3),
        element(
            "circle",
            r=40,
            fill="none",
            stroke=card_art.PAPER,
            stroke_width=9,
            stroke_dasharray="13 18.4",
        ),
        element("path", d=shoe if seat else svg.polygon(star), fill=card_art.PAPER),
        id=f"turnstile-chip{seat}",
    )


@cache
def chip(seat: int, x: float, y: float, radius: float) -> str:
    return svg.placed(x, y, svg.use(f"turnstile-chip{seat}"), scale=radius / 46)


def caption(x: float, y: float, words: str, size: float = 22, **attributes: str | float) -> str:
    return svg.text(x, y, words, size=size, **{"fill": CHALK, **attributes})


def under(row: list[Place], words: str) -> str:
    return caption((row[0].x + row[-1].x) / 2, row[-1].foot + 19, words)


@cache
def bay(*row: Place) -> str:
    """Return the line printed round a place for cards."""
    path = outline(*row, margin=-2)
    return element("path", d=path, fill="#00000014", stroke=THREAD, stroke_width=2, opacity=0.6)


@lru_cache(maxsize=1024)
def plaque(x: float, y: float, words: str, *, seat: int, lit: bool = False) -> str:
    """Return a line of words on a plate, with a seat's emblem before them."""
    width = max(12.4 * len(words) + 70, PLAQUE)
    plate = element(
        "rect",
        x=x - width / 2,
        y=y - 19,
        width=width,
        height=38,
        rx=19,
        fill="#f7dc8c" if lit else NIGHT,
        stroke=svg.INK if lit else THREAD,
        stroke_width=1.5,
    )
    text = caption(x + 14, y - 1, words, 25, fill=svg.INK if lit else "#fff8e6")
    return plate + text + chip(seat, x - width / 2 + 20, y, 17)


def flag(row: list[Place], words: str, colour: str = svg.GOLD) -> str:
    """Return a word at the foot of a card, or of a row of them."""
    size = svg.fitting(words, 22, letters=7 * len(row))
    x, y, width = (row[0].x + row[-1].x) / 2, row[-1].foot - 14, 0.52 * size * len(words) + 24
    plate = svg.rectangle(x - width / 2, y - 15, width, 30, 12)
    return element("path", d=plate, fill=colour, stroke=svg.INK, stroke_width=2) + caption(
        x, y - 1, words, size, fill=svg.INK, font_weight=700
    )


def banner(x: float, y: float, title: str, words: str) -> str:
    plate = svg.rectangle(x - 215, y - 64, 430, 128, 22)
    return (
        element("path", d=plate, fill=NIGHT, stroke=BRASS, stroke_width=6)
        + caption(x, y - 22, title, 48, fill=svg.GOLD, font_weight=700)
        + caption(x, y + 30, words, 28)
    )


def tick(x: float, y: float) -> str:
    mark = element("path", d="M-8 0l6 6 10-12", fill="none", stroke=svg.INK, stroke_width=4)
    return svg.placed(x, y, svg.dot(0, 0, 17), mark)


@cache
def veil(place: Place) -> str:
    """Return a shadow over a card that does not count."""
    return element("path", d=outline(place, margin=0.5), fill=NIGHT, opacity=0.55)


def _roundel(x: float, y: float, radius: float) -> str:
    return element("circle", cx=x, cy=y, r=radius, fill="#0003", stroke=BRASS, stroke_width=3)


def cloth(layout: TurnstileLayout) -> str:
    (width, height), rim = layout.size, layout.rim
    edge = svg.rectangle(0, 0, width, height, 2 * rim + 8)
    baize = svg.rectangle(rim, rim, width - 2 * rim, height - 2 * rim, rim + 8)
    shade = svg.rectangle(rim + 4, rim + 4, width - 2 * rim - 8, height - 2 * rim - 8, rim + 4)
    sixth, radius = layout.sixth, 46 if layout.tall else 72
    parts = [
        element("path", d=edge, fill="url(#turnstile-walnut)"),
        element("path", d=edge, fill="url(#turnstile-raised)", opacity=0.4),
        element("path", d=baize, fill="url(#turnstile-baize)"),
        element("path", d=baize, filter="url(#turnstile-nap)"),
        element("path", d=shade, fill="none", stroke="#0003", stroke_width=8),
        element("path", d=baize, fill="none", stroke=BRASS, stroke_width=2.5),
        element(
            "path", d=svg.rectangle(*layout.well, 20), fill="#0002", stroke=THREAD, stroke_width=1.5
        ),
        _roundel(sixth.x, sixth.y, radius),
        svg.placed(sixth.x, sixth.y, svg.use("turnstile-rotor", radius / 84)),
        _roundel(*layout.medal, radius) if layout.medal else "",
    ]
    for side in (layout.far, layout.near):
        parts += [bay(side.stock), bay(*side.discards), *map(bay, side.meld)]
        parts += [under(side.discards, _("Discards")), under(side.meld, _("Meld"))]
    return "".join(parts)


def printed(title: str) -> Table:
    """Return a mat for a real deck: the slots and the sixth card, between each player's places."""

    def box(x: float, y: float, words: str) -> str:
        line = element(
            "path", d=outline(Place(x, y, 1)), fill="none", stroke="#000", stroke_width=2
        )
        return line + svg.text(x, y, words, size=24, fill="#555")

    places = [_("Stock"), _("Load of {count}").format(count=FULL_LOAD), *[_("Meld")] * FULL_MELD]
    places.append(_("Discards"))
    side = "".join(
        box(x, 275, words) for x, words in zip((-445, -267, -81, 81, 445), places, strict=True)
    )
    side += svg.text(0, 137, title, size=26, fill="#555")
    slots = [box(-267 + 178 * slot, 0, str(slot + 1)) for slot in range(SLOTS)]
    turned = element("g", side, transform="scale(-1)")
    mat = svg.placed(530, 390, side, turned, box(-445, 0, _("Sixth card")), *slots)
    return Table((1060, 780), "", mat, {})
