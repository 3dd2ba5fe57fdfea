"""Wins in one turn, which the coach finds by the rules alone: a seat's own, and the next seat's.

With dice or cards a win counts only if it is sure: after every roll, and in every world that fits
the seat's view.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from tablier.coach.advice.moments import Moment
from tablier.core.board import Board
from tablier.core.players import CHANCE, OVER
from tablier.core.rng import Rng
from tablier.search.choosing.tactics import Tactics
from tablier.search.parts.clock import Clock

# For each question about a move. They bound a game whose turns are enormous or endless.
COMPILED_NODES, WALKED_NODES, LONGEST_TURN = 2_000_000, 20_000, 100
PYTHON_SHARE, FEWEST_NODES = 0.2, 1000  # of a second's nodes, where the rules run in Python
WORLDS, WORLDS_IN_PYTHON = 600, 60  # a move that is not sure nearly always fails in the first few


def takes(moment: Moment, action: int, sharers: int = 1) -> bool:
    """Return whether a turn that starts with this move can win, with so many winners at most."""
    if not moment.contested:
        return False
    if moment.is_open and sharers == 1:
        return _compiled(moment, lambda tactics: tactics.wins(action))

    def wins(worlds: int | None) -> bool:
        boards = [world.after(action) for world in islice(_worlds(moment), worlds)]
        walk = Walk(len(boards) + _nodes(moment, WALKED_NODES))
        return walk.wins(boards, moment.seat, lambda winners: _count(moment, winners) <= sharers)

    return wins(1) and (not moment.game.hidden or wins(None))


def allows(moment: Moment, action: int) -> bool:
    """Return whether, however the turn goes on, the seat loses in it or the next seat can win."""
    if not moment.contested:
        return False
    if moment.is_open:
        if not _compiled(moment, lambda tactics: tactics.is_safe(action)):
            return True
        if moment.game.seats == 2:  # more may share a win, which `Tactics` does not count
            return False
    return all(
        Walk(_nodes(moment, WALKED_NODES)).loses(world.after(action), moment.seat)
        for world in _worlds(moment)
    )


class Walk:
    """Follows the rules through one move of chance at most. What it cannot settle is False."""

    def __init__(self, nodes: int) -> None:
        self._left = nodes

    def loses(self, board: Board, seat: int, rolls: int = 1, depth: int = 0) -> bool:
        if board.player == OVER:
            return bool(board.winners) and not board.winners >> seat & 1
        if board.player not in (seat, CHANCE):
            return self.wins([board], board.player, lambda won: not won >> seat & 1, rolls, depth)
        rolls -= board.player == CHANCE
        return self._goes_on(1, rolls, depth) and all(
            self.loses(board.after(move), seat, rolls, depth + 1) for move in board.actions()
        )

    def wins(
        self,
        boards: Sequence[Board],
        seat: int,
        fits: Callable[[int], bool],
        rolls: int = 1,
        depth: int = 0,
    ) -> bool:
        """Return whether the same moves win on all the boards, with winners that `fits` accepts."""
        going = [board for board in boards if board.player != OVER]
        ends = [board.winners for board in boards if board.player == OVER]
        if not all(winners >> seat & 1 and fits(winners) for winners in ends):
            return False
        if not going:
            return True
        if all(board.player == CHANCE for board in going):
            return self._goes_on(len(going), rolls - 1, depth) and all(
                self.wins([board.after(move)], seat, fits, rolls - 1, depth + 1)
                for board in going
                for move in board.actions()
            )
        if any(board.player != seat for board in going):
            return False
        return any(
            self._goes_on(len(going), rolls, depth)
            and self.wins([board.after(move) for board in going], seat, fits, rolls, depth + 1)
            for move in sorted(set.intersection(*(set(board.actions()) for board in going)))
        )

    def _goes_on(self, nodes: int, rolls: int, depth: int) -> bool:
        self._left -= nodes
        return self._left > 0 and rolls >= 0 and depth < LONGEST_TURN


def _count(moment: Moment, winners: int) -> int:
    """Return among how many a win is shared. A team is one."""
    teams = moment.game.teams
    return sum(winners >> team[0] & 1 for team in teams) if teams else winners.bit_count()


def _compiled(moment: Moment, question: Callable[[Tactics], bool]) -> bool:
    clock = Clock(_nodes(moment, COMPILED_NODES), math.inf, None)
    answer = question(Tactics(moment.board, clock))
    clock.check()
    moment.board.check()
    return answer


def _nodes(moment: Moment, usual: int) -> int:
    pace = moment.game.pace
    return max(int(PYTHON_SHARE * pace.nodes), FEWEST_NODES) if pace else usual


def _worlds(moment: Moment) -> Iterator[Board]:
    if not moment.game.hidden:
        yield moment.board
        return
    rng = Rng(0)
    for _world in range(WORLDS_IN_PYTHON if moment.game.pace else WORLDS):
        yield moment.board.redealt(moment.seat, rng)
