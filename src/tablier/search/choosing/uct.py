"""Plain UCT with random playouts, for any `Board`: any number of seats, chance, hidden cards.

Under hidden information each simulation plays in a new world that agrees with the searcher's view,
and a move is explored by how often it was on offer (single-observer information-set MCTS).
"""

from typing import Any, Protocol

import cython
from cython.cimports.libc.math import logf, sqrtf
from cython.cimports.libc.stdlib import calloc, free, realloc
from cython.cimports.tablier.core.board import MAX_MOVES

from tablier.core import bits
from tablier.core.board import Board, Moves
from tablier.core.evaluation import Evaluation
from tablier.core.players import CHANCE, OVER
from tablier.core.rng import Rng

ROOT = 0
NONE = 0  # the root is nobody's child or sibling
NOBODY = -1
UNTRIED = 1e30  # a mean that outbids every bound
DOUBT = 0.5  # how far worths are taken to spread, before any are seen


class Node(Protocol):
    """The struct `CNode`, as the type checker sees it."""

    move: int
    seat: int  # who plays `move`
    parent: int
    child: int  # the first one; each names the next as its sibling
    sibling: int
    mean: float  # total / visits, and
    spread: float  # 1 / sqrt(visits): kept, so that selection neither divides nor takes roots
    offered: float  # under hidden information, in how many simulations the move was legal
    visits: float
    total: float  # what `seat` has scored by it


