"""Proves one seat's wins best first: it always works where the proof looks cheapest to finish.

It grows a tree of whole turns. A node's *cost* guesses the work left below it: the least of its
children's where the attacker moves, their sum where the defender does, and 0 once it is proved.
The evaluation only guesses costs. A proof rests on the rules, the keys and the endgame tables:
every legal defence is tried, and every remembered move is checked to be legal.

A proved node's *height* is at least the turns that its win takes. None above HORIZON is accepted,
so what a key leaves out cannot matter. It never shows that there is no win: `Prover` does that.
"""

from typing import Any

import cython
from cython.cimports.libc.math import expf
from cython.cimports.libc.stdlib import free, realloc
from cython.cimports.tablier.search.proving.best_first import (
    DEEPEST,
    KILLERS,
    LONGEST_LINE,
    Line,
    Node,
)

from tablier.core.board import Board
from tablier.core.evaluation import Evaluation
from tablier.core.keys import HORIZON
from tablier.core.players import OVER
from tablier.search.endgames.tables import Tables
from tablier.search.parts.clock import Clock
from tablier.search.parts.scores import UNKNOWN
from tablier.search.parts.stack import Frame
from tablier.search.parts.transpositions import Transpositions

HOPELESS = 1e20
FAILS = -1  # in place of a height
PROMISING, PLAIN, ALL = range(3)  # turns, by whether their first move has a priority

# Tuned one at a time, for the fewest nodes on 500 leaves of the proof in docs/findings.md.
ATTACK, DEFENCE = 8.0, 10.0  # the logarithm of an even position's cost, by who is to move
BY_PLY = 0.15  # added to it, or the search would follow an endless chase
FIRST_COST = 100.0
PATIENCE = 2.0  # how much dearer than the next best a move may become before it is left


def leaf(line: Line, cost: float) -> Node:
    node = cython.declare(Node)
    node.line, node.cost, node.children = line, cost, cython.NULL
    node.height = node.deferred = node.count = node.room = 0
    return node


def release(node: Node) -> None:
    for i in range(node.count):
        release(cython.address(node.children[i]))
    free(node.children)
    node.children, node.count, node.room = cython.NULL, 0, 0


def adopt(node: Node, child: Node) -> None:
    if node.count == node.room:
        room = 2 * node.room + 8
        larger = cython.cast("Node*", realloc(node.children, room * cython.sizeof(Node)))
        if not larger:
            node.cost = HOPELESS
            return
        node.children, node.room = larger, room
    node.children[node.count] = child
    node.count += 1


def add_up(node: Node, attacking: bool) -> None:
    """Take an undecided node's cost and height from its children."""
    if not 0 < node.cost < HOPELESS:
        return
    total = HOPELESS if attacking else 0
    for i in range(node.count):
        cost = node.children[i].cost
        total = min(total, cost) if attacking else total + cost
        if cost == 0:
            node.height = max(node.height, node.children[i].height + 1)
    node.cost = min(total, HOPELESS)


