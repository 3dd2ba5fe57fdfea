"""Writes records in their one form."""

import re
import textwrap
from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from tablier.core.errors import TablierError, quoted
from tablier.core.inputs import lower
from tablier.core.language import _
from tablier.core.options import Value, write_pairs
from tablier.core.state import State
from tablier.records.record import FORMAT, START_TAGS, Record
from tablier.records.results import UNFINISHED
from tablier.records.scanner import TAG_NAME

WIDTH = 100

Comments = Sequence[tuple[int, str]]


def write(record: Record, *, end: State[Any] | None = None) -> str:
    """Return the record's text. Texts joined by a blank line make a file of several games.

    A caller that holds the last state gives it as `end`, and saves a replay. Raises TablierError
    for an illegal move, or a tag that could not be read back.
    """
    game = record.start.game
    position = None if record.start == game.start() else record.start.position
    tags = heading(game.name, game.rules_version, game.options, position, record.tags)
    if ending := record.ending(end):
        tags["Result"] = ending.text(game.seats)
    return text_of(tags, record.moves, record.comments)


def heading(
    game: str,
    rules_version: int | None,
    options: Mapping[str, Value],
    position: str | None,
    others: Mapping[str, str],
) -> dict[str, str]:
    """Return a record's tags in their order."""
    tags = {"Format": str(FORMAT), "Game": game}
    tags |= {} if rules_version is None else {"RulesVersion": str(rules_version)}
    tags["Options"] = write_pairs(options)
    tags |= {} if position is None else {"Position": position}
    tags |= {"Date": date.today().isoformat()} | _own_tags(others)
    tags.setdefault("Result", UNFINISHED)
    return tags


def text_of(tags: Mapping[str, str], moves: Sequence[str], comments: Comments) -> str:
    """Return a record's text without asking any rules."""
    lines = [f'[{name} "{_escaped(value)}"]' for name, value in tags.items()]
    return "\n".join([*lines, "", *_move_lines(moves, comments)]).rstrip() + "\n"


def _own_tags(given: Mapping[str, str]) -> dict[str, str]:
    tags, taken = {}, set(START_TAGS)
    for name, value in given.items():
        if not (isinstance(name, str) and re.fullmatch(TAG_NAME, name)) or lower(name) in taken:
            sentence = _("A tag cannot be named {name}. Choose one word that no other tag has.")
            raise TablierError(sentence.format(name=quoted(name)))
        taken.add(lower(name))
        tags[name.capitalize() if lower(name) in ("date", "result") else name] = str(value)
    return tags


def _escaped(value: str) -> str:
    return re.sub(r'["\\]', r"\\\g<0>", " ".join(value.splitlines()))


def _move_lines(moves: Sequence[str], comments: Comments) -> list[str]:
    lines, written = [], 0
    for ply, comment in [*sorted(comments, key=lambda pair: pair[0]), (None, "")]:
        if run := " ".join(moves[written:ply]):
            lines += textwrap.wrap(run, WIDTH, break_on_hyphens=False, break_long_words=False)
        if ply is not None:
            lines.append("{" + re.sub(r"[{}\\]", r"\\\g<0>", comment) + "}")
            written = ply
    return lines
