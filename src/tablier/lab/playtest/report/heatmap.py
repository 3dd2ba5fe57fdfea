"""Openings as colours on the game's own board. A painter's scenes say where each is played."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations
from typing import Any

from tablier.core.drawing import svg
from tablier.core.drawing.known import Screen
from tablier.core.drawing.pictures import painter_after, picture, reachable
from tablier.core.drawing.scenes import Draft, Scene, Send, Spot
from tablier.core.state import State
from tablier.lab.playtest.analysis.openings import Opening, Openings
from tablier.lab.playtest.play.playing import kind_of

# Orange and blue stay apart for every kind of colour blindness.
WORSE, MIDDLE, BETTER = (224, 116, 34), (247, 243, 233), (52, 132, 204)
LEAST_REACH = 0.15  # the colours are never full nearer the mean than this, so that luck looks pale
MOST_MAPS = 4
LABEL_SIZES = 15, 40
LONGEST_NAME = 4  # of a move that is written under its estimate


@dataclass(frozen=True)
class HeatMap:
    picture: str
    moves: list[str]
    crowded: bool  # whether some spot stands for several moves, and shows the best of them


def _reach(openings: Openings) -> float:
    """Return how far from the mean the colours are full."""
    return max(LEAST_REACH, *(abs(each.estimate - openings.mean.value) for each in openings.moves))


def scale(openings: Openings) -> list[tuple[float, str]]:
    """Return the lowest score that the colours can show, the mean and the highest, with theirs."""
    mean, far = openings.mean.value, _reach(openings)
    return [(at, _colour(at, openings)) for at in (max(mean - far, 0), mean, min(mean + far, 1))]


def heat_maps(start: State[Any], openings: Openings) -> list[HeatMap]:
    """Return a map for each kind of move that shares spots with another; none without spots."""
    painter = painter_after(start, (), Screen(seat=start.player, acts=True))
    places = spots_of(reachable(painter))
    placed = [
        replace(opening, move=move)
        for opening in openings.moves
        for move in (opening.move, *opening.mirrors)
        if move in places
    ]
    table = painter.table()
    # The bare position: the mover's own screen would hint at its moves, under the colours.
    scene = painter_after(start, (), Screen(seat=start.player)).scene(None)
    maps = []
    for layer in _layers(placed, places):
        best = {places[opening.move]: opening for opening in reversed(layer)}
        size = _label_size([table.spots[name] for name in best])
        marks = [_heat(table.spots[name], each, openings) for name, each in best.items()]
        marks += [_label(table.spots[name], each, size) for name, each in best.items()]
        drawn = picture(table, replace(scene, marks=[*scene.marks, *marks]))
        maps.append(HeatMap(drawn, [each.move for each in layer], len(best) < len(layer)))
    return maps


def spots_of(scenes: Mapping[Draft, Scene]) -> dict[str, str]:
    """Return the spot that is touched last on the shortest way to each move that needs one."""
    last: dict[Draft, str | None] = {None: None}
    found: dict[str, str] = {}
    for draft, scene in scenes.items():
        buttons = [(last.get(draft), lead) for lead in scene.buttons.values()]
        for spot, lead in [*scene.touches.items(), *buttons]:
            if not isinstance(lead, Send):
                last.setdefault(lead, spot)
            elif spot is not None and len(lead.tokens) == 1:
                found.setdefault(lead.tokens[0], spot)
    return found


def _layers(openings: Sequence[Opening], places: Mapping[str, str]) -> list[list[Opening]]:
    """Keep each kind of move together, and put kinds on one map while no spots clash."""
    kinds = defaultdict(list)
    for opening in openings:
        kinds[kind_of(opening.move)].append(opening)
    layers: list[list[Opening]] = []
    for _kind, some in sorted(kinds.items()):
        spots = {places[opening.move] for opening in some}
        free = [each for each in layers if spots.isdisjoint(places[one.move] for one in each)]
        if free or len(layers) == MOST_MAPS:
            (free or layers)[-1].extend(some)
        else:
            layers.append(some)
    return [sorted(layer, key=lambda opening: -opening.estimate) for layer in layers]


def _label_size(spots: Sequence[Spot]) -> float:
    gaps = (math.dist(one[1:], other[1:]) for one, other in combinations(spots, 2))
    return min(max(min(gaps, default=math.inf) / 2.8, LABEL_SIZES[0]), LABEL_SIZES[1])


def _colour(score: float, openings: Openings) -> str:
    heat = (score - openings.mean.value) / _reach(openings)
    ends = zip(MIDDLE, BETTER if heat > 0 else WORSE, strict=True)
    return "#" + "".join(f"{round(pale + abs(heat) * (full - pale)):02x}" for pale, full in ends)


def _heat(spot: Spot, opening: Opening, openings: Openings) -> str:
    fill = _colour(opening.estimate, openings)
    return svg.element(
        "path", d=spot.outline, fill=fill, fill_opacity=0.9, stroke=svg.INK, stroke_width=2
    )


def _label(spot: Spot, opening: Opening, size: float) -> str:
    sign = {"better": "▲", "worse": "▼", None: ""}[opening.stands_out]
    words = f"{sign}{100 * opening.estimate:.0f}"
    text = partial(svg.text, spot.x, fill=svg.INK, font_family=svg.SANS)
    if len(opening.move) > LONGEST_NAME:
        return text(spot.y, words, size=size, font_weight=700)
    # The colour hides any name that the board gives the spot.
    name = text(spot.y + 0.65 * size, opening.move, size=0.6 * size)
    return text(spot.y - 0.25 * size, words, size=size, font_weight=700) + name
