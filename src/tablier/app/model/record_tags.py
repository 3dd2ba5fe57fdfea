"""The tags of a match's record. They need no rules, so a match can be exported as it was played."""

from datetime import date

from tablier.app.model import keys, remarks
from tablier.app.model.agreements import Agreements
from tablier.app.model.setups import HUMAN, Setup, player_named
from tablier.core.inputs import lower
from tablier.records.playtesting import DIGEST, ENDED_BY, MATCH, MOVES_MADE, without
from tablier.records.record import START_TAGS
from tablier.records.results import AGREEMENT, RESIGNATION, Ending, written_points

ID_LETTERS = 16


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


def for_designer(
    found: dict[str, str],
    setup: Setup,
    digest: str,
    match_id: str,
    ending: Ending | None,
) -> dict[str, str]:
    """To the tags of a game from a file, add what a playtest needs once that file is edited.

    The match's own id would let a reader watch it, so the record has a hash.
    """
    if setup.analysis or found.get(DIGEST, digest) != digest:
        return found
    named = keys.hashed(match_id)[:ID_LETTERS] if setup.imported is None else found.get(MATCH)
    own = {MATCH: named} if named else {}
    if ending:
        own[ENDED_BY] = ending.reason
        own |= {} if ending.length is None else {MOVES_MADE: str(ending.length)}
    return without(found, MATCH, ENDED_BY, MOVES_MADE) | own
