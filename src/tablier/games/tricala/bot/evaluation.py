"""Judges a Tricala position by the piles, the corners, and what each seat's sowings can reach."""

import cython

from tablier.core import bits
from tablier.core.board import Board, Features, Moves
from tablier.core.evaluation import Evaluation
from tablier.games.tricala.bot import features as inputs, terms
from tablier.games.tricala.bot.terms import (
    BLOCK_SIZE,
    CAN_TAKE,
    CORNERS_HELD,
    CORNERS_IN_REACH,
    EXPOSED,
    HAS,
    LACKS,
    LONGEST,
    MIDDLE_PITS,
    MIXED_PITS,
    MOST,
    NEEDS,
    PITS_HELD,
    RE_SOWS,
    REACH,
    TARGETS,
    WINNING_CAPTURE,
    WINNING_CORNER,
)
from tablier.games.tricala.rules import board as rules, geometry
from tablier.games.tricala.rules.board import Triangle
from tablier.games.tricala.rules.geometry import (
    DIRECTIONS,
    DROP,
    FIRST_STEP,
    LIFT,
    NOWHERE,
    PLACE,
    SWAP,
)

TARGET = geometry.TARGET
ENDS = terms.ENDS
SOLE_LAST = terms.SOLE_LAST
CORNERS = sum(1 << pit for pit in geometry.CORNER_PITS)
MIDDLE = sum(1 << pit for pit in range(geometry.PITS) if len(geometry.steps_from(pit)) == 6)
FOLLOWED = 3  # re-sows, while they leave no choice
BEFORE_SWAP = 0.1  # of a lead counts before the swap: enough to place stones by, and no more


def size(heap: int) -> int:
    """`rules.size`, here so that it inlines."""
    return (heap + (heap >> 8) + (heap >> 16)) & 0xFF


def rivals_in(board: Triangle, seat: int) -> int:
    """Return the set of pits that hold a stone of another colour."""
    return board.holding[(seat + 1) % 3] | board.holding[(seat + 2) % 3]


def richest(board: Triangle, pits: int) -> int:
    """Return the most stones that a last stone would capture in any of these pits, or 0."""
    most = 0
    while pits:
        most = max(most, size(board.pits[bits.lowest(pits)]) + 1)
        pits &= pits - 1
    return most


