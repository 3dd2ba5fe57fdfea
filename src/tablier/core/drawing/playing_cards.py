"""Playing cards: suits, pips, court figures and the back. A card is drawn about the origin.

`pack` begins each id. Ranks run from 0, the two, and suits are clubs, diamonds, hearts and spades.
"""

from collections.abc import Sequence

from tablier.core.drawing import svg
from tablier.core.drawing.svg import element

WIDTH, HEIGHT, ROUNDING = 150, 210, 12  # at full size
PAPER, RED_INK, BLACK_INK, WINE = "#fdf9ee", "#b3202a", "#1d1b22", "#7c1f24"
GILT, SKIN, BLUE, LINE = "#e6b53f", "#fbe6cb", "#27508f", "#2a2230"
ROBES = ("#2c6b4f", "#c9512a", RED_INK, BLUE)  # by suit
LININGS = (RED_INK, BLUE, BLUE, RED_INK)
JACK, ACE = 9, 12
SUIT_PATHS = (  # 100 high
    "M0-50C22-50 31-26 15-10C33-21 50-9 50 10C50 35 17 41 4 16C5 33 9 43 19 50H-19C-9 43-5 33-4 16"
    "C-17 41-50 35-50 10C-50-9-33-21-15-10C-31-26-22-50 0-50z",
    "M0-54Q17-24 41 0Q17 24 0 54Q-17 24-41 0Q-17-24 0-54z",
    "M0 50C-10 28-47 5-47-23C-47-54-7-57 0-25C7-57 47-54 47-23C47 5 10 28 0 50z",
    "M0-52C11-29 45-13 45 13C45 37 15 41 4 20C5 34 9 44 18 50H-18C-9 44-5 34-4 20"
    "C-15 41-45 37-45 13C-45-13-11-29 0-52z",
)
# From the two to the ten: the heights of the pips in both side columns, and in the middle one.
PIPS = (
    ((), (-66, 66)),
    ((), (-66, 0, 66)),
    ((-66, 66), ()),
    ((-66, 66), (0,)),
    ((-66, 0, 66), ()),
    ((-66, 0, 66), (-33,)),
    ((-66, 0, 66), (-33, 33)),
    ((-69, -23, 23, 69), (0,)),
    ((-69, -23, 23, 69), (-46, 46)),
)
COLUMN = 23


def pip(pack: str, suit: int, x: float, y: float, size: float, *, turned: bool = False) -> str:
    scale = svg.number(size / (-100 if turned else 100))
    where = f"translate({svg.number(x)} {svg.number(y)})scale({scale})"
    return element("use", href=f"#{pack}-suit{suit}", transform=where)


def face(pack: str, rank: int, suit: int, scale: float) -> str:
    corner = svg.use(f"{pack}-index{rank}") + pip(pack, suit, -58, -45, 23)
    return element(
        "g",
        svg.use(f"{pack}-blank"),
        _middle(pack, rank, suit),
        _both_ways(corner),
        fill=RED_INK if suit in (1, 2) else BLACK_INK,
        transform=f"scale({svg.number(scale)})",
    )


def _both_ways(half: str) -> str:
    return half + element("g", half, transform="scale(-1)")


def _middle(pack: str, rank: int, suit: int) -> str:
    if rank == ACE:
        return svg.use(f"{pack}-wreath") + pip(pack, suit, 0, 0, 62)
    if rank >= JACK:
        # A court's robe takes the current colour, and its lining the inherited fill.
        court = element(
            "use", href=f"#{pack}-court{rank - JACK}", color=ROBES[suit], fill=LININGS[suit]
        )
        return court + _both_ways(pip(pack, suit, -29, -74, 16))
    sides, middle = PIPS[rank]
    points = [(x, y) for y in sides for x in (-COLUMN, COLUMN)] + [(0, y) for y in middle]
    size = 28 if len(points) > 8 else 31 if len(points) > 3 else 38
    return "".join(pip(pack, suit, x, y, size, turned=y > 0) for x, y in points)


def _shape(path: str, fill: str = "none", **attributes: str | float) -> str:
    return element("path", d=path, fill=fill, **attributes)


def _beads(path: str, colour: str, size: float, gap: float) -> str:
    return _shape(path, stroke=colour, stroke_width=size, stroke_dasharray=f"0 {gap}")


