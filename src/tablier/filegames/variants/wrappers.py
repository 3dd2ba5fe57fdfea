"""The original's painter and tutor, at work on a variant's boards."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache, cached_property
from typing import Any, ClassVar, Self, cast

from tablier.core.drawing.known import Known
from tablier.core.drawing.painter import Painter
from tablier.core.drawing.scenes import Draft, Leads, Scene, Send, Table
from tablier.core.game import Game
from tablier.core.state import State
from tablier.core.tutor import Mood, Remark, Turn, Tutor
from tablier.filegames.variants.game import VariantGame, inner


class Beneath(Known[Any]):
    """What is known of a variant, with the original's boards and the variant's legal moves."""

    def __init__(self, known: Known[Any]) -> None:
        self.game, self.board = cast(VariantGame, known.game).original, inner(known.board).copy()
        self.ply, self.screen, self.last_move = known.ply, known.screen, known.last_move
        self._known, self._by_ply, self._shown = known, {known.ply: self}, self.board.copy()
        self._make = lambda ply: Beneath(known.at(ply))
        self._told = lambda: known.told

    @cached_property
    def legal(self) -> dict[str, int]:
        return self._known.legal


class BorrowedPainter(Painter[Any]):
    lender: ClassVar[type[Painter[Any]]]

    def __init__(self, known: Known[Any]) -> None:
        super().__init__(known)
        self._painter = self.lender(Beneath(known))

    def table(self) -> Table:
        return self._painter.table()

    def scene(self, draft: Draft) -> Scene:
        scene = self._painter.scene(draft)
        if cast(VariantGame, self.game).ended(self.board):
            return replace(scene, say=self.waiting())
        buttons = self._allowed(scene.buttons)
        return replace(
            scene,
            touches=self._allowed(scene.touches),
            buttons=buttons,
            main=scene.main if scene.main in buttons else None,
            auto=scene.auto and self._cut(scene.auto),
        )

    def _allowed(self, leads: Mapping[str, Draft | Send]) -> Leads:
        cut = {name: self._cut(lead) for name, lead in leads.items() if isinstance(lead, Send)}
        return {name: cut.get(name, lead) for name, lead in leads.items() if cut.get(name, True)}

    def _cut(self, send: Send) -> Send | None:
        """A painter may work out a whole turn by the original's rules: keep what is legal here."""
        if len(send.tokens) == 1:
            return send if send.tokens[0] in self.known.legal else None
        state = State(self.game, self.board)
        for count, token in enumerate(send.tokens):
            if token not in state.legal_moves():
                return Send(*send.tokens[:count]) if count else None
            state = state.play(token)
        return send

    def story(self, before: Self) -> list[Scene]:
        return self._painter.story(before._painter)

    def may_wait(self) -> bool:
        return self._painter.may_wait()

    def attempt(self, draft: Draft, spot: str) -> str | None:
        return self._painter.attempt(draft, spot)

    def badge(self, seat: int) -> str:
        return self._painter.badge(seat)

    def printable(self) -> Table:
        return self._painter.printable()


@cache
def painter_for(model: Game[Any]) -> type[Painter[Any]]:
    lender = model.painter()
    kept = ["screen_settings", "match_settings", "rulings"]
    if model == type(model)():  # these speak of the usual defaults
        kept += ["presets", "cover"]
    settings = {name: getattr(lender, name) for name in kept}
    return type(lender.__name__, (BorrowedPainter,), {"lender": lender, **settings})


class BorrowedTutor(Tutor[Any]):
    """It keeps the original's names for moves, and its reasons unless the aim has changed."""

    game: VariantGame

    def __init__(self, game: VariantGame) -> None:
        super().__init__(game)
        self._lender = game.original.tutor()
        self._same_aim = not game.judges
        self.blunder = self._lender.blunder
        if game.pace is None:
            self.pace = self._lender.pace

    def thought(self, board: Any) -> float:
        return self._lender.thought(inner(board))

    def chance_prompt(self, board: Any) -> str:
        return self._lender.chance_prompt(inner(board))

    def name(self, board: Any, action: int) -> str:
        return self._lender.name(inner(board), action)

    def captions(self, board: Any, action: int) -> list[str]:
        return self._lender.captions(inner(board), action)

    def nudge(self, board: Any, action: int) -> Remark | None:
        return self._lender.nudge(inner(board), action)

    def together(self, board: Any, action: int) -> bool:
        return self._same_aim and self._lender.together(inner(board), action)

    def merit(self, turn: Turn[Any]) -> Remark | None:
        return self._lender.merit(_beneath(turn)) if self._same_aim else None

    def worth(self, turn: Turn[Any], victim: int | None) -> float:
        if self._same_aim:
            return self._lender.worth(_beneath(turn), victim)
        return super().worth(turn, victim)

    def tell(self, turn: Turn[Any], mood: Mood) -> Remark:
        if self._same_aim:
            return self._lender.tell(_beneath(turn), mood)
        return super().tell(turn, mood)

    def handed(self, board: Any, seat: int) -> Any:
        handed = self._lender.handed(inner(board), seat)
        return handed and self.game.laid(handed, getattr(board, "played", 0))


def _beneath(turn: Turn[Any]) -> Turn[Any]:
    return Turn(tuple(map(inner, turn.boards)), turn.actions)
