"""Writes records in their one form."""

import re
import textwrap
from datetime import date
from fractions import Fraction
from typing import Any

from tablier.core.errors import TablierError, quoted
from tablier.core.inputs import lower
from tablier.core.language import _
from tablier.core.options import write_pairs
from tablier.core.state import State
from tablier.records.record import FORMAT, START_TAGS, Record
from tablier.records.scanner import TAG_NAME

WIDTH = 100
UNFINISHED = "*"


def write(record: Record, *, end: State[Any] | None = None) -> str:
    """Return the record's text. Texts joined by a blank line make a file of several games.

    A caller that holds the last state gives it as `end`, and saves a replay. Raises TablierError
    for an illegal move, or a tag that could not be read back.
    """
    game = record.start.game
    tags = {"Format": str(FORMAT), "Game": game.name, "Options": write_pairs(game.options)}
    if record.start != game.start():
        tags["Position"] = record.start.position
    tags["Date"] = date.today().isoformat()
    tags |= _own_tags(record)
    if scores := (end or record.states()[-1]).scores:
        tags["Result"] = result_text(scores)
    tags.setdefault("Result", UNFINISHED)
    lines = [f'[{name} "{_escaped(value)}"]' for name, value in tags.items()]
    return "\n".join([*lines, "", *_move_lines(record)]).rstrip() + "\n"


def result_text(scores: tuple[float, ...]) -> str:
    """Return each seat's score: `1-0`, `1/2-1/2` or `0-0-1`."""
    return "-".join(str(Fraction(score).limit_denominator(len(scores))) for score in scores)


def _own_tags(record: Record) -> dict[str, str]:
    tags, taken = {}, set(START_TAGS)
    for name, value in record.tags.items():
        if not (isinstance(name, str) and re.fullmatch(TAG_NAME, name)) or lower(name) in taken:
            sentence = _("A tag cannot be named {name}. Choose one word that no other tag has.")
            raise TablierError(sentence.format(name=quoted(name)))
        taken.add(lower(name))
        tags[name.capitalize() if lower(name) in ("date", "result") else name] = str(value)
    return tags


def _escaped(value: str) -> str:
    return re.sub(r'["\\]', r"\\\g<0>", " ".join(value.splitlines()))


def _move_lines(record: Record) -> list[str]:
    lines, written = [], 0
    for ply, comment in [*sorted(record.comments, key=lambda pair: pair[0]), (None, "")]:
        moves = " ".join(record.moves[written:ply])
        lines += textwrap.wrap(moves, WIDTH, break_on_hyphens=False, break_long_words=False)
        if ply is not None:
            lines.append("{" + re.sub(r"[{}\\]", r"\\\g<0>", comment) + "}")
            written = ply
    return lines
