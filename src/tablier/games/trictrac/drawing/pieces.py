"""Trictrac's pieces: turned checkers, dice and pegs of ivory and ebony, and three brass tokens."""

from functools import cache

from tablier.core.drawing import svg
from tablier.core.drawing.scenes import Piece
from tablier.core.drawing.svg import element
from tablier.games.trictrac.drawing.layout import IN_LINE, TrictracLayout
from tablier.games.trictrac.rules.board import TrictracBoard
from tablier.games.trictrac.rules.geometry import MOST_HOLES, OFF

RADIUS = 34  # of the checkers in `defs`
TOKENS = 3
SHADES = (svg.IVORY, ("#6a5a52", "#2c221e", "#0d0908"))
INKS = ("#3a2412", "#fbe9b8")  # for what is written on each side's pieces
SHADOW = "url(#trictrac-shadow)"
_CORNERS, _OTHERS = [(-1, 1), (1, -1)], [(-1, -1), (1, 1)]
PIPS = {
    1: [(0, 0)],
    2: _CORNERS,
    3: [*_CORNERS, (0, 0)],
    4: [*_CORNERS, *_OTHERS],
    5: [*_CORNERS, *_OTHERS, (0, 0)],
    6: [*_CORNERS, *_OTHERS, (-1, 0), (1, 0)],
}


def defs(layout: TrictracLayout) -> str:
    parts = [
        svg.soft_shadow("trictrac-shadow"),
        svg.linear("trictrac-hollow", "#000a", "#fff9"),
        svg.linear("trictrac-raised", "#fffb", (0.5, "#fff0"), "#0007"),
        svg.radial(
            "trictrac-brass", "#fff4c4", (0.5, "#e2bd5e"), "#96701f", cx=0.35, cy=0.3, r=0.9
        ),
        svg.linear("trictrac-coin", "#fff0b0", (0.5, "#e6bd52"), (0.6, "#f3d679"), "#b98d2c"),
        _token(),
    ]
    for face, pips in PIPS.items():
        dots = [svg.circle(15 * x, 15 * y - 2, 8 if face == 1 else 5.6) for x, y in pips]
        parts.append(element("path", d="".join(dots), id=f"trictrac-pips{face}"))
    for seat, (light, body, dark) in enumerate(SHADES):
        parts += [
            svg.radial(f"trictrac-dome{seat}", light, (0.6, body), dark, cx=0.34, cy=0.28, r=1),
            svg.linear(f"trictrac-dish{seat}", dark, (0.45, body), light),
            _checker(seat),
            _on_edge(seat, layout),
            _die(seat),
            _peg(seat),
        ]
    return "".join(parts)


def _circle(radius: float, paint: str, width: float) -> str:
    return element("circle", r=radius, fill="none", stroke=paint, stroke_width=width)


def _checker(seat: int) -> str:
    """Ivory is turned with a plain dish; ebony has a ring of brass let in."""
    dome = f"url(#trictrac-dome{seat})"
    disc = element(
        "g",
        element("circle", cy=3, r=RADIUS - 0.5, fill=SHADES[seat][2], stroke="#0008"),
        element("circle", r=RADIUS - 0.5, fill=dome, stroke="#0005"),
        _circle(RADIUS - 2.5, "url(#trictrac-raised)", 2),
        element("circle", r=24, fill=f"url(#trictrac-dish{seat})"),
        element("circle", r=18, fill=dome),
        _circle(24.5, svg.BRASS[1], 1.8) if seat else _circle(24.5, "#8a6f4066", 1),
        id=f"trictrac-piled{seat}",
    )
    shadow = element("circle", cx=4, cy=7, r=RADIUS * 1.18, fill=SHADOW)
    return disc + element("g", shadow, svg.use(f"trictrac-piled{seat}"), id=f"trictrac-flat{seat}")


def _on_edge(seat: int, layout: TrictracLayout) -> str:
    long = layout.tray - (14 if layout.tall else 22)
    width, height = (17, long) if layout.tall else (long, 17)
    outline = svg.rectangle(-width / 2, -height / 2, width, height, 6)
    return element(
        "g",
        element("path", d=outline, fill=f"url(#trictrac-dome{seat})"),
        element("path", d=outline, fill="none", stroke=svg.BRASS[seat], stroke_width=seat + 0.5),
        id=f"trictrac-edge{seat}",
    )


def _die(seat: int) -> str:
    face = svg.rectangle(-30, -32, 60, 60, 15)
    return element(
        "g",
        element("circle", cx=4, cy=7, r=43, fill=SHADOW),
        element(
            "path", d=svg.rectangle(-30, -27, 61, 60, 15), fill=SHADES[seat][2], stroke="#0009"
        ),
        element("path", d=face, fill=f"url(#trictrac-dome{seat})", stroke="#0005"),
        element(
            "path",
            d=svg.rectangle(-28, -30, 56, 56, 13),
            fill="none",
            stroke="url(#trictrac-raised)",
            stroke_width=2.5,
        ),
        id=f"trictrac-die{seat}",
    )


def _peg(seat: int) -> str:
    dome = f"url(#trictrac-dome{seat})"
    return element(
        "g",
        element("circle", cx=3, cy=5, r=21, fill=SHADOW),
        element("circle", r=16.5, fill="url(#trictrac-brass)", stroke="#0009"),
        element("circle", cx=-0.5, cy=-1, r=12, fill=dome, stroke="#0006"),
        element("circle", cx=-4, cy=-5, r=3, fill="#fff", opacity=0.5 if seat else 0.9),
        id=f"trictrac-peg{seat}",
    )


