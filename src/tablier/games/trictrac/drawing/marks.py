"""What is drawn on Trictrac's board besides the pieces: numbers, rings, paths and items."""

import math
from functools import cache

from tablier.core.drawing import svg
from tablier.core.drawing.svg import element
from tablier.games.trictrac.drawing import art, pieces
from tablier.games.trictrac.drawing.layout import IN_LINE, TrictracLayout
from tablier.games.trictrac.rules.board import TrictracBoard
from tablier.games.trictrac.rules.geometry import (
    DIE_SPENT,
    HIGHER_DIE,
    OFF,
    QUARTER,
    RETURN_JAN,
    TALON,
)
from tablier.games.trictrac.text import jans
from tablier.games.trictrac.text.breakdown import Item

TRAIL = "#bfe6ff"


@cache
def numbers(layout: TrictracLayout, roller: int) -> str:
    size = layout.type_size
    numerals = [
        element("text", str(point), x=x, y=y + size * 0.35)
        for point in range(TALON, OFF)
        for x, y in [layout.number(roller, point)]
    ]
    return element(
        "g", *numerals, font_size=size, font_family=svg.SERIF, text_anchor="middle", fill=art.CREAM
    )


@cache
def forbidden(layout: TrictracLayout, roller: int, first: int) -> str:
    ground = layout.strip(roller, first, first + QUARTER - 1, layout.tip)
    return element("path", d=svg.rectangle(*ground), fill="url(#trictrac-forbidden)")


def top(layout: TrictracLayout, seat: int, point: int, count: int) -> svg.Point:
    """Return the centre of the last of some checkers, or the place of a first one."""
    return layout.checker(seat, point, max(count - 1, 0))


@cache
def count(layout: TrictracLayout, seat: int, point: int, checkers: int) -> str:
    """Return the figure on a pile, or beside a tray."""
    size, ink = layout.type_size + 4, pieces.INKS[seat]
    place = top(layout, seat, point, checkers)
    if point == OFF:
        place, ink = layout.on(seat, OFF, 30), art.CREAM
    return svg.text(*place, str(checkers), size=size, fill=ink, font_weight=700)


@cache
def ring(layout: TrictracLayout, seat: int, point: int, checkers: int, width: float = 5) -> str:
    return svg.ring(*top(layout, seat, point, checkers), layout.radius + 1, width=width)


@cache
def landing(layout: TrictracLayout, seat: int, point: int, below: int, dice: str) -> str:
    """Return a place where the checker in hand may go, with the dice that take it there."""
    x, y = layout.checker(seat, point, below)
    if point == OFF:
        outline = svg.rectangle(*layout.strip(seat, OFF, OFF, 52), 10)
        return svg.stroke(outline) + tag(layout, layout.on(seat, OFF, 80), dice)
    disc = svg.dot(x, y, layout.radius - 3)
    size = layout.type_size + (8 if len(dice) == 1 else -2)
    figure = svg.text(x, y, dice, size=size, fill=svg.INK, font_family=svg.SANS, font_weight=700)
    return disc + figure


def tag(layout: TrictracLayout, place: svg.Point, words: str, colour: str = svg.GOLD) -> str:
    """Return a few words, moved if need be to stay on the board."""
    half = layout.type_size * (0.31 * len(words) + 0.45)
    x = min(max(place[0], half), layout.extent[0] - half)
    return svg.tag(x, place[1], words, size=layout.type_size, colour=colour)


def _bend(layout: TrictracLayout, start: svg.Point, end: svg.Point) -> svg.Point:
    """Return the control point of an arc, which leans towards the middle line of the board."""
    axis = 0 if layout.tall else 1
    bend = [(start[0] + end[0]) / 2, (start[1] + end[1]) / 2]
    if (start[axis] - layout.half) * (end[axis] - layout.half) > 0:
        inner = min(start[axis], end[axis], key=lambda across: abs(across - layout.half))
        reach = 55 + abs(start[1 - axis] - end[1 - axis]) * 0.15
        bend[axis] = inner + math.copysign(reach, layout.half - inner)
    else:
        bend[1 - axis] += (end[1 - axis] - start[1 - axis]) * 0.2
    return bend[0], bend[1]


def arc(layout: TrictracLayout, start: svg.Point, end: svg.Point, head: float = 17) -> str:
    """Return the path of an arrow from the rim of one checker to that of another."""
    bend = _bend(layout, start, end)
    tail, tip = svg.toward(start, bend, layout.radius), svg.toward(end, bend, layout.radius + 4)
    back = svg.toward(tip, bend, head)
    aside_x, aside_y = (tip[1] - back[1]) * 0.55, (back[0] - tip[0]) * 0.55
    barbs = (back[0] + aside_x, back[1] + aside_y), tip, (back[0] - aside_x, back[1] - aside_y)
    curve = " ".join(svg.number(value) for value in (*bend, *tip))
    return f"{svg.line(tail)}Q{curve}{svg.line(*barbs)}"


