"""Splits a record file, as people really save it, into games: tags, words and comments."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from tablier.core.errors import TablierError, quoted
from tablier.core.inputs import lower
from tablier.core.language import _

MOST_PIECES = 1_000_000  # in one game, each of which is held until the game has been read
INVISIBLE = r"\xad\ufeff\u200b-\u200f\u2060\x00\x1a"
QUOTES = r"\"'\u2018\u2019\u201a\u201c-\u201e\xab\xbb"
SPACE = rf"(?:[^\S\n]|[{INVISIBLE}])"
# Between moves; `>` and backticks come with text pasted from mail and chat.
GAP = re.compile(rf"[\s,;>`{INVISIBLE}]*")
WORD = re.compile(rf"([^\s,;`{{{INVISIBLE}]+)([,;]?)")
# Neither a comment nor a tag may hold the start of another: left open, it would swallow that one.
COMMENT = re.compile(r"\{((?:\\.|[^\\{}])*+)\}", re.DOTALL)
OPEN_COMMENT = re.compile(r"\{(?:\\.|[^\\{}])*+", re.DOTALL)
LINE_END = re.compile(r"(?<!\r)\r*+\n|[\r\x85\u2028\u2029]")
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

    line = 0  # where that is known


def fault(line: int, reason: object) -> BadRecord:
    error = BadRecord(_("Line {line}: {reason}").format(line=line, reason=reason))
    error.line = line
    return error


def too_many(line: int) -> BadRecord:
    sentence = _("One game holds at most {count} tags, words and comments.")
    return fault(line, sentence.format(count=MOST_PIECES))


@dataclass(frozen=True)
class TextPiece:
    text: str
    line: int
    comma: str = ""  # the comma or semicolon after a word, for titles


@dataclass
class Scanned:
    """One game's text. Its last words may turn out to be the title of the next game."""

    tags: dict[str, tuple[str, TextPiece]] = field(default_factory=dict)  # by lower-case name
    words: list[TextPiece] = field(default_factory=list)
    comments: list[tuple[int, TextPiece]] = field(default_factory=list)  # with the words before it


def scan(parts: Iterable[str], line: int = 1) -> Iterator[Scanned]:
    """Yield what stands above the first tag, with no tags, and then each game.

    The text starts on `line`. It comes in parts of whole lines, and only one is held at a time.
    """
    unread = (LINE_END.sub("\n", part) for part in parts if part)
    current, text, at, breaks = Scanned(), "", 0, 0
    block: list[str] = []  # the tags since the last blank line
    while gap := GAP.match(text, at):
        at, breaks = gap.end(), breaks + gap[0].count("\n")
        if at == len(text):
            if not (text := next(unread, "")):
                break
            at = 0
            continue
        line += breaks
        if breaks > 1:
            block = []
        while OPEN_COMMENT.fullmatch(text, at) and (more := _take(unread, len(text) - at)):
            text, at = text[at:] + more, 0
        within_words = current.words and current.words[-1].line == line
        if (found := TAG.match(text, at)) and not (found["bare"] and within_words):
            name, value = found["name"], TextPiece(_tag_value(found), line)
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
            current.comments.append((len(current.words), TextPiece(comment, line)))
            line += comment.count("\n")
        elif found := WORD.match(text, at):
            current.words.append(TextPiece(found[1], line, found[2]))
        else:
            raise fault(line, _("A comment opens with { here, and no } closes it."))
        if len(current.tags) + len(current.words) + len(current.comments) > MOST_PIECES:
            raise too_many(line)
        at, breaks = found.end(), 0
    yield current


def _take(parts: Iterator[str], length: int) -> str:
    """Return at least this much more, so that a long comment is looked through only a few times."""
    taken: list[str] = []
    while length > 0 and (part := next(parts, "")):
        taken.append(part)
        length -= len(part)
    return "".join(taken)


def _tag_value(found: re.Match[str]) -> str:
    if found["bare"]:
        return found["bare"].strip()
    return re.sub(r'\\(["\\])', r"\1", found["exact"] or found["curly"] or "")
