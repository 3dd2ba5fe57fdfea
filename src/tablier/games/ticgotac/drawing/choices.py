"""The scenes of a turn. A draft is the kind of piece in hand, and the group being looked at."""

from functools import cached_property
from typing import cast

from tablier.core.drawing import svg
from tablier.core.drawing.scenes import Draft, Leads, Scene, Send, replace
from tablier.core.language import N_, _, ngettext
from tablier.games.ticgotac.drawing.layout import hand_spot
from tablier.games.ticgotac.drawing.stills import TicgotacStage
from tablier.games.ticgotac.rules.board import piece
from tablier.games.ticgotac.rules.geometry import BLOCK, GRID_CELLS, PEG, spot_name
from tablier.games.ticgotac.text import notation

PROMPTS = (N_("Put a peg on an empty spot."), N_("Put a block on an empty spot."))
SWITCHES = (N_("Use a peg"), N_("Use a block"))


class TicgotacChoices:
    def __init__(self, stage: TicgotacStage, waiting: str) -> None:
        self.stage, self.known, self.board = stage, stage.known, stage.board
        self.layout, self._still = stage.layout, replace(stage.still, say=waiting)
        self._holding: dict[int, Scene] = {}  # by the kind in hand

    def scene(self, draft: Draft) -> Scene:
        kind, group = self._read(draft)
        if kind not in self._holding:
            scene = self._choosing(kind) if self.known.legal else self._still
            looks = {
                self.layout.name(cell): self._draft(kind, head)
                for head, (cells, _liberties) in self.stage.groups.items()
                for cell in cells
            }
            self._holding[kind] = replace(scene, touches={**scene.touches, **looks})
        return self._holding[kind] if group is None else self._looking(kind, group)

    def attempt(self, draft: Draft, spot: str) -> str | None:
        for kind in (PEG, BLOCK):
            if spot == hand_spot(self.board.player, kind):
                return f"{notation.KINDS[kind]}a1" if kind not in self._kinds_left else None
        cell = next((cell for cell in self.stage.cells if self.layout.name(cell) == spot), None)
        return None if cell is None else self._token(self._read(draft)[0], cell)

    @cached_property
    def _kinds_left(self) -> list[int]:
        hand = self.board.hands[max(self.board.player, 0)]
        return [kind for kind in (PEG, BLOCK) if hand[kind]] or [PEG]

    def _read(self, draft: Draft) -> tuple[int, int | None]:
        return cast("tuple[int, int | None]", draft or (self._kinds_left[0], None))

    def _draft(self, kind: int, group: int | None = None) -> Draft:
        return None if (kind, group) == self._read(None) else (kind, group)

    def _token(self, kind: int, cell: int) -> str:
        return notation.KINDS[cell // GRID_CELLS if self.board.lattice else kind] + spot_name(cell)

    def _choosing(self, kind: int) -> Scene:
        seat, still = self.board.player, self._still
        touches: Leads = {
            self.layout.name(cell): Send(token, then=(kind, None) if kind else None)
            for cell in self.stage.cells
            if (token := self._token(kind, cell)) in self.known.legal
        }
        if self.board.lattice:
            say = _("Put a peg on a corner, or a block in a square.")
            return replace(still, touches=touches, say=say)
        touches |= {hand_spot(seat, each): self._draft(each) for each in self._kinds_left}
        held = self.stage.in_well(seat, kind, piece(seat, kind), f"piece{piece(seat, kind)}")
        x, y = held.x, held.y
        chosen = svg.rectangle(x - 56, y - 56, 112, 112, 24) if kind else svg.circle(x, y, 56)
        return replace(
            still,
            pieces=[*still.pieces, held],
            shades=[*still.shades, svg.stroke(chosen, width=6)],
            say=_(PROMPTS[kind]),
            touches=touches,
            buttons={
                _(SWITCHES[each]): self._draft(each) for each in self._kinds_left if each != kind
            },
            held=held,
        )

    def _looking(self, kind: int, head: int) -> Scene:
        scene, (group, liberties) = self._holding[kind], self.stage.groups[head]
        away = dict.fromkeys(map(self.layout.name, group), self._draft(kind))
        marks = [svg.stroke(self.stage.halo(cell), dashes="3 10") for cell in group]
        marks += [svg.dot(*self.layout.centre(cell), self.layout.pitch * 0.1) for cell in liberties]
        sentence = ngettext(
            "This group has one liberty left: {spots}.",
            "This group has {count} liberties: {spots}.",
            len(liberties),
        )
        say = sentence.format(count=len(liberties), spots=", ".join(map(spot_name, liberties)))
        return replace(
            scene,
            marks=[*scene.marks, *marks],
            say=say,
            touches={**scene.touches, **away},
            cancel=(self._draft(kind),),
        )
