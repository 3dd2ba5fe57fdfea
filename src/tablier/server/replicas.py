"""A match as it is sent to a drawing process, which replays only the moves that are new to it."""

from dataclasses import replace
from typing import Any, NamedTuple

from tablier.server.accord import Accord
from tablier.server.match import Match, begun
from tablier.server.setups import Setup

REMEMBERED = 2000  # matches
REMEMBERED_MOVES = 100_000  # in all of them

_known: dict[str, Match] = {}  # the least recently used first


class Replica(NamedTuple):
    """It leaves out the secret that decides the dice."""

    id: str
    setup: Setup
    moves: tuple[str, ...]
    comments: tuple[tuple[int, str], ...]
    resigned: int | None
    accord: Accord

    @classmethod
    def of(cls, match: Match) -> "Replica":
        return cls(match.id, match.setup, match.moves, match.comments, match.resigned, match.accord)

    def match(self) -> Match:
        old = _known.pop(self.id, None)
        if old is None:
            old = begun(self.setup)
            moves = sum(match.ply for match in _known.values())
            while len(_known) >= REMEMBERED or moves > REMEMBERED_MOVES:
                moves -= _known.pop(next(iter(_known))).ply
        kept = shared_length(old.moves, self.moves)
        facts: dict[str, Any] = self._asdict() | {
            "moves": old.moves[:kept],
            "boards": old.boards[: kept + 1],
        }
        match = _known[self.id] = replace(old, **facts).replayed(self.moves[kept:])
        return match


def shared_length(one: tuple[str, ...], other: tuple[str, ...]) -> int:
    if one == other[: len(one)]:
        return len(one)
    differing = (
        ply for ply, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1]
    )
    return next(differing, len(other))