class BestFirst:
    """Proves many positions for one attacker, and tries first what won in those before."""

    line: Any  # the moves of the turn that is being listed
    killers: list[Any]  # the latest turns that won at once
    lately: list[Any]  # by ply, the latest turn that was proved to win
    first_move: int  # the attacker's, once a position that was new to the table is proved

    def __init__(
        self,
        board: Board,
        attacker: int,
        evaluation: Evaluation,
        table: Transpositions,
        tables: Tables | None,
    ) -> None:
        self.root, self.attacker, self.evaluation = Frame(board), attacker, evaluation
        self.table, self.tables = table, tables

    def force(self, board: Board, clock: Clock) -> bool:
        """Return whether a win was proved from an unfinished position. It runs without the GIL."""
        self.root.board.load(board)
        self.clock, top, self.first_move = clock, leaf(self.line, FIRST_COST), FAILS
        with cython.nogil:
            self.search(self.root, cython.address(top), HOPELESS / 2)
        release(cython.address(top))
        if self.first_move == FAILS:
            self.first_move = self.killers[0].moves[0]
        return bool(top.cost == 0)

    def search(self, frame: Frame, node: Node, limit: float) -> None:
        """Work on a node until it is proved, or its cost passes the limit."""
        attacking = frame.board.player == self.attacker
        # 1. On the first visit, give it children.
        if frame.ply >= DEEPEST:
            node.cost = HOPELESS
        elif attacking and not node.count:
            self.expand_attack(frame, node)
        elif not node.count:
            self.list_turns(frame, node, 0, ALL)
        add_up(node, attacking)
        while 0 < node.cost <= limit and not self.clock.tick():
            # 2. Take the cheapest attack, or the dearest defence: it is the likeliest to hold.
            child, second = node.children, HOPELESS
            for i in range(1, node.count):
                second = min(second, max(child.cost, node.children[i].cost))
                if (node.children[i].cost < child.cost) == attacking:
                    child = cython.address(node.children[i])
            # 3. List the turns that it stands for, or work on it while it stays the one to take.
            if not child.line.length:
                child.cost = HOPELESS
                self.list_turns(frame, node, 0, child.deferred)
            else:
                within = second * PATIENCE if attacking else limit - node.cost + child.cost
                frame.play(child.line.moves[0])
                for i in range(1, child.line.length):
                    frame.deeper.board.apply(child.line.moves[i])
                self.search(frame.deeper, child, max(min(within, limit), child.cost))
                if attacking and child.cost == 0:
                    self.lately[frame.ply] = child.line
                    self.first_move = self.first_move if frame.ply else child.line.moves[0]
            add_up(node, attacking)
        # 4. Of a decided node, keep only the result.
        if node.cost == 0 and node.height > HORIZON:
            node.cost = HOPELESS
        if node.cost == 0 and node.count and attacking:
            self.table.keep(frame.board.key(), node.height)
        if node.cost == 0 or node.cost >= HOPELESS:
            release(node)

    def expand_attack(self, frame: Frame, node: Node) -> None:
        """Look for a quick win. Failing that, judge only the turn that won last, for now."""
        node.height = self.by_killer(frame)
        if not node.height:
            frame.moves.count = 0
            self.evaluation.forcing(frame.board, frame.moves)
            node.height = self.by_listed(frame, 0)
        if not node.height:
            node.height = self.table.find(frame.board.key())
        if node.height:
            node.cost = 0
            return
        self.defer(node, PROMISING, 2 * node.cost + 30)  # tuned with the constants above
        self.defer(node, PLAIN, 10 * node.cost + 100)
        if self.follows(frame, cython.address(self.lately[frame.ply])):
            self.line = self.lately[frame.ply]
            self.add_turn(frame.deeper, node, True)

    def defer(self, node: Node, kind: int, cost: float) -> None:
        """Add a child with no moves, which stands for the turns of a kind until they are listed."""
        child = leaf(self.line, cost)
        child.line.length, child.deferred = 0, kind
        adopt(node, child)

    def list_turns(self, frame: Frame, node: Node, length: int, kind: int) -> None:
        """Add each way of a kind to finish the turn, until one decides the node."""
        frame.moves.count = 0
        if kind == ALL:
            frame.board.legal(frame.moves)
        else:
            self.evaluation.candidates(frame.board, frame.moves)
            for i in range(frame.moves.count):
                promising = self.evaluation.priority(frame.board, frame.moves.items[i])
                frame.merits[i] = PROMISING if promising else PLAIN
        for i in range(frame.moves.count):
            if kind != ALL and frame.merits[i] != kind:
                continue
            if self.goes_on(frame, i, length):
                self.list_turns(frame.deeper, node, length + 1, ALL)
            else:
                self.add_turn(frame.deeper, node, frame.board.player == self.attacker)
            if not 0 < node.cost < HOPELESS:
                return

    def goes_on(self, frame: Frame, place: int, length: int) -> bool:
        """Play a listed move after the first `length` of `line`. Return whether more follow."""
        self.line.moves[length], self.line.length = frame.moves.items[place], length + 1
        frame.play(frame.moves.items[place])
        self.clock.tick()
        return (
            frame.deeper.board.player == frame.board.player
            and length + 1 < LONGEST_LINE
            and not self.evaluation.settled(frame.deeper.board)
        )

    def add_turn(self, frame: Frame, node: Node, attacking: bool) -> None:
        """Take in `line`, which leads to this frame. Only an undecided turn becomes a child."""
        child = leaf(self.line, 0)
        self.guess(frame, cython.address(child))
        if child.cost == 0:
            node.height = max(node.height, child.height + 1)
            if attacking:
                node.cost = 0
                self.promote(child.line, KILLERS - 1)
        elif child.cost < HOPELESS:
            adopt(node, child)
        elif not attacking:
            node.cost = HOPELESS

    def guess(self, frame: Frame, node: Node) -> None:
        node.height = self.outcome(frame.board)
        if not node.height and frame.board.player == self.attacker:
            node.height = self.by_killer(frame)
        if node.height:
            node.cost = HOPELESS if node.height == FAILS else 0
            return
        scale = ATTACK if frame.board.player == self.attacker else DEFENCE
        scale += BY_PLY * frame.ply - self.evaluation.odds(frame.board, self.attacker)
        node.cost = 1 + expf(min(scale, 30))

    def outcome(self, board: Board) -> int:
        """Return the height of a win that needs no search, or FAILS, or 0 if it is not known."""
        if board.player == OVER:
            return 1 if board.winners == 1 << self.attacker else FAILS
        value = UNKNOWN if self.tables is None else self.tables.probe(board)
        if value == UNKNOWN:
            return 0
        value = value if board.player == self.attacker else -value
        return value + 1 if value > 0 else FAILS

    def by_killer(self, frame: Frame) -> int:
        """Return the height of a win by one of `killers`, or 0."""
        for place in range(KILLERS):
            if self.follows(frame, cython.address(self.killers[place])):
                height = self.outcome(frame.deeper.board)
                if height > 0:
                    self.promote(self.killers[place], place)
                    return height + 1
        return 0

    def follows(self, frame: Frame, line: Line) -> bool:
        """Play the attacker's line into `frame.deeper`, and return whether it was all legal."""
        if frame.deeper is None:
            frame.deepen()
        frame.deeper.board.load(frame.board)
        for step in range(line.length):
            if frame.deeper.board.player != self.attacker:
                return False
            frame.moves.count, legal = 0, False
            frame.deeper.board.legal(frame.moves)
            for i in range(frame.moves.count):
                legal |= frame.moves.items[i] == line.moves[step]
            if not legal:
                return False
            frame.deeper.board.apply(line.moves[step])
        return bool(line.length)

    def by_listed(self, frame: Frame, length: int) -> int:
        """Return the height of a win in one turn that starts with a listed move, or 0."""
        for i in range(frame.moves.count):
            if self.goes_on(frame, i, length):
                frame.deeper.moves.count = 0
                frame.deeper.board.legal(frame.deeper.moves)
                height = self.by_listed(frame.deeper, length + 1)
                if height:
                    return height
                continue
            height = self.outcome(frame.deeper.board)
            if height > 0:
                self.promote(self.line, KILLERS - 1)
                return height + 1
        return 0

    def promote(self, line: Line, place: int) -> None:
        """Make a line the first killer, in place of the one at that place."""
        for i in range(place, 0, -1):
            self.killers[i] = self.killers[i - 1]
        self.killers[0] = line
