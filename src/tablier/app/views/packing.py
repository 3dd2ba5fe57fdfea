"""Scenes as the browser receives them. `web/static/board/unpack.js` undoes the packing.

Pieces and marks are sent once a frame and then named by number, and a scene's labels and notes are
sent only where they differ from the first scene's.
"""

import zlib
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from tablier.core.drawing.painter import Painter
from tablier.core.drawing.scenes import Draft, Piece, Scene, Send, Table
from tablier.core.drawing.svg import REMEMBERED

Json = dict[str, Any]


@lru_cache(REMEMBERED)
def draft_name(draft: Draft) -> str:
    """Return a name that outlasts a reload, which a draft's place in the list need not."""
    return f"{zlib.crc32(repr(draft).encode()):x}"


def checksum(drawn: Table) -> int:
    return _checksum(drawn.size, drawn.defs, drawn.art, *drawn.spots)


@lru_cache(maxsize=64)
def _checksum(*parts: Hashable) -> int:
    return zlib.crc32(repr(parts).encode())


def table(painter: Painter[Any], drawn: Table) -> Json:
    return {
        "size": drawn.size,
        "defs": drawn.defs,
        "art": drawn.art,
        "spots": [(name, s.outline, round(s.x), round(s.y)) for name, s in drawn.spots.items()],
        "zooms": drawn.zooms,
        "badges": [painter.badge(seat) for seat in range(painter.game.seats)],
    }


class _Numbers(dict[Any, int]):
    """Numbers things in the order in which they are first looked up."""

    def __missing__(self, thing: Hashable) -> int:
        return self.setdefault(thing, len(self))


class _Leads(dict[Draft | Send, int | Json]):
    """Each lead as it is sent: the moves, or a draft's place among the scenes."""

    def __init__(self, drafts: Iterable[Draft]) -> None:
        super().__init__({draft: place for place, draft in enumerate(drafts)})
        self.drafts = len(self)

    def __missing__(self, lead: Draft | Send) -> int | Json:
        if isinstance(lead, Send):
            return self.setdefault(lead, {"send": lead.tokens, "then": draft_name(lead.then)})
        self.drafts += 1
        return self.setdefault(lead, self.drafts - 1)


class Packer:
    """Packs the scenes of one message: a turn's, by draft, and any stories.

    A draft that they lead to, and that is not among them, gets the place that it has among all.
    """

    def __init__(self, scenes: Mapping[Draft, Scene]) -> None:
        self._scenes, self._first, self._leads = scenes, scenes[None], _Leads(scenes)
        self._pieces, self._marks = _Numbers(), _Numbers()
        self._labels: dict[int, dict[str, str]] = {id(self._first.labels): {}}  # scenes share them

    def story(self, beats: Sequence[Scene]) -> list[Json]:
        return [self._picture(beat) for beat in beats]

    def finish(self) -> Json:
        """Return the turn's scenes, and the pieces and marks that they and the stories name."""
        scenes = [self._scene(draft, scene) for draft, scene in self._scenes.items()]
        return {
            "scenes": scenes,
            "partial": self._leads.drafts > len(scenes),
            "labels": self._first.labels,
            "notes": self._first.notes,
            "pieces": [*map(_rounded, self._pieces)],
            "marks": list(self._marks),
        }

    def _picture(self, scene: Scene) -> Json:
        mark = self._marks.__getitem__
        packed: Json = {
            "pieces": [*map(self._pieces.__getitem__, scene.pieces)],
            "marks": [*map(mark, scene.marks)],
            "shades": [*map(mark, scene.shades)],
            "say": scene.say,
            "standings": scene.standings,
            "focus": scene.focus,
            "ms": scene.ms,
            "sound": scene.sound,
        }
        if scene.waits:
            packed["waits"] = True
        if scene.notes != self._first.notes:
            packed["notes"] = scene.notes
        return packed

    def _scene(self, draft: Draft, scene: Scene) -> Json:
        lead, touches = self._leads.__getitem__, scene.touches
        return self._picture(scene) | {
            "name": draft_name(draft),
            "labels": self._changes(scene.labels),
            "touches": dict(zip(touches, map(lead, touches.values()), strict=True)),
            "buttons": [(caption, lead(each)) for caption, each in scene.buttons.items()],
            "main": scene.main,
            "cancel": scene.cancel and lead(scene.cancel[0]),
            "auto": scene.auto and lead(scene.auto),
            "held": scene.held and self._pieces[scene.held],
        }

    def _changes(self, labels: Mapping[str, str]) -> dict[str, str]:
        if id(labels) not in self._labels:
            usual = self._first.labels
            changed = [(spot, text) for spot, text in labels.items() if usual.get(spot) != text]
            changed += [(spot, "") for spot in usual.keys() - labels.keys()]
            self._labels[id(labels)] = dict(sorted(changed))
        return self._labels[id(labels)]


@lru_cache(REMEMBERED)
def _rounded(piece: Piece) -> tuple[str, str, float, float]:
    return piece.kind, piece.art, _tenths(piece.x), _tenths(piece.y)


def _tenths(value: float) -> float:
    """The cache takes 10 for 10.0, and 0.0 for -0.0, so each pair must be written one way."""
    value = round(value, 1)
    return int(value) if value == int(value) else value
