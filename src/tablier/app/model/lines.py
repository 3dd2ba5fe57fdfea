"""A line of play as a request gives it: a game, a start and moves. None of it is stored."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Any

import msgspec

from tablier.app.model import setups
from tablier.app.model.match import Match, begun
from tablier.core.errors import IllegalMove
from tablier.core.registry import load
from tablier.core.state import State
from tablier.records.typed import tokens_of

Ply = Annotated[int, msgspec.Meta(ge=0, le=2**31)]
Token = Annotated[str, msgspec.Meta(max_length=200)]

LARGEST_LINE = 200_000  # bytes
LONGEST_LINE = 10_000  # moves
STRIDE = 64  # a line is replayed from the last multiple of this, which is remembered


class Line(msgspec.Struct):
    game: str
    options: dict[str, Any] | None = None
    position: str | None = None
    moves: Annotated[list[Token], msgspec.Meta(max_length=LONGEST_LINE)] = []

    def start(self) -> State[Any]:
        """Raises TablierError. A position may be as it was pasted: wrapped, padded or quoted."""
        game = load(self.game, **self.options or {})
        text = " ".join(re.sub("[\ufeff\u200b]", "", self.position or "").split())
        text = text.strip("\"'`“”\u2018\u2019«» ")
        return game.parse(text) if text else game.start()

    def tokens(self, start: State[Any]) -> tuple[str, ...]:
        return tuple(map(start.game.normalise, self.moves))

    def played(self) -> Match:
        """Return the line as a match between people. Raises TablierError."""
        return _replayed(self.start(), tuple(self.moves))


def facts(start: State[Any], moves: Sequence[str]) -> dict[str, object]:
    """Return a line as JSON."""
    game = start.game
    return {"game": game.name, "options": game.options, "position": start.position, "moves": moves}


@lru_cache(maxsize=64)
def _replayed(start: State[Any], moves: tuple[str, ...]) -> Match:
    if not moves:
        setup = setups.checked(start.game, [setups.HUMAN] * start.game.seats, (), {})
        return begun(setup.starting_at(start))
    known = (len(moves) - 1) // STRIDE * STRIDE
    match = _replayed(start, moves[:known])
    try:
        return match.after([*map(start.game.normalise, moves[known:])])
    except IllegalMove:  # nearly every line is in tokens, and is spared a second replay
        return match.after(tokens_of(match.state, moves[known:]))
