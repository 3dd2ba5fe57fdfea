"""Trictrac's turn: roll, mark, hold or go, play, pay the gift; and points, holes and marqués."""

from collections.abc import Mapping

from tablier.core.board import Features, Moves
from tablier.core.players import CHANCE
from tablier.core.rng import Rng
from tablier.games.trictrac.rules import checkers, geometry, marques, plays, scoring
from tablier.games.trictrac.rules.checkers import Checkers
from tablier.games.trictrac.rules.geometry import (
    ACTIONS,
    AWAITED,
    BALANCE_RANGE,
    CHANCE_ACTIONS,
    CHECKERS,
    CHOOSE,
    CLAIM,
    ENDED,
    FEATURES,
    FIRST_MARK,
    FIRST_OPENING,
    GO,
    HOLD,
    HOLE,
    LIMIT_HOLES,
    MARK,
    MARKS,
    MARQUE_HOLES,
    MOST_MARKED,
    MOST_REFAITS,
    MOST_ROLLS,
    NOBODY,
    OFF,
    OPEN,
    PAST,
    PLAY,
    POINTS,
    ROLL,
    SHEET_FEATURES,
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

    # The partie à écrire.
    pavillon: list[bool]
    balance: int  # White's, in jetons; Black's is its opposite
    lost: list[int]  # marqués
    leader: int
    refaits: int

    def __init__(self, options: Mapping[str, int | str]) -> None:
        self.ecrire = options["partie"] == "ecrire"
        self.goal = LIMIT_HOLES if self.ecrire else int(options["holes"])
        self.quota = int(options["quota"])
        self.alternate, self.queued = options["lead"] == "alternate", options["queue"] == "on"
        self.manual, self.keep_opening = (
            options["marking"] == "manual",
            options["opening"] == "keep",
        )
        self.contre, self.strict = options["contre"] == "on", options["exit"] == "strict"
        self.pile, self.margot = options["pile"] == "on", options["margot"] == "on"
        self.rencontre = options["rencontre"] == "on"
        self.first, self.leader = AWAITED if self.rencontre else PAST, NOBODY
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
        self.advance(move)
        if self.ecrire and self.halted():
            self.close()

    def advance(self, move: int) -> None:
        """Play a legal move, but leave open a marqué that it takes to the limit of holes."""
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
        elif move == HOLD:
            self.enter(PLAY, self.turn)
        elif self.go_closes():
            self.close()
        else:
            self.go()

    def enter(self, phase: int, turn: int) -> None:
        """Go on to a phase, unless the match has ended."""
        if self.phase == ENDED:
            return
        self.phase, self.turn = phase, turn
        self.player = CHANCE if phase in (OPEN, ROLL) else turn
        if phase not in (MARK, CHOOSE, PLAY):
            self.high = self.low = self.rank = self.gain = self.gift = 0
        if phase == ENDED:
            self.due, self.first = 0, PAST
            self.finish(1 << turn, 0)

    def open(self, white: int, black: int) -> None:
        self.enter(ROLL, 0 if white > black else 1)
        if self.ecrire:
            self.leader = self.turn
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
        self.clear()
        self.enter(ROLL, self.turn)

    def clear(self) -> None:
        checkers.stack(self)
        for seat in range(2):
            self.points[seat], self.bredouille[seat] = 0, False
        self.due, self.first = 0, PAST

    def go_closes(self) -> bool:
        """Say whether going would close a marqué."""
        if not self.ecrire or max(self.holes[0], self.holes[1]) < MARQUE_HOLES:
            return False
        return self.holes[0] != self.holes[1] or self.refaits < MOST_REFAITS

    def payment(self) -> int:
        """Return the jetons that White receives if the marqué closes: none in a refait."""
        white, black = self.holes[0], self.holes[1]
        if white > black:
            return marques.price(white, black, self.pavillon[0], self.refaits)
        return -marques.price(black, white, self.pavillon[1], self.refaits) if black > white else 0

    def close(self) -> None:
        """Write a marqué on the sheet, and begin the next or settle."""
        paid = self.payment()
        if paid:
            winner = 0 if paid > 0 else 1
            self.balance += paid
            self.lost[1 - winner] += 1
            self.leader = 1 - self.leader if self.alternate else winner
        self.refaits = 0 if paid else self.refaits + 1
        self.clear()
        for seat in range(2):
            self.holes[seat], self.pavillon[seat] = 0, False
        if self.lost[0] + self.lost[1] == 2 * self.quota:
            self.settle()
        else:
            self.enter(ROLL, self.leader)

    def total(self) -> int:
        """Return White's balance after the settlement, as the sheet stands."""
        return marques.total(self.balance, self.lost[0], self.lost[1], self.quota, self.queued)

    def settle(self) -> None:
        total = self.total()
        self.enter(ENDED, 1 if total < 0 else 0)
        self.leader = NOBODY
        self.finish(self.winners if total else 0, 0)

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
        self.first = scoring.roll_number(self.high, self.low) if self.first == AWAITED else PAST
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

    def halted(self) -> bool:
        """Say whether a side has all the holes of a match, or the most that a marqué allows."""
        return self.holes[0] == self.goal or self.holes[1] == self.goal

    def credit(self, seat: int, points: int) -> bool:
        """Give a side points, unless play has halted, and say whether they win a hole."""
        if not points or self.halted():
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
        if self.ecrire and self.holes[seat] > holes_before:
            self.pavillon[seat] = self.pavillon[seat] or not holes_before
            self.pavillon[rival] = False
        if self.holes[seat] >= self.goal:
            self.holes[seat] = self.goal
            if not self.ecrire:
                self.enter(ENDED, seat)
        return self.holes[seat] > holes_before

    def observe(self, seat: int, features: Features) -> None:
        """Write 129 numbers for the seat, 129 for its opponent, and 20 for the turn.

        A side, in its own numbers: five rows of 24 points (a checker or more, two or more, three
        or more, the count of 15, barred to it); then checkers off of 15, holes of the goal, points
        of 12, bredouille, four flags for its roll count, and whether the turn is its own.
        The turn: seven flags for the phase, six for each die, high then low, and `due` of 84.
        Then come the sheet and the first roll, each only under its option.
        """
        self.observe_side(seat, 0, features)
        self.observe_side(1 - seat, SIDE_FEATURES, features)
        first = 2 * SIDE_FEATURES
        features.flag(first + self.phase)
        if self.high:
            features.flag(first + 6 + self.high)
            features.flag(first + 12 + self.low)
        features.put(first + 19, self.due, MOST_MARKED)
        if self.ecrire:
            self.observe_sheet(seat, features)
        if self.rencontre:
            features.flag(FEATURES + (SHEET_FEATURES if self.ecrire else 0) + self.first - AWAITED)

    def observe_sheet(self, seat: int, features: Features) -> None:
        """Write each side's pavillon, marqués lost, balance and lead; then the refaits."""
        most = BALANCE_RANGE * self.quota
        for place in range(2):
            side, first = seat ^ place, FEATURES + 4 * place
            balance = min(max(-self.balance if side else self.balance, -most), most)
            features.put(first, self.pavillon[side], 1)
            features.put(first + 1, self.lost[side], 2 * self.quota)
            features.put(first + 2, most + balance, 2 * most)
            features.put(first + 3, self.leader == side, 1)
        features.put(FEATURES + SHEET_FEATURES - 1, self.refaits, MOST_REFAITS)

    def has_turn(self) -> bool:
        """Say whether `turn` names a seat: it does not before the opening throw, nor in a draw."""
        return self.winners != 0 if self.phase == ENDED else self.phase != OPEN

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
        if self.turn == seat and self.has_turn():
            features.flag(first + 8)
