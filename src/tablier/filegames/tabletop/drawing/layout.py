"""Where the board and the zones lie: rivals above, what is shared between, one's own below.

It depends on which zones there are, and not on what they hold, so the table keeps still. Several
arrangements are tried, and the one that a screen can show largest is kept.
"""

import math
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from tablier.core.drawing.playing_cards import HEIGHT, WIDTH
from tablier.core.drawing.scenes import Box
from tablier.core.drawing.svg import Point
from tablier.filegames.tabletop.drawing import slabs
from tablier.filegames.tabletop.model.parts import CARD_KINDS, BoardShape, Zone

RIM, GAP, INSET, CAPTION = 26, 16, 8, 42
FAR, SHARED = 0.6, 0.86  # the scale of rivals' things, and of nobody's
LINE, LETTERS = 40, 34  # of a value in words
THICKNESS = 12
TALL_ROOM, WIDE_ROOM = (350, 400), (900, 690)
WIDTHS = 560, 620, 680, 760, 840, 920, 1020, 1180, 1360, 1600, 2000


class Need(NamedTuple):
    """All that the layout may know of a zone."""

    kind: str
    seat: int | None
    narrow: bool
    letters: int  # of its name
    length: int  # a value's lines, or a track's spaces


class Berth(NamedTuple):
    box: Box  # its caption is just above
    scale: float
    heads: bool = False  # whether it is its seat's first, whose caption names the seat


@dataclass(eq=False)
class Arrangement:
    size: Point = (0, 0)
    board: Box | None = None
    berths: dict[int, Berth] = field(default_factory=dict)  # by zone
    panels: dict[int, Box] = field(default_factory=dict)  # by seat


def wrapped(zone: Zone) -> list[str]:
    return [part for line in zone.lines for part in textwrap.wrap(line, LETTERS) or [""]]


def need_of(zone: Zone) -> Need:
    count = len(zone.things) if zone.kind == "track" else len(wrapped(zone))
    return Need(zone.kind, zone.seat, zone.narrow, min(len(zone.name), 16), count)


