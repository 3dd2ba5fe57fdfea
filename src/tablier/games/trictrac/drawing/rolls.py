"""The latest rolls as the players know them, and their items for the panel beside the board.

Under manual marking this is the one place that decides when the gain and the gift may be shown.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from tablier.core.drawing.known import Known
from tablier.core.language import _
from tablier.games.trictrac.rules.board import TrictracBoard, declared
from tablier.games.trictrac.rules.geometry import (
    CHOOSE,
    CLAIM,
    ENDED,
    GO,
    MARK,
    OPEN,
    OUTCOMES,
    PLAY,
    ROLL,
)
from tablier.games.trictrac.text import jans, notation, words
from tablier.games.trictrac.text.breakdown import Breakdown, Item, break_down


@dataclass(frozen=True)
class Roll:
    board: TrictracBoard  # with the checkers as the dice found them, and the roller in turn
    dice: tuple[int, int]
    moves: dict[int, tuple[TrictracBoard, int]]  # those made since, by phase, each with its board
    now: TrictracBoard

    @property
    def roller(self) -> int:
        return self.board.turn

    @cached_property
    def _breakdown(self) -> Breakdown:
        return break_down(self.board, *self.dice)

    @property
    def _marked(self) -> bool:
        return not self.board.manual or self.now.phase != MARK

    @property
    def _claimed(self) -> bool:
        return not self.board.manual or CLAIM in self.moves

    @property
    def gains(self) -> list[Item]:
        return self._breakdown.received_by(self.roller) if self._marked else []

    @property
    def gifts(self) -> list[Item]:
        return self._breakdown.received_by(1 - self.roller) if self._claimed else []

    @property
    def gone(self) -> bool:
        return CHOOSE in self.moves and self.moves[CHOOSE][1] == GO

    @property
    def parts(self) -> list[notation.Part]:
        """The play, once it is made."""
        if PLAY not in self.moves:
            return []
        board, action = self.moves[PLAY]
        return notation.unpack(board.parts(action))

    @property
    def ecole_paid(self) -> int:
        """The roller's école, once the play has paid it."""
        return self.moves[PLAY][0].due if PLAY in self.moves else 0

    def heading(self) -> str:
        high, low = self.dice
        return _("{seat}'s {high} and {low}").format(
            seat=words.title(self.roller), high=high, low=low
        )

    def lines(self) -> list[str]:
        if not self._marked:
            return [_("The points are not marked yet.")]
        gift = _("{item}: {points} to {seat}, pending until the play is made")
        if PLAY in self.moves:
            gift = _("{item}: {points} to {seat}")
        elif self.now.phase in (ROLL, ENDED):
            gift = _("{item}: {points} to {seat}, never paid")
        lines = [
            *(_line(_("{item}: {points} to {seat}"), item) for item in self.gains),
            *self._ecole(MARK),
            *[_("That école has been paid, and is no part of the claim.")] * bool(self.ecole_paid),
            *(_line(gift, item) for item in self.gifts),
            *self._ecole(CLAIM),
        ]
        if self._claimed:
            return lines or [_("No points for either side.")]
        return lines or [_("No points for {seat}.").format(seat=words.title(self.roller))]

    def _ecole(self, phase: int) -> list[str]:
        if phase not in self.moves:
            return []
        board, action = self.moves[phase]
        return words.ecole(board.turn, declared(action), board.gain if phase == MARK else board.due)


def _line(sentence: str, item: Item) -> str:
    seat = words.title(item.receiver)
    return sentence.format(item=jans.label(item), points=item.points, seat=seat)


def latest(known: Known[TrictracBoard]) -> Iterator[Roll]:
    """Yield the rolls, the last first."""
    moves: dict[int, tuple[TrictracBoard, int]] = {}
    now = known.board
    for moment in known.recent():
        before, action = moment.previous, moment.last_action
        if before is None or action is None or before.board.phase == OPEN:
            if moment.board.high:
                yield Roll(moment.board, (moment.board.high, moment.board.low), moves, now)
        elif before.board.phase == ROLL:
            yield Roll(before.board, OUTCOMES[action], moves, now)
            moves, now = {}, before.board
        else:
            moves[before.board.phase] = before.board, action
