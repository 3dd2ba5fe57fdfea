"""A few seeded games at random, from which to learn what a file does not declare.

All here is counted, never timed, so every process learns the same.
"""

import random
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise
from types import FrameType
from typing import Any

from tablier.core.errors import RulesError
from tablier.core.language import _
from tablier.core.players import CHANCE, OVER
from tablier.core.strategy import Pace
from tablier.filegames.base import pace_of
from tablier.filegames.rules import tokens
from tablier.filegames.rules.board import PlainBoard
from tablier.filegames.rules.caller import RulesCaller
from tablier.filegames.source import MODULE, UNREPEATABLE, Breach

MOST_GAMES, MOST_MOVES = 60, 2500
FEWEST_MOVES = 200
MOST_LINES = 4_000_000  # of the file's code, run in all: about a fifth of a second
TRACED_MOVES = 40
# In seconds: our own work for a move, for each move listed, and a line of the rules. They give
# the examples a pace within a factor of two of what `tablier bench` measures.
MOVE_COST, LISTING_COST, LINE_COST = 8e-6, 4e-7, 6e-8


@dataclass
class Survey:
    games: list[list[PlainBoard]] = field(default_factory=list)  # a fault may cut one short
    cost: float = MOVE_COST  # of one move

    def boards(self) -> list[PlainBoard]:
        return [board for game in self.games for board in game]

    def tokens(self, chance: bool) -> set[str]:
        nodes = [board.node for board in self.boards() if (board.player == CHANCE) == chance]
        return {tokens.spelt(move) for node in nodes for move in (node.moves or {}).values()}

    def pace(self) -> Pace:
        return pace_of(self.cost, len(self.boards()) / len(self.games))


def surveyed(caller: RulesCaller) -> Survey:
    """Faults are left for the player, or the search, that comes upon them."""
    survey, rng = Survey(), random.Random(0)

    def play(most: int) -> None:
        survey.games.append(boards := [caller.opening()])
        with suppress(RulesError):
            while boards[-1].player != OVER and len(boards) <= most:
                boards.append(boards[-1].after(_picked(boards[-1], rng)))

    lines = counted(lambda: play(TRACED_MOVES))
    first = survey.games[0]
    listings = sum(len(board.node.moves or ()) for board in first)
    survey.cost += (lines * LINE_COST + listings * LISTING_COST) / len(first)
    if first[-1].player != OVER:
        survey.games.clear()
    left = min(max(MOST_LINES * len(first) // (lines + 1), FEWEST_MOVES), MOST_MOVES)
    while left > 0 and len(survey.games) < MOST_GAMES:
        play(max(left, FEWEST_MOVES))
        left -= len(survey.games[-1])
    return survey


def rehearse(survey: Survey, caller: RulesCaller) -> None:
    """Play the first games again with a careful caller: later play would hide these faults."""
    left = FEWEST_MOVES
    for boards in survey.games:
        board = caller.opening()
        for old, following in pairwise(boards[:left]):
            board.actions()
            if (board.node.data, board.node.moves) != (old.node.data, old.node.moves):
                with caller.blaming(board.trail):
                    raise Breach("play" if old is not boards[0] else "start", _(UNREPEATABLE))
            action = next(
                each for each, move in old.node.moves.items() if move == following.trail[1]
            )
            board = board.after(action)
        left = max(left - len(boards), 0)


def _picked(board: PlainBoard, rng: random.Random) -> int:
    actions = board.actions()
    return rng.choices(actions, board.weights() if board.player == CHANCE else None)[0]


def counted(work: Callable[[], object]) -> int:
    """Do some work, and return how many lines of Python it ran, besides Tablier's own."""
    lines = 0

    def count(frame: FrameType, event: str, argument: object) -> Any:
        nonlocal lines
        lines += event == "line"
        return count

    def enter(frame: FrameType, event: str, argument: object) -> Any:
        # Libraries count only when the file calls them: ours run once, on import or for a cache.
        caller = frame.f_back
        counts = frame.f_globals.get("__name__") == MODULE or (caller and caller.f_trace is count)
        return count if counts and frame.f_code.co_name != "_find_and_load" else None

    before = sys.gettrace()
    sys.settrace(enter)
    try:
        work()
    finally:
        sys.settrace(before)
    return lines
