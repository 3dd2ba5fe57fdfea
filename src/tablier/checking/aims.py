"""Notices a file that needs `teams`, `goal` or `points`, and has not said so."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from tablier.core.errors import quoted
from tablier.core.language import _, listed
from tablier.core.state import State
from tablier.filegames.api import END
from tablier.filegames.rules import habits, values
from tablier.filegames.rules.game import PlainGame
from tablier.filegames.teams import GOALS

TALLY = re.compile(r"score|point|^vps?$")  # in the name of an attribute


def undeclared(game: PlainGame, ends: Sequence[State[Any]]) -> list[str]:
    """Return what some random games suggest that the file should say."""
    return [*_misplaced(game), *_teams(game, ends), *_points(game, ends)]


def _misplaced(game: PlainGame) -> Iterator[str]:
    first, design = game.caller.first, game.design
    sentence = _("self.{name} is set in start(), where Tablier does not look. Set it in the class.")
    teams = first.get("teams")
    listing = isinstance(teams, list | tuple) and all(isinstance(t, list | tuple) for t in teams)
    if listing and any(teams or ()) and not game.teams:
        yield sentence.format(name="teams")
    if first.get("goal") in GOALS[1:] and game.goal == "win":
        yield sentence.format(name="goal")
    goal = getattr(design.kind, "goal", "win")
    if goal not in GOALS and not (design.mentions("goal") or design.offers("goal")):
        yield _('goal is "win", "points" or "fewest points", not {value}.').format(
            value=quoted(goal)
        )


def _teams(game: PlainGame, ends: Sequence[State[Any]]) -> Iterator[str]:
    results, seats = [end.board().winners for end in ends], game.seats
    if len(game.teams) == 1 and game.goal == "win" and not _can_win(game):
        yield _(
            "No finish() names a winner, so the game is always lost. Write self.finish(0) for a"
            " win, or give points."
        )
    if game.teams:
        return
    sides = game.sides if len(game.sides) < seats else habits.seeming_teams(seats, results)
    if len(sides) == 1 or habits.is_cooperative(game.design, seats, results):
        sentence = _(
            "The game seems co-operative: all win, or none. Until the class says teams = {teams},"
            " scores, records and rewards count both as a draw."
        )
        yield sentence.format(teams=[tuple(range(seats))])
    elif sides:
        sentence = _(
            "The seats seem to play in teams: {names}. Until the class says teams = {teams}, a"
            " win counts as shared, and partners as rivals."
        )
        names = "; ".join(listed([*map(game.seat_title, side)]) for side in sides)
        yield sentence.format(names=names, teams=sides)
    elif len(ends) >= habits.ENOUGH and game.design.finishes and not _can_win(game):
        yield _(
            "No finish() names a winner or gives points, so every game is drawn. A game for one"
            " has seats = 1, and a game for points ends with self.finish(points=[...])."
        )


def _can_win(game: PlainGame) -> bool:
    return any(each.named or each.points for each in game.design.finishes)


def _points(game: PlainGame, ends: Sequence[State[Any]]) -> Iterator[str]:
    if game.stakes is None:
        if name := _tally(game, ends):
            sentence = _(
                "The winner seems to follow from self.{name}. With self.finish(points=...),"
                " records and reports would have the points."
            )
            yield sentence.format(name=name)
        return
    counted = [end.points for end in ends if end.points]
    if len(counted) < habits.ENOUGH:
        return
    if game.goal == "points" and game.stakes.sign < 0:
        yield _('The lowest points won, so bots seek the fewest. Write goal = "fewest points".')
    if (
        game.goal == "win"
        and len(game.sides) > 1
        and len({end.winners for end in ends}) == 1
        and (len(set(counted)) > 1)
    ):
        yield _(
            "Every random game had the same winners, though the points differed. If the points"
            ' are what matters, write goal = "points".'
        )
    given = [values.thawed(end.board().node.data)[END][-1] for end in ends if end.points]
    pairs = [team for team in game.teams if len(team) > 1]
    alike = all(len({each[seat] for seat in team}) == 1 for each in counted for team in pairs)
    if pairs and alike and any(map(any, counted)) and all(len(g) == game.seats for g in given):
        yield _(
            "Partners always had the same points, and those are added up. If they are the"
            " team's, give one number for each team."
        )


def _tally(game: PlainGame, ends: Sequence[State[Any]]) -> str | None:
    """Return an attribute named like a score, whose best number was the winner's every time."""
    won = [(end.winners, values.thawed(end.board().node.data)) for end in ends if end.winners]
    if len(won) < habits.ENOUGH:
        return None
    for name in filter(TALLY.search, game.caller.first):
        tallies = [(winners[0], each[name]) for winners, each in won]
        if all(
            isinstance(tally, list | tuple)
            and len(tally) == game.seats
            and all(type(each) in (int, float) for each in tally)
            for _seat, tally in tallies
        ) and any(all(t[seat] == best(t) for seat, t in tallies) for best in (max, min)):
            return name
    return None
