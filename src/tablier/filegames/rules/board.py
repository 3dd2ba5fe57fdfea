"""The board through which compiled searches play a file's rules.

It holds Python objects, so each method takes the GIL, and `load` copies references, not bytes.
A search cannot raise. So an error is kept for `check`, and meanwhile every move ends the game,
which makes any search return at once.
"""

from collections.abc import Callable, Sequence
from hashlib import blake2b
from threading import get_ident
from typing import Any

import cython
from cython.cimports.libc.math import logf

from tablier.core import players
from tablier.core.board import Board, Features, Moves
from tablier.core.evaluation import Evaluation
from tablier.core.rng import Rng

CHANCE = cython.declare(cython.int, players.CHANCE)
OVER = cython.declare(cython.int, players.OVER)


class FileNode:
    """One state, and what the rules have said of it so far. Each of those is None until asked."""

    moves: Any  # by action id, as the file spells them
    weights: Any  # by action id
    strengths: Any  # by seat; or worths, in a game that has a `PayoffEvaluation`
    children: dict[int, "FileNode"]  # by action id

    def __init__(self, data: bytes, player: int, winners: int, ending: int) -> None:
        self.data, self.player, self.winners, self.ending = data, player, winners, ending
        self.children, self.digest = {}, 0


class PlainBoard(Board):
    node: FileNode
    caller: Any
    trail: tuple[Any, Any]
    sides: Any  # None; or the teams, whose places then stand for the player and the winners
    errors: dict[int, BaseException]
    length: int  # moves since the trail began
    streak: int  # how many of chance's moves in a row led here

    def __init__(self, caller: Any, node: FileNode, origin: FileNode | None) -> None:
        """`origin` is where the moves are counted from, in an error; None for the opening."""
        self.caller, self.errors, self.trail = caller, caller.pending.errors, (None, origin)
        self.become(node)

    def legal(self, moves: Moves) -> None:
        with cython.gil:
            self.list_moves(moves)

    def apply(self, move: int) -> None:
        with cython.gil:
            self.step(move)

    def weight(self, outcome: int) -> int:
        with cython.gil:
            return self.weigh(outcome)

    def observe(self, seat: int, features: Features) -> None:
        with cython.gil:
            self.look(seat, features)

    def redeal(self, seat: int, rng: Rng) -> None:
        with cython.gil:
            self.imagine(seat, rng.word())

    def key(self) -> int:
        with cython.gil:
            return self.digest()

    def load(self, other: Board) -> None:
        with cython.gil:
            self.take(cython.cast(PlainBoard, other))

    # These run with the GIL.

    def is_halted(self) -> bool:
        return bool(self.errors) and get_ident() in self.errors

    def halt(self, error: BaseException) -> None:
        self.caller.pending.keep(self.caller.blamed(error, self.trail))

    def listed(self) -> dict[int, str]:
        if self.node.moves is None:
            self.caller.list_moves(self.node)
        return self.node.moves

    def become(self, node: FileNode) -> None:
        self.node = node
        self.player, self.winners, self.ending = node.player, node.winners, node.ending
        if self.sides is not None:
            self.take_sides()

    def take_sides(self) -> None:
        self.winners = 0
        for place, side in enumerate(self.sides):
            if self.node.player in side:
                self.player = place
            self.winners |= (self.node.winners >> side[0] & 1) << place
        if self.player == OVER and len(self.sides) == 1 and not self.winners:
            self.winners = 2

    def take(self, other: "PlainBoard") -> None:
        self.node, self.caller, self.errors = other.node, other.caller, other.errors
        self.trail, self.length, self.streak = other.trail, other.length, other.streak
        self.player, self.winners, self.ending = other.player, other.winners, other.ending
        self.sides = other.sides

    def list_moves(self, moves: Moves) -> None:
        try:
            if not self.is_halted():
                for action in self.listed():
                    moves.append(action)
                return
        except BaseException as error:
            self.halt(error)
        moves.append(0)

    def step(self, move: int) -> None:
        try:
            if not self.is_halted():
                self.trail = self.trail, self.listed()[move]
                self.length += 1
                self.streak = self.streak + 1 if self.player == CHANCE else 0
                self.become(self.node.children.get(move) or self.caller.child(self.node, move))
                if self.player == OVER or self.length < self.caller.max_length:
                    return
                self.caller.refuse_endless()
        except BaseException as error:
            self.halt(error)
        self.finish(0, 0)

    def look(self, seat: int, features: Features) -> None:
        try:
            if not self.is_halted():
                for index, value in enumerate(self.caller.observation(self, seat)[: features.size]):
                    features.values[index] = value
        except BaseException as error:
            self.halt(error)

    def weigh(self, outcome: int) -> int:
        return 1 if self.node.weights is None else self.node.weights.get(outcome, 1)

    def imagine(self, seat: int, seed: int) -> None:
        try:
            if not self.is_halted():
                world = self.caller.world(self.node, seat, seed)
                if world is not self.node:
                    self.become(world)
                    self.trail = None, world
        except BaseException as error:
            self.halt(error)

    def digest(self) -> int:
        if not self.node.digest:  # `hash` differs from one process to the next
            self.node.digest = int.from_bytes(blake2b(self.node.data, digest_size=8).digest())
        return self.node.digest

    # What Python code calls raises at once.

    def in_sides(self, sides: tuple[tuple[int, ...], ...]) -> "PlainBoard":
        twin = cython.cast(PlainBoard, self.copy())
        twin.sides = sides
        twin.take_sides()
        return twin

    def check(self) -> None:
        if self.errors:
            self.caller.pending.check()

    def observation(self, seat: int, size: int) -> tuple[float, ...]:
        return self.caller.observation(self, seat)


