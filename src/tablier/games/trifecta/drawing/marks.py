"""What is drawn on Trifecta's chamber: choices, trails, pressure against armor, and dangers."""

import math
from functools import cache, lru_cache

from tablier.core.drawing import svg
from tablier.core.drawing.svg import element
from tablier.games.trifecta.drawing import emblems, piece_art
from tablier.games.trifecta.drawing.layout import UNIT, Tiles, TrifectaLayout, outline
from tablier.games.trifecta.rules import pressure
from tablier.games.trifecta.rules.board import Chamber
from tablier.games.trifecta.rules.creatures import NO_PIECE, THE_GIGAS
from tablier.games.trifecta.rules.footprints import TILES
from tablier.games.trifecta.rules.geometry import CENTRES, IVORY, KEEPS, SEATS, TILE_AT, links

TRAIL = "#6fe0bd"  # unlike any faction's colour, and the gold of a choice
CHIP = 31  # from one figure of a tally to the next


def tiles_of(board: Chamber, piece: int) -> Tiles:
    return TILES[board.footprints[piece]]


@cache
def halo(layout: TrifectaLayout, tiles: Tiles, colour: str = svg.GOLD, width: float = 5.5) -> str:
    """Return a glowing floor for a piece to stand on."""
    shape = outline(tiles, 1.5 if len(tiles) == 1 else -1.5, 5)
    floor = element("path", d=shape, fill=colour, opacity=0.6)
    return layout.at(tiles, floor, svg.stroke(shape, colour=colour, width=width))


def _rim(piece: int, owner: int, tiles: Tiles) -> str:
    if piece == THE_GIGAS:
        return outline(tiles, 1.5, 8)
    return outline(tiles, 5, 15) if len(tiles) > 1 else piece_art.base(owner)


def ready(board: Chamber, piece: int) -> str:
    """Return the glow round a piece that can move."""
    tiles = tiles_of(board, piece)
    return _glow(board.size, tiles, _rim(piece, board.owner(piece), tiles))


@lru_cache(svg.REMEMBERED)
def _glow(size: int, tiles: Tiles, shape: str) -> str:
    glow = element("path", d=shape, stroke="#ffb81f", stroke_width=15, opacity=0.6)
    edge = element("path", d=shape, stroke="#fff3c4", stroke_width=7)
    return TrifectaLayout(size).at(tiles, element("g", glow, edge, fill="none"))


@cache
def vacated(layout: TrifectaLayout, tiles: Tiles, colour: str) -> str:
    shape = outline(tiles, 6, 6)
    floor = element("path", d=shape, fill=colour, opacity=0.28)
    return layout.at(tiles, floor, svg.stroke(shape, colour=colour, width=2, dashes="5 9"))


def defs() -> str:
    parts = []
    for ivory, tile in ((1, 0), (0, 2)):
        shape = outline((tile,), 5, 6)
        floor = element(
            "path",
            d=shape,
            fill=svg.GOLD,
            fill_opacity=0.4 if ivory else 0.16,
            stroke="#a9780c" if ivory else svg.GOLD,
            stroke_width=2,
        )
        parts.append(element("g", floor, id=f"trifecta-open{ivory}"))
    burst = element("path", d=emblems.BURST, fill=svg.ALARM, stroke=svg.INK, stroke_width=2.5)
    return "".join(parts) + (
        element("g", svg.dot(0, 0, 8.5), id="trifecta-dot")
        + element("g", burst, id="trifecta-burst")
    )


@cache
def destination(layout: TrifectaLayout, tile: int, captures: bool, faint: bool) -> str:
    """Return the mark of a tile that can be reached; `faint` while another is being tried."""
    sign = svg.use("trifecta-burst" if captures else "trifecta-dot", 0.62 if faint else 1)
    return layout.at((tile,), "" if faint else svg.use(f"trifecta-open{IVORY[tile]:d}"), sign)


@lru_cache(svg.REMEMBERED)
def way(layout: TrifectaLayout, start: Tiles, end: Tiles, colour: str) -> str:
    """Return an arrow from the tiles that a piece has left, up to its edge."""
    source = layout.centre(tuple(tile for tile in start if tile not in end))
    target = min((layout.centre((tile,)) for tile in end), key=lambda at: math.dist(at, source))
    edge = UNIT * layout.scale
    if math.dist(source, target) < 0.5 * edge or source == layout.centre(end):
        return ""
    tail, head = svg.toward(source, target, -0.08 * edge), svg.toward(target, source, 0.35 * edge)
    return svg.arrow(tail, head, colour=colour, width=0.04 * edge, head=0.13 * edge)


def trail(layout: TrifectaLayout, start: Tiles, end: Tiles) -> list[str]:
    """Return the marks of a move that has been made."""
    if start == end:
        return [halo(layout, end, TRAIL, 3)]
    return [
        vacated(layout, start, TRAIL),
        halo(layout, end, TRAIL, 3),
        way(layout, start, end, TRAIL),
    ]


def grave(layout: TrifectaLayout, tiles: Tiles) -> str:
    return vacated(layout, tiles, svg.ALARM) + layout.at(tiles, svg.cross(0, 0, 8))


def _figure(count: int, colour: str, y: float = 0) -> str:
    return svg.text(0, y, str(count), size=22, fill=colour, font_family=svg.SANS, font_weight=700)


