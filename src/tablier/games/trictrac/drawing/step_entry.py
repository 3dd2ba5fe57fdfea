"""A play entered step by step: which steps are on offer, and what a wrong one would mean."""

from functools import cached_property

from tablier.games.trictrac.rules import checkers, plays
from tablier.games.trictrac.rules.board import TrictracBoard
from tablier.games.trictrac.rules.geometry import COIN, OFF, OPPOSING_COIN
from tablier.games.trictrac.text import notation
from tablier.games.trictrac.text.notation import Part

Steps = tuple[Part, ...]  # in the order made; bearing off ends on OFF, whatever the die


def token(steps: Steps) -> str:
    points = [point for step in steps for point in step]
    return notation.play_token(plays.pack(*[*points, 0, 0, 0, 0][:4]))


class StepEntry:
    """The ways of making the legal plays of a board in the phase PLAY."""

    def __init__(self, board: TrictracBoard) -> None:
        self.board, self.dice = board, (board.high, board.low)
        self._puissance = tuple(notation.unpack(plays.puissance(*self.dice)))
        self._ranks: dict[Steps, int] = {}  # of every candidate, in every order
        self._faces: dict[Steps, tuple[int, ...]] = {}  # the die that each step spends
        for candidate in plays.candidates(board, board.turn, *self.dice):
            steps, rank = tuple(notation.unpack(candidate)), plays.rank_of(candidate)
            if steps == self._puissance:
                self._add(steps, rank, self.dice)
                self._add(steps[::-1], rank, self.dice[::-1])
            else:
                ended = tuple((start, min(end, OFF)) for start, end in steps)
                self._add(ended, rank, tuple(end - start for start, end in steps))

    def _add(self, steps: Steps, rank: int, faces: tuple[int, ...]) -> None:
        if rank > self._ranks.get(steps, -1):
            self._ranks[steps], self._faces[steps] = rank, faces

    @cached_property
    def _legal(self) -> list[Steps]:
        return [steps for steps, rank in self._ranks.items() if rank == self.board.rank]

    @cached_property
    def _offers(self) -> dict[Steps, dict[int, dict[int, Steps]]]:
        offers: dict[Steps, dict[int, dict[int, Steps]]] = {}
        for steps in self._legal:
            for made, (start, end) in enumerate(steps):
                offers.setdefault(steps[:made], {}).setdefault(start, {})[end] = steps[: made + 1]
        for steps in self._legal:
            if len(steps) == 2 and steps[0][1] == steps[1][0]:  # tout d'une
                offers[()][steps[0][0]].setdefault(steps[1][1], steps)
        return offers

    def offers(self, made: Steps) -> dict[int, dict[int, Steps]]:
        """Return the steps as they would then be, by where a checker may start and end.

        There are none once the play is complete.
        """
        return self._offers.get(made, {})

    @cached_property
    def _spent(self) -> dict[Steps, tuple[int, ...]]:
        # A plain reading of a step comes last, and so outranks the same step par puissance.
        ordered = sorted(self._legal, key=lambda steps: not self.par_puissance(steps))
        return {
            steps[:made]: self._faces[steps][:made]
            for steps in ordered
            for made in range(len(steps) + 1)
        }

    def spent(self, made: Steps) -> tuple[int, ...]:
        """Return the dice that these steps spend, in order."""
        return self._spent[made]

    def par_puissance(self, steps: Steps) -> bool:
        return tuple(sorted(steps)) == self._puissance

    @cached_property
    def puissance_starts(self) -> set[int]:
        """The points from which the coin can be taken par puissance."""
        return {steps[0][0] for steps in self._legal if self.par_puissance(steps)}

    def tried_step(self, made: Steps, start: int, end: int) -> Steps:
        """Return the best play with a step that is not on offer, so that its refusal is apt."""
        board, step = self.board, (start, end)
        if made:
            return (*made, step)
        pair = (OPPOSING_COIN - die for die in self.dice)
        whole = [steps for steps in self._ranks if step in steps]
        if not whole and step in self._puissance and checkers.has_two(board, board.turn, *pair):
            return self._puissance if COIN - start not in self.dice else (step,)
        return max(whole, key=self._ranks.__getitem__, default=(step,))

    def tried_checker(self, made: Steps, start: int) -> Steps:
        """Return the best play that would go on with a checker that has no step on offer."""
        whole = [
            steps
            for steps in self._ranks
            if steps[: len(made)] == made and steps[len(made) :] and steps[len(made)][0] == start
        ]
        die = sum(self.dice) - self.spent(made)[0] if made else self.board.high
        blocked = (*made, (start, min(start + die, OFF)))
        return max(whole, key=self._ranks.__getitem__, default=blocked)