class PlainEvaluation(Evaluation):
    """A seat's strength is what the file's `evaluate` returns, times the one weight."""

    def __init__(self, seats: int, weights: Sequence[float]) -> None:
        super().__init__(seats, weights)
        self.scale = weights[0]

    def settled(self, board: Board) -> bool:
        """See a roll through before judging, but not a whole deal, nor a roll without end."""
        return board.player != CHANCE or cython.cast(PlainBoard, board).streak >= 2

    def judge(self, board: Board) -> None:
        with cython.gil:
            self.ask(cython.cast(PlainBoard, board))

    def ask(self, board: PlainBoard) -> None:
        try:
            if board.node.strengths is None and not board.is_halted():
                board.caller.evaluate(board.node)
        except BaseException as error:
            board.halt(error)
        for seat in range(self.seats):
            known = board.node.strengths
            self.strengths[seat] = 0 if known is None else self.scale * known[seat]


class PayoffEvaluation(Evaluation):
    """Gives each seat its side's worth, in a game of teams or of points. `strengths` holds them."""

    def __init__(
        self,
        worths: Callable[[FileNode], tuple[float, ...]],
        members: tuple[int, ...],
        shape: Callable[[float], float] | None,
    ) -> None:
        """`members` has a seat for each of the board's players: -1 for a lone side's rival."""
        super().__init__(len(members), [1])
        self.worths, self.members, self.shape = worths, members, shape

    def settled(self, board: Board) -> bool:
        return board.player != CHANCE or cython.cast(PlainBoard, board).streak >= 2

    def judge(self, board: Board) -> None:
        with cython.gil:
            self.ask(cython.cast(PlainBoard, board))

    def odds(self, board: Board, seat: int) -> float:
        self.judge(board)
        worth = min(max(self.strengths[seat], 1e-6), 1 - 1e-6)
        return logf(worth / (1 - worth))

    def share_out(self, board: Board, chances: list[float]) -> None:
        self.judge(board)
        for seat in range(self.seats):
            chances[seat] = self.strengths[seat]

    def ask(self, board: PlainBoard) -> None:
        try:
            if board.node.strengths is None and not board.is_halted():
                board.node.strengths = self.worths(board.node)
        except BaseException as error:
            board.halt(error)
        known = board.node.strengths
        for place, seat in enumerate(self.members):
            worth = 0.5 if known is None else known[seat] if seat >= 0 else 1 - known[0]
            self.strengths[place] = worth if self.shape is None else self.shape(worth)
