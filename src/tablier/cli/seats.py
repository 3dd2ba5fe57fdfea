"""Who a record's seats are: people, or bots."""

from tablier.bots.agents import is_agent
from tablier.bots.specs import read_spec
from tablier.cli.terminal import safe
from tablier.core.errors import TablierError
from tablier.core.inputs import lower
from tablier.records import Record

PERSON = "you"
ANYONE = (PERSON, "human", "me")


def is_bot(name: str) -> bool:
    try:
        read_spec(name)
    except TablierError:
        return is_agent(name)
    return True


def bot_at(record: Record, seat: int) -> str | None:
    """Return the spec of a seat's bot. A person may be named like one, and then a tag says so."""
    name, kind = record.seat_name(seat), record.tags.get(f"Seat{seat}Type")
    return name if name and kind != "human" and is_bot(name) else None


def people_in(record: Record) -> list[str]:
    """Return each seat's own name, fit to print; nothing for a bot or someone unnamed."""
    names = [record.seat_name(seat) or "" for seat in range(record.start.game.seats)]
    return [
        "" if bot_at(record, seat) or lower(name) in ANYONE else safe(name)
        for seat, name in enumerate(names)
    ]
