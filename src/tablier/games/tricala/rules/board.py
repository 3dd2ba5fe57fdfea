"""Tricala's rules: placing, sowing, capturing and the end. `geometry` explains the numbers."""

from tablier.core import bits, keys
from tablier.core.board import Board, Features, Moves
from tablier.core.players import OVER
from tablier.core.rng import Rng
from tablier.games.tricala.rules import geometry
from tablier.games.tricala.rules.geometry import (
    CAPTURES,
    CARRYING,
    CORNERS,
    DIRECTIONS,
    DROP,
    DROPPED,
    FIRST_COLOUR,
    FIRST_STEP,
    LAST_COLOUR,
    LIFT,
    MOST_RESOWS,
    NOWHERE,
    PITS,
    PLACE,
    PLACED_IN_A_ROW,
    QUIET_LIMIT,
    SWAP,
    TIE,
    TIE_BREAK,
    TURN,
)

TARGET = geometry.TARGET
ONWARD = geometry.ONWARD
CORNER_PITS = geometry.CORNER_PITS
OPEN_PITS = geometry.OPEN_PITS
OPEN_COUNT = len(geometry.OPEN_PITS)
MIXED = -1
SYMMETRIES = geometry.SYMMETRIES
PIT_KEYS = keys.multipliers(geometry.PITS)
HORIZON = keys.HORIZON


def stone(colour: int) -> int:
    """Return a heap of one stone."""
    return 1 << 8 * colour


def stones_of(heap: int, colour: int) -> int:
    return heap >> 8 * colour & 0xFF


def size(heap: int) -> int:
    return stones_of(heap, 0) + stones_of(heap, 1) + stones_of(heap, 2)


def sole_colour(heap: int) -> int:
    """Return the colour of a heap that is not empty, or a negative number if it has several."""
    colour = bits.lowest(heap) // 8
    return colour if heap < stone(colour + 1) else MIXED


def swapped(heap: int) -> int:
    """Return a heap of two colours with each stone turned into the other."""
    return stones_of(heap, 1) * stone(0) + stones_of(heap, 0) * stone(1)


