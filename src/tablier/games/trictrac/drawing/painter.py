"""Trictrac's board in the browser: its settings, and which scenes each phase has."""

from functools import cache, cached_property
from typing import Self, cast

from tablier.core.drawing import svg
from tablier.core.drawing.known import Known
from tablier.core.drawing.painter import Painter, Preset
from tablier.core.drawing.scenes import Draft, Scene, Table, replace
from tablier.core.language import N_
from tablier.core.options import Option
from tablier.games.trictrac.drawing import art, hold_and_mark, stories
from tablier.games.trictrac.drawing.choices import TrictracChoices
from tablier.games.trictrac.drawing.layout import TrictracLayout
from tablier.games.trictrac.drawing.stills import TrictracStage
from tablier.games.trictrac.rules.board import TrictracBoard
from tablier.games.trictrac.rules.geometry import CHOOSE, MARQUE_HOLES, PLAY


@cache
def _table(layout: TrictracLayout, goal: int) -> Table:
    return Table(layout.extent, art.defs(layout), art.board(layout, goal), layout.spots())


class TrictracPainter(Painter[TrictracBoard]):
    match_settings = (
        Option(
            "touch",
            "off",
            N_("Touch-move"),
            N_("A touched checker must be played unless you say j'adoube, and no step is undone."),
            words={"off": N_("Off"), "on": N_("On")},
        ),
    )
    presets = (
        Preset(
            N_("Short match"),
            N_("Four holes. Every point is counted and shown, and steps can be undone."),
            {"holes": 4},
        ),
        Preset(N_("Learner"), N_("The full twelve holes, with the same help.")),
        Preset(
            N_("As written"),
            N_("Mark your own points, and play the checker that you touch."),
            {"marking": "manual", "touch": "on"},
        ),
        Preset(
            N_("Classical"),
            N_("As written, with the opening dice played, contre-jans and strict bearing off."),
            {
                "marking": "manual",
                "opening": "keep",
                "contre": "on",
                "exit": "strict",
                "touch": "on",
            },
        ),
        Preset(
            N_("À écrire"),
            N_("The main game of the treatises: four marqués, paid in jetons. About an hour."),
            {"partie": "ecrire"},
        ),
        Preset(
            N_("Old jans"),
            N_("With the jan de rencontre, the pile de misère and Margot la fendue."),
            {"rencontre": "on", "pile": "on", "margot": "on"},
        ),
    )
    cover = (
        "o56 52 1-8 42 1-7 41 1-2.1-5 63 1-4.1-7 53 2-7.5-8 63 1-4.1-7 41 1-2.1-5 54 1-5.1-6 66 "
        "hold 1-7.5-11 31 5-8.7-8 33 1-4.1-4 22 1-3.1-3 66 4-10.4-10 65 3-9.4-9 65 hold 1-6.2-8 "
        "41 3-4.6-10 31 6-9.8-9 64 hold 1-5.4-10 64 1-11 55 1-6.1-6 53"
    )

    def __init__(self, known: Known[TrictracBoard]) -> None:
        super().__init__(known)
        self.layout = TrictracLayout.fitting(self.screen.tall, self.screen.facing)
        self.touch_move = self.settings["touch"] == "on"

    @cached_property
    def _stage(self) -> TrictracStage:
        return TrictracStage(self.known, self.layout)

    @cached_property
    def _choices(self) -> TrictracChoices:
        return TrictracChoices(self._stage, touch_move=self.touch_move)

    def table(self) -> Table:
        return _table(self.layout, MARQUE_HOLES if self.board.ecrire else self.board.goal)

    def may_wait(self) -> bool:
        return self.board.manual

    def printable(self) -> Table:
        layout = TrictracLayout.fitting(False, 0)
        return Table(layout.extent, "", art.printed(layout), {})

    def badge(self, seat: int) -> str:
        return svg.use(f"trictrac-flat{seat}", 1.1)

    def scene(self, draft: Draft) -> Scene:
        if not self.known.legal:
            return replace(self._stage.still, say=self.waiting())
        if self.board.phase == PLAY:
            return self._choices.scene(draft)
        if self.board.phase == CHOOSE:
            return hold_and_mark.hold_or_go(self._stage, touch_move=self.touch_move)
        return hold_and_mark.declaring(self._stage, cast(int, draft or 0))

    def attempt(self, draft: Draft, spot: str) -> str | None:
        if not self.known.legal:
            return None
        # In the other phases any play is refused with what must be done first.
        return self._choices.attempt(draft, spot) if self.board.phase == PLAY else "pass"

    def story(self, before: Self) -> list[Scene]:
        return stories.tell(before._stage, self._stage)
