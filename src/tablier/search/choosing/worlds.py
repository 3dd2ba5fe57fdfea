"""Search for hidden cards: each first move is played on in the same sampled worlds.

The seats go on by the game's guided moves, so none acts on cards that it cannot see. A search with
all cards face up would fold and defend as no real player can. A node is one move in one world.
"""

from collections.abc import Sequence

import cython

from tablier.core.board import Board, Moves
from tablier.core.guessing import Guesser
from tablier.core.players import CHANCE, OVER
from tablier.core.rng import Rng
from tablier.search.parts.clock import Clock

TICKETS = 2**24


class Worlds:
    """A search from one position, for one thread. Unless `reading`, all worlds are as likely."""

    results: list[float]  # of each first move, in the latest world
    totals: list[float]
    spreads: list[float]
    plausibility: float  # of `world`

    def __init__(
        self, board: Board, guesser: Guesser, reading: bool, seed: int, clock: Clock
    ) -> None:
        self.world, self.proposal, self.board = board.copy(), board.copy(), board.copy()
        self.guesser, self.reading, self.clock, self.seat = guesser, reading, clock, board.player
        self.rng, self.luck = Rng(seed), Rng(0)
        self.firsts, self.scratch = Moves(), Moves()

    def restart(self, board: Board, seed: int) -> None:
        """Turn to another position, as if newly made for it."""
        self.world.load(board)
        self.proposal.load(board)
        self.seat, self.rng.state, self.plausibility = board.player, seed, 0

    def regrets(self, moves: Sequence[int]) -> list[float]:
        """Return how much winning chance the guesser expects each move to give away.

        A point of its `priority` is taken as a thousandth of a chance.
        """
        self.scratch.count = 0
        self.guesser.candidates(self.world, self.scratch)
        priorities = [self.guesser.priority(self.world, move) for move in moves]
        most = max(priorities)
        return [(most - each) / 1000 for each in priorities]

    def sample(self, moves: Sequence[int], count: int) -> tuple[int, list[tuple[float, float]]]:
        """Try the moves in `count` worlds, or until the clock stops, but in one at least.

        Return how many that was and, for each move, the sum of the mover's winning chances and the
        sum of their squared distances from the first move's (the first's are from the second's).
        """
        self.firsts.count = 0
        for i in range(len(moves)):
            self.firsts.append(moves[i])
            self.totals[i] = self.spreads[i] = 0
        wanted = cython.declare(cython.int, count)
        with cython.nogil:
            done = self.run(wanted)
        return done, [(self.totals[i], self.spreads[i]) for i in range(self.firsts.count)]

    def run(self, count: int) -> int:
        for done in range(count):
            self.next_world()
            seed = self.rng.word()
            for i in range(self.firsts.count):
                self.results[i] = self.play_on(self.firsts.items[i], seed)
                self.clock.tick()
            for i in range(self.firsts.count):
                distance = self.results[i] - self.results[0 if i else 1 % self.firsts.count]
                self.totals[i] += self.results[i]
                self.spreads[i] += distance * distance
            if self.clock.stopped:
                return done + 1
        return count

    def next_world(self) -> None:
        """Take Metropolis steps, so that each world comes up in proportion to its plausibility."""
        if not self.reading:
            self.world.redeal(self.seat, self.rng)
            return
        for _step in range(max(self.guesser.proposals, 1)):
            weight = self.guesser.imagine(self.proposal, self.seat, self.rng)
            if weight * TICKETS >= self.plausibility * self.rng.below(TICKETS):
                self.world.load(self.proposal)
                self.plausibility = weight

    def play_on(self, move: int, seed: int) -> float:
        """Return the mover's winning chance when play has settled after a first move."""
        self.board.load(self.world)
        self.board.apply(move)
        while self.board.player != OVER and not self.guesser.settled(self.board):
            # Each ply has the same luck after every first move, however much the last one used.
            seed += 1
            self.luck.state = seed
            if self.board.player == CHANCE:
                self.board.apply(self.board.random_move(self.scratch, self.luck))
            else:
                foreseen = self.guesser.foresee(self.board, self.world)
                if foreseen >= 0:
                    return foreseen
                self.board.apply(self.guesser.guided_move(self.board, self.scratch, self.luck))
        chances = [0.0] * 8
        self.guesser.share_out(self.board, chances)
        return chances[self.seat]
