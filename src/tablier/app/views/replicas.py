"""A match as it is sent to a drawing process, which replays only the moves that are new to it."""

from dataclasses import replace
from typing import Any, NamedTuple

from msgspec import structs

from tablier.app.model import remarks
from tablier.app.model.agreements import Agreements
from tablier.app.model.match import Match, begun, shared_length
from tablier.app.model.setups import Setup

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
    accord: Agreements

    @classmethod
    def of(cls, match: Match) -> "Replica":
        """Return only what a frame shows, which is small however much the record says."""
        shown = map(remarks.stand_in_tag, match.setup.people)
        tags = {name: match.setup.tags[name] for name in shown if name in match.setup.tags}
        setup = structs.replace(match.setup, tags=tags)
        accord = structs.replace(match.accord, proposal=None, outcome=None)
        comments = remarks.excerpt(match.comments)
        return cls(match.id, setup, match.moves, comments, match.resigned, accord)

    def match(self) -> Match:
        old = _known.pop(self.id, None)
        if old is None:
            old = begun(self.setup)
            moves = sum(match.ply for match in _known.values())
            while len(_known) >= REMEMBERED or moves > REMEMBERED_MOVES:
                moves -= _known.pop(next(iter(_known))).ply
        elif all(getattr(old, name) == fact for name, fact in zip(self._fields, self, strict=True)):
            return _known.setdefault(self.id, old)  # as for a match's other screens
        kept = shared_length(old.moves, self.moves)
        facts: dict[str, Any] = self._asdict() | {
            "moves": old.moves[:kept],
            "boards": old.boards[: kept + 1],
        }
        match = _known[self.id] = replace(old, **facts).after(self.moves[kept:])
        return match
