"""Trifecta's board in the browser: its settings, table, scenes and stories put together."""

from functools import cached_property, lru_cache
from typing import ClassVar, Self

from tablier.core.drawing import svg
from tablier.core.drawing.known import Known
from tablier.core.drawing.painter import Painter, Preset
from tablier.core.drawing.scenes import Draft, Scene, Table
from tablier.core.language import N_, current
from tablier.core.options import Option
from tablier.games.trifecta.drawing import art, marks, piece_art, stills, stories
from tablier.games.trifecta.drawing.choices import TrifectaChoices
from tablier.games.trifecta.drawing.layout import HEIGHT, WIDTH, TrifectaLayout
from tablier.games.trifecta.drawing.stills import TrifectaStage
from tablier.games.trifecta.rules.board import Chamber

SWITCH = {"off": N_("Off"), "on": N_("On")}


@lru_cache(maxsize=16)
def _table(
    layout: TrifectaLayout, pieces: str, shimmer: bool, named: bool, trays: bool, language: str
) -> Table:
    defs = art.defs() + piece_art.defs(pieces, shimmer) + marks.defs()
    drawn = art.board(layout, named) + (art.trays() if trays else "")
    return Table((WIDTH, HEIGHT), defs, drawn, layout.spots(), zooms=True)


class TrifectaPainter(Painter[Chamber]):
    screen_settings = (
        Option(
            "pieces",
            "creatures",
            N_("Piece set"),
            N_("What is drawn on the pieces."),
            words={"creatures": N_("Creatures"), "symbols": N_("Plain symbols")},
        ),
        Option("names", "off", N_("Tile names"), N_("Write its name on each tile."), words=SWITCH),
        Option(
            "shimmer", "on", N_("Shimmer"), N_("Let the Mage Gigas change color."), words=SWITCH
        ),
    )
    presets = (
        Preset(N_("Classic"), N_("Nine rows. The armies meet at once.")),
        Preset(N_("Grand"), N_("Twelve rows, with room to maneuver."), {"size": "grand"}),
        Preset(N_("Imperial"), N_("Fifteen rows, for a long campaign."), {"size": "imperial"}),
    )
    rulings: ClassVar = {
        "quiet-limit": N_("The original rules have no draw. This ending is our ruling."),
    }
    cover = (
        "d6-e8 h15-g13 h1-g1 b3-c5 i15-i13 i3-i5 d2-e2 i13-i11 i5-i7 e2-f4 g11-g10.g11.h12 i7-h7 "
        "e8-f8 i11-h9 g1-f1 f4-f5 h9-g7 f1-f3 d3-d4.d5.e6 i12-h10 f3-g5"
    )

    def __init__(self, known: Known[Chamber]) -> None:
        super().__init__(known)
        self.layout = TrifectaLayout(self.board.size)
        self._stage = TrifectaStage(known, self.layout)

    def table(self) -> Table:
        pieces, shimmer = str(self.settings["pieces"]), self.settings["shimmer"] == "on"
        named = self.settings["names"] == "on" or self.screen.all_seeing  # captions name tiles
        return _table(self.layout, pieces, shimmer, named, stills.has_trays(self.known), current())

    def printable(self) -> Table:
        return Table((WIDTH, HEIGHT), "", art.printed(self.layout), {})

    def badge(self, seat: int) -> str:
        return svg.placed(0, -2, piece_art.crest(seat), scale=1.45)

    def scene(self, draft: Draft) -> Scene:
        return self._choices.scene(draft)

    def attempt(self, draft: Draft, spot: str) -> str | None:
        return self._choices.attempt(draft, spot)

    def story(self, before: Self) -> list[Scene]:
        return stories.tell(before._stage, self._stage)

    @cached_property
    def _choices(self) -> TrifectaChoices:
        return TrifectaChoices(self._stage, self.waiting())
