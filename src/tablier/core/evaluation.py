"""What a game tells the searches: how good a position is, and which moves matter.

A seat's *strength* is a weighted sum of terms, and the winning chances are the softmax of the
strengths. `tablier fit` fits the weights to self-play, so that the chances are honest.
"""

from collections.abc import Callable, Sequence
from typing import Any

import cython
from cython.cimports.libc.math import expf, logf
from cython.cimports.tablier.core.evaluation import MAX_SEATS, MAX_TERMS

from tablier.core import bits, players
from tablier.core.board import Board, Features, Moves

OVER = cython.declare(cython.int, players.OVER)


class Tally:
    """Adds up one seat's terms. `add` is in evaluation.pxd, so that it inlines."""

    weights: list[float]
    amounts: Any  # where to note the seat's terms, if anywhere
    total: float
    add: Callable[[int, float], None]  # a term, and its amount


class Refiner:
    """What is learned on top of an evaluation."""

    def refine(self, evaluation: "Evaluation", board: Board) -> None:
        """Have the evaluation judge the board, and add to each seat's strength."""


class Evaluation:
    """A game overrides `rate`, and whichever of the hooks after it pay. One thread uses each."""

    strengths: list[float]
    noting: list[Any]  # by seat: where `judge` notes its terms, if anywhere
    refiner: Any  # a Refiner, or None

    def __init__(self, seats: int, weights: Sequence[float]) -> None:
        if seats > MAX_SEATS or len(weights) > MAX_TERMS:
            raise ValueError(f"an evaluation has at most {MAX_SEATS} seats and {MAX_TERMS} terms")
        self.seats, self.size, self.tally = seats, len(weights), Tally()
        for term, weight in enumerate(weights):
            self.tally.weights[term] = weight

    def rate(self, board: Board, seat: int) -> None:
        """Call `self.tally.add` for each of a seat's terms. The game is not over.

        A judgement rates the seats in order from 0, so work that they share can be done for seat 0.
        """

    def settled(self, board: Board) -> bool:
        """Return whether a search may stop here. Moves cost depth only when they end in this."""
        return True

    def candidates(self, board: Board, moves: Moves) -> None:
        """Append the legal moves that are worth a thought: one at least.

        In a game that the solver takes, leave out only moves that are surely no better.
        """
        board.legal(moves)

    def priority(self, board: Board, move: int) -> int:
        """Return from 0 to 1000 how early to try a move. Captures and threats get more than 0.

        It is asked straight after `candidates` or `forcing`, about the same board.
        """
        return 0

    def forcing(self, board: Board, moves: Moves) -> bool:
        """Append the moves to follow past the horizon, such as captures.

        Return False if the seat to move cannot afford to leave things as they are: then one move
        at least is needed, and the moves that might save it.
        """
        return True

    def soonest(self, board: Board, seat: int) -> int:
        """For the solver: return the fewest turns, counting all seats', in which a seat could win.

        Too high a guess only delays a proof.
        """
        return 1

    def give_turn(self, board: Board, seat: int) -> bool:
        """For best-reply search: make it a seat's turn, or return False if it is out."""
        return False

    def viewpoint(self, board: Board) -> int:
        """Return the seat from whose side a network sees the board."""
        return max(board.player, 0)

    def describe(self, board: Board, seat: int, features: Features) -> None:
        """Write what a network sees beside the terms, straight after they were added up.

        It is called only if the strategy says how many numbers are `described`.
        """

    # The searches call these.

    def judge(self, board: Board) -> None:
        """Set `strengths`. An evaluation that is no sum of terms overrides this."""
        for seat in range(self.seats):
            self.tally.total, self.tally.amounts = 0, self.noting[seat]
            self.rate(board, seat)
            self.strengths[seat] = self.tally.total
        self.tally.amounts = cython.NULL

    def assess(self, board: Board) -> None:
        """Judge, and add what has been learned."""
        if self.refiner is None:
            self.judge(board)
        else:
            self.refiner.refine(self, board)

    def odds(self, board: Board, seat: int) -> float:
        """Return the log-odds that a seat wins. The game is not over."""
        self.assess(board)
        if self.seats == 2:
            return self.strengths[seat] - self.strengths[1 - seat]
        against = cython.cast(cython.float, 1e-30)
        for rival in range(self.seats):
            if rival != seat:
                against += expf(min(self.strengths[rival] - self.strengths[seat], 60))
        return -logf(against)

    def share_out(self, board: Board, chances: list[float]) -> None:
        """Write each seat's winning chance, or its score if the game is over."""
        if board.player == OVER:
            sharers = board.winners if board.winners else (1 << self.seats) - 1
            for seat in range(self.seats):
                chances[seat] = (sharers >> seat & 1) * 1.0 / bits.count(sharers)
            return
        self.assess(board)
        most = self.strengths[0]
        for seat in range(self.seats):
            most = max(most, self.strengths[seat])
        total = 0.0
        for seat in range(self.seats):
            chances[seat] = expf(self.strengths[seat] - most)
            total += chances[seat]
        for seat in range(self.seats):
            chances[seat] /= total

    # Python code cannot see the methods above, and calls these.

    def chances(self, board: Board) -> list[float]:
        """Return each seat's winning chance, with no search."""
        found = cython.declare(cython.float[MAX_SEATS])
        self.share_out(board, found)
        return [found[seat] for seat in range(self.seats)]

    def unrefined(self, board: Board) -> list[float]:
        """Return each seat's strength, without what has been learned."""
        self.judge(board)
        return [self.strengths[seat] for seat in range(self.seats)]

    def worthwhile(self, board: Board) -> list[int]:
        """Return the `candidates`, in rising order."""
        moves = Moves()
        self.candidates(board, moves)
        return sorted([moves.items[i] for i in range(moves.count)])

    def rests(self, board: Board) -> bool:
        """Return whether a search would judge this unfinished position as it stands."""
        return self.settled(board) and (board.player < 0 or self.forcing(board, Moves()))

    def forced(self, board: Board) -> list[int]:
        """Return the `forcing` moves."""
        moves = Moves()
        self.forcing(board, moves)
        return [moves.items[i] for i in range(moves.count)]

    def terms(self, board: Board) -> list[list[float]]:
        """Return each seat's amount of each term, for fitting."""
        found, amounts = [], cython.declare(cython.float[MAX_TERMS])
        self.tally.amounts = amounts
        for seat in range(self.seats):
            for term in range(self.size):
                amounts[term] = 0
            self.rate(board, seat)
            found.append([amounts[term] for term in range(self.size)])
        self.tally.amounts = cython.NULL
        return found

    def miscounts(self, board: Board, move: int) -> list[int]:
        """Return what a careless person might play, meaning this move, by counting wrong."""
        return []
