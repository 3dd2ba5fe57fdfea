"""Trictrac's pictures with nothing to do in them: checkers, scores and dice, drawn and told."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import islice

from tablier.core.drawing import svg
from tablier.core.drawing.known import Known
from tablier.core.drawing.scenes import Piece, Scene, replace
from tablier.core.language import N_, _, ngettext, worded
from tablier.games.trictrac.drawing import marks, pieces, rolls
from tablier.games.trictrac.drawing.layout import DICE_SPOT, IN_LINE, TrictracLayout, point_spot
from tablier.games.trictrac.rules.board import TrictracBoard
from tablier.games.trictrac.rules.geometry import (
    CHOOSE,
    CLAIM,
    COIN,
    ENDED,
    OFF,
    OPEN,
    OPPOSING_COIN,
    OPPOSING_GRAND_JAN,
    OUTCOMES,
    PLAY,
    POINTS,
    RETURN_JAN,
    TALON,
)
from tablier.games.trictrac.text import sheet, words
from tablier.games.trictrac.text.notation import Part

PLACES = {
    TALON: N_("Point {point}, the talon"),
    COIN: N_("Point {point}, the coin"),
    OPPOSING_COIN: N_("Point {point}, the opposing coin"),
    POINTS: N_("Point {point}, the opposing talon"),
    OFF: N_("Borne off"),
}


@lru_cache(maxsize=1024)
def _side(
    layout: TrictracLayout, seat: int, counts: tuple[int, ...]
) -> tuple[Sequence[Piece], Sequence[str]]:
    found: list[Piece] = []
    numerals = []
    for point, count in enumerate(counts):
        if count:
            found += pieces.stack(layout, seat, point, count)
            if count > IN_LINE or point == OFF:
                numerals.append(marks.count(layout, seat, point, count))
    return found, numerals


class CheckerStacks:
    """A board's checkers, numbered for a roller who may have made some steps on it."""

    def __init__(self, layout: TrictracLayout, board: TrictracBoard, roller: int) -> None:
        self.layout, self.board, self.roller = layout, board, roller
        self._counts = [[board.count(seat, at) for at in range(OFF + 1)] for seat in range(2)]
        self._barred = board.barred[roller]

    def counts(self, steps: Iterable[Part] = ()) -> list[int]:
        """Return the roller's checkers by point."""
        counts = self._counts[self.roller].copy()
        for start, end in steps:
            counts[start] -= 1
            counts[end] += 1
        return counts

    def drawn(self, steps: Iterable[Part] = ()) -> tuple[list[Piece], list[str]]:
        """Return the checkers, and the numerals on their piles."""
        own, numerals = _side(self.layout, self.roller, tuple(self.counts(steps)))
        return [*self._rivals[0], *own], [*self._rivals[1], *numerals]

    @cached_property
    def _rivals(self) -> tuple[Sequence[Piece], Sequence[str]]:
        return _side(self.layout, 1 - self.roller, tuple(self._counts[1 - self.roller]))

    @cached_property
    def ground(self) -> list[str]:
        """The numbers of the points, and the shade on the forbidden tables."""
        shaded = filter(self.forbidden, (OPPOSING_GRAND_JAN + 1, RETURN_JAN + 1))
        return [
            marks.numbers(self.layout, self.roller),
            *(marks.forbidden(self.layout, self.roller, point - 1) for point in shaded),
        ]

    def forbidden(self, point: int) -> bool:
        return bool(self._barred >> point & 1)

    def trails(self, steps: Sequence[Part]) -> list[str]:
        counts, found = self.counts(), []
        for start, end in steps:
            counts[start] -= 1
            found.append(
                marks.trail(self.layout, self.roller, start, counts[start], end, counts[end])
            )
            counts[end] += 1
        return found

    def labels(self, steps: Iterable[Part] = ()) -> dict[str, str]:
        counts, seat = self.counts(steps), self.roller
        moved = {point for step in steps for point in step}
        changes = {point_spot(seat, at): self._label(seat, at, counts[at]) for at in moved}
        return self._unmoved | changes

    @cached_property
    def _unmoved(self) -> dict[str, str]:
        places = [(self.roller, point) for point in range(TALON, OFF + 1)]
        return {
            point_spot(seat, point): self._label(seat, point, self._counts[seat][point])
            for seat, point in [*places, (1 - self.roller, OFF)]
        }

    def _label(self, seat: int, point: int, count: int) -> str:
        if not count and point != OFF:
            seat, count = 1 - seat, self._counts[1 - seat][OFF - point]
        return _label(seat, point, count, self._barred >> point & 1)


@worded
def _label(seat: int, point: int, count: int, forbidden: int) -> str:
    place = _(PLACES.get(point, N_("Point {point}"))).format(point=point)
    if point not in PLACES and forbidden:
        place = _("Point {point}, in a forbidden table").format(point=point)
    if not count and point != OFF:
        return _("{place}: empty").format(place=place)
    sentence = ngettext(
        "{place}: {count} checker of {seat}'s", "{place}: {count} checkers of {seat}'s", count
    )
    return sentence.format(place=place, count=count, seat=words.title(seat))


def standing(board: TrictracBoard, seat: int) -> str:
    holes = board.holes[seat]
    sentence = ngettext("{holes} hole, {points} points", "{holes} holes, {points} points", holes)
    if board.bredouille[seat]:
        sentence = ngettext(
            "{holes} hole, {points} points, bredouille",
            "{holes} holes, {points} points, bredouille",
            holes,
        )
    text = sentence.format(holes=holes, points=board.points[seat])
    if board.ecrire and board.phase == ENDED:
        return _("total {jetons}").format(jetons=sheet.signed(sheet.Account.of(board, seat).total))
    return f"{text}, pavillon" if board.pavillon[seat] else text


