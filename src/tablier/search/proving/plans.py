"""Splits a proof into leaves: the positions that a plan of opening moves can lead to."""

from array import array
from collections.abc import Collection, Sequence
from typing import Any

from tablier.core.board import Board
from tablier.core.evaluation import Evaluation
from tablier.core.players import OVER
from tablier.core.state import State
from tablier.search.parts.peek import branches, image_key

ANY = "?"  # in a plan: whichever move looks best


class Outline:
    """The winner follows a plan, and the rival plays every legal move.

    A leaf is a position where the plan has run out and the winner is to move. If all leaves are
    won, so is the start. Transpositions and mirror images make one leaf. Where a planned move is
    illegal, or lets the rival reach a leaf in `failed`, the next best-looking move takes its place.
    """

    def __init__(
        self,
        start: State[Any],
        winner: int,
        plan: Sequence[str],
        evaluation: Evaluation,
        failed: Collection[int],
    ) -> None:
        self._game, self._winner, self._plan = start.game, winner, plan
        self._evaluation, self._failed = evaluation, failed
        self._line = array("I")
        # By how many planned moves are played, then by key. Leaves come in depth-first order, so
        # neighbours are alike.
        self._open: list[dict[int, None]] = [{} for _played in range(len(plan) + 1)]
        self._closed: list[set[int]] = [set() for _played in self._open]
        self.leaves: dict[int, bytes] = {}  # by key: the line that `follow` takes there
        self.detours: dict[int, bytes] = {}  # by key: the line, up to a move that was not planned
        self.first_move: int | None = None  # the winner's, if it is to move
        self.legal: dict[int, bool] = {}  # by place in the plan, if reached: was its move ever so?
        board = start.board()
        self.holds = self._visit(board, image_key(board), 0)  # False if no plan is left

    def _visit(self, board: Board, key: int, played: int) -> bool:
        if board.player == OVER:
            return board.winners == 1 << self._winner
        if key in self._open[played] or key in self.leaves:
            return True
        if key in self._closed[played]:
            return False
        if board.player != self._winner:
            holds = all(self._step(*branch, played) for branch in branches(board))
        elif played < len(self._plan):
            holds = self._choose(board, played)
        else:
            if key not in self._failed:
                self.leaves[key] = self._line.tobytes()
            return key not in self._failed
        if holds:
            self._open[played][key] = None
        else:
            self._closed[played].add(key)
        return holds

    def _step(self, move: int, board: Board, key: int, played: int) -> bool:
        self._line.append(move)
        holds = self._visit(board, key, played)
        self._line.pop()
        return holds

    def _choose(self, board: Board, played: int) -> bool:
        def is_planned(move: int) -> bool:
            return self._plan[played] in (ANY, self._game.token(board, move))

        def merit(branch: tuple[int, Board, int]) -> tuple[bool, float]:
            return is_planned(branch[0]), self._evaluation.chances(branch[1])[self._winner]

        self.legal[played] = self.legal.get(played) or any(map(is_planned, board.actions()))
        kept: list[dict[int, Any]] = [self.leaves, self.detours, *self._open]
        sizes = list(map(len, kept))
        for branch in sorted(branches(board), key=merit, reverse=True):
            if self._step(*branch, played + 1):
                if not self._line:
                    self.first_move = branch[0]
                if not is_planned(branch[0]):
                    self.detours[image_key(board)] = (
                        self._line + array("I", [branch[0]])
                    ).tobytes()
                return True
            # What a failed move led to need not be proved.
            for found, size in zip(kept, sizes, strict=True):
                while len(found) > size:
                    found.popitem()
        return False


def follow(board: Board, line: bytes) -> Board:
    """Return the leaf at the end of an outline's line."""
    for move in array("I", line):
        board = board.after(move)
    return board
