"""Looks one turn ahead: it takes a win, and else plays what the evaluation likes best at once."""

from tablier.bots.levels import HEURISTIC, LEVELS, LevelBot
from tablier.core.strategy import Handicap, Strategy


class Yardstick(LevelBot):
    def __init__(self, seed: int) -> None:
        super().__init__(LEVELS["expert"], seed, evaluation=HEURISTIC)

    def _handicap(self, strategy: Strategy) -> Handicap:
        return Handicap(depth=1)
