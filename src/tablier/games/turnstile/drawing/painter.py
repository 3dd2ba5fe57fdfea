"""Texas Turnstile's board in the browser: its table, scenes and stories put together."""

from functools import cached_property, lru_cache
from typing import ClassVar, Self

from tablier.core.drawing.painter import Painter, Preset
from tablier.core.drawing.scenes import Draft, Scene, Table
from tablier.core.language import N_, current
from tablier.games.turnstile.drawing import art, stories
from tablier.games.turnstile.drawing.choices import TurnstileChoices
from tablier.games.turnstile.drawing.layout import TurnstileLayout
from tablier.games.turnstile.drawing.position import DrawnPosition
from tablier.games.turnstile.rules.board import Turnstile

_COVER = (
    ("deal", "7h 9h jh qs kc kh ah td 2c 2d 2h 2s 3c 3h 3s 4c 4d 4h 4s 5c 5d 5h 6c 6d 6h 6s"),
    ("draw", "7h 9h jh qs kc kh ah td 3d 5s 8c 8d tc js qd as"),
    ("load", "9h 7h kc qd tc js"),
    ("meld", "kh ah 8c 8d"),
    ("flip", "qd tc 7h js kc"),
)


@lru_cache(maxsize=16)
def _table(layout: TurnstileLayout, language: str) -> Table:
    return Table(layout.size, art.defs(layout), art.cloth(layout), layout.spots())


class TurnstilePainter(Painter[Turnstile]):
    presets = (
        Preset(N_("Standard"), N_("Play until someone cannot fill a hand of eight.")),
        Preset(N_("Short match"), N_("Whoever owns more cards after eight rounds."), {"rounds": 8}),
        Preset(
            N_("Open table"),
            N_("See the board before you meld, and every discard."),
            {"flip": "before-meld", "discards": "up"},
        ),
    )
    rulings: ClassVar = {
        "round-limit": N_("The designer sets no limit to the rounds. This ending is our ruling.")
    }
    cover = " ".join(f"{verb}:{card}" for verb, names in _COVER for card in names.split())

    @cached_property
    def _moment(self) -> DrawnPosition:
        return DrawnPosition(self.known)

    @cached_property
    def _choices(self) -> TurnstileChoices:
        return TurnstileChoices(self._moment, self.waiting())

    def table(self) -> Table:
        return _table(self._moment.stage.layout, current())

    def scene(self, draft: Draft) -> Scene:
        return self._choices.scene(draft)

    def story(self, before: Self) -> list[Scene]:
        return stories.tell(before._moment, self._moment)

    def may_wait(self) -> bool:
        return self._moment.shows_down

    def attempt(self, draft: Draft, spot: str) -> str | None:
        return self._choices.attempt(draft, spot)

    def badge(self, seat: int) -> str:
        return art.chip(seat, 0, 0, 44)

    def printable(self) -> Table:
        return art.printed(self.game.title)
