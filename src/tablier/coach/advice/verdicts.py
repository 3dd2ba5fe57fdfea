"""The coach's verdict on one move. It holds no words, so that one serves every language."""

from dataclasses import dataclass, replace

from tablier.coach.advice import reasons, turns, wins
from tablier.coach.advice.analyst import Analyst
from tablier.coach.advice.moments import Moment
from tablier.coach.advice.searching import Choice
from tablier.core.language import N_, _
from tablier.core.players import figure
from tablier.core.tutor import Remark
from tablier.search.proving.solver import is_duel

# Each grade's least loss, as a share of the game's `Tutor.blunder`, and its name for players.
GRADES = {
    "blunder": (1, N_("Blunder")),
    "mistake": (0.5, N_("Mistake")),
    "inaccuracy": (0.25, N_("Inaccuracy")),
}
# Walking into a forced loss is a blunder, unless the hope was so small that it was likely none.
LOST, HOPE = 0.0001, 0.2
FAVOURED = 0.5  # with more than this after it, a move may be only a slower way to a proved win


@dataclass(frozen=True)
class Verdict:
    moment: Moment
    played: Choice  # with the chance after it
    best: Choice  # with the position's figure
    loss: float = 0
    grade: str | None = None
    misses: bool = False  # a win in this turn
    allows: bool = False  # a loss in this turn or a win in the next, which could be avoided
    # The best play after each of the two moves, that move first. Only a graded move has them.
    refutation: tuple[int, ...] = ()
    better: tuple[int, ...] = ()

    @property
    def severity(self) -> tuple[float, float]:
        return GRADES[self.grade][0] if self.grade else 0, self.loss

    @property
    def was_lost(self) -> bool:
        return self.best.proved and not self.best.chance

    def token(self, choice: Choice) -> str:
        return self.moment.game.token(self.moment.board, choice.action)

    def name(self, choice: Choice) -> str:
        return self.moment.game.tutor().name(self.moment.board, choice.action)

    def heading(self) -> str:
        """Return a graded move's grade and cost."""
        if (stakes := self.moment.game.stakes) and self.moment.game.goal != "win" and self.grade:
            lost = f"{stakes.points_in(self.best.chance - self.played.chance):.2g}"
            sentence = _("{grade}. In points, it costs about {points}.")
            return sentence.format(grade=_(GRADES[self.grade][1]), points=figure(float(lost)))
        before, after = reasons.percent(self.best.chance), reasons.percent(self.played.chance)
        sentence = _("{grade}: the winning chance falls from {before} to {after}.")
        if before == after or not self.loss:
            if self.misses:
                sentence = _("{grade}: a win in this turn was there for the taking.")
            elif self.allows:
                sentence = _("{grade}: this loses within a turn, and there was a way to play on.")
        grade = _(GRADES[self.grade or "inaccuracy"][1])
        return sentence.format(grade=grade, before=before, after=after)

    def fault(self) -> Remark:
        """Say why a graded move is bad."""
        if self.misses and not self.allows:
            return Remark(_("It misses a win."))
        return reasons.fault(self.moment, self.played, self.refutation, self.better)

    def preview(self) -> str:
        """Say as much of the fault as can be seen on the board just after the move.

        What happens after the reply may befall pieces that are not there yet.
        """
        fault = self.fault()
        if self.moment.is_open and fault.spots:
            reached = turns.split(self.moment.board, self.refutation[: len(fault.line)])
            if len(reached) > 2:
                sentence = _("{seat} punishes it {count} turns later.")
                seat = self.moment.game.seat_title(reached[-1].seat)
                return sentence.format(seat=seat, count=len(reached) - 1)
        return fault.text

    def remedy(self) -> Remark:
        """Name the move that is better than a graded one, and say why."""
        merit = reasons.merit(self.moment, self.best, self.better)
        move = reasons.named(self.moment, self.better)
        return merit._replace(
            text=_("Better: {move}. {reason}").format(move=move, reason=merit.text)
        )


def judge(analyst: Analyst, moment: Moment, action: int) -> Verdict:
    """Judge a legal move by what its player could know."""
    return explained(analyst, weigh(analyst, moment, action))


def weigh(analyst: Analyst, moment: Moment, action: int) -> Verdict:
    """Return the verdict without its lines. The move that a hint gives loses nothing."""
    analysis = analyst.analysis(moment)
    if action == analysis.best.action:
        best = replace(analyst.best(moment), action=action)
        return Verdict(moment, best, best)
    misses = analysis.sharers > 0 and not wins.takes(moment, action, analysis.sharers)
    allows = not analysis.doomed and wins.allows(moment, action)
    if analysis.sharers and not misses:
        return Verdict(moment, replace(analysis.best, action=action), analysis.best)
    best, played = analyst.best(moment), analyst.after(moment, action)
    if (allows or _grade(moment, best, played)) and analyst.settle(moment, action):
        best, played = analyst.best(moment), analyst.after(moment, action)
    verdict = Verdict(moment, played, best, max(best.chance - played.chance, 0))
    if misses or allows:
        return replace(verdict, grade="blunder", misses=misses, allows=allows)
    if not _grade(moment, best, played):
        return verdict if best.proved == played.proved else replace(verdict, loss=0)
    rival = analyst.rival(moment, played)
    grade = _grade(moment, min(best, rival, key=lambda each: each.chance), played)
    best = replace(best, action=rival.action)
    return replace(verdict, best=best, grade=grade, loss=verdict.loss if grade else 0)


def explained(analyst: Analyst, verdict: Verdict) -> Verdict:
    """Add the lines to a graded verdict."""
    if not verdict.grade:
        return verdict
    moment = verdict.moment
    refutation: tuple[int, ...] = (verdict.played.action,)
    if verdict.allows or not verdict.misses:
        refutation = analyst.line(moment, verdict.played)
    return replace(verdict, refutation=refutation, better=analyst.line(moment, verdict.best))


def _grade(moment: Moment, best: Choice, played: Choice) -> str | None:
    # A proof sees further than any estimate, so a small step between the two may be none at all.
    unlike = is_duel(moment.state) and best.proved != played.proved
    if unlike and (best.chance < HOPE or played.chance > FAVOURED):
        return None
    if moment.is_open and played.chance < LOST and best.chance >= HOPE:
        return "blunder"
    share = (best.chance - played.chance) / moment.game.tutor().blunder
    return next((grade for grade, (least, _name) in GRADES.items() if share >= least), None)
