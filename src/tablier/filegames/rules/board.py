"""The board through which compiled searches play a file's rules.

It holds Python objects, so each method takes the GIL, and `load` copies references, not bytes.
A search cannot raise. So an error is kept for `check`, and meanwhile every move ends the game,
which makes any search return at once.
"""

from collections.abc import Sequence
from hashlib import blake2b
from threading import get_ident
from typing import Any

import cython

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
    strengths: Any  # by seat
    children: dict[int, "FileNode"]  # by action id

    def __init__(self, data: bytes, player: int, winners: int, ending: int) -> None:
        self.data, self.player, self.winners, self.ending = data, player, winners, ending
        self.children, self.digest = {}, 0


class PlainBoard(Board):
    node: FileNode
    caller: Any
    trail: tuple[Any, Any]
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

    def take(self, other: "PlainBoard") -> None:
        self.node, self.caller, self.errors = other.node, other.caller, other.errors
        self.trail, self.length, self.streak = other.trail, other.length, other.streak
        self.player, self.winners, self.ending = other.player, other.winners, other.ending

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
