"""Reads records and checks them by replay. A bad one gets its line, its move and the reason."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, pairwise
from typing import Any

from tablier.core.errors import IllegalMove, TablierError, quoted
from tablier.core.inputs import read_number
from tablier.core.language import _
from tablier.core.options import read_pairs
from tablier.core.players import OVER
from tablier.core.registry import load
from tablier.core.state import State
from tablier.records.record import FORMAT, Record
from tablier.records.scanner import BadRecord, Piece, Scanned, decode, fault, scan

START_TAGS = ("format", "game", "options", "position")
KNOWN_TAG = re.compile(r"date|result|title|termination|seat[0-9]+")
MOVE_NUMBER = re.compile(r"[0-9]+(?:\.+|\))")
RESULT = re.compile(r"\*|(?:[01]|1[/\u2044][2-9])(?:-(?:[01]|1[/\u2044][2-9]))+")
DASHES = dict.fromkeys([*range(0x2010, 0x2016), 0x2212], "-")
MOST_WORDS = 3  # in one loosely spelt move


def read(text: str | bytes) -> list[Record]:
    """Return the games in a file's text, one at least, or raise TablierError."""
    games = scan(decode(text) if isinstance(text, bytes) else text)
    heading, records = next(games), []
    title, early = heading.words, [piece for _count, piece in heading.comments]
    for game, following in pairwise(chain(games, [None])):
        assert game is not None
        _check_title(title)
        game.comments[:0] = [(0, piece) for piece in early]
        record, title = _replay(game, title, last=following is None)
        records.append(record)
        early = []
    if not records:
        _check_title(title)
        raise BadRecord(
            _('There is no game here. A record starts with a tag such as [Game "NAME"].')
        )
    return records


def plain(text: str) -> str:
    """Undo what word processors do to dashes, dots and spaces."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(DASHES)
    return " ".join(text.split())


@contextmanager
def _at(piece: Piece) -> Iterator[str]:
    try:
        yield plain(piece.text)
    except TablierError as error:
        raise fault(piece.line, error) from error


def _check_title(words: list[Piece]) -> None:
    """A damaged tag must not pass for a title: the game would be read without it."""
    for word in words:
        if re.match(rf"\[(?:{'|'.join(START_TAGS)})\b(?!\])", word.text, re.IGNORECASE):
            raise _damaged_tag(word)


def _damaged_tag(word: Piece) -> BadRecord:
    return fault(word.line, _('This tag is damaged. Write it as [Name "value"].'))


def _start(game: Scanned) -> State[Any]:
    tags = {name: piece for name, (_spelling, piece) in game.tags.items()}
    if "format" in tags:
        with _at(tags["format"]) as version:
            if not 1 <= (read_number(version) or 0) <= FORMAT:
                sentence = _("This record has format {version}, which needs a newer Tablier.")
                raise TablierError(sentence.format(version=quoted(version)))
    if "game" not in tags:
        if game.words and game.words[0].text.startswith("["):
            raise _damaged_tag(game.words[0])
        first = min(piece.line for piece in tags.values())
        raise fault(first, _('This record names no game. Add a tag such as [Game "NAME"].'))
    with _at(tags["game"]) as name:
        rules = load(name)
    if "options" in tags:
        with _at(tags["options"]) as options:
            rules = load(name, **read_pairs(re.findall(r"[^\s,;]+", re.sub(" ?= ?", "=", options))))
    if "position" in tags and tags["position"].text.strip():
        with _at(tags["position"]) as position:
            return rules.parse(position)
    return rules.start()


def _replay(game: Scanned, title: list[Piece], last: bool) -> tuple[Record, list[Piece]]:
    """Return the record, and the words after it that are the next game's title."""
    start = state = _start(game)
    words, at = game.words, 0
    moves: list[str] = []
    places: list[int] = []  # each move's first word
    while at < len(words):
        token, length = _next_move(state, words, at)
        if token is not None:
            try:
                state = state.play(token)
            except IllegalMove as error:
                if not last and _is_title(state, game, at):
                    break
                raise _bad_move(words[at], len(moves) + 1, error) from error
            moves.append(token)
            places.append(at)
        at += length
    tags = {
        name.capitalize() if KNOWN_TAG.fullmatch(name) else spelling: piece.text
        for name, (spelling, piece) in game.tags.items()
        if name not in START_TAGS
    }
    if title:
        tags.setdefault("Title", " ".join(word.text for word in title))
    comments = tuple((bisect_left(places, count), piece.text) for count, piece in game.comments)
    return Record(start, tuple(moves), tags, comments), words[at:]


def _next_move(state: State[Any], words: list[Piece], at: int) -> tuple[str | None, int]:
    """Return the token that starts at this word, and how many words spell it.

    A move number or a result is no token. The longest legal reading wins, as half of a loosely
    spelt move may be a legal move by itself.
    """
    first = plain(words[at].text)
    if number := MOVE_NUMBER.match(first):
        first = first[number.end() :]
    legal = state.legal_moves()
    for length in range(min(MOST_WORDS, len(words) - at), 0, -1):
        rest = [plain(word.text) for word in words[at + 1 : at + length]]
        token = state.game.normalise(" ".join([first, *rest]))
        if first and token in legal:
            return token, length
    return (None if not first.strip(".") or RESULT.fullmatch(first) else token), 1


def _is_title(state: State[Any], game: Scanned, at: int) -> bool:
    """Return whether the words from here to the next tags stand apart, and hold no move."""
    before = game.words[at - 1].line if at else max(tag.line for _name, tag in game.tags.values())
    gap = game.words[at].line - before
    if gap < (1 if state.player == OVER else 2) or game.words[at].text.startswith("["):
        return False
    for word in game.words[at:]:
        try:
            state.play(state.game.normalise(plain(word.text)))
        except IllegalMove as error:
            if error.code == "unknown-move":
                continue
        if word is game.words[at] or not word.text.isdigit():
            return False
    return True


def _bad_move(word: Piece, number: int, error: IllegalMove) -> BadRecord:
    if word.text.startswith("["):
        return _damaged_tag(word)
    sentence = _("Move {number}, {move}, is refused. {reason}")
    return fault(word.line, sentence.format(number=number, move=quoted(word.text), reason=error))
