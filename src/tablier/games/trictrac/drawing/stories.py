"""Trictrac's moves beat by beat: the dice tumble, each item is drawn, and the tokens follow."""

from collections.abc import Sequence
from typing import cast

from tablier.core.drawing import svg
from tablier.core.drawing.scenes import Piece, Scene, replace
from tablier.core.language import _
from tablier.games.trictrac.drawing import marks, pieces
from tablier.games.trictrac.drawing.rolls import Roll
from tablier.games.trictrac.drawing.stills import CheckerStacks, TrictracStage
from tablier.games.trictrac.rules.board import TrictracBoard, declared
from tablier.games.trictrac.rules.geometry import CHOOSE, CLAIM, GO, MARK, OPEN, PLAY, ROLL
from tablier.games.trictrac.text import jans, sheet, words
from tablier.games.trictrac.text.breakdown import Item

LONGEST = 120  # letters that fit beside the board
ITEM_MS, NEWS_MS, STEP_MS, MARQUE_MS = 1500, 1300, 380, 3500
TUMBLES = ((0, 40), (0.55, 130), (0.9, 130))  # how far the dice have come, and for how long


def _fitted(sentences: Sequence[str]) -> str:
    """Return the first sentence, and as many of the others as fit."""
    said = sentences[0]
    for sentence in sentences[1:]:
        if len(said) + len(sentence) >= LONGEST:
            break
        said += " " + sentence
    return said


def tell(before: TrictracStage, after: TrictracStage) -> list[Scene]:
    return _RollStory(before, after).tell()


