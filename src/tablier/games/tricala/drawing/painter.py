"""Tricala's board in the browser: its settings, table, scenes and stories put together."""

from functools import cached_property, lru_cache
from typing import ClassVar, Self

from tablier.core.drawing.known import Known
from tablier.core.drawing.painter import Painter, Preset
from tablier.core.drawing.scenes import Draft, Scene, Table
from tablier.core.language import N_, current
from tablier.games.tricala.drawing import art, stories
from tablier.games.tricala.drawing.choices import TricalaChoices
from tablier.games.tricala.drawing.layout import TricalaLayout
from tablier.games.tricala.drawing.stills import TricalaStage
from tablier.games.tricala.rules.board import Triangle


@lru_cache(maxsize=16)
def _table(layout: TricalaLayout, language: str) -> Table:
    return Table(layout.extent, art.defs(layout), art.board(layout), layout.spots())


class TricalaPainter(Painter[Triangle]):
    presets = (
        Preset(N_("Two players"), N_("The standard game, with nine stones each.")),
        Preset(N_("Even start"), N_("Two red stones start in Silver's pile."), {"handicap": 2}),
        Preset(N_("Three players"), N_("The same rules, with a third colour."), {"players": 3}),
        Preset(N_("Practice"), N_("A short game, with six stones each."), {"stones": 6}),
    )
    rulings: ClassVar = {
        "tie-break": N_(
            "The designer gives the win to whoever has most stones. Which stones count is our "
            "ruling."
        ),
        "tie": N_("The designer expected no ties. This ending is our ruling."),
        "last-colour": N_("That the last colour on the board wins at once is our ruling."),
        "quiet-limit": N_("The designer sets no limit to a game. This draw is our ruling."),
    }
    cover = "e5 f2 b1 c1 e1 f2 e3 d3 c3 f2 b2 e1 b2 d4 c2 c2 d4 e4 c2-c3 s c3-d4 e1-f1 e5-f6"

    def __init__(self, known: Known[Triangle]) -> None:
        super().__init__(known)
        self.layout = TricalaLayout(self.board.seats, self.screen.tall)
        self._stage = TricalaStage(known, self.layout)

    def table(self) -> Table:
        return _table(self.layout, current())

    def printable(self) -> Table:
        layout = TricalaLayout(2, tall=True)
        return Table(layout.extent, "", art.printed(layout), {})

    def badge(self, seat: int) -> str:
        return art.stone(seat, 38)

    def scene(self, draft: Draft) -> Scene:
        return self._choices.scene(draft)

    def attempt(self, draft: Draft, spot: str) -> str | None:
        return self._choices.attempt(draft, spot)

    def story(self, before: Self) -> list[Scene]:
        return stories.tell(before._stage, self._stage)

    @cached_property
    def _choices(self) -> TricalaChoices:
        return TricalaChoices(self._stage, self.waiting())