def _token() -> str:
    milling = element(
        "circle", r=17, fill="none", stroke=svg.BRASS[2], stroke_width=2, stroke_dasharray="1.5 2"
    )
    return element(
        "g",
        element("circle", cx=2, cy=4, r=24, fill=SHADOW),
        element("circle", cy=2, r=19.5, fill="#4a3408"),
        element("circle", r=19.5, fill="url(#trictrac-coin)", stroke="#4a3408", stroke_width=1.5),
        milling,
        _circle(14.5, "url(#trictrac-hollow)", 1),
        id="trictrac-token",
    )


@cache
def stack(layout: TrictracLayout, seat: int, point: int, count: int) -> tuple[Piece, ...]:
    """Return the checkers on a seat's point or in its tray, the next to move last."""
    found = []
    for below in range(count):
        art = svg.use(f"trictrac-edge{seat}")
        if point != OFF:
            shape = "flat" if below < IN_LINE else "piled"
            art = svg.use(f"trictrac-{shape}{seat}", layout.radius / RADIUS)
        found.append(Piece(f"checker{seat}", art, *layout.checker(seat, point, below)))
    return tuple(found)


@cache
def die(layout: TrictracLayout, seat: int, number: int, face: int, *, spent: bool = False) -> Piece:
    """Return the first or second die as it fell, or put aside on the bar."""
    art = _die_art(layout, seat, face, 0 if spent else (-7, 9)[number], 0.6 if spent else 1)
    return Piece(f"die{seat}{number}", art, *layout.die(number, spent))


@cache
def tumbling(layout: TrictracLayout, seat: int, number: int, face: int, share: float) -> Piece:
    """Return a die that has gone this share of the way from its thrower's hand."""
    x, y = layout.at(seat, layout.along(5 + number), layout.depth * 0.8)
    end_x, end_y = layout.die(number)
    art = _die_art(layout, seat, face, 170 * share + 55 * number + 25, 1.25 - share / 4)
    return Piece(f"die{seat}{number}", art, x + (end_x - x) * share, y + (end_y - y) * share)


def _die_art(layout: TrictracLayout, seat: int, face: int, angle: float, scale: float) -> str:
    size = svg.number(scale * (1.2 if layout.tall else 1.05))
    return element(
        "g",
        svg.use(f"trictrac-die{seat}"),
        element("use", href=f"#trictrac-pips{face}", fill=("#24150b", "#fff6dc")[seat]),
        transform=f"rotate({svg.number(angle)}) scale({size})",
    )


@cache
def peg(layout: TrictracLayout, seat: int, holes: int) -> Piece:
    """Return a peg. One that has gone round has its figure beside it, on the talon's side."""
    art, (x, y) = svg.use(f"trictrac-peg{seat}"), layout.hole(seat, holes)
    if holes > MOST_HOLES:
        apart = layout.type_size + 22
        beside = (0, apart) if layout.tall else (-apart, 0)
        art += svg.tag(*beside, str(holes), size=layout.type_size - 2)
    return Piece(f"peg{seat}", art, x, y)


def pavillon(layout: TrictracLayout, board: TrictracBoard) -> Piece:
    """Return the flag. It leaves the middle of the rail only to tell two pegs apart."""
    place = layout.at(0, layout.along(0), 0)
    if all(board.holes) and any(board.pavillon):
        place = layout.hole(board.pavillon.index(True), 0)
    art = (
        element("circle", cx=-7, cy=17, r=13, fill=SHADOW)
        + element("circle", cx=-10, cy=13, r=8, fill="url(#trictrac-brass)", stroke="#0009")
        + element("path", d="M-10-16H22L13-6L22 4H-10Z", fill="#d8342a", stroke="#fbe9b8")
        + element("path", d="M-10 13V-17", stroke=svg.BRASS[0], stroke_width=3)
    )
    return Piece("pavillon", art, *place)


@cache
def token(
    layout: TrictracLayout, place: svg.Point, points: int = 0, *, pierced: bool = False
) -> Piece:
    """Return a token. One that marks points shows them, and that of a bredouille is pierced."""
    art = svg.use("trictrac-token", 1.2 if layout.tall else 1)
    if pierced:
        art += element("circle", r=6, fill="#3a2412", stroke=svg.BRASS[0])
    elif points:
        art += svg.text(0, 0, str(points), size=layout.type_size, fill="#2a1a06", font_weight=700)
    return Piece("token", art, *place)


def score(layout: TrictracLayout, board: TrictracBoard, points: list[int]) -> list[Piece]:
    """Return the two pegs, any pavillon, and the three tokens, which mark these points."""
    tokens, flags = [], board.bredouille
    for seat in range(2):
        if points[seat] and flags[seat] and points[1 - seat]:
            aside = layout.pitch * (0.42 if points[seat] == 8 else -0.42)  # clear of the bar
            tokens.append(token(layout, layout.token(seat, points[seat], aside), pierced=True))
        if points[seat]:
            tokens.append(token(layout, layout.token(seat, points[seat]), points[seat]))
    places = [1, 0, 2][: TOKENS - len(tokens)]
    waiting = [token(layout, layout.waiting_token(number)) for number in places]
    pegs = [peg(layout, seat, holes) for seat, holes in enumerate(board.holes)]
    return [*pegs, *([pavillon(layout, board)] if board.ecrire else []), *waiting, *tokens]
