"""Reads records and checks them by replay. A bad one gets its line, its move and the reason."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from difflib import get_close_matches
from io import BytesIO
from itertools import chain, islice, pairwise
from typing import Any

from tablier.core.errors import TablierError, named, quoted
from tablier.core.game import Game
from tablier.core.inputs import lower, read_number
from tablier.core.language import _
from tablier.core.options import read_pairs
from tablier.core.registry import load, names
from tablier.core.state import State
from tablier.records import results, titles
from tablier.records.decoding import parts
from tablier.records.movetext import Movetext
from tablier.records.playtesting import DIGEST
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
        played = Movetext(start, game, last=following is None)
        yield _record(start, game, played, titles.title_text(title))
        title, early = played.next_title, []


def replayed(game: Scanned, games: Sequence[Game[Any]]) -> Record:
    """Return one scanned game, which other text may follow. Raises TablierError."""
    start = _start(game, games)
    return _record(start, game, Movetext(start, game, last=False), "")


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
                sentence = _(
                    "This Tablier reads formats up to {known}, not {version}. Try a newer one."
                )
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


def _record(start: State[Any], game: Scanned, played: Movetext, title: str) -> Record:
    tags = {
        name.capitalize() if KNOWN_TAG.fullmatch(name) else written: piece.text
        for name, (written, piece) in game.tags.items()
        if name not in START_TAGS and (name, piece.text) != (lower(DIGEST), start.game.digest)
    }
    line = played.main
    if title and tags.setdefault("Title", title) != title:
        line.comments.insert(0, (0, title))
    given = [game.tags["result"][1]] if "result" in game.tags else []
    if result := _agreed_result(line.end, [*given, *played.results]):
        tags["Result"] = result.text
    if "points" in game.tags:
        with _at(game.tags["points"][1]) as points:
            results.refuse_other_points(points, line.end)
    whole = line.frozen()
    return Record(start, whole.moves, tags, whole.comments, whole.marks, whole.variations)


def _agreed_result(end: State[Any], given: Sequence[TextPiece]) -> TextPiece | None:
    """Return the first piece that gives a result. Raises BadRecord if any two disagree."""
    seats, ruled, first = end.game.seats, results.by_rules(end), None
    known = ruled and ruled.text(seats)
    for piece in given:
        with _at(piece) as text:
            if (winners := results.winners_in(text, end.game)) is None:
                continue
            result = results.Ending(winners, results.DECLARED, end.game.teams).text(seats)
            if result != (known := known or result):
                sentence = _("The result {result} contradicts the {known} that stands above it.")
                if ruled:
                    sentence = _("The result {result} contradicts the moves, which give {known}.")
                raise TablierError(sentence.format(result=text, known=known))
            first = first or piece
    return first
