"""What the 36 rolls of each side would score, were the checkers to stay as they are."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tablier.games.trictrac.rules import geometry, scoring
from tablier.games.trictrac.rules.board import TrictracBoard
from tablier.games.trictrac.rules.geometry import (
    CHOOSE,
    CLAIM,
    CONTRE_TWO_TABLES,
    FIRST_MARK,
    HOLD,
    MARK,
    ROLL,
    ROLLS,
)

THROWS = len(geometry.THROWS)


class PointSource(NamedTuple):
    """One kind of points, as a seat sees it."""

    own: bool  # whether the roll is the seat's
    jan: int

    @property
    def welcome(self) -> bool:
        return self.own == (self.jan < CONTRE_TWO_TABLES)


def throws(outcomes: Iterable[int]) -> int:
    """Return how many of the 36 throws give one of these different rolls."""
    return sum(map(geometry.THROWS.count, outcomes))


class Prospects:
    def __init__(self, board: TrictracBoard, seat: int) -> None:
        self.board, self.seat = board, seat
        self.points: dict[PointSource, dict[int, int]] = defaultdict(dict)  # by roll
        self.blots: dict[int, set[int]] = defaultdict(set)  # the rolls that hit each of the seat's
        for roller in range(2):
            for outcome, dice in enumerate(ROLLS):
                for jan, at, points, _steps in scoring.ways(board, roller, *dice):
                    scored = self.points[PointSource(roller == seat, jan)]
                    scored[outcome] = scored.get(outcome, 0) + points
                    if roller != seat and jan == geometry.HIT:
                        self.blots[geometry.OFF - at].add(outcome)

    def rolls(self, source: PointSource) -> int:
        return throws(self.points[source])

    def mean(self, source: PointSource) -> float:
        scored = self.points[source]
        return sum(throws([outcome]) * scored[outcome] for outcome in scored) / THROWS

    def income(self, *, welcome: bool) -> float:
        """Return the mean points of the seat, or of its opponent, from one roll of each."""
        return sum(self.mean(source) for source in self.points if source.welcome == welcome)

    def balance(self) -> float:
        return self.income(welcome=True) - self.income(welcome=False)


def true_mark(board: TrictracBoard) -> int:
    """Return the move that declares just what is due."""
    return FIRST_MARK + (board.gain if board.phase == MARK else board.due) // 2


def settled(board: TrictracBoard, line: Iterable[int]) -> tuple[TrictracBoard, list[int]]:
    """Play some moves, each followed by true marks and holding. Return the end and the line."""
    moves = []
    for action in line:
        moves.append(action)
        board = board.after(action)
        while board.phase in (MARK, CLAIM, CHOOSE):
            moves.append(HOLD if board.phase == CHOOSE else true_mark(board))
            board = board.after(moves[-1])
    return board, moves


def proof(board: TrictracBoard, action: int, source: PointSource, outcome: int) -> list[int]:
    """Return a line from a play to a roll that scores from a source as its prospects say.

    It is the play alone if there is no such line.
    """
    seat, roller = board.turn, board.turn if source.own else 1 - board.turn
    points = Prospects(board.after(action), seat).points[source].get(outcome, 0)
    for end, line in _next_rolls(*settled(board, [action]), roller):
        ways = scoring.ways(end, roller, *ROLLS[outcome])
        if sum(worth for jan, _at, worth, _steps in ways if jan == source.jan) == points:
            marked = [true_mark(end.after(outcome))] if board.manual else []
            return [*line, outcome, *marked]
    return [action]


def _next_rolls(
    board: TrictracBoard, line: list[int], roller: int
) -> Iterator[tuple[TrictracBoard, list[int]]]:
    """Yield lines after which this side rolls, those in which the other scores least first."""
    if board.phase != ROLL:
        return
    if board.turn == roller:
        yield board, line
        return
    for outcome in sorted(board.actions(), key=lambda each: board.after(each).gain):
        thrown, rolled = settled(board, [outcome])
        for action in thrown.actions():
            end, played = settled(thrown, [action])
            if end.phase == ROLL and end.turn == roller:
                yield end, [*line, *rolled, *played]