class TrictracStage:
    """One moment of a match as it is laid out, before anything is offered to the player."""

    def __init__(self, known: Known[TrictracBoard], layout: TrictracLayout) -> None:
        self.known, self.board, self.layout = known, known.board, layout
        self.rolls = known.common("rolls", lambda: list(islice(rolls.latest(known), 2)))
        self.roll = self.rolls[0] if self.rolls else None
        # The numbers stay the last roller's until new dice fall, as the last move is told in them.
        self.roller = self.roll.roller if self.roll else self.board.turn
        if not self.roll and self.board.phase == CLAIM:
            self.roller = 1 - self.board.turn

    @cached_property
    def as_rolled(self) -> bool:
        """Whether the checkers are put back as the dice found them, for a claimant to count."""
        return bool(self.roll and self.board.phase == CLAIM and self.known.legal)

    @cached_property
    def checkers(self) -> CheckerStacks:
        board = self.roll.board if self.roll and self.as_rolled else self.board
        return CheckerStacks(self.layout, board, self.roller)

    def score(self, board: TrictracBoard) -> list[Piece]:
        return pieces.score(self.layout, board, board.points)

    def thrown(self, spent: Sequence[int] = ()) -> list[Piece]:
        """Return the last roll's dice, with those that show `spent` put aside."""
        if self.roll is None:
            return []
        found, left = [], list(spent)
        for number, face in enumerate(self.roll.dice):
            found.append(pieces.die(self.layout, self.roller, number, face, spent=face in left))
            if face in left:
                left.remove(face)
        return found

    @cached_property
    def dice(self) -> list[Piece]:
        before, action = self.known.previous, self.known.last_action
        if self.roll:
            done = self.board.phase != CLAIM and (PLAY in self.roll.moves or self.roll.gone)
            return self.thrown(self.roll.dice if done else ())
        if before and action is not None and before.board.phase == OPEN:
            return [pieces.die(self.layout, n, n, face) for n, face in enumerate(OUTCOMES[action])]
        return []

    @cached_property
    def notes(self) -> dict[str, list[str]]:
        return self.known.common("notes", self._notes)

    def _notes(self) -> dict[str, list[str]]:
        told = {roll.heading(): roll.lines() for roll in self._distinct}
        if not self.board.ecrire:
            return told
        written = sheet.written(lambda ply: self.known.at(ply).board, self.known.ply)
        entries = written.entries("\n\N{EM SPACE}") or [_("No marqué has been closed yet.")]
        panels = {_("Score sheet"): entries, _("Balances"): written.balances()}
        if settlement := written.settlement():
            panels[written.heading()] = settlement
        if written.final:
            return panels
        return told | {sheet.marque_heading(self.board): sheet.marque_lines(self.board)} | panels

    @property
    def _distinct(self) -> list[rolls.Roll]:
        """The last two rolls, unless they would have one heading."""
        return self.rolls[: len({roll.heading() for roll in self.rolls})]

    @cached_property
    def last_play(self) -> list[str]:
        """The trace of the last play, unless the checkers have since gone back to the talons."""
        for roll in self.rolls:
            if roll.gone or not (any(self.board.rolls) or self.as_rolled):
                break
            if PLAY in roll.moves:
                return CheckerStacks(self.layout, roll.board, roll.roller).trails(roll.parts)
        return []

    @cached_property
    def worths(self) -> list[str]:
        """The points of a roll that is still to be played, each where it is earned."""
        if not self.roll or self.board.phase not in (CHOOSE, PLAY):
            return []
        items = [*self.roll.gains, *self.roll.gifts]
        return marks.worths(self.layout, self.roll.board, items)

    @cached_property
    def pending(self) -> list[str]:
        """What the opponent is known to be owed once the play is made."""
        board = self.board
        owed = board.due if board.manual else board.gift
        if board.phase not in (CHOOSE, PLAY) or not owed:
            return []
        return [marks.tally(self.layout, 1 - board.turn, owed, _("pending"), svg.ALARM)]

    def _result(self) -> list[str]:
        board, layout = self.board, self.layout
        if board.phase != ENDED:
            return []
        text = _("{seat} wins").format(seat=words.title(board.turn))
        if board.ecrire:
            return [svg.tag(*layout.middle(1), text if board.winners else _("A draw"), size=44)]
        return [
            svg.ring(*layout.hole(board.turn, board.goal), 20, width=5),
            svg.tag(*layout.middle(1), text, size=44),
        ]

    def picture(
        self, checkers: CheckerStacks, score: TrictracBoard, dice: Sequence[Piece]
    ) -> Scene:
        """Return some checkers with the pegs and tokens of `score`, and nothing marked."""
        drawn, numerals = checkers.drawn()
        return Scene(
            [*drawn, *self.score(score), *dice],
            numerals,
            checkers.ground,
            labels=self.labels,
            standings=[standing(score, seat) for seat in range(2)],
            notes=self.notes,
        )

    @cached_property
    def labels(self) -> dict[str, str]:
        labels = dict(self.known.common(("labels", self.as_rolled), self.checkers.labels))
        if self.roll:
            labels[DICE_SPOT] = _("The dice: {roll}").format(roll=self.roll.heading())
        return labels

    @cached_property
    def still(self) -> Scene:
        scene = self.picture(self.checkers, self.board, self.dice)
        return replace(
            scene,
            shades=[*scene.shades, *self.last_play],
            marks=[*scene.marks, *self.worths, *self.pending, *self._result()],
        )
