"""The scenes of a play. A draft is the steps made and the point of the checker in hand."""

from collections import Counter
from functools import cached_property
from typing import cast

from tablier.core.drawing.scenes import Draft, Leads, Piece, Scene, Send, replace
from tablier.core.language import _
from tablier.games.trictrac.drawing import marks, pieces, step_entry
from tablier.games.trictrac.drawing.layout import DICE_SPOT, point_spot
from tablier.games.trictrac.drawing.step_entry import StepEntry, Steps
from tablier.games.trictrac.drawing.stills import TrictracStage
from tablier.games.trictrac.rules.geometry import DIE_SPENT, LEAVES_FULL, OFF, TALON

NOTHING, ADJUSTING = 0, -1  # in hand; the second after "j'adoube"


def drafted(made: Steps, held: int = NOTHING) -> Draft:
    return (made, held) if made or held else None


def _read(draft: Draft) -> tuple[Steps, int]:
    return cast("tuple[Steps, int]", draft or ((), NOTHING))


class TrictracChoices:
    def __init__(self, stage: TrictracStage, *, touch_move: bool) -> None:
        self.stage, self.touch_move = stage, touch_move
        self.board, self.layout, self.seat = stage.board, stage.layout, stage.board.turn
        self.entry = StepEntry(self.board)
        self._spots = {point: point_spot(self.seat, point) for point in range(TALON, OFF + 1)}
        self._pictures: dict[Steps, Scene] = {(): stage.still}

    def scene(self, draft: Draft) -> Scene:
        made, held = _read(draft)
        if not self.entry.offers(made):
            return self._complete(made)
        if held == ADJUSTING:
            return self._adjusting(made)
        return self._holding(made, held) if held else self._choosing(made)

    def attempt(self, draft: Draft, spot: str) -> str | None:
        made, held = _read(draft)
        point = next((point for point, name in self._spots.items() if name == spot), None)
        if point is None or held == ADJUSTING or not self.entry.offers(made):
            return None
        own = point != OFF and self.stage.checkers.counts(made)[point]
        if held and point > held and point not in self.entry.offers(made):
            tried = self.entry.tried_step(made, held, point)
        elif own and not (held and self.touch_move):
            tried = self.entry.tried_checker(made, point)
        elif not held and point != OFF and not self.board.count(self.seat, point):
            tried = ((point, point + 1),)
        else:
            return None
        token = step_entry.token(tried)
        return None if token in self.stage.known.legal else token

    @cached_property
    def _score(self) -> list[Piece]:
        return self.stage.score(self.board)

    def _picture(self, made: Steps) -> Scene:
        """Return the board after some steps. Both orders of a play share one picture."""
        key = tuple(sorted(made))
        if key not in self._pictures:
            stage, checkers = self.stage, self.stage.checkers
            drawn, numerals = checkers.drawn(made)
            self._pictures[key] = replace(
                stage.still,
                pieces=[*drawn, *self._score, *stage.thrown(self.entry.spent(made))],
                marks=[*numerals, *stage.pending],
                shades=[*checkers.ground, *checkers.trails(key)],
                labels=stage.labels | checkers.labels(made),
                sound="place",
            )
        return self._pictures[key]

    def _after(self, steps: Steps) -> Draft | Send:
        """Under touch-move a play cannot be undone, so its last step sends it."""
        if self.touch_move and not self.entry.offers(steps):
            return Send(step_entry.token(steps))
        return drafted(steps)

    def _ways_back(self, made: Steps) -> Leads:
        if self.touch_move:
            return {"J'adoube": drafted(made, ADJUSTING)}
        return {_("Undo"): drafted(made[:-1])} if made else {}

    def _pick_ups(self, made: Steps) -> Leads:
        return {self._spots[start]: drafted(made, start) for start in self.entry.offers(made)}

    def _short_cuts(self, made: Steps) -> Leads:
        """Return a step for each point that just one checker can reach with a die."""
        ways = [
            (end, steps)
            for ends in self.entry.offers(made).values()
            for end, steps in ends.items()
            if len(steps) == len(made) + 1
        ]
        reached, counts = Counter(end for end, _steps in ways), self.stage.checkers.counts(made)
        return {
            self._spots[end]: drafted(steps)
            for end, steps in ways
            if reached[end] == 1 and (end == OFF or not counts[end])
        }

    def _choosing(self, made: Steps) -> Scene:
        picture, counts = self._picture(made), self.stage.checkers.counts(made)
        starts = self.entry.offers(made)
        rings = [marks.ring(self.layout, self.seat, start, counts[start]) for start in starts]
        return replace(
            picture,
            marks=[*picture.marks, *rings],
            say=self._second_prompt(made) if made else self._first_prompt(),
            touches=self._pick_ups(made) | ({} if self.touch_move else self._short_cuts(made)),
            buttons=self._ways_back(made),
            cancel=(drafted(made[:-1]),) if made and not self.touch_move else None,
        )

    def _first_prompt(self) -> str:
        board = self.board
        sentence = _("Play {high} and {low}: pick up a ringed checker.")
        if len(self.stage.known.legal) == 1:
            sentence = _("There is only one way to play {high} and {low}.")
        elif board.rank < 2 * DIE_SPENT:
            sentence = _("Only one die can be played: pick up a ringed checker.")
        elif board.rank & LEAVES_FULL:
            sentence = _(
                "Play {high} and {low} so that your jan is full: pick up a ringed checker."
            )
        elif board.high == board.low:
            sentence = _("Play {high} and {low}, two steps only: pick up a ringed checker.")
        return sentence.format(high=board.high, low=board.low)

    def _second_prompt(self, made: Steps) -> str:
        end, offers = made[0][1], self.entry.offers(made)
        wholes = [steps for ends in offers.values() for steps in ends.values()]
        sentence = _("Now play the {die}.")
        if all(map(self.entry.par_puissance, wholes)):
            sentence = _("Now bring the second checker to your coin, par puissance.")
        elif list(offers) == [end]:
            sentence = _("This checker only rests on {point}: take it on with the {die}.")
        return sentence.format(die=sum(self.entry.dice) - self.entry.spent(made)[0], point=end)

    def _holding(self, made: Steps, held: int) -> Scene:
        picture, counts = self._picture(made), self.stage.checkers.counts(made)
        layout, seat, ends = self.layout, self.seat, self.entry.offers(made)[held]
        landings = [
            marks.landing(layout, seat, end, counts[end], self._dice_for(steps, len(made)))
            for end, steps in ends.items()
        ]
        touches: Leads = {self._spots[held]: drafted(made, held)}
        if not self.touch_move:
            touches = self._pick_ups(made) | {self._spots[held]: drafted(made)}
        # A destination outranks picking up there.
        touches |= {self._spots[end]: self._after(steps) for end, steps in ends.items()}
        spots = [self._spots[end] for end in ends]
        targets = {spot: self._move_here.format(place=picture.labels[spot]) for spot in spots}
        return replace(
            picture,
            marks=[*picture.marks, marks.ring(layout, seat, held, counts[held], 9), *landings],
            say=self._holding_prompt(made, held),
            labels={**picture.labels, **targets},
            touches=touches,
            buttons={} if self.touch_move else self._ways_back(made),
            cancel=None if self.touch_move else (drafted(made),),
            held=pieces.stack(layout, seat, held, counts[held])[-1],
            sound=None,
        )

    @cached_property
    def _move_here(self) -> str:
        return _("{place}. Move here.")

    def _dice_for(self, steps: Steps, made: int) -> str:
        return "+".join(map(str, self.entry.spent(steps)[made:]))

    def _holding_prompt(self, made: Steps, held: int) -> str:
        ends = self.entry.offers(made)[held]
        sentences = [_("Put the checker from {point} on a numbered disc.")]
        if self.touch_move:
            sentences = [_("You touched {point}, so you must play from there.")]
        if not made and held in self.entry.puissance_starts:
            sentences.append(_("It can take your coin par puissance, with a second checker."))
        elif any(len(steps) - len(made) == 2 for steps in ends.values()):
            sentences.append(_("It can also play both dice at once: tout d'une."))
        return " ".join(sentences).format(point=held)

    def _adjusting(self, made: Steps) -> Scene:
        counts = self.stage.checkers.counts(made)
        return replace(
            self._picture(made),
            say=_("J'adoube: your next touch only adjusts a checker, and binds you to nothing."),
            touches={spot: drafted(made) for point, spot in self._spots.items() if counts[point]},
            buttons={_("Play on"): drafted(made)},
            cancel=(drafted(made),),
            sound=None,
        )

    def _complete(self, made: Steps) -> Scene:
        send = Send(step_entry.token(made))
        if not made:
            say = _("You cannot play either die.")
            return replace(self.stage.still, say=say, buttons={_("Pass"): send}, main=_("Pass"))
        back = drafted(made[:-1])
        return replace(
            self._picture(made),
            say=_("Confirm your play, or undo a step."),
            touches={DICE_SPOT: send},
            buttons={_("Undo"): back, _("Confirm"): send},
            main=_("Confirm"),
            cancel=(back,),
        )
