"""Ticgotac's board in the browser: its settings, table, scenes and stories put together."""

from functools import cached_property, lru_cache
from typing import ClassVar, Self

from tablier.core.drawing.known import Known
from tablier.core.drawing.painter import Painter, Preset
from tablier.core.drawing.scenes import Draft, Scene, Table
from tablier.core.language import N_
from tablier.core.options import Option
from tablier.games.ticgotac.drawing import art, stories
from tablier.games.ticgotac.drawing.choices import TicgotacChoices
from tablier.games.ticgotac.drawing.layout import BOARD, TicgotacLayout
from tablier.games.ticgotac.drawing.stills import TicgotacStage
from tablier.games.ticgotac.rules.board import Grid, piece
from tablier.games.ticgotac.rules.geometry import BLOCK, PEG

ROOMY_SPOTS = 70  # a board with more can be zoomed


@lru_cache(maxsize=32)
def _table(layout: TicgotacLayout) -> Table:
    spots = layout.spots()
    return Table(
        layout.extent, art.defs(layout), art.board(layout), spots, len(spots) > ROOMY_SPOTS
    )


class TicgotacPainter(Painter[Grid]):
    screen_settings = (
        Option(
            "warnings",
            "off",
            N_("Warnings"),
            N_("Mark groups with one liberty, and lines one move from complete."),
            words={"off": N_("Off"), "on": N_("On")},
        ),
    )
    presets = (
        Preset(N_("Standard"), N_("Five by five, with pegs and blocks on the same squares.")),
        Preset(N_("Large"), N_("Seven by seven, for a longer game."), {"size": 7, "supply": 25}),
        Preset(
            N_("Lattice"), N_("Pegs on the corners, blocks in the squares."), {"board": "lattice"}
        ),
    )
    rulings: ClassVar = dict.fromkeys(
        ("most-captures", "no-line"),
        N_("The designer gives no ending without a line. This one is our ruling."),
    )
    cover = "pc2 pc3 pd3 bb4 bb3 pd2 pb2 bc4 pe2 pd4 bb1"

    def __init__(self, known: Known[Grid]) -> None:
        super().__init__(known)
        size, lattice = self.board.sides[BLOCK], bool(self.board.lattice)
        self.layout = TicgotacLayout(size, lattice, self.screen.tall, self.screen.facing)
        self._stage = TicgotacStage(known, self.layout, warns=self.settings["warnings"] == "on")

    def table(self) -> Table:
        return _table(self.layout)

    def printable(self) -> Table:
        return Table((BOARD, BOARD), "", art.printed(self.layout), {})

    def badge(self, seat: int) -> str:
        return art.piece(piece(seat, PEG), 40)

    def scene(self, draft: Draft) -> Scene:
        return self._choices.scene(draft)

    def attempt(self, draft: Draft, spot: str) -> str | None:
        return self._choices.attempt(draft, spot)

    def story(self, before: Self) -> list[Scene]:
        return stories.tell(before._stage, self._stage)

    @cached_property
    def _choices(self) -> TicgotacChoices:
        return TicgotacChoices(self._stage, self.waiting())
