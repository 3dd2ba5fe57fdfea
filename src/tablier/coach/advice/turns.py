"""Whole turns: those that make up a line, and the best that a seat could play at once."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from tablier.core.board import Board
from tablier.core.tutor import Turn, Tutor

MOST_TURNS = 4000  # bounds a game whose turns are enormous


def split(board: Board, line: Sequence[int]) -> list[Turn[Any]]:
    turns: list[Turn[Any]] = []
    for action in line:
        after = board.after(action)
        if turns and turns[-1].seat == board.player:
            turns[-1] = Turn((*turns[-1].boards, after), (*turns[-1].actions, action))
        else:
            turns.append(Turn((board, after), (action,)))
        board = after
    return turns


def possible(board: Board) -> Iterator[Turn[Any]]:
    """Yield the turns that the seat to move could play, the shortest first."""
    begun: list[Turn[Any]] = [Turn((board,), ())]
    for turn in begun:
        for action in turn.boards[-1].actions():
            after = turn.boards[-1].after(action)
            longer = Turn((*turn.boards, after), (*turn.actions, action))
            if after.player != board.player:
                yield longer
            elif len(begun) < MOST_TURNS:
                begun.append(longer)


def menaces(tutor: Tutor[Any], board: Board, seat: int, victim: int | None) -> list[Turn[Any]]:
    """Return the turns of some worth that a seat would have if it moved now, the worst first."""
    handed = board if board.player == seat else tutor.handed(board, seat)
    if handed is None:
        return []
    rated = [(tutor.worth(turn, victim), turn) for turn in islice(possible(handed), MOST_TURNS)]
    return [turn for worth, turn in sorted(rated, key=lambda pair: -pair[0]) if worth]
