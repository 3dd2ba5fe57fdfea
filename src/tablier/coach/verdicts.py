"""The coach's verdict on one move. It holds no words, so that one serves every language."""

from dataclasses import dataclass

from tablier.coach import reasons
from tablier.coach.analysis import Analyst, Choice
from tablier.coach.moments import Moment
from tablier.core.language import N_, _
from tablier.core.tutor import Remark

# Each grade's least loss, as a share of the game's `Tutor.blunder`, and its name for players.
GRADES = {
    "blunder": (1, N_("Blunder")),
    "mistake": (0.5, N_("Mistake")),
    "inaccuracy": (0.25, N_("Inaccuracy")),
}
LOST, HOPE = 0.0001, 0.02  # walking into a forced loss is a blunder, however small the hope was


@dataclass(frozen=True)
class Verdict:
    moment: Moment
    played: Choice
    best: Choice
    # The best play after each of the two moves, that move first. Only a graded move has them.
    refutation: tuple[int, ...] = ()
    better: tuple[int, ...] = ()

    @property
    def loss(self) -> float:
        return self.best.chance - self.played.chance

    @property
    def grade(self) -> str | None:
        if self.moment.is_open and self.played.chance < LOST and self.best.chance > HOPE:
            return "blunder"
        share = self.loss / self.moment.game.tutor().blunder
        return next((grade for grade, (least, _name) in GRADES.items() if share >= least), None)

    def token(self, choice: Choice) -> str:
        return self.moment.game.token(self.moment.board, choice.action)

    def name(self, choice: Choice) -> str:
        return self.moment.game.tutor().name(self.moment.board, choice.action)

    def heading(self) -> str:
        """Return a graded move's grade and cost."""
        sentence = _("{grade}: the winning chance falls from {before} to {after}.")
        return sentence.format(
            grade=_(GRADES[self.grade or "inaccuracy"][1]),
            before=reasons.percent(self.best.chance),
            after=reasons.percent(self.played.chance),
        )

    def fault(self) -> Remark:
        """Say why a graded move is bad."""
        return reasons.fault(self.moment, self.played, self.refutation, self.better)

    def remedy(self) -> Remark:
        """Name the move that is better than a graded one, and say why."""
        merit = reasons.merit(self.moment, self.best, self.better)
        move = reasons.named(self.moment, self.better)
        return merit._replace(
            text=_("Better: {move}. {reason}").format(move=move, reason=merit.text)
        )


def judge(analyst: Analyst, moment: Moment, action: int) -> Verdict:
    """Judge a legal move by what its player could know."""
    best, played = analyst.weigh(moment, action)
    verdict = Verdict(moment, played, best)
    if not verdict.grade:
        return verdict
    return Verdict(moment, played, best, analyst.line(moment, played), analyst.line(moment, best))