@cache
def _chip(seat: int, count: int) -> str:
    shape = piece_art.base(seat, 14)
    rim = element("path", d=shape, stroke=svg.INK, stroke_width=5)
    fill = piece_art.ENAMELS[seat][1]
    face = element("path", d=shape, fill=fill, stroke="#fff6e0", stroke_width=1.5)
    return rim + face + _figure(count, piece_art.INKS[seat])


@cache
def _shield(armor: int, contested: bool) -> str:
    """A contested piece's shield is cracked."""
    steel = "#ffc9bd" if contested else "#eef1f6"
    plate = piece_art.silhouette(emblems.SHIELD, 0.36, fill=steel, stroke=svg.INK, stroke_width=7)
    crack = element("path", d="M12 -14L5 -11L9 -8L14 -6z", fill=svg.INK) if contested else ""
    return plate + crack + _figure(armor, svg.INK, -0.5)


def tally(layout: TrifectaLayout, board: Chamber, target: int, seats: list[int]) -> str:
    """Return the pressure of each of these seats on a piece, beside its armor."""
    counts = {seat: pressure.pressure_on(board, target, seat) for seat in seats}
    row = [_chip(seat, count) for seat, count in counts.items() if count]
    row.append(_shield(pressure.armor(board, target), bool(pressure.is_contested(board, target))))
    return _above(layout, tiles_of(board, target), *row)


@lru_cache(maxsize=2048)
def _above(layout: TrifectaLayout, tiles: Tiles, *row: str) -> str:
    rise = -40 if len(tiles) > 1 else -33
    placed = [svg.placed(CHIP * (i - (len(row) - 1) / 2), rise, each) for i, each in enumerate(row)]
    return layout.at(tiles, *placed)


def thrusts(layout: TrifectaLayout, board: Chamber, target: int, seats: list[int]) -> list[str]:
    """Return a wedge across each edge on which these seats press a piece."""
    pressers = sum(map(board.factions.__getitem__, seats))
    return [
        _thrust(layout, start, tile)
        for start, tile in _edges(tiles_of(board, target))
        if (piece := board.piece_on(start)) != NO_PIECE and pressers >> piece & 1
    ]


@cache
def _edges(tiles: Tiles) -> list[tuple[int, int]]:
    """Return each tile that lies across an edge from one of these, with that one."""
    return [(TILE_AT[at], tile) for tile in tiles for at in links(CENTRES[tile]) if at in TILE_AT]


@cache
def _thrust(layout: TrifectaLayout, start: int, end: int) -> str:
    (x, y), (to_x, to_y) = layout.centre((start,)), layout.centre((end,))
    wedge = element(
        "path",
        d="M10 0L-8 -11L-4 0L-8 11z",
        fill="#fff",
        stroke=svg.INK,
        stroke_width=2.5,
        stroke_linejoin="round",
        transform=f"rotate({math.degrees(math.atan2(to_y - y, to_x - x)):.0f})",
    )
    return layout.at((start, end), wedge)


def rivals_of(board: Chamber, piece: int) -> list[int]:
    return [seat for seat in range(SEATS) if seat != board.owner(piece)]


def _doom(board: Chamber, target: int) -> str:
    """Return the mark of a piece that falls. The Gigas only changes sides, so it is ringed."""
    if target == THE_GIGAS:
        return svg.ring(0, 0, 33, width=5)
    rim = _rim(target, board.owner(target), tiles_of(board, target))
    veil = element("path", d=rim, fill=svg.INK, opacity=0.55)
    return veil + svg.cross(0, 0, 11 + 4 * len(tiles_of(board, target)))


def pressed(layout: TrifectaLayout, board: Chamber, targets: list[int]) -> list[str]:
    """Return what the mover does to each target."""
    seat, under, over = board.player, [], []
    fallen = pressure.fallen(board, seat)
    for target in targets:
        if fallen >> target & 1:
            under.append(layout.at(tiles_of(board, target), _doom(board, target)))
        under += thrusts(layout, board, target, [seat])
        over.append(tally(layout, board, target, [seat]))
    return under + over


def danger(layout: TrifectaLayout, start: Tiles, ruler: int) -> str:
    """Return the warning that a piece can take a keep."""
    keep = (KEEPS[layout.size][ruler],)
    border = svg.stroke(outline(keep, 0, 5), colour=svg.ALARM, width=5)
    sign = svg.tag(*((40, -22), (14, -56), (-14, -56))[ruler], "!", size=26, colour=svg.ALARM)
    end, edge = layout.centre(keep), UNIT * layout.scale
    source = min((layout.centre((tile,)) for tile in start), key=lambda at: math.dist(at, end))
    tail, head = svg.toward(source, end, 0.18 * edge), svg.toward(end, source, 0.16 * edge)
    arrow = svg.arrow(tail, head, colour=svg.ALARM, width=0.045 * edge, head=0.14 * edge)
    return layout.at(keep, border, sign) + arrow


def crown(layout: TrifectaLayout, keep: int) -> str:
    gold = piece_art.silhouette(
        emblems.CROWN, 0.44, fill=svg.GOLD, stroke=svg.INK, stroke_width=12, paint_order="stroke"
    )
    return layout.at((keep,), svg.placed(0, -42, gold))
