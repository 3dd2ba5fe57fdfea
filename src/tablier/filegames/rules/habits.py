"""What a file's trial games show of how it is won, where the file has not said."""

from collections.abc import Sequence

from tablier.core.players import Stakes, Teams, apart
from tablier.filegames.declaration import Declaration
from tablier.filegames.rules.scoring import Scoring

ENOUGH = 8  # games that all agree


def is_cooperative(design: Declaration, seats: int, results: Sequence[int]) -> bool:
    """Return whether the game is won by all or by none, given some games' winners as bits.

    The text of the file can show it where random play never wins.
    """
    everyone = [set(map(str, range(seats))), {"*range(self.seats)"}, {f"*range({seats})"}]
    named = [set(each.named) for each in design.finishes if each.named]
    others = [names for names in named if names not in everyone]
    if not named or any(not name.startswith("*") for names in others for name in names):
        return False
    if not set(results) <= {0, (1 << seats) - 1}:
        return False
    if not others:
        return any(not (each.named or each.points) for each in design.finishes) or 0 in results
    return len(set(results)) == 2 and len(results) >= ENOUGH


def seeming_teams(seats: int, results: Sequence[int]) -> Teams:
    """Return the teams in which the seats always won, if there seem to be any."""
    won = [each for each in results if 0 < each < (1 << seats) - 1]
    teams = sorted(tuple(s for s in range(seats) if each >> s & 1) for each in set(won))
    whole = sorted(seat for team in teams for seat in team) == list(range(seats))
    return tuple(teams) if whole and len(won) >= ENOUGH and tuple(teams) != apart(seats) else ()


def stakes_in(scoring: Scoring, results: Sequence[tuple[int, Sequence[float]]]) -> Stakes:
    """Return what these games show, given each one's winners as bits and its teams' points."""
    every = [each for _winners, points in results for each in points] or [0]
    totals = {round(sum(points), 6) for _winners, points in results}
    fixed = len(totals) == 1 and len(results) >= ENOUGH and len(scoring.teams) > 1
    lowest = highest = 0
    for winners, points in results:
        won = [
            each for team, each in zip(scoring.teams, points, strict=True) if winners >> team[0] & 1
        ]
        if won and min(points) < max(points):
            lowest += max(won) == min(points)
            highest += min(won) == max(points)
    fewest = scoring.goal == "fewest points" or (lowest > 0 and not highest)
    return Stakes(min(every), max(every), totals.pop() if fixed else None, -1 if fewest else 1)