class _RollStory:
    """The beats from one stage to the next. `score` follows the pegs and tokens as they move."""

    def __init__(self, before: TrictracStage, after: TrictracStage) -> None:
        self.before, self.after, self.layout = before, after, after.layout
        self.action, self.told = cast(int, after.known.last_action), after.known.told
        self.score = before.board.copy()
        self.beats: list[Scene] = []
        self.closed = sheet.closing(before.board, self.action)
        self.checkers = after.checkers
        if self.closed:  # they stay until the marqué has been told
            self.checkers = CheckerStacks(self.layout, self.closed, after.roller)

    def tell(self) -> list[Scene]:
        chapters = {
            OPEN: self._opening,
            ROLL: self._roll,
            MARK: self._mark,
            CHOOSE: self._choice,
            PLAY: self._play,
            CLAIM: self._claim,
        }
        chapters[self.before.board.phase]()
        if self.closed:
            self._marque(self.closed)
        return [*self.beats, replace(self.after.still, ms=60)]

    def _marque(self, closed: TrictracBoard) -> None:
        row, self.score = sheet.Marque.of(closed), closed
        text = row.kind
        if row.winner is not None:
            text = f"{words.title(row.winner)} {sheet.signed(row.jetons)}"
        beat = self._picture(self.checkers)
        name = svg.tag(*self.layout.middle(1), text, size=44)
        said = sheet.outcome(closed)
        self.beats += [
            replace(
                beat, marks=[*beat.marks, name], say=said, sound="score", ms=MARQUE_MS, waits=True
            ),
            replace(self.after.still, say=sheet.told(closed)[1], sound="slide", ms=NEWS_MS),
        ]

    def _opening(self) -> None:
        self._tumble(self.after.checkers, [0, 1])
        self.beats.append(replace(self.after.still, say=self.told[0], ms=NEWS_MS))

    def _roll(self) -> None:
        roll = cast(Roll, self.after.roll)
        checkers = self.checkers
        self._tumble(checkers, [roll.roller] * 2)
        self.beats.append(replace(self._picture(checkers), say=self.told[0], ms=550))
        before = self.score.copy()
        for item in roll.gains:
            self.score.credit(item.receiver, item.points)
            self._item(roll, item)
        if self.score.holes != before.holes:
            self.score = before
            self._credit(checkers, roll.roller, sum(item.points for item in roll.gains))
        if not self.score.halted():
            for item in roll.gifts:
                self._item(roll, item, pending=True)

    def _mark(self) -> None:
        board, roll = self.before.board, cast(Roll, self.after.roll)
        self._declaration(roll.gains, declared(self.action), board.gain)

    def _choice(self) -> None:
        if self.closed:
            return
        gone = self.action == GO
        beat = replace(self.after.still, say=self.told[0], ms=NEWS_MS if gone else 500)
        self.beats.append(replace(beat, sound="slide" if gone else None))

    def _play(self) -> None:
        board, roll = self.before.board, cast(Roll, self.after.roll)
        owed = board.due if board.manual else board.gift
        checkers, parts = self.before.checkers, roll.parts
        entered = len(self.before.known.legal) > 1
        said = _fitted(words.played(board, self.action))
        if self.after.as_rolled:
            beat = self._picture(checkers)
            self.beats.append(replace(beat, shades=self.after.still.shades, say=said, ms=700))
        else:
            for made in range(len(parts) if entered else min(1, len(parts)), len(parts) + 1):
                drawn, numerals = checkers.drawn(parts[:made])
                dice = self.after.dice if entered or made == len(parts) else self.before.dice
                beat = replace(
                    self._picture(checkers),
                    pieces=[*drawn, *self.after.score(self.score), *dice],
                    marks=[*numerals, *self.before.pending],
                    shades=[*checkers.ground, *checkers.trails(parts[:made])],
                    say=said,
                    sound="place" if parts else None,
                    ms=(200 if entered else STEP_MS) if parts else NEWS_MS,
                )
                self.beats.append(beat)
        if owed:
            paid = _("{seat} collects the {points} pending points.")
            if board.manual:
                paid = _("{seat} is paid the école of {points} points.")
            rival = 1 - board.turn
            lead = paid.format(seat=words.title(rival), points=owed)
            self._credit(self.checkers, rival, owed, lead)

    def _claim(self) -> None:
        board, roll, points = self.before.board, self.after.roll, declared(self.action)
        self._declaration(roll.gifts if roll else [], points, board.due)
        self._credit(self.checkers, 1 - board.turn, abs(points - board.due))

    def _declaration(self, items: list[Item], points: int, true: int) -> None:
        """The verdict on a figure, the true items, any école, and the points that count."""
        seat, checkers = self.before.board.turn, self.checkers
        earned = min(points, true)
        # The token may already stand at the figure, so it is not taken back for the items.
        verdict = words.declaration(seat, points, true)
        before = self.score.copy()
        self.score.credit(seat, earned)
        beat = self._picture(self.before.checkers, self.before.dice)
        self.beats.append(replace(beat, say=verdict, ms=NEWS_MS if points or true else 300))
        for item in items:
            self._item(cast(Roll, self.after.roll), item)
        if self.score.holes != before.holes:
            self.score = before
            self._credit(checkers, seat, earned)
        for sentence in words.ecole(seat, points, true):
            beat = self._picture(checkers)
            name = marks.tag(self.layout, self.layout.middle(1), "École", svg.ALARM)
            beat = replace(beat, marks=[*beat.marks, name], waits=True)
            self.beats.append(replace(beat, say=f"{verdict} {sentence}", ms=2000))

    def _picture(self, checkers: CheckerStacks, dice: Sequence[Piece] | None = None) -> Scene:
        return self.after.picture(checkers, self.score, self.after.dice if dice is None else dice)

    def _tumble(self, checkers: CheckerStacks, throwers: list[int]) -> None:
        for turn, (share, ms) in enumerate(TUMBLES):
            faces = [(self.after.known.ply + 2 * turn + 3 * n) % 6 + 1 for n in range(2)]
            dice = [
                pieces.tumbling(self.layout, seat, number, faces[number], share)
                for number, seat in enumerate(throwers)
            ]
            beat = replace(self._picture(checkers, dice), notes=self.before.notes, ms=ms)
            self.beats.append(replace(beat, sound=None if turn else "dice"))

    def _item(self, roll: Roll, item: Item, *, pending: bool = False) -> None:
        beat = self._picture(
            CheckerStacks(self.layout, roll.board, roll.roller), self.after.thrown()
        )
        say = jans.explain(item, roll.roller)
        if pending or len(say) > LONGEST:
            sentence = _("{item}: {points} points to {seat}.")
            if pending:
                sentence = _("{item}: {points} points to {seat}, once the play is made.")
            seat = words.title(item.receiver)
            say = sentence.format(item=jans.label(item), points=item.points, seat=seat)
        drawn = marks.drawn(self.layout, roll.board, roll.dice, item)
        self.beats.append(
            replace(beat, marks=[*beat.marks, *drawn], say=say, sound="score", ms=ITEM_MS)
        )

    def _credit(self, checkers: CheckerStacks, seat: int, points: int, *lead: str) -> None:
        holes = self.score.holes[seat]
        sentences = [*lead, *words.credit(self.score, seat, points)]
        if not sentences:
            return
        beat = self._picture(checkers)
        rings = [_moved(self.after, self.score, seat, holes)]
        say, ms = _fitted(sentences), NEWS_MS + 500 * (self.score.holes[seat] > holes)
        self.beats.append(replace(beat, marks=[*beat.marks, *rings], say=say, sound="score", ms=ms))


def _moved(stage: TrictracStage, score: TrictracBoard, seat: int, holes_before: int) -> str:
    """Return a ring round the peg if it has moved, or else round the token."""
    layout = stage.layout
    if score.holes[seat] > holes_before or not score.points[seat]:
        return svg.ring(*layout.hole(seat, score.holes[seat]), 20, width=5)
    return svg.ring(*layout.token(seat, score.points[seat]), layout.type_size + 1, width=5)
