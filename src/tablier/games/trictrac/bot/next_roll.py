"""What one side may expect of its next roll, were the checkers to stay as they are."""

from tablier.core import keys
from tablier.games.trictrac.rules import checkers, geometry, plays, scoring
from tablier.games.trictrac.rules.board import TrictracBoard
from tablier.games.trictrac.rules.geometry import (
    COIN,
    DIE_SPENT,
    HOLE,
    LEAVES_FULL,
    OPPOSING_COIN,
)

ROLL_COUNT = len(geometry.ROLLS)
HIGH = [high for high, _low in geometry.ROLLS]
LOW = [low for _high, low in geometry.ROLLS]
ODDS = geometry.ODDS
FAR_SIDE = geometry.span(geometry.OPPOSING_COIN + 1, geometry.POINTS)
REMEMBERED = 1024


class Outlook:
    gains: list[int]  # by roll
    gifts: list[int]

    # Means over the rolls.
    gain: float
    gift: float
    stuck: float  # dice that cannot be played
    full_chance: float  # of filling or conserving a jan
    hole_chance: float
    coin_chance: float

    # Finding the plays is the dearest part, and a search meets one side's checkers many times.
    known: list[int]
    best_plays: list[list[int]]

    def __init__(self, seat: int) -> None:
        self.seat = seat

    def survey(self, board: TrictracBoard) -> None:
        seat, slot = self.seat, self.recall(board)
        self.gain = self.gift = self.stuck = 0
        self.full_chance = self.hole_chance = self.coin_chance = 0
        for roll in range(ROLL_COUNT):
            high, low, odds, play = HIGH[roll], LOW[roll], ODDS[roll], self.best_plays[slot][roll]
            gain = self.gains[roll] = scoring.gain(board, seat, high, low, play, None)
            gift = self.gifts[roll] = scoring.gift(board, seat, high, low, play, None)
            rank = plays.rank_of(play)
            self.gain += odds * gain
            self.gift += odds * gift
            self.stuck += odds * (2 - rank // DIE_SPENT)
            self.full_chance += odds if rank & LEAVES_FULL else 0
            self.hole_chance += odds if board.points[seat] + gain >= HOLE else 0
            if not board.counts[seat][COIN] and self.takes_coin(board, high, low):
                self.coin_chance += odds

    def recall(self, board: TrictracBoard) -> int:
        """Return the row of `best_plays` that suits this board, after filling it if need be."""
        seat = self.seat
        obstacles = board.opposed[seat]
        if board.barred[seat] & FAR_SIDE == FAR_SIDE:  # then no play even rests there
            obstacles &= ~FAR_SIDE
        key = keys.mixed(keys.mixed(1, obstacles), board.barred[seat])
        for half in range(2):
            counts = 0
            for point in range(half * COIN + 1, half * COIN + OPPOSING_COIN):
                counts = counts << 4 | board.counts[seat][point]
            key = keys.mixed(key, counts)
        slot = key >> 32 & REMEMBERED - 1
        if self.known[slot] != key:
            self.known[slot] = key
            plays.best_for_each(board, seat, self.best_plays[slot])
        return slot

    def takes_coin(self, board: TrictracBoard, high: int, low: int) -> bool:
        if checkers.has_two(board, self.seat, COIN - high, COIN - low):
            return True
        return plays.coins_empty(board, self.seat) and checkers.has_two(
            board, self.seat, OPPOSING_COIN - high, OPPOSING_COIN - low
        )