class Tree:
    """A search from one position, for one thread. Once `memory` bytes are full it stops growing
    nodes, and goes on simulating."""

    nodes: list[Node]
    unmatched: list[int]  # by action id; scratch for `select_among_offered`
    used: int
    allocated: int
    payoff: Any  # an Evaluation of finished games; None where each seat plays for its own win
    mean: float  # of the worths to the searching seat, and
    squares: float  # their squares about it

    def __init__(
        self,
        board: Board,
        seats: int,
        actions: int,
        hidden: bool,
        seed: int,
        memory: int,
        payoff: Evaluation | None = None,
    ) -> None:
        if board.player < 0:
            raise ValueError("no seat is to move")
        self.root, self.seats = board.copy(), seats
        self.payoff, self.boldness = payoff, 2.0
        self.viewer = board.player if hidden else NOBODY
        # Small objects lie side by side. Idle copies keep other threads out of our cache lines.
        self.neighbours = sorted([board.copy() for _ in range(7)], key=id)
        self.board = self.neighbours[3]
        self.moves, self.rng = Moves(), Rng(seed)
        self.capacity = min(max(memory // cython.sizeof(self.nodes[0]), 1 + MAX_MOVES), 2**30)
        self.unmatched = cython.cast("char*", calloc(actions, 1))
        if not (self.unmatched and self.make_room(1 + MAX_MOVES)):
            raise MemoryError
        self.add_child(ROOT, 0)
        self.nodes[ROOT].child = NONE

    def __dealloc__(self) -> None:
        free(self.nodes)
        free(self.unmatched)

    def restart(self, board: Board, seed: int) -> None:
        """Turn to another position, as if newly made for it."""
        self.root.load(board)
        self.rng.state, self.used, self.boldness, self.mean, self.squares = seed, 0, 2.0, 0, 0
        self.viewer = NOBODY if self.viewer == NOBODY else board.player
        self.add_child(ROOT, 0)
        self.nodes[ROOT].child = NONE

    def grow(self, simulations: int) -> None:
        """Search some more, without the GIL."""
        with cython.nogil:
            for _ in range(simulations):
                self.simulate()

    def results(self) -> dict[int, tuple[float, float]]:
        """Return each first move's visits, and its total score."""
        found = {}
        at = self.nodes[ROOT].child
        while at != NONE:
            found[self.nodes[at].move] = self.nodes[at].visits, self.nodes[at].total
            at = self.nodes[at].sibling
        return found

    def simulate(self) -> None:
        # 1. Take a world.
        self.board.load(self.root)
        if self.viewer != NOBODY:
            self.board.redeal(self.viewer, self.rng)
        # 2. Go down the tree to a move that has not been tried.
        leaf = self.descend()
        # 3. Play at random to the end.
        while self.board.player != OVER:
            self.board.apply(self.board.random_move(self.moves, self.rng))
        # 4. Credit each move on the way to the seat that made it.
        if self.payoff is None:
            self.back_up(leaf)
        else:
            self.back_up_worths(leaf)

    def descend(self) -> int:
        at = ROOT
        while self.board.player != OVER:
            if self.board.player == CHANCE:
                chosen = self.follow_chance(at)
            elif self.viewer == NOBODY:
                chosen = self.select(at)
            else:
                chosen = self.select_among_offered(at)
            if chosen == NONE:
                break
            at = chosen
            self.board.apply(self.nodes[at].move)
            if not self.nodes[at].visits:
                break
        return at

    def follow_chance(self, at: int) -> int:
        """Return the child for a random outcome."""
        outcome = self.board.random_move(self.moves, self.rng)
        child = self.nodes[at].child
        while child != NONE:
            if self.nodes[child].move == outcome and self.nodes[child].seat == CHANCE:
                return child
            child = self.nodes[child].sibling
        if self.make_room(1):
            return self.add_child(at, outcome)
        # Drawing again would favour the outcomes in the tree: play this one, and leave the tree.
        self.board.apply(outcome)
        return NONE

    def select(self, at: int) -> int:
        """Return an untried child, or else the one with the highest upper bound (UCB1)."""
        if self.nodes[at].child == NONE and not self.expand(at):
            return NONE
        reach = sqrtf(self.boldness * logf(self.nodes[at].visits + 1))
        best, best_bound = NONE, -UNTRIED
        # `expand` put the children side by side, the first child last.
        child = self.nodes[at].child
        while True:
            bound = self.nodes[child].mean + reach * self.nodes[child].spread
            best = child if bound > best_bound else best
            best_bound = max(bound, best_bound)
            if self.nodes[child].sibling == NONE:
                return best
            child -= 1

    def select_among_offered(self, at: int) -> int:
        """Like `select`, where the legal moves differ from one world to the next."""
        self.moves.count = 0
        self.board.legal(self.moves)
        for i in range(self.moves.count):
            self.unmatched[self.moves.items[i]] = True
        best, best_bound = NONE, -UNTRIED
        child = self.nodes[at].child
        while child != NONE:
            node = cython.address(self.nodes[child])
            if node.seat == self.board.player and self.unmatched[node.move]:
                self.unmatched[node.move] = False
                node.offered += 1
                bound = node.mean + sqrtf(self.boldness * logf(node.offered)) * node.spread
                if bound > best_bound:
                    best, best_bound = child, bound
            child = node.sibling
        untried = 0
        for i in range(self.moves.count):
            if self.unmatched[self.moves.items[i]]:
                self.unmatched[self.moves.items[i]] = False
                self.moves.items[untried] = self.moves.items[i]
                untried += 1
        if not untried:
            return best
        if not self.make_room(1):
            return NONE
        return self.add_child(at, self.moves.items[self.rng.below(untried)])

    def expand(self, at: int) -> bool:
        """Give a node all its children, in random order, and return whether there was room."""
        self.moves.count = 0
        self.board.legal(self.moves)
        if not self.make_room(self.moves.count):
            return False
        for left in range(self.moves.count, 0, -1):
            i = self.rng.below(left)
            self.add_child(at, self.moves.items[i])
            self.moves.items[i] = self.moves.items[left - 1]
        return True

    def back_up(self, at: int) -> None:
        sharers = self.board.winners if self.board.winners else (1 << self.seats) - 1
        share = 1.0 / bits.count(sharers)
        while at != ROOT:
            node = cython.address(self.nodes[at])
            node.visits += 1
            if node.seat != CHANCE:
                node.total += share * (sharers >> node.seat & 1)
                node.mean = node.total / node.visits
                node.spread = 1 / sqrtf(node.visits)
            at = node.parent
        self.nodes[ROOT].visits += 1

    def back_up_worths(self, at: int) -> None:
        """Points have no fixed scale, so the search explores as widely as the results spread."""
        worths = [0.0] * 8
        self.payoff.share_out(self.board, worths)
        while at != ROOT:
            node = cython.address(self.nodes[at])
            node.visits += 1
            if node.seat != CHANCE:
                node.total += worths[node.seat]
                node.mean = node.total / node.visits
                node.spread = 1 / sqrtf(node.visits)
            at = node.parent
        self.nodes[ROOT].visits += 1
        step = worths[self.root.player] - self.mean
        self.mean += step / self.nodes[ROOT].visits
        self.squares += step * (worths[self.root.player] - self.mean)
        # A fair coin's variance is a quarter, which gives UCB1's own 2.
        self.boldness = 8 * (self.squares + DOUBT * DOUBT) / self.nodes[ROOT].visits

    def make_room(self, count: int) -> bool:
        """Return whether `count` more nodes fit. This may move the nodes."""
        if self.used + count <= self.allocated:
            return True
        # Doubling keeps short searches small: a fresh mapping of the whole cap costs page faults.
        wanted = min(max(2 * self.allocated, 4 * MAX_MOVES), self.capacity)
        if self.used + count > wanted:
            return False
        nodes = realloc(self.nodes, wanted * cython.sizeof(self.nodes[0]))
        if not nodes:
            return False
        self.nodes, self.allocated = cython.cast("CNode*", nodes), wanted
        return True

    def add_child(self, parent: int, move: int) -> int:
        node = cython.address(self.nodes[self.used])
        node.move, node.seat, node.parent, node.child = move, self.board.player, parent, NONE
        node.mean, node.spread, node.offered, node.visits, node.total = UNTRIED, 0, 1, 0, 0
        node.sibling, self.nodes[parent].child = self.nodes[parent].child, self.used
        self.used += 1
        return self.used - 1
