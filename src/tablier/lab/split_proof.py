"""Proves a win in pieces that workers share, and that a journal keeps."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import Any

from tablier.core.errors import TablierError, quoted
from tablier.core.language import _
from tablier.core.state import State
from tablier.lab.jobs.runner import Runner
from tablier.search.endgames import files
from tablier.search.endgames.tables import Tables
from tablier.search.parts.clock import Clock
from tablier.search.parts.transpositions import Transpositions
from tablier.search.proving.best_first import BestFirst
from tablier.search.proving.plans import Outline, follow
from tablier.search.proving.solver import Attempt, evaluation_of

LARGEST_PIECE = 256  # leaves. Those of a piece share what is learned, and pieces share nothing.
FEWEST_PIECES = 1000  # unless there are fewer leaves
REMEMBERED = 2**18  # positions
MEMORY = 256_000_000
FOREVER = 1e12


@dataclass(frozen=True)
class ProofPiece:
    nodes: int
    failed: list[int]  # the places of the leaves that were not proved
    hardest: tuple[int, int] = (0, 0)  # the most nodes that a proved leaf took, and its place


@dataclass(frozen=True)
class Leaves:
    """A task that proves a piece. It counts nodes, not time, so its result is always the same."""

    start: State[Any]
    winner: int
    nodes: int

    def __call__(self, lines: Sequence[bytes]) -> ProofPiece:
        start, tables = self.start.board(), tables_for(self.start)
        table = Transpositions(REMEMBERED, MEMORY)
        forcer = BestFirst(start, self.winner, evaluation_of(self.start.game), table, tables)
        nodes, failed, hardest = 0, [], (0, 0)
        for place, line in enumerate(lines):
            leaf = follow(start, line)
            first, second = (Clock(self.nodes, FOREVER, None) for _search in range(2))
            won = forcer.force(leaf, first)
            first.check()
            leaf.check()
            if not won:  # the solver relies less on the evaluation
                state = State(self.start.game, leaf)
                proof = Attempt(state, second, self.nodes / 4, MEMORY, tables).run(selective=True)
                second.check()
                leaf.check()
                if not (proof and proof.value == "win"):
                    failed.append(place)
            nodes += first.nodes + second.nodes
            if place not in failed:
                hardest = max(hardest, (first.nodes + second.nodes, place))
        return ProofPiece(nodes, failed, hardest)


def tables_for(
    state: State[Any], threads: int = 1, progress: files.Progress | None = None
) -> Tables | None:
    strategy = state.game.strategy()
    if not (strategy and strategy.endings):
        return None
    return files.built(strategy.endings(), state.board(), threads, progress)


class SplitProof:
    """Tries to prove that a seat wins. Its counts are up to date whenever it is stopped."""

    def __init__(self, start: State[Any], winner: int, plan: Sequence[str], nodes: int) -> None:
        """`plan` holds the winner's first moves, and `nodes` is each search's budget at a leaf."""
        self.winner, self._start, self._plan = winner, start, plan
        self._task = Leaves(start, winner, nodes)
        self._won: set[int] = set()
        self._failed: set[int] = set()
        self.leaves = self.proved = self.nodes = 0  # the first two are of the latest outline
        self.move: str | None = None  # the winner's first, if it is to move

    @property
    def failed(self) -> int:
        """How many leaves were lost, drawn or too hard, and had to be avoided."""
        return len(self._failed)

    def run(self, runner: Runner, report: Callable[[int, int], None]) -> bool:
        """Return whether the win is proved. `report` is kept told of `proved` and `leaves`."""
        evaluation = evaluation_of(self._start.game)
        while True:
            outline = Outline(self._start, self.winner, self._plan, evaluation, self._failed)
            if not self._failed:
                self._check_plan(outline)
            if not outline.holds:
                self.leaves = self.proved = 0
                return False
            keys = [key for key in outline.leaves if key not in self._won]
            self.leaves, self.proved = len(outline.leaves), len(outline.leaves) - len(keys)
            self._prove(runner, keys, outline, report)
            if self.proved == self.leaves:
                if outline.first_move is not None:
                    self.move = self._start.move(outline.first_move)
                return True

    def _check_plan(self, outline: Outline) -> None:
        for place, legal in outline.legal.items():
            if not legal:
                sentence = _("Move {number} of the plan, {move}, is never legal at that point.")
                move = quoted(self._plan[place])
                raise TablierError(sentence.format(number=place + 1, move=move))

    def _prove(
        self, runner: Runner, keys: list[int], outline: Outline, report: Callable[[int, int], None]
    ) -> None:
        """Prove leaves until one fails: the outline that avoids it may not need the others."""
        size = min(len(keys) // FEWEST_PIECES + 1, LARGEST_PIECE)
        pieces = [keys[first : first + size] for first in range(0, len(keys), size)]
        lines = [[outline.leaves[key] for key in piece] for piece in pieces]
        report(self.proved, self.leaves)
        with closing(runner.map(self._task, lines, ProofPiece)) as results:
            for piece, result in zip(pieces, results, strict=True):
                self._failed.update(piece[place] for place in result.failed)
                self._won.update(key for key in piece if key not in self._failed)
                self.proved += len(piece) - len(result.failed)
                self.nodes += result.nodes
                report(self.proved, self.leaves)
                if result.failed:
                    return