class Triangle(Board):
    """A Tricala board. A seat's number is also its colour."""

    pits: list[int]  # a heap for each pit
    holding: list[int]  # for each colour, the set of pits that hold it
    piles: list[int]
    in_play: int  # a heap of all stones on the board and in the hand
    hand: int
    step: int  # the one just made, or the one that waits for its stone
    resows: int
    quiet: int
    stage: int
    swap_open: bool  # under the swap rule, until Silver has swapped or begun to sow

    def __init__(self, seats: int, stones: int, quiet_limit: int, score_on_board: bool) -> None:
        self.seats, self.stones = seats, stones
        self.quiet_limit, self.score_on_board = quiet_limit, score_on_board

    def legal(self, moves: Moves) -> None:
        if self.stage == PLACE:
            for pit in OPEN_PITS:
                moves.append(pit)
        elif self.stage == DROP:
            for colour in range(self.seats):
                if stones_of(self.hand, colour):
                    moves.append(FIRST_COLOUR + colour)
        else:
            starts, behind = self.holding[self.player], NOWHERE
            if self.stage == TURN:
                starts, behind = 1 << TARGET[self.step], self.step // DIRECTIONS
            while starts:
                first = bits.lowest(starts) * DIRECTIONS
                starts &= starts - 1
                for step in range(first, first + DIRECTIONS):
                    if TARGET[step] != NOWHERE and TARGET[step] != behind:
                        moves.append(FIRST_STEP + step)
            if self.may_swap():
                moves.append(SWAP)

    def random_move(self, moves: Moves, rng: Rng) -> int:
        if self.stage == PLACE:
            return OPEN_PITS[rng.below(OPEN_COUNT)]
        if self.stage != LIFT or self.swap_open:
            return Board.random_move(self, moves, rng)
        starts = self.holding[self.player]
        while True:
            pit = bits.nth(starts, rng.below(bits.count(starts)))
            step = pit * DIRECTIONS + rng.below(DIRECTIONS)
            if TARGET[step] != NOWHERE:
                return FIRST_STEP + step

    def apply(self, move: int) -> None:
        self.answer(move)
        while self.stage >= CARRYING:
            self.advance()

    def answer(self, move: int) -> None:
        """Take a legal move as the answer to the open question, and do no more."""
        if self.stage == PLACE:
            self.place(move)
        elif self.stage == DROP:
            self.drop(move - FIRST_COLOUR)
        elif move == SWAP:
            self.swap()
        else:
            self.step = move - FIRST_STEP
            if self.may_swap():
                self.swap_open = False
            if self.stage == LIFT:
                self.hand = self.take(self.step // DIRECTIONS)
            self.stage = CARRYING

    def advance(self) -> None:
        """Do the next thing in a turn that is running by itself."""
        if self.stage == CARRYING:
            colour = sole_colour(self.hand)
            if colour == MIXED:
                self.stage = DROP
            else:
                self.drop(colour)
        elif self.hand:
            self.go_on()
        else:
            self.land()

    def put(self, pit: int, colour: int) -> None:
        self.pits[pit] += stone(colour)
        self.holding[colour] |= 1 << pit

    def take(self, pit: int) -> int:
        """Empty a pit and return its heap."""
        heap, self.pits[pit] = self.pits[pit], 0
        for colour in range(3):
            self.holding[colour] &= ~(1 << pit)
        return heap

    def may_swap(self) -> bool:
        return self.swap_open and self.player == 1 and self.stage == LIFT

    def swap(self) -> None:
        """The seats exchange stones and piles, and Red takes the turn that was Silver's."""
        for pit in range(21):
            self.pits[pit] = swapped(self.pits[pit])
        self.holding[0], self.holding[1] = self.holding[1], self.holding[0]
        self.piles[0], self.piles[1] = self.piles[1], self.piles[0]
        self.in_play, self.player, self.swap_open = swapped(self.in_play), 0, False

    def give_handicap(self, stones: int) -> None:
        """Begin with red stones in Silver's pile. They count as the first that Red places."""
        self.piles[1] = stones
        self.player = stones // PLACED_IN_A_ROW

    def placed(self, seat: int) -> int:
        """In the set-up, return how many stones have left a seat's supply."""
        return stones_of(self.in_play, seat) + (0 if seat else self.piles[1])

    def place(self, pit: int) -> None:
        self.put(pit, self.player)
        self.in_play += stone(self.player)
        if self.placed(self.player) % PLACED_IN_A_ROW == 0:
            self.player = self.player + 1 if self.player + 1 < self.seats else 0
        if stones_of(self.in_play, self.seats - 1) == self.stones:
            self.stage = LIFT

    def drop(self, colour: int) -> None:
        self.hand -= stone(colour)
        self.put(TARGET[self.step], colour)
        self.stage = DROPPED

    def go_on(self) -> None:
        """Carry the hand straight on or round a corner; at an edge, ask which way."""
        if ONWARD[self.step] == NOWHERE:
            self.stage = TURN
        else:
            self.step, self.stage = ONWARD[self.step], CARRYING

    def land(self) -> None:
        """The last stone has fallen: it stays, captures or sows on."""
        pit = TARGET[self.step]
        heap = self.pits[pit]
        if size(heap) > 1 and sole_colour(heap) != self.player:
            self.in_play -= self.take(pit)
            self.piles[self.player] += size(heap)
            self.quiet = 0
            self.end_turn()
        elif size(heap) > 1 and self.resows < MOST_RESOWS:
            self.hand = self.take(pit)
            self.resows += 1
        else:
            self.quiet += 1
            self.end_turn()

    def end_turn(self) -> None:
        self.stage, self.step, self.resows = LIFT, 0, 0
        self.test_end()
        while self.player != OVER:
            self.player = self.player + 1 if self.player + 1 < self.seats else 0
            if self.holding[self.player]:
                return
        self.swap_open = False

    def controls(self, seat: int, corner: int) -> bool:
        return 2 * stones_of(self.pits[corner], seat) > size(self.pits[corner])

    def corners_held(self, seat: int) -> int:
        held = 0
        for corner in CORNER_PITS:
            held += self.controls(seat, corner)
        return held

    def corners_needed(self, seat: int) -> int:
        return min(stones_of(self.in_play, seat), 3)

    def qualifies(self, seat: int) -> bool:
        if self.piles[seat] >= self.stones:
            return True
        return 0 < self.corners_needed(seat) <= self.corners_held(seat)

    def score(self, seat: int) -> int:
        """Return what breaks a tie between seats that qualify at once."""
        return stones_of(self.in_play, seat) if self.score_on_board else self.piles[seat]

    def test_end(self) -> None:
        """Between turns, end the game if it is over."""
        qualified = 0
        for seat in range(self.seats):
            qualified |= self.qualifies(seat) << seat
        if bits.count(qualified) > 1:
            self.break_tie(qualified)
        elif qualified:
            pile = self.piles[bits.lowest(qualified)]
            self.finish(qualified, CAPTURES if pile >= self.stones else CORNERS)
        elif sole_colour(self.in_play) != MIXED:
            self.finish(1 << sole_colour(self.in_play), LAST_COLOUR)
        elif self.quiet == self.quiet_limit:
            self.finish(0, QUIET_LIMIT)

    def break_tie(self, qualified: int) -> None:
        best, leaders = -1, 0
        for seat in range(self.seats):
            if qualified >> seat & 1 and self.score(seat) >= best:
                leaders = (leaders if self.score(seat) == best else 0) | 1 << seat
                best = self.score(seat)
        if bits.count(leaders) == 1:
            self.finish(leaders, TIE_BREAK)
        else:
            self.finish(leaders if bits.count(leaders) < self.seats else 0, TIE)

    def clear(self) -> None:
        """Take off every stone, and make it the first seat's turn to sow."""
        for pit in range(21):
            self.pits[pit] = 0
        for colour in range(3):
            self.holding[colour] = self.piles[colour] = 0
        self.in_play = self.hand = self.step = self.resows = self.quiet = 0
        self.player, self.winners, self.stage, self.swap_open = 0, 0, LIFT, False

    def key(self) -> int:
        return self.key_of_image(0)

    def symmetric_key(self) -> int:
        least = self.key_of_image(0)
        for symmetry in range(1, 1 if self.hand else 6):
            least = min(least, self.key_of_image(symmetry))
        return least

    def key_of_image(self, symmetry: int) -> int:
        total = 0
        for pit in range(21):
            total += self.pits[pit] * PIT_KEYS[SYMMETRIES[symmetry][pit]]
        quiet = self.quiet if self.quiet + HORIZON >= self.quiet_limit else 0
        counts = self.player | self.piles[0] << 2 | self.piles[1] << 8 | quiet << 16
        total = keys.mixed(total, counts | self.swap_open << 24)
        if self.hand:
            return keys.mixed(total + self.hand, self.step | self.stage << 8 | self.resows << 16)
        return total

    def observe(self, seat: int, features: Features) -> None:
        """Write 17 planes of 21 pits. Seats count from the observer; counts are out of `stones`.

        0-2 stones; 3-5 piles (out of all stones); 6-8 the hand; 9-11 whose move it is;
        12 and 13 the ends of the step in question; 14 whether the question is `drop`;
        15 re-sows; 16 the quiet count. The swap rule adds 17: whether the swap is still open.
        """
        for turn in range(self.seats):
            colour = (seat + turn) % self.seats
            for pit in range(PITS):
                features.put(turn * PITS + pit, stones_of(self.pits[pit], colour), self.stones)
            features.fill((3 + turn) * PITS, PITS, self.piles[colour], self.seats * self.stones)
            features.fill((6 + turn) * PITS, PITS, stones_of(self.hand, colour), self.stones)
            features.fill((9 + turn) * PITS, PITS, self.player == colour, 1)
        if self.hand:
            features.flag(12 * PITS + self.step // DIRECTIONS)
            features.flag(13 * PITS + TARGET[self.step])
        features.fill(14 * PITS, PITS, self.stage == DROP, 1)
        features.fill(15 * PITS, PITS, self.resows, MOST_RESOWS)
        features.fill(16 * PITS, PITS, self.quiet, self.quiet_limit)
        if self.swap_open:
            features.fill(17 * PITS, PITS, 1, 1)
