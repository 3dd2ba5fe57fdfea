"""Trifecta's moves, beat by beat."""

from typing import cast

from tablier.core.drawing.scenes import Scene, replace
from tablier.games.trifecta.drawing import marks, stills
from tablier.games.trifecta.drawing.stills import TrifectaStage
from tablier.games.trifecta.drawing.touches import acted, is_conquest
from tablier.games.trifecta.rules import armies, pressure
from tablier.games.trifecta.rules.creatures import ASPECTS
from tablier.games.trifecta.text import words


def tell(before: TrifectaStage, after: TrifectaStage) -> list[Scene]:
    """The piece goes; each that falls is weighed against its armor, and then carried off."""
    action, board = cast(int, after.known.last_action), before.board
    told = after.known.told[0]
    if action == board.passing:
        return [replace(after.still, say=told, ms=900)]
    if is_conquest(action):
        return [replace(after.still, say=told, sound="score", ms=1100)]
    piece, pressed = board.actor(action), acted(board, action)
    landed = replace(
        before.still,
        pieces=stills.with_figure(before.still, stills.figure(pressed, piece)),
        marks=[],
        shades=stills.furniture(before.known) + stills.trail(board, action),
        say=told,
        sound="place" if board.kinds[piece] < ASPECTS else "slide",
        ms=200 if before.known.legal else 650,
    )
    fallen = armies.in_reading_order(pressed, pressure.fallen(pressed, board.player))
    if not fallen:
        return [replace(after.still, say=told, sound=landed.sound, ms=landed.ms)]
    weighed = [
        replace(
            landed,
            marks=marks.pressed(after.layout, pressed, fallen[: i + 1]),
            say=words.fall(pressed, target),
            sound=None,
            ms=700 if before.known.legal else 1400,
        )
        for i, target in enumerate(fallen)
    ]
    beats = [landed, *weighed, replace(after.still, sound="capture", ms=500)]
    return beats + [
        replace(after.still, say=sentence, ms=1500)
        for sentence in words.aftermath(board, after.board)
    ]