def track_grid(count: int, width: float) -> tuple[int, int, float]:
    """Return a track's columns, its rows, and the side of a space."""
    most = max(int((width - 2 * INSET) // (70 if count <= 32 else 54 if count <= 64 else 44)), 1)
    rows = math.ceil(count / most)
    columns = math.ceil(count / rows)
    return columns, rows, min((width - 2 * INSET) / columns, 84)


@lru_cache(maxsize=64)
def arranged(
    shape: BoardShape | None, needs: tuple[Need, ...], near: int, seats: int, tall: bool
) -> Arrangement:
    board = None
    if shape:
        _x, _y, across, down = slabs.bounds(shape)
        longest = min(max(max(across, down) * 92, 560), 900) if needs else 1000
        board = across * longest / max(across, down), down * longest / max(across, down)
        if not needs:
            return Arrangement((board[0], board[1] + THICKNESS), Box(0, 0, *board))
    room = TALL_ROOM if tall else WIDE_ROOM

    def largeness(each: Arrangement) -> float:
        """Of two that show things at about one size, the one that fills the room is roomier."""
        scale = min(room[0] / each.size[0], room[1] / each.size[1], 0.95)
        return float(scale * (scale * scale * each.size[0] * each.size[1]) ** 0.15)

    return max(_candidates(board, needs, near, seats), key=largeness)


def _candidates(
    board: Point | None, needs: Sequence[Need], near: int, seats: int
) -> Iterator[Arrangement]:
    owners = [(near + step) % seats for step in range(seats)]
    owners = [seat for seat in owners if any(need.seat == seat for need in needs)]
    rivals = [seat for seat in owners if seat != near]
    for columns in range(min(len(rivals), 4), 0, -1) or [1]:
        for width in WIDTHS:
            if (width + GAP) / columns < 290:
                continue
            if not board or board[0] <= width:
                yield _stacked(board, needs, near, rivals, columns, width, RIM)
        for width in (320, 440, 560, 760) if board else ():
            if board and (width + GAP) / columns >= 290:
                made = _stacked(None, needs, near, rivals, columns, width, RIM + board[0] + GAP)
                height = max(made.size[1], board[1] + THICKNESS + 2 * RIM)
                made.board = Box(RIM, (height - board[1] - THICKNESS) / 2, *board)
                yield _lowered(made, (height - made.size[1]) / 2)


def _lowered(made: Arrangement, by: float) -> Arrangement:
    """Centre the zones beside a taller board."""
    for at, berth in made.berths.items():
        made.berths[at] = berth._replace(box=berth.box._replace(y=berth.box.y + by))
    made.panels = {seat: box._replace(y=box.y + by) for seat, box in made.panels.items()}
    made.size = made.size[0], made.size[1] + 2 * by
    return made


def _stacked(
    board: Point | None,
    needs: Sequence[Need],
    near: int,
    rivals: Sequence[int],
    columns: int,
    width: float,
    left: float,
) -> Arrangement:
    made, y = Arrangement(), float(RIM)

    def panels(row: Sequence[int], scale: float, each: float) -> float:
        start = left + (width - len(row) * (each + GAP) + GAP) / 2
        xs = [start + at * (each + GAP) for at in range(len(row))]
        height = INSET + max(
            _flow(made, needs, seat, Box(x + INSET, y, each - 2 * INSET, 0), scale)
            for seat, x in zip(row, xs, strict=True)
        )
        made.panels |= {seat: Box(x, y, each, height) for seat, x in zip(row, xs, strict=True)}
        return height + GAP

    for first in range(0, len(rivals), columns):
        y += panels(rivals[first : first + columns], FAR, (width + GAP) / columns - GAP)
    if board:
        made.board = Box(left + (width - board[0]) / 2, y, *board)
        y += board[1] + THICKNESS + GAP
    if shared := _flow(made, needs, None, Box(left, y - 6, width, 0), SHARED):
        y += shared - 6 + GAP
    if any(need.seat == near for need in needs):
        y += panels([near], 1, width)
    made.size = left + width + RIM, y - GAP + RIM
    return made


def _flow(
    made: Arrangement, needs: Sequence[Need], seat: int | None, room: Box, scale: float
) -> float:
    """Set one owner's zones in rows, and return their height."""
    own = [at for at, need in enumerate(needs) if need.seat == seat]
    least = {
        at: min(_least_width(needs[at], scale, seat is not None and at == own[0]), room.width)
        for at in own
    }
    rows: list[list[int]] = []
    for at in own:
        if not rows or sum(least[each] + GAP for each in rows[-1]) + least[at] > room.width:
            rows.append([])
        rows[-1].append(at)
    y = room.y
    for row in rows:
        growing = [at for at in row if not needs[at].narrow]
        spare = room.width + GAP - sum(least[at] + GAP for at in row)
        widths = {at: least[at] + (spare / len(growing) if at in growing else 0) for at in row}
        height = max(_height(needs[at], widths[at], scale) for at in row)
        if seat is not None and not growing:  # or the seat's name would be squeezed
            widths = {at: widths[at] + spare / len(row) for at in row}
        x = room.x + (spare / 2 if seat is None and not growing else 0)
        for at in row:
            heads = seat is not None and at == own[0]
            made.berths[at] = Berth(Box(x, y + CAPTION, widths[at], height), scale, heads)
            x += widths[at] + GAP
        y += CAPTION + height
    return y - room.y


def _least_width(need: Need, scale: float, heads: bool) -> float:
    if need.kind == "track":
        return math.inf
    caption = 14 * need.letters + (190 if heads else 12)
    if need.narrow:
        return max(caption, WIDTH * scale + 2 * INSET + 8 if need.kind in CARD_KINDS else 130)
    return max(caption, 400 * scale, 330 if need.kind == "value" else 0)


def _height(need: Need, width: float, scale: float) -> float:
    if need.kind in CARD_KINDS:
        return HEIGHT * scale + 2 * INSET
    if need.kind == "track":
        _columns, rows, side = track_grid(need.length, width)
        return rows * side + 2 * INSET
    if need.kind == "value":
        return need.length * LINE + 3 * INSET
    return 100 * scale + 2 * INSET


def slots(count: int, box: Box, size: Point, closest: float) -> tuple[list[Point], float]:
    """Return the centres of things in a zone, and how much they must shrink.

    They overlap until only `closest` of each one's width shows, and then take more rows.
    """
    width, height = box.width - 2 * INSET, box.height - 2 * INSET
    for rows in range(1, count + 1):
        columns, drop = math.ceil(count / rows), 0.46 if closest < 1 else 1.08
        shrink = min(height / size[1] / (1 + drop * (rows - 1)), 1)
        one = size[0] * shrink
        shrink *= min(width / (one * (1 + closest * (columns - 1))), 1)
        following = height / size[1] / (1 + drop * rows)
        if shrink >= min(following, 1):
            break
    else:
        return [], 1
    one, tall = size[0] * shrink, size[1] * shrink
    pitch = min((width - one) / max(columns - 1, 1), one * 1.08)
    found = []
    for at in range(count):
        row, column = divmod(at, columns)
        in_row = min(columns, count - row * columns)
        x = box.x + box.width / 2 + (column - (in_row - 1) / 2) * pitch
        found.append((x, box.y + box.height / 2 + (row - (rows - 1) / 2) * tall * drop))
    return found, shrink
