"""Reads records and checks them by replay. A bad one gets its line, its move and the reason."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from difflib import get_close_matches
from io import BytesIO
from itertools import chain, islice, pairwise
from typing import Any

from tablier.core.errors import IllegalMove, TablierError, named, quoted
from tablier.core.game import Game
from tablier.core.inputs import lower, read_number
from tablier.core.language import _
from tablier.core.options import read_pairs
from tablier.core.registry import load, names
from tablier.core.state import State
from tablier.records import results, spelling, titles
from tablier.records.decoding import parts
from tablier.records.record import FORMAT, START_TAGS, Record
from tablier.records.scanner import BadRecord, Scanned, TextPiece, fault, scan
from tablier.records.spelling import plain

LARGEST_FILE = 100_000_000  # bytes, or characters
KNOWN_TAG = re.compile(r"date|result|title|termination|seat[0-9]+")
MISSPELT = 0.8  # difflib's ratio; two letters swapped in seven give 0.86


def read(text: str | bytes, *, games: Sequence[Game[Any]] = ()) -> list[Record]:
    """Return the games in a file's text, one at least, or raise TablierError.

    A record's game is found by name, among `games` and the installed ones. No file is ever run.
    """
    if not isinstance(text, str | bytes | bytearray):
        raise BadRecord(_("A record is text or bytes, not {value}.").format(value=quoted(text)))
    check_size(len(text))
    return [*each_game([text] if isinstance(text, str) else parts(BytesIO(text)), games)]


def check_size(size: int) -> None:
    if size > LARGEST_FILE:
        sentence = _("A record file holds at most {count} MB. Split it between games.")
        raise BadRecord(sentence.format(count=LARGEST_FILE // 10**6))


def count_games(data: bytes, most: int) -> int:
    """Return how many games a file holds, up to `most`, without replaying any."""
    return sum(1 for _game in islice(scan(parts(BytesIO(data))), 1, most + 1))


def each_game(text: Iterable[str], games: Sequence[Game[Any]] = ()) -> Iterator[Record]:
    """Do as `read` does, a game at a time, with a text that comes in parts of whole lines."""
    scanned = scan(text)
    heading, first = next(scanned), next(scanned, None)
    title, early = heading.words, [piece for _count, piece in heading.comments]
    titles.refuse_damaged_tags(title)
    if first is None:
        raise BadRecord(
            _('There is no game here. A record starts with a tag such as [Game "NAME"].')
        )
    for game, following in pairwise(chain([first], scanned, [None])):
        assert game is not None
        game.comments[:0] = [(0, piece) for piece in early]
        start = _start(game, games)
        titles.refuse_stray_moves(start, title)
        played = _replay(start, game, last=following is None)
        yield _record(start, game, played, titles.title_text(title))
        title, early = played.next_title, []


@contextmanager
def _at(piece: TextPiece) -> Iterator[str]:
    try:
        yield plain(piece.text)
    except TablierError as error:
        raise fault(piece.line, error) from error


def _start(game: Scanned, offered: Sequence[Game[Any]]) -> State[Any]:
    tags = {name: piece for name, (_spelling, piece) in game.tags.items()}
    if "format" in tags:
        with _at(tags["format"]) as version:
            if not 1 <= (read_number(version) or 0) <= FORMAT:
                sentence = _("This Tablier reads format {known}, not {version}. Try a newer one.")
                raise TablierError(sentence.format(known=FORMAT, version=quoted(version)))
    if "game" not in tags:
        titles.refuse_damaged_tags(game.words)
        first = min(piece.line for piece in tags.values())
        raise fault(first, _('This record names no game. Add a tag such as [Game "NAME"].'))
    with _at(tags["game"]) as name:
        rules = _named(name, offered)
    if "rulesversion" in tags:
        with _at(tags["rulesversion"]) as version:
            _refuse_other_rules(rules, version)
    if "options" in tags:
        with _at(tags["options"]) as options:
            rules = _with_options(rules, options)
    _refuse_misspelt_tags(rules, game)
    if "position" in tags and tags["position"].text.strip():
        with _at(tags["position"]) as position:
            return rules.parse(position)
    return rules.start()


def _named(name: str, offered: Sequence[Game[Any]]) -> Game[Any]:
    for game in offered:
        if game.name == lower(name):
            return type(game)()
    try:
        return load(name)
    except TablierError as error:
        if lower(name) in names():
            raise
        sentence = _("{reason} If it is a game in a Python file, give that file too.")
        raise TablierError(sentence.format(reason=error)) from error


def _refuse_other_rules(rules: Game[Any], version: str) -> None:
    if read_number(version) != rules.rules_version:
        sentence = _(
            "This game was played under version {version} of the rules of {game}, and these are"
            " version {current}. It needs the rules that it was played under."
        )
        raise TablierError(
            sentence.format(version=named(version), game=rules.title, current=rules.rules_version)
        )


def _with_options(rules: Game[Any], text: str) -> Game[Any]:
    return type(rules)(**read_pairs(re.findall(r"[^\s,;]+", re.sub(" ?= ?", "=", text))))


def _refuse_misspelt_tags(rules: Game[Any], game: Scanned) -> None:
    """`[Option "size=4"]` must not pass for an unknown tag: another game would be read."""
    missing = [name for name in ("options", "position") if name not in game.tags]
    for name, (written, value) in game.tags.items():
        for meant in get_close_matches(name, missing, 1, MISSPELT):
            fits = None
            with suppress(TablierError):
                text = plain(value.text)
                fits = text and (
                    rules.parse(text) if meant == "position" else _with_options(rules, text)
                )
            if fits:
                sentence = _("The tag {name} seems to be misspelt. Write it as {meant}.")
                raise fault(value.line, sentence.format(name=quoted(written), meant=meant.title()))


@dataclass
class _Played:
    """What the words below a game's tags turn out to be."""

    end: State[Any]
    moves: list[str] = field(default_factory=list)
    places: list[int] = field(default_factory=list)  # each move's first word
    results: list[TextPiece] = field(default_factory=list)
    next_title: list[TextPiece] = field(default_factory=list)


