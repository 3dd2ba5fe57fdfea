"""Moves as people write them: numbered, loosely spelt, and passed through word processors."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from tablier.core.errors import IllegalMove
from tablier.core.language import languages, speaking
from tablier.core.state import State

MOVE_NUMBER = re.compile(r"[0-9]+(?:\.+|\))")
RESULT = re.compile(r"(?:[01]|1/[2-9])(?: ?[-:] ?(?:[01]|1/[2-9]))+")
ORNAMENT = re.compile(r"\.*|\*|[-=*_~#]{3,}")
DASHES_AND_ARROWS = [*range(0x2010, 0x2016), 0x2212, 0x2192, 0x21D2, 0x2794, 0x27F6]
PLAIN = {**dict.fromkeys(DASHES_AND_ARROWS, "-"), 0x2044: "/"}
MOST_WORDS, MOST_NAMING = 6, 16  # in one loosely spelt move, and in a move's name
MOST_IN_PROSE = 9  # as in `de 1 à 7 et de 1 à 6`


class MoveReading(NamedTuple):
    """What some words may mean."""

    tokens: tuple[str, ...]  # more than one if the words are ambiguous
    length: int  # in words


def plain(text: str) -> str:
    """Undo what word processors do to dashes, arrows, dots and spaces."""
    if not text.isascii():
        # One by one, as putting a run of accents in order takes the square of its length.
        text = "".join(unicodedata.normalize("NFKC", each) for each in text).translate(PLAIN)
    return " ".join(text.split())


def atoms(text: str) -> tuple[str, ...]:
    """Return a spelling's words and figures, without letter case, accents or what joins them."""
    letters = (unicodedata.normalize("NFKD", each) for each in plain(text).casefold())
    bare = re.sub(r"[\u0300-\u036f\ufe0e\ufe0f'\u2019]", "", "".join(letters))
    return tuple(re.findall(r"[^\s,;:./=-]+", bare))


def unnumbered(word: str) -> str:
    """Return what follows a move number such as `12.` or `12...`; other words pass."""
    number = MOVE_NUMBER.match(word)
    return word[number.end() :] if number else word


def is_result(text: str) -> bool:
    """Return whether a text gives each seat's share of the point, as `1-0` and `1:0` do."""
    return bool(RESULT.fullmatch(text)) and sum(map(Fraction, re.split("[-:]", text))) == 1


def legal_reading(state: State[Any], words: Sequence[str], verb: str = "") -> MoveReading | None:
    """Return the legal move that these words start with, if they start with one.

    The longest reading wins, as half of a loosely spelt move may be a legal move by itself. Next
    come the names that the app gives to moves. Last, a word may go on with the `verb` of the move
    before, as the second card does in `load 2c 5c`.
    """
    legal = state.legal_moves()
    for tokens, length in _readings(state, words):
        if found := tuple(token for token in tokens if token in legal):
            # A name may start with a token, as `Fold: lose 3` does.
            goes_on = words[0] not in found and length < len(words) and words[length].isalpha()
            return (goes_on and _named(state, words, length + 1)) or MoveReading(found, length)
    if not words:
        return None
    if reading := _named(state, words, 1):
        return reading
    if verb and (reading := legal_reading(state, [verb, words[0]])) and reading.length == 2:
        return reading._replace(length=1)
    return None


def _named(state: State[Any], words: Sequence[str], least: int) -> MoveReading | None:
    """Return the longest name that starts these words. It takes in no sign, as in `= hold =`."""
    for length in range(min(MOST_NAMING, len(words)), least - 1, -1):
        found = names(state).get(atoms(" ".join(words[:length])))
        if found and atoms(words[0]) and atoms(words[length - 1]):
            return MoveReading(found, length)
    return None


def verb_after(words: Sequence[str], reading: MoveReading, verb: str, same_mover: bool) -> str:
    """Return the verb that the next move may leave out, given the words of this one."""
    if not same_mover or reading.length > 2 or reading.tokens[0] == words[0]:
        return ""
    return words[0] if reading.length == 2 else verb


@lru_cache(maxsize=8)
def names(state: State[Any]) -> dict[tuple[str, ...], tuple[str, ...]]:
    """Return the legal tokens by the `atoms` of what the app calls them, in any language."""
    tutor, board = state.game.tutor(), state.board()
    found: dict[tuple[str, ...], dict[str, None]] = {}
    for code in languages():
        with speaking(code):
            for token in state.legal_moves():
                action = state.action(token)
                for name in {tutor.name(board, action), *tutor.captions(board, action)} - {token}:
                    found.setdefault(atoms(name), {})[token] = None
    return {name: tuple(tokens) for name, tokens in found.items()}


def well_formed(state: State[Any], words: Sequence[str]) -> Iterator[tuple[str, int]]:
    """Yield each token, legal or not, that these words may start with: the longest first."""
    for tokens, length in _readings(state, words):
        for token in tokens:
            try:
                state.action(token)
            except IllegalMove as error:
                if error.code == "unknown-move":
                    continue
            yield token, length


def _readings(state: State[Any], words: Sequence[str]) -> Iterator[tuple[Sequence[str], int]]:
    board = state.board()
    most = MOST_IN_PROSE if any(map(str.isalpha, words[:3])) else MOST_WORDS
    for length in range(min(most, len(words)), 0, -1):
        yield state.game.readings(board, " ".join(words[:length])), length