@cache
def trail(layout: TrictracLayout, seat: int, start: int, left: int, end: int, below: int) -> str:
    """Return the trace of a move: where the checker was, and its way to where it is."""
    was, now = layout.checker(seat, start, left), layout.checker(seat, end, below)
    path = arc(layout, was, now, 13)
    if left < IN_LINE:
        path += svg.circle(*was, layout.radius - 3)
    return element("g", svg.stroke(path, colour=TRAIL, width=2.5), opacity=0.62)


def worths(layout: TrictracLayout, board: TrictracBoard, items: list[Item]) -> list[str]:
    """Return the items' points, each where it is earned. Each is in its receiver's colours."""
    seat, found = board.turn, []
    taken: list[svg.Point] = []
    for item in items:
        if item.jan in ("fill", "conserve") and item.at:
            # At the tip of a point that takes no token.
            place = layout.on(seat, item.at + (1 if item.at == RETURN_JAN else 4), layout.tip)
        elif item.targets[0]:
            places = [layout.checker(seat, item.targets[0][-1], below) for below in range(IN_LINE)]
            place = next(place for place in places if place not in taken)
        else:
            place = layout.at(seat, layout.along(3.5), layout.tip)
        taken.append(place)
        rim = svg.GOLD if item.receiver == seat else svg.ALARM
        found.append(svg.placed(*place, _counter(layout, item.receiver, f"+{item.points}", rim)))
    return found


def tally(layout: TrictracLayout, seat: int, points: int, state: str, rim: str) -> str:
    """Return points that a seat does not have yet, small enough to lie between the points."""
    x, y = layout.middle(1)
    figure = _counter(layout, seat, f"+{points}", rim)
    apart = layout.type_size
    return svg.placed(x, y - apart * 0.8, figure, scale=1.3) + tag(
        layout, (x, y + apart), state, rim
    )


def _counter(layout: TrictracLayout, seat: int, figure: str, rim: str) -> str:
    size = layout.type_size + 2
    width, height = size * (0.55 * len(figure) + 0.7), size * 1.3
    outline = svg.rectangle(-width / 2, -height / 2, width, height, 12)
    return (
        element("path", d=outline, fill=("#fffaf0", svg.INK)[seat])
        + svg.stroke(outline, colour=rim, width=2)
        + svg.text(0, 0, figure, size=size, fill=pieces.INKS[seat], font_weight=700)
    )


def drawn(
    layout: TrictracLayout, board: TrictracBoard, dice: tuple[int, int], item: Item
) -> list[str]:
    """Return an item with its name, and each way from its checker to its target."""
    seat, found = board.turn, []
    colour = svg.GOLD if item.receiver == seat else svg.ALARM
    busy = [layout.die(0), layout.die(1)]
    if item.jan in ("fill", "conserve") and item.at:
        ground = layout.strip(seat, item.at, item.at + QUARTER - 1, layout.tip)
        found.append(svg.stroke(svg.rectangle(*ground, 10), width=5))
    if item.jan == "helpless":
        found += [svg.cross(*layout.die(number), 24) for number in _unplayed(board, dice)]
    for starts, targets in zip(item.starts, item.targets, strict=True):
        for nth, (start, target) in enumerate(zip(starts, targets, strict=True)):
            here = top(layout, seat, start, board.count(seat, start) - starts[:nth].count(start))
            below = board.count(seat, target) + targets[:nth].count(target)
            there = layout.checker(seat, target, below)
            found += [
                svg.ring(*here, layout.radius + 1, colour=colour),
                svg.stroke(arc(layout, here, there), colour=colour, width=4.5),
                svg.ring(*there, layout.radius + 1, colour=colour, width=5),
            ]
            bend = _bend(layout, here, there)
            busy += [here, there, svg.toward(here, bend, math.dist(here, bend) / 2), bend]
            if item.jan == "false-hit":
                rests = [OFF - start - die for die in sorted(set(dice))]
                closed = [top(layout, 1 - seat, at, board.count(1 - seat, at)) for at in rests]
                found += [svg.cross(*place, layout.radius * 0.55) for place in closed]
    name = tag(layout, _clear_of(layout, busy), jans.NAMES[item.jan][0], colour)
    return [*found, *worths(layout, board, [item]), name]


def _unplayed(board: TrictracBoard, dice: tuple[int, int]) -> list[int]:
    """Return which dice no legal play spends."""
    thrown = board.copy()
    thrown.throw(*dice)
    if thrown.rank < DIE_SPENT:
        return [0, 1]
    return [1 if thrown.rank & HIGHER_DIE else 0]


def _clear_of(layout: TrictracLayout, busy: list[svg.Point]) -> svg.Point:
    """Return the place on the middle line that is farthest from all of these."""
    places = [layout.at(0, layout.along(column), 0) for column in (9.5, 8, 11, 6.4)]
    return max(places, key=lambda place: min(math.dist(place, other) for other in busy))
