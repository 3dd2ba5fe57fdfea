"""Reads the `teams` and the `goal` of a file.

Older files use both words for their own ends, as in `goal = 100`. So a value of another shape is
the file's own affair if the file reads it, and a mistake only if nothing does.
"""

import inspect
from typing import Any, get_args

from tablier.core.errors import quoted
from tablier.core.language import _
from tablier.core.players import Goal, Teams
from tablier.filegames.declaration import Declaration
from tablier.filegames.source import Breach

GOALS: tuple[Goal, ...] = get_args(Goal)
GROUPS = (tuple, list, set, frozenset, range)


def teams_of(design: Declaration, kind: Any, seats: int, names: tuple[str, ...]) -> Teams:
    """Return the teams, in the file's order; none if each plays alone. A lone seat is a team."""
    if seats == 1:
        return ((0,),)
    given = _given_teams(design, kind)
    if given is None or (isinstance(given, GROUPS) and not given):
        return ()
    shaped = isinstance(given, tuple | list) and all(
        isinstance(team, GROUPS) and all(type(seat) is int or seat in names for seat in team)
        for team in given
    )
    if not shaped:
        if design.mentions("teams") or design.offers("teams"):
            return ()
        sentence = _(
            "teams lists the seats of each team, such as ((0, 2), (1, 3)), not {value}. "
            "For one team of all, write [(0, 1)]."
        )
        raise Breach("", sentence.format(value=quoted(given)))
    teams = [[seat if type(seat) is int else names.index(seat) for seat in team] for team in given]
    if design.offers("seats"):  # the teams of a full table serve a smaller one
        teams = [left for team in teams if (left := [seat for seat in team if seat < seats])]
    _refuse_unless_each_once(teams, seats)
    return () if len(teams) == seats else tuple(tuple(sorted(team)) for team in teams)


def _given_teams(design: Declaration, kind: Any) -> Any:
    """Teams that depend on the options come from a method or a property."""
    given = getattr(kind, "teams", None)
    method = given.fget if isinstance(given, property) else given
    if not inspect.isfunction(method):
        return given
    try:
        return method(object.__new__(kind))
    except Exception as error:
        if design.mentions("teams"):
            return None
        sentence = _("teams() takes only self, and may read only the options. {problem}")
        raise Breach("teams", sentence.format(problem=error)) from error


def _refuse_unless_each_once(teams: list[list[int]], seats: int) -> None:
    listed = [seat for team in teams for seat in team]
    if not all(teams):
        raise Breach("", _("teams has a team with no seat in it."))
    for seat in [*listed, *range(seats)]:
        if not 0 <= seat < seats:
            sentence = _("teams names seat {seat}, but the seats are 0 to {last}.")
        elif listed.count(seat) > 1:
            sentence = _("teams names seat {seat} twice. A seat is in one team.")
        elif seat not in listed:
            sentence = _("teams leaves out seat {seat}. If it plays alone, add [{seat}].")
        else:
            continue
        raise Breach("", sentence.format(seat=seat, last=seats - 1))


def goal_of(design: Declaration, kind: Any, teams: Teams) -> Goal:
    """Return what the bots seek."""
    given, endings = getattr(kind, "goal", None), design.finishes
    counted = any(each.points for each in endings)
    own = design.mentions("goal") or design.offers("goal")
    if isinstance(given, str) and given in GOALS[1:] and not (counted or own):
        sentence = _("goal is {goal}, but no finish() gives any. Write self.finish(points=[3, 1]).")
        raise Breach("", sentence.format(goal=quoted(given)))
    if not (counted and isinstance(given, str)) or (own and given not in GOALS):
        # Where one team cannot but win, only its points are left to play for.
        unbeatable = len(teams) == 1 and all(each.points and not each.named for each in endings)
        return "points" if counted and unbeatable else "win"
    if given not in GOALS:
        sentence = _('goal is "win", "points" or "fewest points", not {value}.')
        raise Breach("", sentence.format(value=quoted(given)))
    return GOALS[GOALS.index(given)]
