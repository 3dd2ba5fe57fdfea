"""Finds records and links in whatever people have sent. One that is damaged loses no other."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from io import BytesIO
from typing import Literal

from tablier.core.errors import TablierError
from tablier.core.inputs import lower
from tablier.records import links
from tablier.records.decoding import parts
from tablier.records.scanner import GAP, INVISIBLE, LINE_END, TAG, BadRecord, Scanned, scan

Why = Literal[
    "copy", "unfinished", "bots-only", "other-game", "analysis", "position", "damaged", "no-game"
]

# What mail and chat put into a link: breaks, quoting, escapes of Markdown and quoted-printable.
NOISE = rf"[\s>\\={INVISIBLE}]"
LINK = re.compile(
    # After its page's name, or else known by zlib's first letters.
    r"(?:/shared/?(?:\?[^\s#]{0,500})?(?:#|%23)|(?<![\w.])(?=1\.e[AFJN][\w-]{20}))"
    rf"(?=(?P<fragment>{NOISE}*+(?:[0-9]{{1,9}}{NOISE}*+\.)?"
    rf"(?:{NOISE}*+(?!1\.e)[A-Za-z0-9_-]){{0,{links.LONGEST + 1}}}+))(?:[0-9]+\.)?"
    r"|https?://[^\s#]{1,200}?/(?:match|review)/[\w-]{10}"
)
ONLY_AN_ADDRESS = "It is a match's address, which holds no game. Ask for the link from its result."
NOTHING = "There is no record or link in it."


@dataclass(frozen=True)
class LeftOut:
    place: str
    why: Why
    detail: str = ""


@dataclass(frozen=True)
class Sent:
    """One game's text, which no rules have seen yet."""

    place: str
    game: Scanned


def in_bytes(name: str, data: bytes) -> list[Sent | LeftOut]:
    try:
        return in_text(name, "".join(parts(BytesIO(data))))
    except TablierError as error:
        return [LeftOut(name, "no-game", str(error))]


def in_text(name: str, text: str, *, lined: bool = True) -> list[Sent | LeftOut]:
    """Return a text's records and then its links'. Their places name the line, if `lined`."""
    text, found = LINE_END.sub("\n", text), list[Sent | LeftOut]()

    def place(line: int) -> str:
        return f"{name}, line {line}" if lined else name

    for line, piece in _pieces(text):
        found += _games(place(line), piece, line)
    matches = [*LINK.finditer(text)]
    for line, link in zip(_lines(text, (each.start() for each in matches)), matches, strict=True):
        found += _linked(place(line), link["fragment"])
    return found or [LeftOut(name, "no-game", NOTHING)]


def _linked(place: str, fragment: str | None) -> list[Sent | LeftOut]:
    if fragment is None:
        return [LeftOut(place, "no-game", ONLY_AN_ADDRESS)]
    try:
        text = LINE_END.sub("\n", links.text_in(re.sub(NOISE, "", fragment)))
    except links.BadLink as error:
        return [LeftOut(place, "damaged", str(error))]
    found = [each for line, piece in _pieces(text) for each in _games(place, piece, line)]
    return found or [LeftOut(place, "no-game", NOTHING)]


def _lines(text: str, offsets: Iterable[int]) -> Iterator[int]:
    line, passed = 1, 0
    for offset in offsets:
        line, passed = line + text.count("\n", passed, offset), offset
        yield line


def _pieces(text: str) -> Iterator[tuple[int, str]]:
    """Cut a text before each run of tags that heads a record. Yield each piece with its line."""
    starts: list[int] = []
    run = end = -1
    for tag in TAG.finditer(text):
        if end < 0 or not GAP.fullmatch(text, end, tag.start()):
            run = tag.start()
        end = tag.end()
        # In a chat, "[game over]" is no tag.
        prose = tag["bare"] and text[max(run - 1, 0) : run] not in ("", "\n", "\ufeff")
        if lower(tag["name"]) in ("game", "format") and not prose and starts[-1:] != [run]:
            starts.append(run)
    pieces = (text[start:stop] for start, stop in zip(starts, [*starts[1:], None], strict=False))
    return zip(_lines(text, starts), pieces, strict=True)


def _games(place: str, piece: str, line: int) -> list[Sent | LeftOut]:
    try:
        games = [*scan([piece], line)]
    except BadRecord as error:
        try:  # a brace in the chat below it is no fault of the record's
            games = [*scan(["\n\n".join(piece.split("\n\n", 2)[:2])], line)]
        except BadRecord:
            return [LeftOut(place, "damaged", str(error))]
    return [Sent(place, each) for each in games if each.tags.keys() & {"game", "format"}]
