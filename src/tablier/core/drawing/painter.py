"""What a game supplies to have a board in the browser, in notebooks and on paper."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import ClassVar, Generic, Self

from tablier.core.drawing import svg
from tablier.core.drawing.known import B, Known
from tablier.core.drawing.scenes import Draft, Scene, Table
from tablier.core.language import _
from tablier.core.options import Option, Value, settle
from tablier.core.players import CHANCE, OVER


@dataclass(frozen=True)
class Preset:
    """A named choice of options and match settings. The texts are marked with `N_`."""

    title: str
    meaning: str
    values: Mapping[str, Value] = field(default_factory=dict)


class Painter(ABC, Generic[B]):
    """Draws one moment of a game for one screen. Cache on it whatever its scenes share."""

    screen_settings: ClassVar[tuple[Option, ...]] = ()  # each browser's own: a piece set
    match_settings: ClassVar[tuple[Option, ...]] = ()  # agreed for a match, yet not rules
    presets: ClassVar[tuple[Preset, ...]] = ()  # a newcomer gets the first
    rulings: ClassVar[Mapping[str, str]] = {}  # by ending's code: a note that this ending is ours
    cover: ClassVar[str] = ""  # moves from the default opening to a position that shows the game

    def __init__(self, known: Known[B]) -> None:
        self.known, self.game, self.board, self.screen = (
            known,
            known.game,
            known.board,
            known.screen,
        )
        self.settings = settle(self.screen_settings + self.match_settings, known.screen.settings)

    @abstractmethod
    def table(self) -> Table:
        """Return the table. It should depend on the options and the screen, not the position."""

    @abstractmethod
    def scene(self, draft: Draft) -> Scene:
        """Return the position with a half-made choice. Only reachable drafts are asked for."""

    def story(self, before: Self) -> list[Scene]:
        """Return the last move, beat by beat, ending with a picture of this position.

        It may be empty. If `before.known.legal` is not, the move was entered on this screen: leave
        out the beats that the player has already seen, or the piece would jump back.
        """
        return [replace(self.scene(None), say=" ".join(self.known.told), sound="place", ms=500)]

    def may_wait(self) -> bool:
        """Return whether `story` may have a beat that `waits`, even with animation off."""
        return False

    def attempt(self, draft: Draft, spot: str) -> str | None:
        """Return the token that a touch leading nowhere means, so that its refusal can be shown."""
        return None

    def badge(self, seat: int) -> str:
        """Return a seat's emblem, as SVG within 50 of the origin. It may use the table's `defs`."""
        return svg.tag(0, 0, str(seat + 1), size=56)

    def printable(self) -> Table:
        """Return a board to print and play on, in black lines."""
        table = self.table()
        lines = [
            svg.element("path", d=spot.outline, fill="none", stroke="#000", stroke_width=2)
            + svg.text(spot.x, spot.y, name, size=18, fill="#888")
            for name, spot in table.spots.items()
        ]
        return Table(table.size, "", "".join(lines), {})

    def viewers(self) -> list[int]:
        """Return the seats whose secrets this screen shows."""
        if self.screen.all_seeing:
            return list(range(self.game.seats))
        return [] if self.screen.seat is None else [self.screen.seat]

    def waiting(self) -> str:
        """Return what a scene says when this screen has nothing to do."""
        if self.board.player == OVER:
            return self.game.verdict(self.board)
        if self.board.player == CHANCE:
            return ""
        return _("{seat} is to move.").format(seat=self.game.called(self.board.player))
