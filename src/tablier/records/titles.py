"""Tells a title from a damaged tag or move, without which a game would be read wrongly."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from itertools import groupby
from typing import Any

from tablier.core.inputs import lower
from tablier.core.language import _
from tablier.core.players import OVER
from tablier.core.state import State
from tablier.records.scanner import QUOTES, TextPiece, fault
from tablier.records.spelling import MOST_WORDS, ORNAMENT, plain, well_formed

DAMAGED_TAG = re.compile(
    rf"""\[\ ?(?:format|game|options|position)\b(?!\])
      | \[\ ?[\w-]+[\ :=]*"
      | ^\W*\w+[\ :=]*[{QUOTES}].*\]$
      | ^\W*options\W+\w+\ ?=
      | ^\W*position(?:[\ :=]*"|[:=].*/)""",
    re.VERBOSE | re.IGNORECASE,
)
LONGEST_TAG = 2000  # how much of a line is examined
NEAR_MISS = 0.7  # difflib's ratio; two letters swapped in four give 0.75


def title_text(words: Sequence[TextPiece]) -> str:
    return " ".join(word.text + word.comma for word in words if not ORNAMENT.fullmatch(word.text))


def refuse_damaged_tags(words: Sequence[TextPiece]) -> None:
    """Raise BadRecord if a line of these words was meant as a tag."""
    for line, group in groupby(words, key=lambda word: word.line):
        if DAMAGED_TAG.search(" ".join(word.text for word in group)[:LONGEST_TAG]):
            raise fault(line, _('This tag is damaged. Write it as [Name "value"].'))


def refuse_stray_moves(state: State[Any], title: Sequence[TextPiece]) -> None:
    """Raise BadRecord if a title is mostly moves: a game that has lost its tags."""
    words = [plain(word.text) for word in title if any(map(str.isalnum, word.text))]
    words = [word for word in words if not word.rstrip(".)").isdigit()]
    moves = sum(any(well_formed(state, [word.rstrip("!?")])) for word in words)
    if 2 * moves > len(words):
        sentence = _('These moves belong to no game. Put a tag such as [Game "NAME"] above them.')
        raise fault(title[0].line, sentence)


def is_title(state: State[Any], pieces: Sequence[TextPiece], lines_down: int) -> bool:
    """Return whether a game's last words, this far below the others, head the next game."""
    over = state.player == OVER
    if lines_down < (1 if over else 2):
        return False
    words = [lower(plain(piece.text)).rstrip("!?") for piece in pieces]
    for at, word in enumerate(words):
        if not (at and word.isdigit()) and any(well_formed(state, words[at : at + MOST_WORDS])):
            return False
    if over:
        return True
    # The game could go on, so these might be mistyped moves: only clear prose is a title.
    legal, lettered = state.legal_moves(), [word for word in words if not word.isdigit()]
    if any(get_close_matches(word, legal, 1, NEAR_MISS) for word in lettered):
        return False
    return any(re.fullmatch(r"\W*[^\W\d]{3,}\W*", word) for word in words)
