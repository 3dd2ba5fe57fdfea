"""Finds where the solver's result turns, by halving the range. Counts alone decide the effort."""

from itertools import pairwise

from tablier.lab.jobs.runner import Runner
from tablier.lab.playtest.play import proving
from tablier.lab.playtest.play.proving import Proved
from tablier.lab.playtest.tuning.dial import Dial

MOST_PROVED = 64  # values, where proofs are so cheap that all might be made


class Proofs:
    """The results of best play, by place in the range. None is a search that failed."""

    def __init__(self, dial: Dial, nodes: int | None, runner: Runner) -> None:
        self._dial, self._nodes, self._runner = dial, nodes, runner
        self.found: dict[int, Proved | None] = {}

    def seek(self) -> None:
        """Prove both ends, then the turn between them, then as many others as come cheaply."""
        last = len(self._dial.values) - 1
        game = self._dial.variant(0).game
        opposed = game.goal == "win" or (game.stakes and game.stakes.total is not None)
        if len(game.sides) != 2 or not opposed:
            return
        ends = [self._result(0), self._result(last)]
        if ends == [None, None]:
            return
        low, high = 0, last
        if None in ends:
            ends = [self._result(0, hard=True), self._result(last, hard=True)]
        while None not in ends and ends[0] != ends[1] and high - low > 1:
            result = self._result(middle := (low + high) // 2, hard=True)
            if result is None:
                return
            low, high = (middle, high) if result == ends[0] else (low, middle)
        # The result may turn more than once, as it does with the size of a heap in Nim.
        left = proving.budget(self._dial.variant(0).start, self._nodes)
        near = range(max(high - MOST_PROVED, 0), min(high + MOST_PROVED, last + 1))
        for place in sorted(near, key=lambda each: abs(each - high))[:MOST_PROVED]:
            if place not in self.found:
                if left <= 0 or not (proof := self._proof(place)):
                    return
                left -= proof.nodes

    def _result(self, place: int, *, hard: bool = False) -> tuple[int, ...] | None:
        return proof.winners if (proof := self._proof(place, hard=hard)) else None

    def _proof(self, place: int, *, hard: bool = False) -> Proved | None:
        start = self._dial.variant(place).start
        if place not in self.found:
            self.found[place] = proving.first_try(start, self._nodes)
        if hard and not self.found[place]:
            self.found[place] = proving.second_try(start, self._nodes, self._runner)
        return self.found[place]

    def is_level(self, place: int) -> bool:
        proof = self.found.get(place)
        return proof is not None and proof.winners not in self._dial.variant(place).game.sides

    def turns(self) -> list[tuple[int, int]]:
        """Return each two proved places whose results differ, with none proved between."""
        proved = sorted((place, proof.winners) for place, proof in self.found.items() if proof)
        return [(a, b) for (a, one), (b, other) in pairwise(proved) if one != other]

    def candidates(self) -> list[int] | range:
        """Return the places among which bots must choose: level games, or those at a turn."""
        if level := sorted(filter(self.is_level, self.found)):
            return level
        if not (turns := self.turns()):
            return range(len(self._dial.values))
        return sorted({place for low, high in turns for place in range(low, high + 1)})
