"""The tags of a match's record. They need no rules, so a match can be exported as it was played."""

from datetime import date

from tablier.app.model import remarks
from tablier.app.model.agreements import Agreements
from tablier.app.model.setups import HUMAN, Setup, player_named
from tablier.core.inputs import lower
from tablier.records.record import START_TAGS
from tablier.records.results import AGREEMENT, RESIGNATION, Ending, written_points


def tags(setup: Setup, accord: Agreements, created: float, ending: Ending | None) -> dict[str, str]:
    found = {"Date": date.fromtimestamp(created).isoformat()}
    for number, seat in enumerate(setup.seats):
        found[f"Seat{number}"] = (seat.name or HUMAN) if seat.player == HUMAN else seat.player
        if seat.player == HUMAN and player_named(seat.name) != HUMAN:
            found[f"Seat{number}Type"] = HUMAN
    found |= {name: text for name, text in setup.tags.items() if lower(name) not in START_TAGS}
    found |= remarks.tags(setup, accord)
    found.pop("Result", None)
    if ending:
        found["Result"] = ending.text(len(setup.seats))
    if ending and ending.points:
        found["Points"] = written_points(ending.points)
    if ending and ending.reason in (RESIGNATION, AGREEMENT):
        found.pop("Termination", None)
        found["Termination"] = ending.reason
    return found
