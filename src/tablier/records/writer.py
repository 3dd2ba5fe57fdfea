"""Writes records in their one form."""

import re
import textwrap
from collections.abc import Mapping
from datetime import date
from itertools import accumulate
from typing import Any

from tablier.core.errors import TablierError, quoted
from tablier.core.inputs import lower
from tablier.core.language import _
from tablier.core.options import Value, write_pairs
from tablier.core.state import State
from tablier.records.annotations import DEEPEST, JUDGEMENT, MARK, Variation, until
from tablier.records.playtesting import DIGEST, without
from tablier.records.record import FORMAT, PLAIN_FORMAT, START_TAGS, Record
from tablier.records.results import UNFINISHED, written_points
from tablier.records.scanner import TAG_NAME

WIDTH = 100


def write(record: Record, *, end: State[Any] | None = None) -> str:
    """Return the record's text. Texts joined by a blank line make a file of several games.

    A caller that holds the last state gives it as `end`, and saves a replay. Raises TablierError
    for an illegal move, or a tag, a mark or a variation that could not be read back.
    """
    game = record.start.game
    position = None if record.start == game.start() else record.start.position
    tags = heading(game.name, game.rules_version, game.options, position, record.tags, game.digest)
    if ending := record.ending(end):
        tags["Result"] = ending.text(game.seats)
    if game.stakes:  # or else a tag of that name is the user's own
        tags = {name: text for name, text in tags.items() if lower(name) != "points"}
    if ending and ending.points:
        tags["Points"] = written_points(ending.points)
    line = Variation(record.moves, record.comments, record.marks, record.variations)
    text = text_of(tags, line)
    if line.variations and end is None:
        _check(record.start, line)
    return text


def heading(
    game: str,
    rules_version: int | None,
    options: Mapping[str, Value],
    position: str | None,
    others: Mapping[str, str],
    digest: str | None = None,
) -> dict[str, str]:
    """Return a record's tags in their order. One that names another digest keeps it."""
    own = _own_tags(others)
    tags = {"Format": str(PLAIN_FORMAT), "Game": game}
    tags |= {} if rules_version is None else {"RulesVersion": str(rules_version)}
    if digest:
        tags[DIGEST] = next((own[name] for name in own if lower(name) == lower(DIGEST)), digest)
        own = without(own, DIGEST)
    tags["Options"] = write_pairs(options)
    tags |= {} if position is None else {"Position": position}
    tags |= {"Date": date.today().isoformat()} | own
    tags.setdefault("Result", UNFINISHED)
    return tags


def text_of(tags: Mapping[str, str], line: Variation) -> str:
    """Return a record's text without asking any rules."""
    if until(len(line.moves), (*line.marks, *line.variations)):
        tags = {**tags, "Format": str(FORMAT)}
    lines = [f'[{name} "{_escaped(value)}"]' for name, value in tags.items()]
    return "\n".join([*lines, "", *_move_lines(line)]).rstrip() + "\n"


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


def _check(start: State[Any], line: Variation, depth: int = 0) -> None:
    """Raise TablierError for a variation that could not be read back."""
    if depth > DEEPEST:
        raise TablierError(_("Variations lie at most {count} deep.").format(count=DEEPEST))
    states = [*accumulate(line.moves, State.play, initial=start)]
    for ply, variation in until(len(line.moves), line.variations):
        _check(states[ply - 1], variation, depth + 1)


def _move_lines(line: Variation) -> list[str]:
    """Marks and variations go with their move, so those past the last are left out."""
    words = list(line.moves)
    for ply, mark in until(len(words), line.marks):
        if ply < 1 or not MARK.fullmatch(mark):
            sentence = _("{mark} is refused. A mark, such as ?! or $2, stands after a move.")
            raise TablierError(sentence.format(mark=quoted(mark)))
        against = re.fullmatch(JUDGEMENT, mark) and words[ply - 1] == line.moves[ply - 1]
        words[ply - 1] += mark if against else f" {mark}"
    asides = [
        (ply, ["{" + re.sub(r"[{}\\]", r"\\\g<0>", text) + "}"]) for ply, text in line.comments
    ]
    for ply, variation in until(len(words), line.variations):
        if ply < 1 or not variation.moves:
            raise TablierError(_("A variation has a move, and stands after the one it replaces."))
        asides.append((ply, [bracketed(variation)]))
    lines, written = [], 0
    for ply, aside in [*sorted(asides, key=lambda pair: pair[0]), (len(words), [])]:
        if run := " ".join(words[written:ply]):
            lines += textwrap.wrap(run, WIDTH, break_on_hyphens=False, break_long_words=False)
        lines += aside
        written = ply
    return lines


def offered(variation: Variation) -> str:
    """Return a variation on one line, for a reader."""
    return _("Instead: {moves}").format(moves=" ".join(bracketed(variation)[1:-1].split()))


def bracketed(variation: Variation) -> str:
    """Return a variation as a record has it."""
    return "(" + "\n".join(_move_lines(variation)) + ")"
