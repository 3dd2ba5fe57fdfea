"""Why some words are no legal move: the part at fault, the reason, and the form that is wanted."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import Any

from tablier.core.errors import IllegalMove, quoted
from tablier.core.language import _, listed
from tablier.core.state import LONGEST_TOKEN, State
from tablier.records import spelling
from tablier.records.spelling import MOST_NAMING, MoveReading, atoms

UNKNOWN, AMBIGUOUS = "unknown-move", "ambiguous-move"
PARTS = re.compile(r"[^\s,;:./=()*-]+")


def ambiguity(reading: MoveReading) -> IllegalMove:
    sentence = _("It can be read as {moves}. Write the one that you mean.")
    return IllegalMove(AMBIGUOUS, sentence.format(moves=listed([*reading.tokens])))


def refusal(state: State[Any], text: str) -> IllegalMove:
    """Explain a text that spells no legal move. The caller quotes the whole of it."""
    text = text[:LONGEST_TOKEN]
    errors = [_error(state, each) for each in state.game.readings(state.board(), text)]
    error = min(errors, key=lambda each: each.code == UNKNOWN)
    sentences = [error.message]
    if error.code == UNKNOWN and (part := _strange_part(state, text)):
        sentences.append(_("The fault is in {part}.").format(part=quoted(part)))
    if legal := state.legal_moves():
        meant = state.game.normalise(text)
        nearest = max(legal, key=lambda token: SequenceMatcher(None, meant, token).ratio())
        sentences.append(_("Write a move such as {move}.").format(move=nearest))
    return IllegalMove(error.code, " ".join(sentences))


def extent(state: State[Any], words: Sequence[str]) -> int:
    """Return how many of a line's words were meant as one move, when they start no legal one."""
    if reading := next(spelling.well_formed(state, words), None):
        length = reading[1]
        # The first half of a move may be sound, and the second be what cannot be read.
        half = _error(state, reading[0]).code != UNKNOWN and _is_garbled(state, words, length)
        return length + half
    length, spellings = 1, _spellings(state)
    while length < min(len(words), MOST_NAMING) and (begun := atoms(" ".join(words[:length]))):
        if not any(each[: len(begun)] == begun != each for each in spellings):
            break
        length += 1
    return length


def _is_garbled(state: State[Any], words: Sequence[str], at: int) -> bool:
    """Return whether the word here is joined like the one before it, and yet is no move."""
    if at == len(words) or next(spelling.well_formed(state, words[at:]), None):
        return False
    joints = PARTS.sub("", words[at])
    return bool(joints) and joints == PARTS.sub("", words[at - 1])


def _error(state: State[Any], token: str) -> IllegalMove:
    try:
        state.action(token)
    except IllegalMove as error:
        return error
    return IllegalMove(UNKNOWN, _("That is not one whole move."))


def _spellings(state: State[Any]) -> list[tuple[str, ...]]:
    return [*map(atoms, state.legal_moves()), *spelling.names(state)]


def _strange_part(state: State[Any], text: str) -> str | None:
    """Return the first part that no legal move has, unless the text has no other parts."""
    known = {atom for each in _spellings(state) for atom in each}
    parts = PARTS.findall(text)
    strange = [part for part in parts if not known.issuperset(atoms(part))]
    return min(strange, key=str.isdigit) if 0 < len(strange) < len(parts) else None
