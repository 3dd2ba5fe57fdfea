"""Puts a painter to work: whole pictures, and every scene that a turn can reach."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import filterfalse
from typing import Any

from tablier.core.drawing import svg
from tablier.core.drawing.known import Known, Screen
from tablier.core.drawing.painter import Painter
from tablier.core.drawing.scenes import Draft, Scene, Send, Table
from tablier.core.state import State

MOST_SCENES = 5000
NAMESPACE = "http://www.w3.org/2000/svg"


def painter_after(start: State[Any], moves: Sequence[str], screen: Screen) -> Painter[Any]:
    """Return the painter of the position that these legal moves lead to."""
    states = [start]
    for token in moves:
        states.append(states[-1].play(token))
    boards = [state.board() for state in states]
    return start.game.painter()(Known(start.game, boards, moves, len(moves), screen))


def first_scene(painter: Painter[Any]) -> Scene:
    """Return the scene in which nothing is chosen yet. It sends a lone legal move by itself."""
    scene, legal = painter.scene(None), painter.known.legal
    return replace(scene, auto=Send(*legal)) if len(legal) == 1 and scene.auto is None else scene


def reachable(painter: Painter[Any]) -> dict[Draft, Scene]:
    """Return the scene of each draft that touches and buttons can reach, None's first."""
    scenes: dict[Draft, Scene] = {}
    drafts: list[Draft] = [None]
    met = {*drafts}
    for draft in drafts:
        if len(scenes) == MOST_SCENES:
            raise RuntimeError(f"{painter.game.name} has more than {MOST_SCENES} scenes in a turn")
        scene = scenes[draft] = first_scene(painter) if draft is None else painter.scene(draft)
        leads = [*scene.touches.values(), *scene.buttons.values(), *(scene.cancel or ())]
        for lead in filterfalse(met.__contains__, leads):
            met.add(lead)
            if not isinstance(lead, Send):
                drafts.append(lead)
    return scenes


def picture(table: Table, scene: Scene | None = None, width: int | None = None) -> str:
    """Return a table, and a scene on it, as one SVG document."""
    scene = scene or Scene()
    pieces = [svg.placed(piece.x, piece.y, piece.art) for piece in scene.pieces]
    across, down = table.size
    return svg.element(
        "svg",
        svg.element("defs", table.defs),
        table.art,
        *scene.shades,
        *pieces,
        *scene.marks,
        xmlns=NAMESPACE,
        viewBox=f"0 0 {across} {down}",
        width=width or across,
        height=(width or across) * down / across,
    )


def badge(painter: Painter[Any], seat: int) -> str:
    """Return a seat's emblem as an SVG document."""
    return picture(
        Table((100, 100), painter.table().defs, svg.placed(50, 50, painter.badge(seat)), {})
    )
