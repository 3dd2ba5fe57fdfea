"""Why a move is good or bad. Each reason is read off a line of legal moves, or off the board."""

from collections.abc import Sequence
from functools import reduce
from typing import Any

from tablier.coach.advice import turns
from tablier.coach.advice.moments import Moment
from tablier.coach.advice.searching import Choice
from tablier.core.board import Board
from tablier.core.language import _, ngettext
from tablier.core.tutor import Mood, Remark, Turn

MOST_THREATS = 4


def percent(chance: float) -> str:
    return _("{number}%").format(number=round(100 * chance))


def named(moment: Moment, line: Sequence[int]) -> str:
    """Return the first turn of a line in words."""
    turn = turns.split(moment.board, line)[0]
    names = map(moment.game.tutor().name, turn.boards, turn.actions)
    return reduce(lambda one, other: _("{one}, then {other}").format(one=one, other=other), names)


def threats(moment: Moment) -> list[Remark]:
    """Return what the rivals could do to the seat to move, the worst first."""
    tutor = moment.game.tutor()
    if not moment.is_open:
        return tutor.threats(moment.board, moment.seat)[:MOST_THREATS]
    told: dict[str, Remark] = {}
    for turn in _against(moment, moment.board):
        remark = tutor.tell(turn, Mood.THREATENS)
        told.setdefault(remark.text, remark)
        if len(told) == MOST_THREATS:
            break
    return list(told.values())


def merit(moment: Moment, best: Choice, line: Sequence[int]) -> Remark:
    """Say what is good about the best move, given the line that starts with it."""
    tutor, played = moment.game.tutor(), turns.split(moment.board, line)
    gain = _gain(moment, best, played) if moment.is_open else None
    found, outcome = gain or tutor.merit(played[0]), _outcome(moment, best, played[0])
    if not found:
        sentence = _("It leaves the best winning chances that the coach can find: {chance}.")
        if moment.game.goal != "win":
            sentence = _("It leads to the best points that the coach can find.")
        text = outcome or sentence.format(chance=percent(best.chance))
        return Remark(text, line=moment.tokens(line))
    if outcome and not (gain and best.chance):
        found = found._replace(text=f"{outcome} {found.text}")
    return found._replace(line=found.line or moment.tokens(played[0].actions))


def fault(moment: Moment, played: Choice, line: Sequence[int], better: Sequence[int]) -> Remark:
    """Say what is bad about a move, given the lines that start with it and with the best.

    The text is empty if the move does no harm that can be named: it only misses a better one.
    """
    tutor, seat = moment.game.tutor(), moment.seat
    worse, other = turns.split(moment.board, line), turns.split(moment.board, better)
    if moment.is_open:
        if won := _forced_win(moment, played, worse):
            return won
        if (end := worse[min(len(worse), 2) - 1].boards[-1]).winners and not played.chance:
            return Remark(moment.game.verdict(end), line=moment.tokens(line))
        # Only what the better line does not suffer as well counts against this one.
        anyway = max((tutor.worth(turn, seat) for turn in other if turn.seat != seat), default=0)
        for count, turn in enumerate(worse, 1):
            if turn.seat != seat and tutor.worth(turn, seat) > anyway:
                return _told(moment, worse[:count], Mood.THEN)
    found = tutor.fault(moment.board, played.action, better[0])
    if played.proved and not played.chance and not moment.is_open:
        found = found or Remark("")
        return found._replace(text=f"{found.text} {_('The game is then lost.')}".lstrip())
    if found:
        return found
    if worse[0].boards[-1].winners and moment.is_open:
        return Remark(moment.game.verdict(worse[0].boards[-1]), line=moment.tokens(line))
    return Remark("", line=moment.tokens(line) if len(worse) > 1 else ())


def _outcome(moment: Moment, best: Choice, turn: Turn[Any]) -> str:
    """Say how the game ends after the best move, if that is proved."""
    if not best.proved:
        return ""
    if not best.chance:
        return _("The game is lost against best play, but this holds out longest.")
    if best.chance == 1:
        return _("It wins against any defence.")
    if moment.game.seats > 2 or turn.boards[-1].winners:
        return _("It wins a share of the game.")
    return _("It keeps the draw against best play.")


def _gain(moment: Moment, best: Choice, played: Sequence[Turn[Any]]) -> Remark | None:
    tutor, first, seat = moment.game.tutor(), played[0], moment.seat
    if not first.wins and best.chance == 1 and (won := _forced_win(moment, best, played)):
        parry = _parry(moment, first.boards[-1], of_win=True)
        return parry._replace(text=f"{won.text} {parry.text}", line=won.line) if parry else won
    if tutor.worth(first, None):
        return _told(moment, [first], Mood.DOES)
    end = first.boards[-1]
    if end.player < 0:
        return None
    if parry := _parry(moment, end):
        return parry
    if coming := turns.menaces(tutor, end, seat, None):
        had = turns.menaces(tutor, moment.board, seat, None)
        if not had or tutor.worth(had[0], None) < tutor.worth(coming[0], None):
            return tutor.tell(coming[0], Mood.PREPARES)
    return None


def _parry(moment: Moment, end: Board, of_win: bool = False) -> Remark | None:
    """Speak of the worst threat, if a turn that ends in this position stops it."""
    tutor, seat, feared = moment.game.tutor(), moment.seat, _against(moment, moment.board)
    if not feared or end.player < 0 or (of_win and not feared[0].wins):
        return None
    left = _against(moment, end)
    if left and tutor.worth(left[0], seat) >= tutor.worth(feared[0], seat):
        return None
    threat = tutor.tell(feared[0], Mood.THREATENS)
    return threat._replace(text=_("{threat} This stops it.").format(threat=threat.text))


def _forced_win(moment: Moment, first: Choice, played: Sequence[Turn[Any]]) -> Remark | None:
    """Speak of a proved win that the line reaches, whoever's it is."""
    winner = played[-1].seat
    if not (first.proved and played[-1].wins and (winner == moment.seat) == bool(first.chance)):
        return None
    count = sum(turn.seat == winner for turn in played[1:])
    ending = _told(moment, played, Mood.THEN)
    if count == 1 and winner != moment.seat:
        return ending
    sentence = ngettext(
        "{seat} can then force a win, here in {count} more turn.",
        "{seat} can then force a win, here in {count} more turns.",
        count,
    )
    text = sentence.format(seat=moment.game.seat_title(winner), count=count)
    return Remark(text, line=ending.line)


def _told(moment: Moment, played: Sequence[Turn[Any]], mood: Mood) -> Remark:
    """Speak of the last of these turns, with all of them as the line."""
    line = moment.tokens([action for turn in played for action in turn.actions])
    return moment.game.tutor().tell(played[-1], mood)._replace(line=line)


def _against(moment: Moment, board: Board) -> list[Turn[Any]]:
    tutor, seat = moment.game.tutor(), moment.seat
    rivals = [rival for rival in range(moment.game.seats) if rival != seat]
    found = [turn for rival in rivals for turn in turns.menaces(tutor, board, rival, seat)]
    return sorted(found, key=lambda turn: -tutor.worth(turn, seat))
