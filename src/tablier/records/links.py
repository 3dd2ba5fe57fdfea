"""A record's text as the fragment of an address. docs/records.md has the format."""

import base64
import re
import zlib

from tablier.core.errors import TablierError
from tablier.core.language import _

VERSION = "1"
LONGEST, LARGEST_TEXT = 60_000, 500_000  # characters of a fragment, and bytes of its record
FRAGMENT = re.compile(r"([0-9]{1,9})\.([A-Za-z0-9_-]*)")


class BadLink(TablierError):
    """A link that cannot be read."""


class LargeLink(BadLink):
    """A link that is past the limits."""


def fragment_of(text: str) -> str:
    """Raises LargeLink if the text is too long for a link."""
    data = text.encode(errors="replace")
    packed = base64.urlsafe_b64encode(zlib.compress(data[: LARGEST_TEXT + 1], 9)).rstrip(b"=")
    fragment = f"{VERSION}.{packed.decode()}"
    if len(data) > LARGEST_TEXT or len(fragment) > LONGEST:
        raise LargeLink(_("This game is too long for a link. Export it instead."))
    return fragment


def text_in(link: str) -> str:
    """Return the text in a whole address or its fragment, or raise BadLink.

    Mail may have wrapped it, and a sentence may go on after it.
    """
    found = FRAGMENT.match("".join(link.split()).rpartition("#")[2])
    if found and found[1] != VERSION:
        raise BadLink(_("This link was made by a newer Tablier than this one."))
    unpacker, packed = zlib.decompressobj(), found[2] if found else ""
    try:
        # The stream knows its own end, so zeros can stand in for the padding.
        data = unpacker.decompress(base64.urlsafe_b64decode(_filled(packed)), LARGEST_TEXT + 1)
        if len(data) > LARGEST_TEXT or len(packed) > LONGEST:
            sentence = _("This link holds too much: the limit is {count} kB of text.")
            raise LargeLink(sentence.format(count=LARGEST_TEXT // 1000))
        if unpacker.eof:
            return data.decode()
    except (zlib.error, UnicodeError):
        pass
    sentence = _("This link is cut short or damaged. Ask for it again, and copy all of it.")
    raise BadLink(sentence)


def _filled(packed: str) -> str:
    return packed + "A" * (-len(packed) % 4)
