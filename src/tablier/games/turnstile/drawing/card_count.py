"""Card counting: the whole deck in a grid, by who is known to own each card."""

from functools import cache

from tablier.core import bits
from tablier.core.drawing import svg
from tablier.core.drawing.scenes import Box
from tablier.core.drawing.svg import element
from tablier.core.language import N_, _, worded
from tablier.games.turnstile.drawing import art, card_art
from tablier.games.turnstile.drawing.visible import Count
from tablier.games.turnstile.rules.cards import SUITS
from tablier.games.turnstile.text.card_names import index_of
from tablier.games.turnstile.text.notation import SUIT_SYMBOLS

WIDTH, HEIGHT, COLUMN, ROW = 420, 192, 29, 35
HEADINGS = (N_("Yours: {count}"), N_("Theirs: {count}"), N_("Not yet seen: {count}"))
# For each part of a count: a cell's fill, its edge, its corners' radius, and its letter's ink.
CELLS = (
    (card_art.PAPER, "none", 3, card_art.BLACK_INK),
    ("#8f2229", "#f0c9a0", 13, "#fff"),
    ("none", "#ffffff48", 3, "#a9c7b4"),
)


@cache
def _box(x: float, y: float, radius: float) -> str:
    return element("rect", x=x - 13, y=y - 15, width=26, height=30, rx=radius)


@cache
def _letter(point: svg.Point, letter: str) -> str:
    return element("text", letter, x=point[0], y=point[1] + 6)


def _cells(part: int, points: list[svg.Point], letters: list[str]) -> str:
    fill, edge, radius, ink = CELLS[part]
    boxes, texts = [_box(*point, radius) for point in points], map(_letter, points, letters)
    return element("g", *boxes, fill=fill, stroke=edge) + element(
        "g", *texts, fill=ink, font_size=18, font_family=svg.SERIF, text_anchor="middle"
    )


@worded
def panel(count: Count, box: Box) -> str:
    plate = svg.rectangle(0, 0, WIDTH, HEIGHT, 12)
    parts = [element("path", d=plate, fill=art.NIGHT, stroke=art.THREAD, stroke_width=1.5)]
    for suit, ink in enumerate((art.CHALK, "#ff9a8a", "#ff9a8a", art.CHALK)):
        parts.append(element("g", card_art.pip(suit, 20, 25 + ROW * suit, 19), fill=ink))
    for part, (held, left) in enumerate(zip(count, (20, 135, 256), strict=True)):
        members = bits.members(held)
        points: list[svg.Point] = [
            (50 + COLUMN * (card // SUITS), 25 + ROW * (card % SUITS)) for card in members
        ]
        heading = _(HEADINGS[part]).format(count=len(members))
        parts += [
            _cells(part, points, [index_of(card // SUITS) for card in members]),
            svg.placed(left, 170, _cells(part, [(0, 0)], []), scale=0.65),
            art.caption(left + 14, 169, heading, 18, text_anchor="start"),
        ]
    return svg.placed(box.x, box.y, *parts, scale=box.width / WIDTH)


@worded
def lines(count: Count) -> tuple[str, ...]:
    """Return the count in words: each heading, and then its cards, suit by suit."""
    found = []
    for heading, held in zip(HEADINGS, count, strict=True):
        members = bits.members(held)
        suits = [
            "\N{NO-BREAK SPACE}".join([symbol, *ranks])
            for suit, symbol in enumerate(SUIT_SYMBOLS)
            if (ranks := [index_of(card // SUITS) for card in members if card % SUITS == suit])
        ]
        found.append("   ".join([_(heading).format(count=len(members)), *suits]))
    return tuple(found)
