"""Finds the forced win in a position, if it has one answer.

A win in N turns has *one answer* if there is none in fewer, and in each turn but the last, every
way to play that still wins in time leads to the same position. A win in one has one ending.
"""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from tablier.bots.levels import LEVELS, LevelBot
from tablier.coach.exercises.puzzles import Moves, Puzzle, after
from tablier.core.state import State
from tablier.search.proving.win_in import Unproved, WinIn

PROOF_NODES = 3_000_000  # for all the questions about one position
REPLY_NODES = 2000
MOST_WAYS = 24  # to play one turn; more are too many to store


def forced_win(start: State[Any], intro: Moves, most_turns: int) -> Puzzle | None:
    """Return the puzzle after the intro, or None if no win with one answer is proved."""
    state = after(start, intro)
    game, board = state.game, state.board()
    forcer = WinIn(board, game.seats, game.actions, PROOF_NODES)
    try:
        for turns in range(1, most_turns + 1):
            if any(forcer.wins(board, move, turns) for move in board.actions()):
                solution = _solution(forcer, state, turns)
                return solution and Puzzle(start, intro, solution[0], "win", also=solution[1])
    except Unproved:
        pass
    return None


def _solution(
    forcer: WinIn, state: State[Any], turns: int
) -> tuple[Moves, tuple[tuple[int, Moves], ...]] | None:
    """Return the line and the other ways to play its turns, unless it has several answers."""
    solver, line = state.player, list[str]()
    also: list[tuple[int, Moves]] = []
    for number, left in enumerate(range(turns, 0, -1)):
        if state.player != solver:  # a rival had to end the game itself, which teaches nothing
            return None
        ways: list[Moves] = []
        ends = set()
        for way, end in islice(_winning_turns(forcer, state, left), MOST_WAYS + 1):
            ways.append(way)
            ends.add(end)
            if (left > 1 or turns == 1) and (len(ends) > 1 or len(ways) > MOST_WAYS):
                return None
        shortest, *others = sorted(ways, key=len)
        line += shortest
        also += [(number, way) for way in others if left > 1]
        state = after(state, shortest)
        while state.player >= 0 and state.player != solver:
            line.append(_stubborn(forcer, state, solver, left - 1))
            state = state.play(line[-1])
    return tuple(line), tuple(also)


def _winning_turns(
    forcer: WinIn, state: State[Any], turns: int
) -> Iterator[tuple[Moves, State[Any]]]:
    """Yield each way to finish the solver's turn that wins in time, and where it leads."""
    board = state.board()
    for move in board.actions():
        if forcer.wins(board, move, turns):
            token, reached = state.game.token(board, move), State(state.game, board.after(move))
            if reached.player != state.player:
                yield (token,), reached
                continue
            for way, end in _winning_turns(forcer, reached, turns):
                yield (token, *way), end


def _stubborn(forcer: WinIn, state: State[Any], solver: int, turns: int) -> str:
    """Return the best-looking of the rival's moves that make the solver use all its turns.

    Before the last turn, it leaves the fewest ways to win: of two threats, it parries one.
    """
    board, judge = state.board(), LevelBot(LEVELS["club"], 0, nodes=REPLY_NODES)

    def ways_left(move: int) -> int:
        reached = board.after(move)
        if reached.player != solver:
            return 1  # the fewest that it could be
        return sum(forcer.wins(reached, each, 1) for each in reached.actions())

    moves = list(judge.rank(state.game, board, every_move=True).odds)
    lasting = (move for move in moves if not forcer.wins(board, move, turns - 1))
    if turns > 1:
        return state.move(next(lasting, moves[0]))
    return state.move(min(lasting, key=ways_left, default=moves[0]))
