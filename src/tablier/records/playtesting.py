"""The tags by which a designer tells people's games apart, and hears what they thought."""

from collections.abc import Mapping
from dataclasses import dataclass

from tablier.core.inputs import lower

DIGEST, MATCH = "RulesDigest", "MatchId"
ENDED_BY, MOVES_MADE = "EndedBy", "MovesMade"  # what other rules could not tell from the moves
BEST_RATING, LONGEST_REMARK = 5, 1000


@dataclass(frozen=True)
class Opinion:
    """What one player thought of a game."""

    seat: int | None
    rating: int | None = None
    remark: str = ""

    def tags(self) -> dict[str, str]:
        whose = "" if self.seat is None else f"Seat{self.seat}"
        given = {"Rating": str(self.rating or ""), "Remark": " ".join(self.remark.split())}
        return {whose + name: text for name, text in given.items() if text}


def without(tags: Mapping[str, str], *names: str) -> dict[str, str]:
    """Return the other tags. Letter case does not tell names apart."""
    unwanted = {*map(lower, names)}
    return {name: text for name, text in tags.items() if lower(name) not in unwanted}
