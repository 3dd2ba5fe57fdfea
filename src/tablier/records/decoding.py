"""A record file's bytes as text, a few lines at a time."""

import codecs
import re
from collections.abc import Iterator
from typing import BinaryIO

from tablier.core.language import _
from tablier.records.scanner import BadRecord

PART = 1 << 16  # bytes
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
WHOLE_LINES = re.compile(r".*(?:\n|\r(?=[^\r\n]))", re.DOTALL)
NOT_UTF_8 = re.compile("[\udc80-\udcff]")


def parts(file: BinaryIO) -> Iterator[str]:
    """Yield whole lines of a file in UTF-8, UTF-16 (marked or not), UTF-32 or Windows-1252."""
    data, held = file.read(PART), list[str]()
    encoding = _wide_encoding(data)
    errors = "replace" if encoding else "surrogateescape"
    decoder = codecs.getincrementaldecoder(encoding or "utf-8")(errors)
    while data:
        text = decoder.decode(data)
        if lines := WHOLE_LINES.match(text):
            yield _mended("".join([*held, lines[0]]))
            held, text = [], text[lines.end() :]
        held.append(text)
        data = file.read(PART)
    yield _mended("".join([*held, decoder.decode(b"", final=True)]))


def _wide_encoding(start: bytes) -> str | None:
    if start.startswith(DOCUMENTS):
        raise BadRecord(_("This is a document or an archive. Save the record as plain text."))
    encoding = next((name for mark, name in MARKS if start.startswith(mark)), None)
    even, odd = start[0:400:2].count(0), start[1:400:2].count(0)
    if not encoding and max(even, odd) > max(4 * min(even, odd), len(start[:400]) // 8):
        return "utf-16-be" if even > odd else "utf-16-le"
    return encoding


def _mended(text: str) -> str:
    """Line by line, as one file may have passed through two editors."""
    if not NOT_UTF_8.search(text):
        return text
    return "".join(map(_decode_line, text.encode(errors="surrogateescape").splitlines(True)))


def _decode_line(line: bytes) -> str:
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        return line.decode("cp1252", errors="replace")
