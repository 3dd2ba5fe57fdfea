"""Trictrac's `master`, made to go whenever it may."""

from collections.abc import Sequence
from threading import Event
from typing import Any

from tablier.bots.levels import LEVELS, LevelBot
from tablier.core.board import Board
from tablier.core.game import Game
from tablier.games.trictrac.rules.board import TrictracBoard
from tablier.games.trictrac.rules.geometry import CHOOSE, GO

NODES = 200


class Yardstick(LevelBot):
    def __init__(self, seed: int) -> None:
        super().__init__(LEVELS["master"], seed, nodes=NODES)

    def must_go(self, board: TrictracBoard) -> bool:
        return True

    def _decide(
        self, game: Game[Any], board: Board, history: Sequence[str], stop: Event | None
    ) -> int:
        assert isinstance(board, TrictracBoard)
        if board.phase == CHOOSE and self.must_go(board):
            return GO
        return super()._decide(game, board, history, stop)
