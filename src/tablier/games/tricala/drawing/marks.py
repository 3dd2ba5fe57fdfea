"""What is drawn over Tricala's wood: paths, counts, and what a sowing would do."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from tablier.core.drawing import svg
from tablier.core.drawing.svg import Point, element
from tablier.games.tricala.drawing import art
from tablier.games.tricala.drawing.layout import CHOICE, PIT, PITCH, TricalaLayout
from tablier.games.tricala.rules.board import stones_of
from tablier.games.tricala.rules.forecast import Forecast
from tablier.games.tricala.rules.geometry import MOST_SEATS

PAST = "#f6ead0"  # what has happened; gold is for what can be done


@cache
def step(layout: TricalaLayout, start: int, end: int, colour: str, width: float) -> str:
    """Return an arrow over the wood between two pits. It keeps right, clear of one coming back."""
    (x, y), (far_x, far_y) = layout.centre(start), layout.centre(end)
    aside_x, aside_y = (y - far_y) * 9 / PITCH, (far_x - x) * 9 / PITCH
    near, far = (x + aside_x, y + aside_y), (far_x + aside_x, far_y + aside_y)
    ends = svg.toward(near, far, 55), svg.toward(far, near, 53)
    return svg.arrow(*ends, colour=colour, width=width, head=10 + width)


def path(layout: TricalaLayout, pits: Sequence[int], colour: str, width: float) -> list[str]:
    return [step(layout, *pair, colour, width) for pair in dict.fromkeys(pairwise(pits))]


@cache
def ring(layout: TricalaLayout, pit: int, colour: str = svg.GOLD, width: float = 4) -> str:
    return svg.ring(*layout.centre(pit), PIT + 1, colour=colour, width=width)


@cache
def trace(layout: TricalaLayout, pit: int, colour: str = PAST) -> str:
    """Return the dotted ring of a pit where something has just happened."""
    outline = svg.circle(*layout.centre(pit), PIT - 1)
    return svg.stroke(outline, colour=colour, width=4, dashes="1 14.7")


def gain(centre: Point, words: str) -> str:
    """Return a count of captured stones, on the shoulder of a pit."""
    return svg.tag(centre[0] + 40, centre[1] - 46, words, size=30, colour=svg.ALARM)


@cache
def counts(centre: Point, heap: int) -> str:
    """Return a lozenge that counts each colour in a heap."""
    colours = [colour for colour in range(MOST_SEATS) if stones_of(heap, colour)]
    each = 50
    left, width = centre[0] - len(colours) * each / 2, len(colours) * each + 10
    parts = [element("rect", x=left - 5, y=centre[1] - 19, width=width, height=38, rx=19)]
    for i, colour in enumerate(colours):
        x, count = left + i * each, str(stones_of(heap, colour))
        parts += [
            svg.placed(x + 14, centre[1], art.stone(colour, 12)),
            writing((x + 37, centre[1]), count, size=30),
        ]
    return element("g", *parts, fill=svg.INK)


def writing(centre: Point, words: str, *, size: float = 28, colour: str = art.CREAM) -> str:
    return svg.text(*centre, words, size=size, fill=colour, font_family=svg.SANS, font_weight=600)


def plate_line(centre: Point, line: int, name: str, value: str, *, met: bool = False) -> str:
    """Return the first or second line of a plate: a name, and its figure."""
    x, y, fill = centre[0], centre[1] + (line - 0.5) * 35, svg.GOLD if met else art.CREAM
    size = min(28, 224 / len(name))  # a translation may be longer
    return svg.text(x - 91, y, name, size=size, fill=fill, text_anchor="start") + svg.text(
        x + 91, y, value, size=29, fill=fill, text_anchor="end", font_weight=700
    )


@cache
def shield(centre: Point, colour: int) -> str:
    """Return a seat's emblem on enamel, to mark what is that seat's."""
    outline = "M-18 -19H18V2Q18 16 0 23Q-18 16 -18 2z"
    enamel = element("path", d=outline, fill=art.GLASS[colour][1])
    emblem = svg.placed(0, -1, art.emblem(colour), scale=0.46)
    return svg.placed(*centre, enamel, svg.stroke(outline, colour=svg.BRASS[0], width=2), emblem)


def fork(centre: Point, beyond: int) -> str:
    """Return the sign that the mover chooses a way here, with what it could then capture."""
    x, y = centre
    width, colour = (92, svg.ALARM) if beyond else (42, svg.GOLD)
    parts = [
        element("rect", x=-21, y=-21, width=width, height=42, rx=21, stroke=colour, stroke_width=2),
        element(
            "path",
            d="M0 13V2L-9 -9M0 2L9 -9M-10 -2V-10H-3M10 -2V-10H3",
            fill="none",
            stroke=art.CREAM,
            stroke_width=3.5,
            stroke_linecap="round",
            stroke_linejoin="round",
        ),
        writing((39, 0), f"+{beyond}", size=27) if beyond else "",
    ]
    return svg.placed(x - (width - 42) / 2, y, element("g", *parts, fill=svg.INK))


def choice(centre: Point, colour: int, most: int) -> str:
    """Return a colour to choose, with the most that it leads to capturing, unless that is 0."""
    disc = element("circle", r=CHOICE, fill=svg.INK, stroke=svg.GOLD, stroke_width=6)
    drawn = svg.placed(*centre, disc, art.stone(colour, 29))
    if not most:
        return drawn
    words = f"+{most}"
    return drawn + svg.tag(centre[0], centre[1] + 44, words, size=28, colour=svg.ALARM)


def ways(
    layout: TricalaLayout, start: int, forecasts: Sequence[Forecast]
) -> tuple[list[str], list[str]]:
    """Return the paths of the ways from a pit, to go under the stones, and their ends' tags."""
    rings, paths = [], []
    gains: dict[int, int] = {}
    forks: dict[int, int] = {}
    for way in sorted(forecasts, key=lambda each: bool(each.captures)):
        colour = svg.ALARM if way.captures else svg.GOLD
        first, last = way.pits[0], way.pits[-1]
        rings.append(ring(layout, first, width=7))
        paths += [*path(layout, way.pits, colour, 4), step(layout, start, first, colour, 8)]
        if way.turns:
            forks[last] = max(way.beyond, forks.get(last, 0))
        elif last != first and not way.captures:
            rings.insert(0, trace(layout, last, svg.GOLD))
        for pit, count in way.captures.items():
            gains[pit] = max(count, gains.get(pit, 0))
    rings += [svg.ring(*layout.centre(pit), PIT - 6, colour=svg.ALARM, width=5) for pit in gains]
    tags = [fork(layout.outside(pit), count) for pit, count in forks.items()]
    tags += [gain(layout.centre(pit), f"+{count}") for pit, count in gains.items()]
    return rings + paths, tags
