"""The root of each search, for one thread and without the GIL. One serves for many positions.

`choosing/` has the roots that share a long search among threads. These suit many short ones, and
no result depends on the positions that came before.
"""

from collections.abc import Sequence

import cython
from cython.cimports.libc.math import log

from tablier.core.board import Board, Moves
from tablier.core.evaluation import Evaluation
from tablier.core.guessing import Guesser
from tablier.core.rng import Rng
from tablier.search.choosing.alphabeta import AlphaBeta
from tablier.search.choosing.maxn import MaxN
from tablier.search.choosing.uct import Tree
from tablier.search.choosing.worlds import Worlds
from tablier.search.parts.clock import Clock
from tablier.search.parts.scores import GLANCE, GLANCED_WORLDS, GRACE, PROVED, SUREST, UNIT, WIN


def odds_of(chance: float) -> float:
    chance = min(max(chance, 1e-12), 1 - 1e-12)
    odds: float = log(chance / (1 - chance))
    return odds


class Ranker:
    odds: list[float]  # by place in `moves`: the mover's log-odds of winning
    bonuses: list[float]  # likewise: what is added to those before they are compared
    depth: int  # the greatest that the last ranking began

    def __init__(self, evaluation: Evaluation, clock: Clock) -> None:
        self.moves, self.evaluation, self.clock = Moves(), evaluation, clock

    def rank(self, board: Board, depth: int, notes: list[int], rng: Rng) -> None:
        """Bring the best of `moves` to the front, with its odds. Ties go to the earlier."""

    def exchange(self, one: int, other: int) -> None:
        items = self.moves.items
        items[one], items[other] = items[other], items[one]
        self.odds[one], self.odds[other] = self.odds[other], self.odds[one]
        self.bonuses[one], self.bonuses[other] = self.bonuses[other], self.bonuses[one]

    def sort(self) -> None:
        for end in range(1, self.moves.count):
            at, merit = end, self.odds[end] + self.bonuses[end]
            while at and self.odds[at - 1] + self.bonuses[at - 1] < merit:
                self.exchange(at - 1, at)
                at -= 1

    def ranked(
        self, board: Board, moves: Sequence[int], depth: int, rng: Rng
    ) -> tuple[int, float, int]:
        """For Python: return the best of these moves, its odds, and the runner-up if it has one."""
        notes = cython.declare(cython.ulonglong[4], [0] * 4)
        self.moves.count = 0
        for place, move in enumerate(moves):
            self.moves.append(move)
            self.bonuses[place] = 0
        self.clock.restart()
        self.rank(board, depth, notes, cython.cast(Rng, rng, typecheck=True))
        self.clock.check()
        return self.moves.items[0], self.odds[0], self.moves.items[min(1, self.moves.count - 1)]


class AlphaBetaRanker(Ranker):
    """A bonus shifts a move's window, so that the lesser moves need only be shown to be lesser."""

    sparing: bool  # whether a proved score gets no bonus

    def __init__(self, search: AlphaBeta, evaluation: Evaluation, clock: Clock) -> None:
        super().__init__(evaluation, clock)
        self.search = search

    def rank(self, board: Board, depth: int, notes: list[int], rng: Rng) -> None:
        self.search.restart(board)
        self.depth = min(depth, 1)
        self.search_all(1 if depth else GLANCE)
        while self.depth < depth and not self.clock.stopped and abs(self.odds[0]) * UNIT < PROVED:
            self.depth += 1
            self.search_all(self.depth)

    def blurred(self, score: int, bonus: int) -> int:
        return score if self.sparing and abs(score) > 2 * SUREST else score + bonus

    def search_all(self, depth: int) -> bool:
        """Search each move, and keep the best in front. Return whether there was time for all."""
        first, best = self.search.seat * self.search.actions, 0
        for i in range(self.moves.count):
            choice = first + self.moves.items[i]
            bonus = cython.cast(cython.int, UNIT * self.bonuses[i])
            bar = min(max(self.blurred(best, -bonus), -WIN), WIN - 1) if i else -WIN
            score = bar + 1
            if i and depth > 1:
                score = self.search.follow(self.search.root, choice, depth, bar, bar + 1)
            if score > bar:
                score = self.search.follow(self.search.root, choice, depth, bar, WIN)
            if self.clock.stopped and depth > 1:
                return False
            self.odds[i] = score * 1.0 / UNIT
            if not i or score > bar:
                best = self.blurred(score, bonus)
                for at in range(i, 0, -1):
                    self.exchange(at - 1, at)
        self.sort()
        return True


class MaxNRanker(Ranker):
    """Deeper down only the best moves go on, and the rest keep their distance from the leader."""

    def __init__(self, search: MaxN, evaluation: Evaluation, clock: Clock) -> None:
        super().__init__(evaluation, clock)
        self.search = search

    def rank(self, board: Board, depth: int, notes: list[int], rng: Rng) -> None:
        self.search.restart(board)
        self.depth = 1
        for i in range(self.moves.count):
            self.odds[i] = self.value(i, 1)
        self.sort()
        while self.depth < depth and not self.clock.stopped:
            followed = min(max(32 >> self.depth, 2 + self.search.width), self.moves.count)
            shift = self.value(0, self.depth + 1) - self.odds[0]
            if self.clock.stopped:
                return
            self.depth += 1
            for i in range(self.moves.count):
                deeper = self.value(i, self.depth) if 0 < i < followed else 0
                if 0 < i < followed and not self.clock.stopped:
                    self.odds[i] = deeper
                else:
                    self.odds[i] += shift
            self.sort()

    def value(self, place: int, depth: int) -> float:
        chances = [0.0] * 8
        if depth == 1 or not self.clock.stopped:
            self.search.grace = self.clock.nodes + (GRACE if depth == 1 else 0)
            self.search.follow(self.search.root, self.moves.items[place], depth, chances)
        return odds_of(chances[self.search.root.board.player])


class WorldsRanker(Ranker):
    """Tries every move in the same few worlds."""

    def __init__(self, search: Worlds, evaluation: Evaluation, clock: Clock) -> None:
        super().__init__(evaluation, clock)
        self.search = search

    def rank(self, board: Board, depth: int, notes: list[int], rng: Rng) -> None:
        cython.cast(Guesser, self.evaluation).heed(board, notes)
        self.search.restart(board, rng.word())
        self.search.reading, self.search.firsts.count, self.depth = depth > 0, 0, depth
        for i in range(self.moves.count):
            self.search.firsts.append(self.moves.items[i])
            self.search.totals[i] = 0
        worlds = self.search.run(GLANCED_WORLDS << min(depth, 24))
        for i in range(self.moves.count):
            self.odds[i] = odds_of(self.search.totals[i] / worlds)
        self.sort()


class PlayoutRanker(Ranker):
    """Plain UCT. Its "odds" are visits."""

    def __init__(self, tree: Tree, evaluation: Evaluation, clock: Clock) -> None:
        super().__init__(evaluation, clock)
        self.tree = tree

    def rank(self, board: Board, depth: int, notes: list[int], rng: Rng) -> None:
        self.tree.restart(board, rng.word())
        self.tree.simulate()
        while not self.clock.tick():
            self.tree.simulate()
        for i in range(self.moves.count):
            self.odds[i], at = 0, self.tree.nodes[0].child
            while at:
                node = cython.address(self.tree.nodes[at])
                if node.move == self.moves.items[i]:
                    self.odds[i] = node.visits + node.total / (node.visits + 1)
                at = node.sibling
        self.sort()
