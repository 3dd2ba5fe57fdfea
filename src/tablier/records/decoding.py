"""A record file's bytes as text, a few lines at a time."""

from collections.abc import Iterator
from io import TextIOWrapper
from itertools import islice
from typing import BinaryIO

from tablier.core.language import _
from tablier.records.scanner import BadRecord

PART = 1 << 16  # characters
SAMPLE, SAMPLED_LINES = 1 << 21, 1000  # bytes; and of a longer file, lines that are not ASCII
# Left to guess among all that it knows, the library garbles names such as Hélène.
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
DOCUMENTS = (b"PK\x03\x04", b"%PDF-", b"{\\rtf", b"\xd0\xcf\x11\xe0")  # of word processors
PICTURES = (b"\xff\xd8\xff", b"\x89PNG", b"GIF8", b"RIFF", b"II*\0", b"MM\0*")


def parts(file: BinaryIO) -> Iterator[str]:
    """Yield whole lines of a file that can seek. Raises BadRecord if it is not plain text."""
    from charset_normalizer import from_bytes  # late, for the sake of `import tablier`

    sample = _sample(file)
    if sample.startswith(DOCUMENTS):
        raise BadRecord(_("This is a document or an archive. Save the record as plain text."))
    if sample.startswith(PICTURES) or sample[4:8] == b"ftyp":  # a phone's HEIC, or a film
        raise BadRecord(_("This is a picture or a recording. A record is a file of plain text."))
    found = from_bytes(sample, cp_isolation=ENCODINGS, threshold=1.0).best()
    if found is None:
        raise BadRecord(_("This is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8."))
    with TextIOWrapper(file, found.encoding, "replace", newline="\n") as text:
        while part := text.read(PART) + text.readline():
            yield part


def _sample(file: BinaryIO) -> bytes:
    """Return a short file whole. Of a long one in single bytes, only some lines can tell."""
    sample = file.read(SAMPLE)
    if len(sample) == SAMPLE and b"\0" not in sample:
        file.seek(0)
        sample = file.readline() + b"".join(
            islice((line for line in file if not line.isascii()), SAMPLED_LINES)
        )
    file.seek(0)
    return sample