def _replay(state: State[Any], game: Scanned, last: bool) -> _Played:
    words, played = [plain(word.text) for word in game.words], _Played(state)
    at = done = 0  # `done` is the first word after the last move
    while at < len(words):
        first = _unnumbered(state, words, at)
        move = spelling.first_move(state, [first, *words[at + 1 : at + spelling.MOST_WORDS]])
        if not first or (move is None and spelling.ORNAMENT.fullmatch(first)):
            at += 1
            continue
        token, length = move or (first, 1)
        try:
            state = state.play(token)
        except IllegalMove as error:
            if spelling.is_result(first):
                played.results.append(TextPiece(first, game.words[at].line))
                at += 1
                continue
            played.next_title = [] if last else _next_title(state, game, done, at)
            if played.next_title:
                break
            raise _bad_move(game.words, at, length, len(played.moves) + 1, error) from error
        for result in played.results:
            sentence = _("The result {result} stands before the last move. Put it at the end.")
            raise fault(result.line, sentence.format(result=result.text))
        played.end = state
        played.moves.append(token)
        played.places.append(at)
        at = done = at + length
    return played


def _unnumbered(state: State[Any], words: list[str], at: int) -> str:
    """A move may itself be a number: `65.` at the end of an unnumbered record is that move."""
    word = words[at]
    closes = at == len(words) - 1 and word[:-1] in state.legal_moves() and word.endswith(".")
    if closes and (not word[:-1].isdigit() or not any(map(spelling.MOVE_NUMBER.match, words[:at]))):
        return word[:-1]
    return spelling.unnumbered(word)


def _next_title(state: State[Any], game: Scanned, done: int, at: int) -> list[TextPiece]:
    """Return the words from this one's line on, if they are the title of the next game."""
    words, line = game.words, game.words[at].line
    while at > done and words[at - 1].line == line:
        at -= 1
    above = words[done - 1].line if done else max(tag.line for _name, tag in game.tags.values())
    if not titles.is_title(state, words[at:], line - above):
        return []
    titles.refuse_damaged_tags(words[at:])
    return words[at:]


def _bad_move(
    words: list[TextPiece], at: int, length: int, number: int, why: IllegalMove
) -> BadRecord:
    line = words[at].line
    titles.refuse_damaged_tags([word for word in words[at:] if word.line == line])
    move = quoted(" ".join(word.text for word in words[at : at + length]))
    sentence = _("Move {number}, {move}, is refused. {reason}")
    return fault(line, sentence.format(number=number, move=move, reason=why))


def _record(start: State[Any], game: Scanned, played: _Played, title: str) -> Record:
    tags = {
        name.capitalize() if KNOWN_TAG.fullmatch(name) else written: piece.text
        for name, (written, piece) in game.tags.items()
        if name not in START_TAGS
    }
    comments = [(bisect_left(played.places, count), piece.text) for count, piece in game.comments]
    if title and tags.setdefault("Title", title) != title:
        comments.insert(0, (0, title))
    given = [game.tags["result"][1]] if "result" in game.tags else []
    if result := _agreed_result(played.end, [*given, *played.results]):
        tags["Result"] = result.text
    return Record(start, tuple(played.moves), tags, tuple(comments))


def _agreed_result(end: State[Any], given: Sequence[TextPiece]) -> TextPiece | None:
    """Return the first piece that gives a result. Raises BadRecord if any two disagree."""
    seats, ruled, first = end.game.seats, results.by_rules(end), None
    known = ruled and ruled.text(seats)
    for piece in given:
        with _at(piece) as text:
            if (winners := results.winners_in(text, seats)) is None:
                continue
            result = results.Ending(winners, results.DECLARED).text(seats)
            if result != (known := known or result):
                sentence = _("The result {result} contradicts the {known} that stands above it.")
                if ruled:
                    sentence = _("The result {result} contradicts the moves, which give {known}.")
                raise TablierError(sentence.format(result=text, known=known))
            first = first or piece
    return first
