"""The coach's words as JSON."""

from tablier.app.model.match import Match
from tablier.app.refusals import Refused
from tablier.app.views.packing import Json
from tablier.coach.advice import hints, reasons
from tablier.coach.advice.moments import Moment
from tablier.coach.advice.verdicts import Verdict
from tablier.core.language import _
from tablier.core.tutor import Remark


def moment_of(match: Match) -> Moment:
    if match.player < 0:
        raise Refused(409, "no-choice", _("No player has a move to choose here."))
    return Moment.after(match.game, match.boards, match.moves)


def hint(match: Match) -> Json:
    found = hints.hint(moment_of(match))
    return {
        "nudge": found.nudge._asdict(),
        "advice": found.advice._asdict(),
        "moves": found.moves,
        "chance": found.chance,
    }


def threats(match: Match) -> Json:
    found = reasons.threats(moment_of(match)) or [Remark(_("The coach sees no threat just now."))]
    return {"threats": [remark._asdict() for remark in found]}


def verdict(judged: Verdict) -> Json:
    facts: Json = {
        "seat": judged.moment.seat,
        "move": judged.token(judged.played),
        "name": judged.name(judged.played),
        "best": judged.token(judged.best),
        "loss": judged.loss,
        "grade": judged.grade,
        "lost": judged.was_lost,
    }
    if judged.grade:
        facts["heading"], facts["preview"] = judged.heading(), judged.preview()
        facts["fault"], facts["remedy"] = judged.fault()._asdict(), judged.remedy()._asdict()
    return facts
