"""OpenSpiel's observer: what a seat, a spectator or everyone sees, as text and as numbers."""

from collections.abc import Iterable
from functools import lru_cache
from hashlib import blake2b
from itertools import zip_longest
from math import prod
from typing import Any

import numpy as np
import pyspiel
from numpy.typing import NDArray

from tablier.adapters import arrays
from tablier.adapters.seat_history import SeatHistory
from tablier.core.game import Game

WINDOW, CODE = 32, 32  # the moves in an information state's tensor, and the numbers for each


@lru_cache(maxsize=8192)
def code_of(move: str) -> NDArray[np.uint8]:
    """Return a 1, then bits of the token's digest. An action id could tell more than was seen."""
    digest = blake2b(move.encode(), digest_size=CODE // 8).digest()
    code = np.unpackbits(np.frombuffer(digest, np.uint8))
    code[0] = 1
    return code


class Observer:
    """There is a tensor only for all that one seat sees."""

    def __init__(self, game: Game[Any], wanted: Any) -> None:
        kinds, self._seats = pyspiel.PrivateInfoType, game.seats
        self._recalls, self._public = wanted.perfect_recall, wanted.public_info
        self._spectator = game.hidden and wanted.private_info == kinds.NONE
        self._everyone = game.hidden and wanted.private_info == kinds.ALL_PLAYERS
        shapes = {"observation": game.observation_shape}
        if self._recalls:
            shapes = {"seat": (game.seats,), **shapes, "moves": (WINDOW, CODE)}
        self.tensor, self.dict, first = None, {}, 0
        if self._public and not (self._spectator or self._everyone):
            self.tensor = np.zeros(sum(map(prod, shapes.values())), np.float32)
            for name, shape in shapes.items():
                self.dict[name] = self.tensor[first : first + prod(shape)].reshape(shape)
                first += prod(shape)

    def set_from(self, state: Any, player: int) -> None:
        if self.tensor is None:
            return
        self.tensor.fill(0)
        self.dict["observation"][...] = arrays.observation(state.line.state, player)
        if self._recalls:
            self.dict["seat"][player] = 1
            for row, move in zip(self.dict["moves"], state.line.latest(player), strict=False):
                row[:] = code_of(move)

    def string_from(self, state: Any, player: int) -> str:
        seats = [None] if self._spectator else range(self._seats) if self._everyone else [player]
        return "\n".join(self._seen(state.line, seat) for seat in seats)

    def _seen(self, line: SeatHistory, seat: int | None) -> str:
        if self._public:
            return line.information(seat) if self._recalls else line.state.view(seat)
        if seat is None or not line.state.game.hidden:
            return ""
        private = _apart(line.state.view(seat).split(), line.state.view(None).split())
        if not self._recalls:
            return private
        return f"moves: {_apart(line.memory(seat).moves, line.memory(None).moves)}\nview: {private}"


def _apart(seen: Iterable[str], public: Iterable[str]) -> str:
    """Return the parts that a spectator does not see alike."""
    return " ".join(own for own, common in zip_longest(seen, public) if own and own != common)
