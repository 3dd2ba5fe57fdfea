"""Ticgotac's moves, beat by beat."""

from typing import cast

from tablier.core.drawing import svg
from tablier.core.drawing.scenes import Scene, replace
from tablier.games.ticgotac.drawing.stills import TicgotacStage
from tablier.games.ticgotac.rules.board import piece
from tablier.games.ticgotac.text import words


def tell(before: TicgotacStage, after: TicgotacStage) -> list[Scene]:
    """The piece leaves its tray and lands; then what it captures is carried off."""
    action, seat = cast(int, after.known.last_action), before.board.player
    kind, cell = before.board.kind_of(action), before.board.cell_of(action)
    landed = replace(after.still, say=" ".join(after.known.told), sound="place", ms=350)
    in_hand = after.in_well(seat, kind, piece(seat, kind), after.figure(cell).kind)
    beats = [replace(before.still, pieces=[*before.still.pieces, in_hand], say="", ms=20)]
    if before.known.legal and not after.board.lattice:  # the player already holds the piece
        beats = []
    taken = [before.figure(cell) for cell in words.captured(before.board, after.board)]
    if not taken:
        return [*beats, landed]
    struck = [svg.cross(each.x, each.y, after.layout.pitch * 0.16) for each in taken]
    x, y = after.layout.well(seat, 2)
    carried = [each._replace(x=x, y=y) for each in taken]
    return [
        *beats,
        replace(landed, pieces=[*landed.pieces, *taken], marks=[*landed.marks, *struck], ms=650),
        replace(landed, pieces=[*landed.pieces, *carried], sound="capture", ms=280),
        replace(landed, sound=None),
    ]
