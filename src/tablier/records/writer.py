"""Writes records in their one form."""

import re
import textwrap
from datetime import date
from fractions import Fraction

from tablier.core.options import write_pairs
from tablier.records.record import FORMAT, Record

WIDTH = 100
UNFINISHED = "*"


def write(record: Record) -> str:
    """Return the record's text. Texts joined by a blank line make a file of several games."""
    game = record.start.game
    tags = {"Format": str(FORMAT), "Game": game.name, "Options": write_pairs(game.options)}
    if record.start != game.start():
        tags["Position"] = record.start.position
    tags["Date"] = date.today().isoformat()
    tags |= record.tags
    if scores := record.states()[-1].scores:
        tags["Result"] = result_text(scores)
    tags.setdefault("Result", UNFINISHED)
    lines = [f'[{name} "{_escaped(value)}"]' for name, value in tags.items()]
    return "\n".join([*lines, "", *_move_lines(record)]).rstrip() + "\n"


def result_text(scores: tuple[float, ...]) -> str:
    """Return each seat's score: `1-0`, `1/2-1/2` or `0-0-1`."""
    return "-".join(str(Fraction(score).limit_denominator(len(scores))) for score in scores)


def _escaped(value: str) -> str:
    return re.sub(r'["\\]', r"\\\g<0>", " ".join(value.splitlines()))


def _move_lines(record: Record) -> list[str]:
    lines, written = [], 0
    for ply, comment in [*sorted(record.comments, key=lambda pair: pair[0]), (None, "")]:
        moves = " ".join(record.moves[written:ply])
        lines += textwrap.wrap(moves, WIDTH, break_on_hyphens=False, break_long_words=False)
        if ply is not None:
            lines.append("{" + re.sub(r"[}\\]", r"\\\g<0>", comment) + "}")
            written = ply
    return lines
