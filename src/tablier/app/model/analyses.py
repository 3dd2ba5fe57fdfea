"""A game on the analysis board: its lines, and how they travel as records."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import reduce
from itertools import groupby
from typing import Any

from msgspec import structs

from tablier.app.model import remarks, setups
from tablier.app.model.lines import LONGEST_LINE
from tablier.app.model.match import Match, begun, shared_length
from tablier.app.refusals import Refused
from tablier.core.inputs import lower
from tablier.core.language import _
from tablier.core.players import OVER
from tablier.core.state import State
from tablier.records import Record

MOST_LINES, MOST_MOVES = 200, 100_000
TAG = "Analysis"  # records in a row that agree on it, and on their start, are one board's lines


def setup_at(start: State[Any]) -> setups.Setup:
    setup = setups.checked(start.game, [setups.HUMAN] * start.game.seats, (), {}).starting_at(start)
    return structs.replace(setup, analysis=True)


def with_line(match: Match, moves: tuple[str, ...]) -> Match:
    """Return a kept game with one more line. Raises IllegalMove.

    The game is the longest line until one is played to its end. The others lie beside it.
    """
    known = match.moves, *match.other_lines
    if any(line[: len(moves)] == moves for line in known):
        return match
    kept = [line for line in known if moves[: len(line)] != line]
    if len(kept) >= MOST_LINES or sum(map(len, kept)) + len(moves) > MOST_MOVES:
        sentence = _("This board holds as many lines as it can. Set up this position to go on.")
        raise Refused(413, "too-large", sentence)
    shared = shared_length(match.moves, moves)
    played = match.back_to(shared).after(moves[shared:])
    if match.player != OVER and (len(moves) > match.ply or played.player == OVER):
        return replace(played, other_lines=tuple(kept))
    return replace(match, other_lines=(*kept[1:], moves))


def labelled_text(match: Match, number: int) -> str:
    """Return a match's text, from which `matches_in` makes the same kind of match again."""
    if not match.setup.analysis:
        return match.text()
    tags = match.setup.tags | {TAG: str(number)}
    return replace(match, setup=structs.replace(match.setup, tags=tags)).text()


def matches_in(records: Iterable[Record]) -> Iterator[Match]:
    """Yield a new match for each game, and for each analysis. Chance is yet to be rolled."""
    for board, lines in groupby(records, _board):
        if board:
            yield of_records(lines)
        else:
            yield from (begun(setups.of_record(each)).as_recorded(each) for each in lines)


def of_records(records: Iterable[Record]) -> Match:
    """Return a new analysis, whose game is the first of these records. All have one start."""
    first, *others = lines = [*records]
    if any(len(each.moves) > LONGEST_LINE for each in lines):
        sentence = _("A line on the analysis board has at most {count} moves.")
        raise Refused(413, "too-large", sentence.format(count=LONGEST_LINE))
    tags = {name: text for name, text in first.tags.items() if lower(name) != lower(TAG)}
    match = begun(structs.replace(setup_at(first.start), tags=tags)).after(first.moves)
    match = replace(match, comments=remarks.of_record(first))
    return reduce(with_line, (each.moves for each in others), match)


def _board(record: Record) -> tuple[str, State[Any]] | None:
    return (record.tags[TAG], record.start) if record.tags.get(TAG, "").isdecimal() else None
