"""Help with the move at hand: a hint in two stages, and a check for blunders."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tablier.coach.advice import reasons, turns
from tablier.coach.advice.analyst import SECONDS, Analyst
from tablier.coach.advice.moments import Moment
from tablier.coach.advice.verdicts import Verdict, explained, weigh
from tablier.core.language import _, listed
from tablier.core.tutor import Remark

SHORTLIST = 3


@dataclass(frozen=True)
class Hint:
    nudge: Remark  # where to look
    advice: Remark  # the move, and why
    moves: tuple[str, ...]  # the move, and the rest of its turn where that is known
    chance: float


def hint(moment: Moment) -> Hint:
    analyst, tutor = Analyst(SECONDS), moment.game.tutor()
    best = analyst.best(moment)
    turn = analyst.turn(moment, best.action)
    # A lost game is not played out: how it ends is no reason for the move.
    line = analyst.line(moment, best if best.chance else replace(best, proved=False))
    merit = reasons.merit(moment, best, line)
    name = reasons.named(moment, turn)
    advice = _("The coach's move: {move}. {reason}").format(move=name, reason=merit.text)
    return Hint(
        tutor.nudge(moment.board, best.action) or _shortlist(moment, best.action),
        merit._replace(text=advice),
        moment.tokens(turn),
        best.chance,
    )


def praise(moment: Moment, action: int) -> Remark | None:
    """Say what is good about a move that is known to be right."""
    return moment.game.tutor().merit(turns.split(moment.board, [action])[0])


def worst(moment: Moment, tokens: Sequence[str]) -> tuple[int, Verdict]:
    """Return the place of the worst of a seat's moves in a row, and its verdict.

    Raises IllegalMove. Moves after the seat's turn has ended are left out.
    """
    analyst, seat, verdicts = Analyst(SECONDS), moment.seat, []
    for token in tokens:
        if moment.seat != seat:
            break
        action = moment.state.action(token)
        verdicts.append(weigh(analyst, moment, action))
        moment = moment.then(action)
    place, verdict = max(enumerate(verdicts), key=lambda pair: pair[1].severity)
    return place, explained(analyst, verdict)


def _shortlist(moment: Moment, best: int) -> Remark:
    """Name the best move among a few others, for a game that has no nudge of its own."""
    others = [action for action in moment.board.actions() if action != best]
    picked = sorted([best, *others[:: max(len(others) // SHORTLIST, 1)][: SHORTLIST - 1]])
    names = [moment.game.tutor().name(moment.board, action) for action in picked]
    return Remark(_("Weigh up {moves}.").format(moves=listed(names)))
