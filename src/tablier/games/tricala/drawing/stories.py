"""Tricala's moves, beat by beat."""

from typing import cast

from tablier.core.drawing import svg
from tablier.core.drawing.scenes import Scene, Sound, replace
from tablier.games.tricala.drawing import marks, stills
from tablier.games.tricala.drawing.layout import TricalaLayout
from tablier.games.tricala.drawing.stills import TricalaStage
from tablier.games.tricala.rules.board import size
from tablier.games.tricala.rules.steps import Beat, beats
from tablier.games.tricala.text import words

BEATS: dict[str, tuple[int, Sound]] = {
    "place": (260, "drop"),
    "lift": (420, "slide"),
    "drop": (280, "drop"),
    "resow": (420, "slide"),
    "capture": (600, "capture"),
    "swap": (600, "slide"),
}
UNHURRIED = 14  # beats; a longer move then goes at twice the pace


def tell(before: TricalaStage, after: TricalaStage) -> list[Scene]:
    """Stones are lifted, fall one by one, and are sown on or carried to a bowl."""
    count = len(list(beats(before.board, cast(int, after.known.last_action))))
    seat = after.known.game.seat_title(before.board.player)
    scenes: list[Scene] = []
    for number, index in enumerate(range(len(after.turn) - count, len(after.turn))):
        beat = after.turn[index]
        if beat.deed == "lift" and before.known.legal:  # a drag has already moved the stones
            continue
        (ms, sound), say = BEATS[beat.deed], words.tell(beat, seat)
        if beat.deed == "capture":
            scenes.append(_struck(after.layout, scenes[-1], beat, say))
        bowls = after.bowls if beat.deed in ("place", "capture", "swap") else before.bowls
        shown = stills.picture(after.layout, beat.board, bowls, after.turn[: index + 1], beat.pit)
        hurried = number >= UNHURRIED and beat.deed != "capture"
        scenes.append(replace(shown, say=say, sound=sound, ms=ms // 2 if hurried else ms))
    return [*scenes, replace(after.still, say="", ms=220 if after.board.hand else 20)]


def _struck(layout: TricalaLayout, landed: Scene, capture: Beat, say: str) -> Scene:
    """Return the pause in which a pit is seen to be won, before it is emptied."""
    ring = marks.ring(layout, capture.pit, svg.ALARM, 8)
    gain = marks.gain(layout.centre(capture.pit), f"+{size(capture.heap)}")
    return replace(landed, marks=[*landed.marks, ring, gain], say=say, sound=None, ms=450)