class TricalaEvaluation(Evaluation):
    reaches: list[int]  # by seat: the pits where its last stone may fall
    hits: list[int]  # those of them where it would capture

    def ends(self, board: Triangle, seat: int, step: int, stones: int) -> int:
        """Return the pits where a sowing may end, were the other pits to stay as they are."""
        own = board.holding[seat] & ~rivals_in(board, seat) & ~(1 << step // DIRECTIONS)
        entry = step * (LONGEST + 1) + min(stones, LONGEST)
        for _ in range(FOLLOWED):
            last = SOLE_LAST[entry]
            if not ENDS[entry] & own or last == NOWHERE:
                break
            own &= ~ENDS[entry]
            # The sowing goes on as if it had carried one more stone, and all of those, to the pit.
            entry = last * (LONGEST + 1) + min(size(board.pits[TARGET[last]]) + 2, LONGEST)
        return ENDS[entry] & ~(1 << step // DIRECTIONS)

    def survey(self, board: Triangle) -> None:
        for seat in range(board.seats):
            starts, rivals = board.holding[seat], rivals_in(board, seat)
            reach = hits = 0
            while starts:
                pit = bits.lowest(starts)
                starts &= starts - 1
                found, stones = 0, size(board.pits[pit])
                for step in range(pit * DIRECTIONS, (pit + 1) * DIRECTIONS):
                    found |= self.ends(board, seat, step, stones)
                reach |= found
                # A last stone of another colour captures one's own stones too.
                hits |= found & (rivals | board.holding[seat] if rivals >> pit & 1 else rivals)
            self.reaches[seat], self.hits[seat] = reach, hits

    def wait(self, board: Triangle, seat: int) -> int:
        """Return how many seats sow before this one."""
        if board.stage == PLACE:
            return seat
        waited, other = 0, board.player
        while other != seat:
            waited += 1 if board.holding[other] else 0
            other = other + 1 if other + 1 < board.seats else 0
        return waited

    def judge(self, board: Board) -> None:
        Evaluation.judge(self, board)
        if cython.cast(Triangle, board).swap_open:
            lead, self.strengths[1] = self.strengths[0] - self.strengths[1], 0
            chooses = cython.cast(Triangle, board).may_swap()  # Silver will take the better side
            self.strengths[0] = min(lead, -lead) if chooses else BEFORE_SWAP * lead

    def rate(self, board: Board, seat: int) -> None:
        if seat == 0:
            self.survey(cython.cast(Triangle, board))
        self.rate_seat(cython.cast(Triangle, board), seat)

    def rate_seat(self, board: Triangle, seat: int) -> None:
        at = (2 * self.wait(board, seat) + (1 if board.stage == PLACE else 0)) * BLOCK_SIZE
        own, reach, hits = board.holding[seat], self.reaches[seat], self.hits[seat]
        needs, stones = board.stones - board.piles[seat], rules.stones_of(board.in_play, seat)
        self.tally.add(at + HAS + stones, 1)
        if not stones:
            return
        self.tally.add(at + NEEDS + min(max(needs, 1), MOST) - 1, 1)
        if hits:
            prize = richest(board, hits)
            self.tally.add(at + CAN_TAKE + min(prize, 6) - 2, 1)
            self.tally.add(at + WINNING_CAPTURE, prize >= needs)
        held = board.corners_held(seat) if own & CORNERS else 0
        if board.stage != PLACE:
            lacks = max(min(stones, 3) - held, 1)
            self.tally.add(at + LACKS + lacks - 1, 1)
            self.tally.add(at + WINNING_CORNER, lacks == 1 and reach & CORNERS & ~own != 0)
        threatened = (
            self.hits[(seat + 1) % board.seats] | self.hits[(seat + board.seats - 1) % board.seats]
        )
        self.tally.add(at + TARGETS, bits.count(hits))
        self.tally.add(at + REACH, bits.count(reach))
        self.tally.add(at + CORNERS_IN_REACH, bits.count(reach & CORNERS))
        self.tally.add(at + CORNERS_HELD, held)
        self.tally.add(at + PITS_HELD, bits.count(own))
        self.tally.add(at + MIDDLE_PITS, bits.count(own & MIDDLE))
        self.tally.add(at + MIXED_PITS, bits.count(own & rivals_in(board, seat)))
        self.tally.add(at + RE_SOWS, bits.count(reach & own))
        self.tally.add(at + EXPOSED, bits.count(own & threatened))

    def describe(self, board: Board, seat: int, features: Features) -> None:
        for later in range(self.seats):
            colour = seat + later - (self.seats if seat + later >= self.seats else 0)
            reach, hits = self.reaches[colour], self.hits[colour]
            inputs.describe(cython.cast(Triangle, board), colour, later, reach, hits, features)

    def settled(self, board: Board) -> bool:
        return cython.cast(Triangle, board).stage <= LIFT

    def soonest(self, board: Board, seat: int) -> int:
        return self.soonest_win(cython.cast(Triangle, board), seat)

    def soonest_win(self, board: Triangle, seat: int) -> int:
        """Guess whether the seat's next turn could win: by its richest capture, or by corners."""
        turns = 1 if board.player == seat else 2
        own, stones = board.holding[seat], rules.stones_of(board.in_play, seat)
        if board.stage == PLACE or stones <= 3 or own & CORNERS or turns == 2:
            return turns
        needs = board.stones - board.piles[seat]
        return turns if richest(board, own | rivals_in(board, seat)) >= needs else turns + 2

    def priority(self, board: Board, move: int) -> int:
        return self.prize(cython.cast(Triangle, board), move)

    def prize(self, board: Triangle, move: int) -> int:
        """Return about how many stones a step may go on to capture."""
        if board.stage in (PLACE, DROP) or move == SWAP:
            return 0
        step = move - FIRST_STEP
        stones = size(board.hand if board.hand else board.pits[step // DIRECTIONS])
        return richest(
            board, self.ends(board, board.player, step, stones) & rivals_in(board, board.player)
        )

    def forcing(self, board: Board, moves: Moves) -> bool:
        self.list_wins(cython.cast(Triangle, board), moves)
        return True

    def list_wins(self, board: Triangle, moves: Moves) -> None:
        """Append the lifts that may capture enough to win. Lesser captures are too many."""
        needs, starts = board.stones - board.piles[board.player], board.holding[board.player]
        if board.stage != LIFT or richest(board, rivals_in(board, board.player)) < needs:
            return
        while starts:
            first = FIRST_STEP + bits.lowest(starts) * DIRECTIONS
            starts &= starts - 1
            for move in range(first, first + DIRECTIONS):
                if self.prize(board, move) >= needs:
                    moves.append(move)
