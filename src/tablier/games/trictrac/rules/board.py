"""Trictrac's turn: roll, mark, hold or go, play, pay the gift; and points, holes and bredouille."""

from tablier.core.board import Features, Moves
from tablier.core.players import CHANCE
from tablier.core.rng import Rng
from tablier.games.trictrac.rules import checkers, geometry, plays, scoring
from tablier.games.trictrac.rules.checkers import Checkers
from tablier.games.trictrac.rules.geometry import (
    ACTIONS,
    CHANCE_ACTIONS,
    CHECKERS,
    CHOOSE,
    CLAIM,
    ENDED,
    FIRST_MARK,
    FIRST_OPENING,
    GO,
    HOLD,
    HOLE,
    MARK,
    MARKS,
    MOST_MARKED,
    MOST_ROLLS,
    OFF,
    OPEN,
    PLAY,
    POINTS,
    ROLL,
    SIDE_FEATURES,
)

FIRST_DIE = geometry.FIRST_DIE
SECOND_DIE = geometry.SECOND_DIE
THROWS = geometry.THROWS


def declared(move: int) -> int:
    """Return the points that a `mark` move declares."""
    return 2 * (move - FIRST_MARK)


class TrictracBoard(Checkers):
    """A Trictrac board: the checkers, the scores and the dice."""

    holes: list[int]
    points: list[int]
    bredouille: list[bool]
    turn: int  # the seat that rolls or acts, or the winner
    phase: int
    due: int  # under manual marking: the roller's école, and in CLAIM the gift

    # The dice and what follows from them, from the roll until it is played; otherwise zeros.
    high: int
    low: int
    rank: int  # of the legal plays
    gain: int
    gift: int

    def __init__(
        self, goal: int, manual: bool, keep_opening: bool, contre: bool, strict: bool
    ) -> None:
        self.goal, self.manual, self.keep_opening = goal, manual, keep_opening
        self.contre, self.strict = contre, strict
        checkers.stack(self)
        self.enter(OPEN, 0)

    def legal(self, moves: Moves) -> None:
        if self.phase == PLAY:
            plays.legal(self, self.turn, self.high, self.low, self.rank, moves)
            return
        first, stop = FIRST_MARK, ACTIONS
        if self.phase == OPEN:
            first, stop = FIRST_OPENING, CHANCE_ACTIONS
        elif self.phase == ROLL:
            first, stop = 0, FIRST_OPENING
        elif self.phase == CHOOSE:
            first, stop = HOLD, GO + 1
        for move in range(first, stop):
            moves.append(move)

    def weight(self, outcome: int) -> int:
        return 1 if FIRST_DIE[outcome] == SECOND_DIE[outcome] else 2

    def random_move(self, moves: Moves, rng: Rng) -> int:
        if self.phase == ROLL:
            return THROWS[rng.below(36)]
        if self.phase in (MARK, CLAIM):
            return FIRST_MARK + rng.below(MARKS)
        moves.count = 0
        self.legal(moves)
        return moves.items[rng.below(moves.count)]

    def apply(self, move: int) -> None:
        if self.phase == ROLL:
            self.roll(FIRST_DIE[move], SECOND_DIE[move])
        elif self.phase == PLAY:
            self.play(move)
        elif self.phase == OPEN:
            self.open(FIRST_DIE[move], SECOND_DIE[move])
        elif self.phase == MARK:
            self.mark(declared(move))
        elif self.phase == CLAIM:
            self.claim(declared(move))
        elif move == GO:
            self.go()
        else:
            self.enter(PLAY, self.turn)

    def enter(self, phase: int, turn: int) -> None:
        """Go on to a phase, unless the match has ended."""
        if self.phase == ENDED:
            return
        self.phase, self.turn = phase, turn
        self.player = CHANCE if phase in (OPEN, ROLL) else turn
        if phase not in (MARK, CHOOSE, PLAY):
            self.high = self.low = self.rank = self.gain = self.gift = 0
        if phase == ENDED:
            self.due = 0
            self.finish(1 << turn, 0)

    def open(self, white: int, black: int) -> None:
        self.enter(ROLL, 0 if white > black else 1)
        if self.keep_opening:
            self.roll(max(white, black), min(white, black))

    def throw(self, high: int, low: int) -> None:
        """Set the dice, and work out what they are worth before any checker moves."""
        play = plays.best(self, self.turn, high, low)
        self.high, self.low, self.rank = high, low, plays.rank_of(play)
        self.gain = scoring.gain(self, self.turn, high, low, play, None)
        self.gift = scoring.gift(self, self.turn, high, low, play, None)
        if self.manual:
            self.gain, self.gift = min(self.gain, MOST_MARKED), min(self.gift, MOST_MARKED)

    def roll(self, high: int, low: int) -> None:
        self.throw(high, low)
        if self.manual:
            self.enter(MARK, self.turn)
        else:
            self.mark(self.gain)

    def mark(self, points: int) -> None:
        """Credit the gain. A hole gives the choice to hold or go, unless too much was marked."""
        self.due = abs(points - self.gain)
        won_hole = self.credit(self.turn, min(points, self.gain))
        self.enter(CHOOSE if won_hole and points <= self.gain else PLAY, self.turn)

    def go(self) -> None:
        checkers.stack(self)
        for seat in range(2):
            self.points[seat], self.bredouille[seat] = 0, False
        self.due = 0
        self.enter(ROLL, self.turn)

    def parts(self, move: int) -> int:
        """Return where a legal play's checkers start and end, packed as in `plays`."""
        return plays.parts_for(self, self.turn, self.high, self.low, self.rank, move)

    def play(self, move: int) -> None:
        roller, rival, parts = self.turn, 1 - self.turn, self.parts(move)
        for part in range(2):
            start = plays.start_of(parts, part)
            if start:
                checkers.shift(self, roller, start, plays.end_of(parts, part))
        checkers.guard(self, roller)
        self.rolls[roller] = min(self.rolls[roller] + 1, MOST_ROLLS)
        if self.counts[roller][OFF] == CHECKERS:
            checkers.stack(self)
        if self.manual:
            ecole, self.due = self.due, self.gift
            self.credit(rival, ecole)
            self.enter(CLAIM, rival)
        else:
            self.credit(rival, self.gift)
            self.enter(ROLL, self.next_roller(roller))

    def claim(self, points: int) -> None:
        roller, gift = 1 - self.turn, self.due
        self.due = 0
        self.credit(self.turn, min(points, gift))
        self.credit(roller, abs(points - gift))
        self.enter(ROLL, self.next_roller(roller))

    def next_roller(self, roller: int) -> int:
        """Return who rolls after a play: the opponent, unless it bore off the last checker."""
        return 1 - roller if self.rolls[0] or self.rolls[1] else roller

    def credit(self, seat: int, points: int) -> bool:
        """Give a side points, unless the match has ended, and say whether they win a hole."""
        if not points or self.phase == ENDED:
            return False
        rival, holes_before = 1 - seat, self.holes[seat]
        if not self.points[seat]:
            self.bredouille[seat] = True
        self.bredouille[rival] = False
        self.points[seat] += points
        while self.points[seat] >= HOLE:
            self.points[seat] -= HOLE
            self.holes[seat] += 2 if self.bredouille[seat] else 1
            self.bredouille[seat] = True
            self.points[rival] = 0
        if not self.points[seat]:
            self.bredouille[seat] = False
        if self.holes[seat] >= self.goal:
            self.holes[seat] = self.goal
            self.enter(ENDED, seat)
        return self.holes[seat] > holes_before

    def observe(self, seat: int, features: Features) -> None:
        """Write 129 numbers for the seat, 129 for its opponent, and 20 for the turn.

        A side, in its own numbers: five rows of 24 points (a checker or more, two or more, three
        or more, the count of 15, barred to it); then checkers off of 15, holes of the goal, points
        of 12, bredouille, four flags for its roll count, and whether the turn is its own.
        The turn: seven flags for the phase, six for each die, high then low, and `due` of 84.
        """
        self.observe_side(seat, 0, features)
        self.observe_side(1 - seat, SIDE_FEATURES, features)
        first = 2 * SIDE_FEATURES
        features.flag(first + self.phase)
        if self.high:
            features.flag(first + 6 + self.high)
            features.flag(first + 12 + self.low)
        features.put(first + 19, self.due, MOST_MARKED)

    def observe_side(self, seat: int, first: int, features: Features) -> None:
        for place in range(POINTS):
            count = self.counts[seat][place + 1]
            for row in range(min(count, 3)):
                features.flag(first + row * POINTS + place)
            features.put(first + 3 * POINTS + place, count, CHECKERS)
            features.put(first + 4 * POINTS + place, self.barred[seat] >> place + 1 & 1, 1)
        first += 5 * POINTS
        features.put(first, self.counts[seat][OFF], CHECKERS)
        features.put(first + 1, self.holes[seat], self.goal)
        features.put(first + 2, self.points[seat], HOLE)
        features.put(first + 3, self.bredouille[seat], 1)
        features.flag(first + 4 + self.rolls[seat])
        if self.turn == seat and self.phase != OPEN:
            features.flag(first + 8)
