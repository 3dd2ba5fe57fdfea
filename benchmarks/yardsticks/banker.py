"""Trictrac's `master`, made to go whenever that wins a marqué."""

from tablier.games.trictrac.rules.board import TrictracBoard
from yardsticks import hasty


class Yardstick(hasty.Yardstick):
    def must_go(self, board: TrictracBoard) -> bool:
        return board.go_closes() and board.holes[board.turn] > board.holes[1 - board.turn]
