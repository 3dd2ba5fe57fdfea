"""What a position is worth to each seat, where seats play in teams or for points.

A worth is a team's chance of winning. Points are put on the same scale: the middle of those that
the trial games scored is a half, and the line runs straight, so that a mean worth is a mean score.
"""

import math
from collections.abc import Callable, Sequence
from functools import cached_property
from statistics import fmean, pstdev

from tablier.core.players import OVER, SPAN, Stakes, Teams, shares
from tablier.filegames.api import END
from tablier.filegames.rules import values
from tablier.filegames.rules.board import FileNode
from tablier.filegames.rules.caller import RulesCaller
from tablier.filegames.rules.scaling import fitted_scale
from tablier.filegames.rules.trials import Survey

SUREST = 12  # in log-odds: no judgement is as good as a result

Reading = Callable[[Sequence[float]], Sequence[float]]  # from the sides' strengths to their worths


class Payoffs:
    def __init__(
        self, caller: RulesCaller, sides: Teams, stakes: Stakes | None, survey: Survey
    ) -> None:
        """`stakes` is None unless the points are what is sought."""
        self._caller, self._sides, self._stakes, self._survey = caller, sides, stakes, survey
        self._side_of = [
            next(at for at, side in enumerate(sides) if seat in side)
            for seat in range(caller.seats)
        ]

    def worths(self, node: FileNode) -> tuple[float, ...]:
        """Return each seat's. Before the end they rest on the file's `evaluate`."""
        found = self._final(node) if node.player == OVER else self._reading(self._strengths(node))
        return tuple(found[side] for side in self._side_of)

    def _final(self, node: FileNode) -> list[float]:
        seats, stakes = self._caller.seats, self._stakes
        if stakes is None:
            winners = [seat for seat in range(seats) if node.winners >> seat & 1]
            scores = shares(winners, seats, self._sides)
            return [scores[side[0]] for side in self._sides]
        points = self._caller.scoring.by_team(values.thawed(node.data)[END]) or ()
        return [*map(stakes.worth, points)]

    def _strengths(self, node: FileNode) -> list[float]:
        found = self._caller.strengths(node)
        return [fmean(found[seat] for seat in side) for side in self._sides]

    @cached_property
    def _reading(self) -> Reading:
        games = [boards for boards in self._survey.games if boards[-1].player == OVER]
        samples = []
        for *boards, end in games:
            # Points so far say most just before the end, and are then on the scale of the result.
            for board in boards[-1:] if self._stakes else boards[:: len(boards) // 20 + 1]:
                with board.caller.blaming(board.trail):
                    samples.append((self._strengths(board.node), self._final(end.node)))
        if self._stakes:
            return _as_points(samples, opposed=self._stakes.total is not None)
        return _against_rivals(samples) if len(self._sides) > 1 else _against_the_game(samples)

    def prepare(self) -> None:
        """Fit `evaluate` now, rather than in the middle of a search."""
        self._reading  # noqa: B018


Samples = Sequence[tuple[Sequence[float], Sequence[float]]]  # strengths, and the worths to come


def _as_points(samples: Samples, *, opposed: bool) -> Reading:
    """Give the strengths the mean and the spread of the results.

    If the sides are `opposed`, one's gain is the others' loss, and only their leads count.
    """

    def leads(strengths: Sequence[float]) -> list[float]:
        level = fmean(strengths) if opposed else 0
        return [each - level for each in strengths]

    given = [each for strengths, _worths in samples for each in leads(strengths)] or [0]
    wanted = [each for _strengths, worths in samples for each in worths] or [0.5]
    slope = (pstdev(wanted) or SPAN / 4) / (pstdev(given) or 1)
    base = fmean(wanted) - slope * fmean(given)
    return lambda strengths: [base + slope * each for each in leads(strengths)]


def _against_rivals(samples: Samples) -> Reading:
    scale = fitted_scale(
        [
            (strengths, sum(1 << side for side, worth in enumerate(worths) if worth))
            for strengths, worths in samples
        ]
    )

    def chances(strengths: Sequence[float]) -> list[float]:
        weights = [math.exp(max(scale * (each - max(strengths)), -SUREST)) for each in strengths]
        return [each / sum(weights) for each in weights]

    return chances


def _against_the_game(samples: Samples) -> Reading:
    """A usual strength wins as often as random play did, and a deviation is 1 in log-odds."""
    given = [strengths[0] for strengths, _worths in samples] or [0]
    won = (sum(worths[0] for _strengths, worths in samples) + 1) / (len(samples) + 2)
    usual, middle, spread = math.log(won / (1 - won)), fmean(given), pstdev(given) or 1

    def chances(strengths: Sequence[float]) -> list[float]:
        odds = usual + (strengths[0] - middle) / spread
        # It never levels off, since good play may go far beyond all that random play reached.
        return [0.5 + odds / (4 + 2 * abs(odds))]

    return chances
