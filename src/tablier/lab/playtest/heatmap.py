"""Openings as colours on the game's own board. A painter's scenes say where each is played."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

from tablier.core.drawing import svg
from tablier.core.drawing.known import Screen
from tablier.core.drawing.pictures import painter_after, picture, reachable
from tablier.core.drawing.scenes import Draft, Scene, Send, Spot
from tablier.core.state import State
from tablier.lab.playtest.openings import Opening, Openings
from tablier.lab.playtest.playing import kind_of

# Orange and blue stay apart for every kind of colour blindness.
WORSE, MIDDLE, BETTER = (224, 116, 34), (247, 243, 233), (52, 132, 204)
LEAST_REACH = 0.15  # the colours are never full nearer the mean than this, so that luck looks pale
MOST_MAPS = 4
LABEL_SIZES = 15, 40


@dataclass(frozen=True)
class HeatMap:
    picture: str
    moves: list[str]
    crowded: bool  # whether some spot stands for several moves, and shows the best of them


def reach(openings: Openings) -> float:
    """Return how far from the mean the colours are full."""
    return max(LEAST_REACH, *(abs(each.estimate - openings.mean.value) for each in openings.moves))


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


def _heat(spot: Spot, opening: Opening, openings: Openings) -> str:
    heat = (opening.estimate - openings.mean.value) / reach(openings)
    ends = zip(MIDDLE, BETTER if heat > 0 else WORSE, strict=True)
    fill = "#" + "".join(f"{round(pale + abs(heat) * (full - pale)):02x}" for pale, full in ends)
    return svg.element(
        "path", d=spot.outline, fill=fill, fill_opacity=0.9, stroke=svg.INK, stroke_width=2
    )


def _label(spot: Spot, opening: Opening, size: float) -> str:
    sign = {"better": "▲", "worse": "▼", None: ""}[opening.stands_out]
    words = f"{sign}{100 * opening.estimate:.0f}"
    return svg.text(
        spot.x, spot.y, words, size=size, fill=svg.INK, font_family=svg.SANS, font_weight=700
    )