def _robe() -> str:
    return "".join(
        [
            _shape("M-41 0V-13Q-36-27-13-31H15Q36-27 41-13V0z", "currentColor"),
            element("path", d="M-15-31H17L9 0H-9z"),
            _shape("M-22-29L-14-31Q-13-13-7 0H-16Q-21-13-22-29z", GILT),
            _shape("M24-29L16-31Q14-13 7 0H16Q22-13 24-29z", GILT),
            _beads("M-18-26Q-17-13-12-2M20-26Q18-13 12-2", LINE, 2.2, 5),
            _shape("M-41-10Q-33-19-22-20M41-10Q33-19 23-20", stroke=PAPER, stroke_width=1.6),
            _shape("M-30-13l3 5-3 5-3-5zM30-13l3 5-3 5-3-5zM0-13l4 6-4 6-4-6z", GILT),
        ]
    )


def _face() -> str:
    return "".join(
        [
            _shape("M-4-40V-29Q2-24 8-29V-40z", SKIN),
            _shape("M-10-63H14V-50Q13-37 1-35Q-10-38-10-50z", SKIN),
            _shape("M-8-56q3-2 6 0M4-56q4-2 7 0M1-55l-2.5 8h3.5", stroke_width=0.8),
            _shape("M-8-52.5q3-2.5 6 0q-3 2-6 0M4-52.5q3-2.5 7 0q-4 2-7 0", "#fff"),
            _beads("M-5.6-52.6h.1M6.6-52.6h.1", LINE, 2.5, 9),
            _shape("M-2.5-42.5q3.5-2 7 0q-3.5 3-7 0", RED_INK, stroke="none"),
        ]
    )


def _jack() -> list[str]:
    return [
        _shape("M31-76h2.5v62H31z", GILT),
        _shape("M32-87l3 9-3 3-3-3zM33-73q4 1 6-2v16q-2-4-6-3zM31-71l-6 4 6 2z", "#ccd5de"),
        _shape("M-11-64Q-18-50-16-42Q-20-34-9-35H13Q24-34 20-42Q22-50 15-64z", "#b9772f"),
        _shape("M-13-57Q-15-46-12-39M17-57Q19-46 16-39", stroke_width=0.7),
        _robe(),
        _face(),
        _shape("M-8-35L2-29 12-35 17-29 8-22 2-28-5-22-14-29z", PAPER),
        _shape("M3-73Q8-87 25-84Q20-82 21-79Q15-79 15-75z", PAPER),
        _shape("M-13-64Q-22-74-8-77Q12-80 21-72Q23-67 16-64z", "currentColor"),
        _shape("M-13-66Q2-69 17-66V-60Q2-63-13-60z", GILT),
        _beads("M-9-63.5Q2-66 15-63.5", RED_INK, 2.4, 5.5),
    ]


def _queen() -> list[str]:
    return [
        element("path", d="M-12-66Q-24-52-25-24H28Q28-52 16-66z"),
        _robe(),
        _shape("M-11-65Q-19-52-15-43Q-19-33-12-26L-5-34H9L16-26Q23-33 19-43Q23-52 15-65z", GILT),
        _shape("M-10-30Q2-35 14-30Q11-18 2-17Q-7-18-10-30z", SKIN),
        _face(),
        _shape("M2-65Q-3-57-11-55V-65zM2-65Q7-57 15-55V-65z", GILT),
        _beads("M-6-30Q2-19 10-30", RED_INK, 2.6, 3.4),
        _shape("M-11-64L-15-77-7-71-4-80 2-72 8-80 11-71 19-77 15-64Q2-67-11-64z", GILT),
        _beads("M-15-78h.1M-4-81h.1M8-81h.1M19-78h.1M2-68.5h.1", RED_INK, 3.8, 9),
        _shape("M32-19Q30-34 33-48M32-30q6-3 7-10q-7 2-7 10", "#2c6b4f"),
        _beads("M33-57h.1M28.5-53.5h.1M37-53.5h.1M30-48h.1M35.5-48h.1", RED_INK, 6.4, 9),
        element("circle", cx=33, cy=-52, r=2.4, fill=GILT),
    ]


