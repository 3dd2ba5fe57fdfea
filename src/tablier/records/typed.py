"""Moves that a person types, in the terminal or the app. They are spelt as in a record."""

import re
from collections.abc import Sequence
from typing import Any

from tablier.core.errors import IllegalMove, quoted
from tablier.core.language import _
from tablier.core.players import CHANCE
from tablier.core.state import LONGEST_TOKEN, State
from tablier.records import misreadings, spelling
from tablier.records.movetext import Movetext
from tablier.records.scanner import BadRecord, Scanned, TextPiece


def tokens_of(state: State[Any], texts: Sequence[str], seat: int | None = None) -> list[str]:
    """Return the legal moves that some texts spell in turn, or raise IllegalMove.

    Given a seat, texts after the end of its turn are not read: a refusal would tell of the moves
    that another seat has.
    """
    tokens: list[str] = []
    for text in texts:
        if seat is not None and state.player != seat:
            tokens.append(text)
            continue
        for token in [text] if text in state.legal_moves() else _spelt(state, text):
            state = state.play(token)
            tokens.append(token)
    return tokens


def _words(text: str) -> list[str]:
    """Return the words of a typed move, which may be in brackets."""
    text = spelling.plain(text[: LONGEST_TOKEN + 1])
    bracketed = re.fullmatch(r"\((.*)\)|\[(.*)\]", text)
    return re.findall(r"[^\s,;]+", bracketed[1] or bracketed[2] or "" if bracketed else text)


def _spelt(state: State[Any], text: str) -> list[str]:
    """Return one move, or several that share a verb. Half of a text is never played."""
    words = _words(text)
    if _whole(state, words, text) is None and (tokens := _as_in_a_record(state, text)):
        return tokens
    phrases = [words]
    if len(words) > 2 and _whole(state, words, text) is None and _whole(state, words[:2], text):
        phrases = [[words[0], word] for word in words[1:]]
    tokens, now = list[str](), state
    for phrase in phrases:
        if now.player != state.player:
            raise _quoting(text, misreadings.refusal(state, " ".join(words)))
        if (token := _whole(now, phrase, text)) is None:
            raise _quoting(text, misreadings.refusal(now, " ".join(phrase)))
        tokens.append(token)
        now = now.play(token)
    return tokens


def _as_in_a_record(state: State[Any], text: str) -> list[str]:
    """Return one move with its number or marks left out, after any dice that are still to fall."""
    if len(text) > LONGEST_TOKEN or re.search(r"(?<!\S)[0-9]+\.[0-9]", text):  # `3.5` is not 5
        return []
    words = [TextPiece(word, 1) for word in re.findall(r"[^\s,;]+", text)]
    try:
        read = Movetext(state, Scanned(words=words), last=True)
    except BadRecord:
        return []
    moves = read.main.moves
    for token in moves[:-1]:
        if state.player != CHANCE:
            return []
        state = state.play(token)
    return [] if read.results or read.main.variations else moves


def _whole(state: State[Any], words: Sequence[str], text: str) -> str | None:
    """Return the legal move that all these words spell, if they spell one."""
    reading = spelling.legal_reading(state, words)
    if reading is None or reading.length < len(words) or len(text) > LONGEST_TOKEN:
        return None
    if len(reading.tokens) > 1:
        raise _quoting(text, misreadings.ambiguity(reading))
    return reading.tokens[0]


def _quoting(text: str, error: IllegalMove) -> IllegalMove:
    sentence = _("{move} is refused. {reason}")
    return IllegalMove(error.code, sentence.format(move=quoted(text.strip()), reason=error))
