"""How a game ended: by its rules, or as its record declares."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from tablier.core.errors import TablierError, quoted
from tablier.core.inputs import lower
from tablier.core.language import _, listed
from tablier.core.players import shares
from tablier.core.state import State
from tablier.records.spelling import plain

RESIGNATION, AGREEMENT, DECLARED = "resignation", "agreement", "declared"
UNFINISHED = "*"
SCORE = r"[0-9]{1,6}(?:/[1-9]|\.[0-9]{1,17})?"


@dataclass(frozen=True)
class Ending:
    winners: tuple[int, ...]  # none in a draw
    reason: str

    def scores(self, seats: int) -> tuple[float, ...]:
        return shares(self.winners, seats)

    def text(self, seats: int) -> str:
        """Return each seat's score: `1-0`, `1/2-1/2` or `0-0-1`."""
        return "-".join(str(Fraction(each).limit_denominator(seats)) for each in self.scores(seats))


def by_rules(end: State[Any]) -> Ending | None:
    return None if end.winners is None else Ending(end.winners, end.reason or "")


def declared(tags: Mapping[str, str], seats: int) -> Ending | None:
    """Return the ending that a record's tags give. Raises TablierError as `winners_in` does."""
    found = {lower(name): str(value) for name, value in tags.items()}
    winners = winners_in(found.get("result", ""), seats)
    if winners is None:
        return None
    fitting = {0: AGREEMENT, seats - 1: RESIGNATION}.get(len(winners))
    return Ending(
        winners, fitting if fitting == lower(found.get("termination", "").strip()) else DECLARED
    )


def winners_in(result: str, seats: int) -> tuple[int, ...] | None:
    """Return the seats with the highest score, or none if all are level.

    None means that no result is given: `*`, or words with no score in them. Raises TablierError
    for scores that cannot be read, or are not one for each seat.
    """
    parts = re.split(" ?[-:] ?", plain(result[:200]).replace(",", "."))
    if not any(map(str.isdigit, "".join(parts))):
        return None
    if len(parts) != seats or not all(re.fullmatch(SCORE, part) for part in parts):
        sentence = _("The result {result} is not a score for each seat, such as {example}.")
        example = Ending((0,), DECLARED).text(seats)
        raise TablierError(sentence.format(result=quoted(result), example=example))
    scores = [*map(Fraction, parts)]
    best = tuple(seat for seat, score in enumerate(scores) if score == max(scores))
    return None if not any(scores) else best if len(best) < seats else ()


def in_words(ending: Ending, names: Sequence[str]) -> str:
    """Say how people ended a game that its rules had not."""
    if not ending.winners:
        agreed = ending.reason == AGREEMENT
        return _("The players agree to a draw.") if agreed else _("The record declares a draw.")
    one = len(ending.winners) == 1
    if ending.reason == RESIGNATION:
        sentence = _("{loser} resigns, and {winners} wins.")
        sentence = sentence if one else _("{loser} resigns. {winners} share the win.")
    else:
        sentence = _("The record declares that {winners} wins.")
        sentence = sentence if one else _("The record declares that {winners} share the win.")
    loser = next(name for seat, name in enumerate(names) if seat not in ending.winners)
    return sentence.format(loser=loser, winners=listed([names[seat] for seat in ending.winners]))
