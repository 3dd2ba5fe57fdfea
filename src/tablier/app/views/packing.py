"""Scenes as the browser receives them. `web/static/board/unpack.js` undoes the packing.

Pieces and marks are sent once a frame and then named by number, and a scene's labels and notes are
sent only where they differ from the first scene's.
"""

import zlib
from collections.abc import Hashable, Mapping, Sequence
from typing import Any

from tablier.core.drawing.painter import Painter
from tablier.core.drawing.scenes import Draft, Scene, Send, Table

Json = dict[str, Any]


def draft_name(draft: Draft) -> str:
    """Return a name that outlasts a reload, which a draft's place in the list need not."""
    return f"{zlib.crc32(repr(draft).encode()):x}"


def table(painter: Painter[Any], drawn: Table) -> Json:
    return {
        "size": drawn.size,
        "defs": drawn.defs,
        "art": drawn.art,
        "spots": [(name, s.outline, round(s.x), round(s.y)) for name, s in drawn.spots.items()],
        "zooms": drawn.zooms,
        "badges": [painter.badge(seat) for seat in range(painter.game.seats)],
    }


class Packer:
    """Packs the scenes of one frame: a turn's, by draft, and any stories."""

    def __init__(self, scenes: Mapping[Draft, Scene]) -> None:
        self._scenes, self._first = scenes, scenes[None]
        self._places = {draft: place for place, draft in enumerate(scenes)}
        self._pieces: dict[Any, int] = {}
        self._marks: dict[Any, int] = {}

    def story(self, beats: Sequence[Scene]) -> list[Json]:
        return [self._picture(beat) for beat in beats]

    def finish(self) -> Json:
        """Return the turn's scenes, and the pieces and marks that they and the stories name."""
        scenes = [self._scene(draft, scene) for draft, scene in self._scenes.items()]
        return {
            "scenes": scenes,
            "labels": self._first.labels,
            "notes": self._first.notes,
            "pieces": [(kind, art, round(x, 1), round(y, 1)) for kind, art, x, y in self._pieces],
            "marks": list(self._marks),
        }

    def _picture(self, scene: Scene) -> Json:
        packed: Json = {
            "pieces": _numbers(self._pieces, scene.pieces),
            "marks": _numbers(self._marks, scene.marks),
            "shades": _numbers(self._marks, scene.shades),
            "say": scene.say,
            "standings": scene.standings,
            "focus": scene.focus,
            "ms": scene.ms,
            "sound": scene.sound,
        }
        if scene.notes != self._first.notes:
            packed["notes"] = scene.notes
        return packed

    def _scene(self, draft: Draft, scene: Scene) -> Json:
        usual, labels = self._first.labels, {}
        if scene.labels is not usual:
            labels = dict.fromkeys(usual.keys() - scene.labels.keys(), "")
            labels |= {spot: text for spot, text in scene.labels.items() if usual.get(spot) != text}
        return self._picture(scene) | {
            "name": draft_name(draft),
            "labels": dict(sorted(labels.items())),
            "touches": {spot: self._lead(lead) for spot, lead in scene.touches.items()},
            "buttons": [(caption, self._lead(lead)) for caption, lead in scene.buttons.items()],
            "main": scene.main,
            "cancel": scene.cancel and self._places[scene.cancel[0]],
            "auto": scene.auto and self._lead(scene.auto),
            "held": scene.held and self._pieces[scene.held],
        }

    def _lead(self, lead: Draft | Send) -> int | Json:
        if isinstance(lead, Send):
            return {"send": lead.tokens, "then": draft_name(lead.then)}
        return self._places[lead]


def _numbers(pool: dict[Any, int], things: Sequence[Hashable]) -> list[int]:
    return [pool.setdefault(thing, len(pool)) for thing in things]
