"""A review as JSON, a piece at a time. These run where the coach thinks, which remembers it."""

from functools import lru_cache
from typing import Any, NamedTuple

from tablier.app.views import coach
from tablier.app.views.packing import Json
from tablier.coach.advice.reasons import percent
from tablier.coach.advice.review import Entry, Review, signed
from tablier.core.language import _
from tablier.core.state import State
from tablier.records import Record, write

NOTABLE_LUCK = 0.5  # as a share of the game's blunder


class Reviewed(NamedTuple):
    """The moves that a review is of."""

    start: State[Any]
    moves: tuple[str, ...]


@lru_cache(maxsize=16)
def _review(reviewed: Reviewed) -> Review:
    return Review(Record(*reviewed))


def unjudged(reviewed: Reviewed) -> list[int]:
    review = _review(reviewed)
    return [ply for ply in review.choices if ply not in review.entries]


def prepare(reviewed: Reviewed) -> bool:
    return _review(reviewed).prepare()


def judge(reviewed: Reviewed, ply: int) -> None:
    _review(reviewed).entry(ply)


def batch(reviewed: Reviewed, plies: list[int]) -> Json:
    """Return the verdicts on these choices; or with none, the standings if all are judged."""
    review = _review(reviewed)
    found: Json = {"verdicts": [_entry(review, review.entry(ply)) for ply in plies]}
    found |= {"standings": None, "progress": review.progress}
    if not plies and len(review.entries) == len(review.choices):
        found["last"] = review.last_chances()
        found["standings"] = [
            {
                "accuracy": None if each.accuracy is None else percent(each.accuracy),
                "given": None if each.luck is None else signed(-each.given),
                "luck": None if each.luck is None else signed(each.luck),
                **each.grades,
            }
            for each in review.standings()
        ]
    return found


def _entry(review: Review, entry: Entry) -> Json:
    facts = coach.verdict(entry.verdict) | {"ply": entry.ply, "chances": entry.chances, "luck": ""}
    luck = review.luck(entry)
    if (
        luck
        and review.game.goal == "win"
        and abs(luck) >= NOTABLE_LUCK * review.game.tutor().blunder
    ):
        sentence = _("Just before, luck changed the winning chance of {seat} by {amount}.")
        seat = review.game.seat_title(entry.verdict.moment.seat)
        facts["luck"] = sentence.format(seat=seat, amount=signed(luck))
    return facts


def annotated(reviewed: Reviewed, record: Record) -> str:
    return write(_review(reviewed).annotated(record))