def _king() -> list[str]:
    return [
        _shape("M29-28V-77L32-85 35-77V-28zM32-77V-28", "#dfe5ea"),
        _shape("M-11-64Q-19-52-17-44Q-22-35-11-34H15Q26-35 21-44Q23-52 15-64z", "#d5d2cf"),
        _shape("M-13-58Q-16-46-13-38M17-58Q20-46 17-38", stroke_width=0.7),
        _robe(),
        _shape("M-27-26Q-20-33-10-34H14Q24-33 28-26Q2-8-27-26z", "#fff"),
        _shape("M-19-28v3M-12-24v3M15-24v3M21-28v3", stroke_width=1.8),
        _face(),
        _shape("M-10-49Q-12-29 2-20Q15-29 14-49Q11-39 1-39.5Q-7-39-10-49z", "#d5d2cf"),
        _shape("M1-46Q-5-47-8-41Q-2-42 1-44.5Q4-42 11-41Q7-47 1-46z", "#d5d2cf"),
        _shape("M-4-37q0 6 3 10M2-37v13M8-37q0 6-3 10", stroke_width=0.7),
        _shape("M-11-66Q-12-80 2-80Q16-80 15-66z", "currentColor"),
        _shape("M-12-61L-17-80-7-71 2-85 11-71 21-80 16-61Q2-64-12-61z", GILT),
        _shape("M-13-67Q2-70 17-67M2-78l2.5 4-2.5 3-2.5-3z", stroke_width=0.8),
        _beads("M-8-64.7Q2-67 14-64.7", RED_INK, 2.8, 5),
        _shape("M24-31H40v4H34v13H30V-27H24z", GILT),
    ]


def _court(pack: str, number: int, figure: list[str]) -> str:
    """Return half a figure, repeated upside down, in its frame."""
    hand = _shape("M28-22q4-3 8 0v6q-4 3-8 0zM31-20h5M31-17.5h5", SKIN, stroke_width=0.7)
    half = f"{pack}-bust{number}"
    return element(
        "g",
        _shape(svg.rectangle(-41, -88, 82, 176, 3), "#f7edd2", stroke="#b99a55"),
        element("g", *figure, hand, id=half),
        svg.use(half, -1),
        _shape("M-41-2H41V2H-41z", GILT, stroke_width=0.7),
        id=f"{pack}-court{number}",
        stroke=LINE,
        stroke_width=0.9,
        stroke_linejoin="round",
        stroke_linecap="round",
    )


def _sheet(inset: float, down: float = 0) -> str:
    left, top = inset - WIDTH / 2, inset - HEIGHT / 2
    return svg.rectangle(
        left + down / 2, top + down, -2 * left, -2 * top, max(ROUNDING - inset / 2, 4)
    )


def _back(pack: str, emblem: str) -> str:
    lattice = element(
        "pattern",
        element("rect", width=18, height=24, fill=WINE),
        _shape("M0 0L18 24M18 0L0 24", stroke="#d9ae5c", stroke_width=1.1),
        _shape("M9-3l2 3-2 3-2-3zM9 21l2 3-2 3-2-3z", "#d9ae5c"),
        id=f"{pack}-lattice",
        patternUnits="userSpaceOnUse",
        width=18,
        height=24,
    )
    return lattice + element(
        "g",
        svg.use(f"{pack}-blank"),
        _shape(_sheet(8), WINE),
        _shape(_sheet(14), f"url(#{pack}-lattice)", stroke="#e9c877", stroke_width=2),
        element("circle", r=31, fill=WINE, stroke="#e9c877", stroke_width=2.5),
        emblem,
        id=f"{pack}-back",
    )


def _index(pack: str, rank: int, index: str) -> str:
    """Return a corner's letter. Figures of two digits are narrowed to fit beside the pips."""
    narrow = f"scale({0.72 if len(index) > 1 else 0.82 if rank >= JACK else 1} 1)"
    letter = svg.text(0, 0, index, size=40, font_weight=700, letter_spacing=-2)
    return element("g", letter, id=f"{pack}-index{rank}", transform=f"translate(-57 -82){narrow}")


def defs(pack: str, indices: Sequence[str], emblem: str) -> str:
    """`indices` are what each rank's corner reads, and `emblem` is in the middle of the back."""
    shadows = [_shape(_sheet(-blur, 3), "#00000022") for blur in (0, 2, 4)]
    sheet = _shape(_sheet(0), f"url(#{pack}-paper)", stroke="#6d6450", stroke_width=1.2)
    wreath = element("circle", r=45, stroke_width=1.2) + _beads(svg.circle(0, 0, 51), GILT, 3, 8.01)
    return "".join(
        [
            svg.linear(f"{pack}-paper", "#fffef9", PAPER, "#f1e9d4"),
            element("g", *shadows, sheet, id=f"{pack}-blank"),
            element(
                "g", wreath, id=f"{pack}-wreath", fill="none", stroke=GILT, stroke_linecap="round"
            ),
            *(element("path", d=d, id=f"{pack}-suit{i}") for i, d in enumerate(SUIT_PATHS)),
            *(_index(pack, rank, index) for rank, index in enumerate(indices)),
            *(_court(pack, i, figure()) for i, figure in enumerate((_jack, _queen, _king))),
            _back(pack, emblem),
        ]
    )
