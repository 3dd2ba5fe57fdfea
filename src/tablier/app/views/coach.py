"""The coach's words as JSON."""

from dataclasses import asdict

from tablier.app.model.match import Match
from tablier.app.refusals import Refused
from tablier.app.views.packing import Json
from tablier.bots import rollouts
from tablier.coach.advice import hints, reasons
from tablier.coach.advice.moments import Moment
from tablier.coach.advice.verdicts import Verdict
from tablier.core.language import _
from tablier.core.tutor import Remark

ROLLOUT_TRIALS, ROLLOUT_ROLLS = 100, 12  # a few seconds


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


def rollout(match: Match) -> Json:
    moment = moment_of(match)
    found = rollouts.rollout(moment.state, trials=ROLLOUT_TRIALS, rolls=ROLLOUT_ROLLS, seed=0)
    heading = _("After {trials} trials of {rolls} rolls, with the luck taken off:")
    lines = [heading.format(trials=ROLLOUT_TRIALS, rolls=ROLLOUT_ROLLS)]
    for each in found:
        sentence = _("{move}: {chance} to win, give or take {margin}.")
        chance, margin = each.chance, each.margin
        if each is not found[0]:
            sentence = _("{move}: {chance} less, give or take {margin}.")
            chance, margin = each.loss, each.loss_margin
        name = match.game.tutor().name(moment.board, moment.state.action(each.move))
        said = sentence.format(move=name, chance=_tenths(chance), margin=_tenths(margin))
        lines.append(said[0].upper() + said[1:])
    return {"lines": lines, "moves": [asdict(each) for each in found]}


def _tenths(chance: float) -> str:
    whole, tenth = divmod(round(1000 * chance), 10)
    return _("{whole}.{tenth}%").format(whole=whole, tenth=tenth)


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
