"""Splits a record file, as people really save it, into games: tags, words and comments."""

import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from tablier.core.errors import TablierError, quoted
from tablier.core.inputs import lower
from tablier.core.language import _

MOST_PIECES = 1_000_000  # in one game, each of which is held until the game has been read
MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16's, which it starts with
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
DOCUMENTS = (
    b"PK\x03\x04",
    b"%PDF-",
    b"{\\rtf",
    b"\xd0\xcf\x11\xe0",
)  # how word processors' files start
INVISIBLE = r"\xad\ufeff\u200b-\u200f\u2060\x00\x1a"
QUOTES = r"\"'\u2018\u2019\u201a\u201c-\u201e\xab\xbb"
SPACE = rf"(?:[^\S\n]|[{INVISIBLE}])"
# Between moves; `>` and backticks come with text pasted from mail and chat.
GAP = re.compile(rf"[\s,;>`{INVISIBLE}]*")
WORD = re.compile(rf"([^\s,;`{{{INVISIBLE}]+)([,;]?)")
# Neither a comment nor a tag may hold the start of another: left open, it would swallow that one.
COMMENT = re.compile(r"\{((?:\\.|[^\\{}])*+)\}", re.DOTALL)
TAG_NAME = r"[^\W\d][\w-]*+"
TAG = re.compile(
    rf"""\[{SPACE}*+(?P<name>{TAG_NAME}){SPACE}*+(?:
        "(?P<exact>(?:\\.|[^\\"\n])*+)"{SPACE}*+
      | [{QUOTES}](?P<curly>(?:(?!\[\w+\ ?[{QUOTES}])[^\n]){{0,1000}}?)[{QUOTES}]{SPACE}*+
      | (?P<bare>[^\[\]\n{QUOTES}]++)
    )\]""",
    re.VERBOSE,
)


class BadRecord(TablierError):
    """A record that cannot be read. The message starts with the line."""


def fault(line: int, reason: object) -> BadRecord:
    return BadRecord(_("Line {line}: {reason}").format(line=line, reason=reason))


@dataclass(frozen=True)
class Piece:
    text: str
    line: int
    comma: str = ""  # the comma or semicolon after a word, for titles


@dataclass
class Scanned:
    """One game's text. Its last words may turn out to be the title of the next game."""

    tags: dict[str, tuple[str, Piece]] = field(default_factory=dict)  # by lower-case name
    words: list[Piece] = field(default_factory=list)
    comments: list[tuple[int, Piece]] = field(default_factory=list)  # with the words before it


def decode(data: bytes | bytearray) -> str:
    """Return the text of a file in UTF-8, UTF-16 (marked or not), UTF-32 or Windows-1252."""
    if data.startswith(DOCUMENTS):
        raise BadRecord(_("This is a document or an archive. Save the record as plain text."))
    encoding = next((name for mark, name in MARKS if data.startswith(mark)), None)
    even, odd = data[0:400:2].count(0), data[1:400:2].count(0)
    if not encoding and max(even, odd) > max(4 * min(even, odd), len(data[:400]) // 8):
        encoding = "utf-16-be" if even > odd else "utf-16-le"
    if encoding:
        return data.decode(encoding, errors="replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:  # line by line, as one file may have passed through two editors
        return "".join(map(_decode_line, data.splitlines(keepends=True)))


def _decode_line(line: bytes | bytearray) -> str:
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        return line.decode("cp1252", errors="replace")


def scan(text: str) -> Iterator[Scanned]:
    """Yield what stands above the first tag, with no tags, and then each game."""
    text = re.sub(r"(?<!\r)\r*+\n|[\r\x85\u2028\u2029]", "\n", text)
    current, at, line = Scanned(), 0, 1
    block: list[str] = []  # the tags since the last blank line
    while gap := GAP.match(text, at):
        at, breaks = gap.end(), gap[0].count("\n")
        line += breaks
        if at == len(text):
            break
        if breaks > 1:
            block = []
        within_words = current.words and current.words[-1].line == line
        if (found := TAG.match(text, at)) and not (found["bare"] and within_words):
            name, value = found["name"], Piece(_tag_value(found), line)
            repeated = lower(name) in current.tags
            if repeated and not (current.words or breaks > 1 or lower(name) == "game"):
                raise fault(line, _("The tag {name} is given twice.").format(name=quoted(name)))
            if repeated or current.words or not current.tags:
                # Below a game with no moves, the next one began at the blank line.
                moved = [] if current.words or lower(name) in block else block
                following = Scanned({each: current.tags.pop(each) for each in moved})
                yield current
                current, block = following, moved
            block.append(lower(name))
            current.tags[lower(name)] = name, value
        elif found := COMMENT.match(text, at):
            comment = re.sub(r"\\([{}\\])", r"\1", found[1])
            current.comments.append((len(current.words), Piece(comment, line)))
            line += comment.count("\n")
        elif found := WORD.match(text, at):
            current.words.append(Piece(found[1], line, found[2]))
        else:
            raise fault(line, _("A comment opens with { here, and no } closes it."))
        if len(current.tags) + len(current.words) + len(current.comments) > MOST_PIECES:
            sentence = _("One game holds at most {count} tags, words and comments.")
            raise fault(line, sentence.format(count=MOST_PIECES))
        at = found.end()
    yield current


def _tag_value(found: re.Match[str]) -> str:
    if found["bare"]:
        return found["bare"].strip()
    return re.sub(r'\\(["\\])', r"\1", found["exact"] or found["curly"] or "")
