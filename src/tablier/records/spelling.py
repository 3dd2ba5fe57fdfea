"""Moves as people write them: numbered, loosely spelt, and passed through word processors."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from tablier.core.errors import IllegalMove
from tablier.core.state import State

MOVE_NUMBER = re.compile(r"[0-9]+(?:\.+|\))")
RESULT = re.compile(r"(?:[01]|1/[2-9])(?:-(?:[01]|1/[2-9]))+")
ORNAMENT = re.compile(r"\.*|\*|[-=*_~#]{3,}")
PLAIN = {**dict.fromkeys([*range(0x2010, 0x2016), 0x2212], "-"), 0x2044: "/"}
MOST_WORDS = 6  # in one loosely spelt move


def plain(text: str) -> str:
    """Undo what word processors do to dashes, dots and spaces."""
    if not text.isascii():
        # One by one, as putting a run of accents in order takes the square of its length.
        text = "".join(unicodedata.normalize("NFKC", each) for each in text).translate(PLAIN)
    return " ".join(text.split())


def unnumbered(word: str) -> str:
    """Return what follows a move number such as `12.` or `12...`; other words pass."""
    number = MOVE_NUMBER.match(word)
    return word[number.end() :] if number else word


def is_result(word: str) -> bool:
    """Return whether a word gives each seat's share of the point, as `1-0` does."""
    return bool(RESULT.fullmatch(word)) and sum(map(Fraction, word.split("-"))) == 1


def first_move(state: State[Any], words: Sequence[str]) -> tuple[str, int] | None:
    """Return the token that these words start with, legal or not, and how many words spell it.

    The longest legal reading wins, as half of a loosely spelt move may be a legal move by itself.
    None means that they start with nothing in this game's notation.
    """
    legal = state.legal_moves()
    for reading in _readings(state, words):
        if reading[0] in legal:
            return reading
    return next(well_formed(state, words), None)


def well_formed(state: State[Any], words: Sequence[str]) -> Iterator[tuple[str, int]]:
    """Yield each token, legal or not, that these words may start with: the longest first."""
    for reading in _readings(state, words):
        try:
            state.action(reading[0])
        except IllegalMove as error:
            if error.code == "unknown-move":
                continue
        yield reading


def _readings(state: State[Any], words: Sequence[str]) -> Iterator[tuple[str, int]]:
    for length in range(min(MOST_WORDS, len(words)), 0, -1):
        yield state.game.normalise(" ".join(words[:length])), length
