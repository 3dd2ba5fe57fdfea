"""Checks on the plain values that enter the library."""

import operator
import os
import re
import unicodedata
from string import ascii_lowercase, ascii_uppercase
from typing import Any

from tablier.core.errors import TablierError, quoted
from tablier.core.language import _

# The numbers of positions and options. `\d` and `int` would also take other scripts' digits.
NUMBER = r"(?:0|[1-9][0-9]{0,8})"
_LOWER = str.maketrans(ascii_uppercase, ascii_lowercase)


def lower(text: str) -> str:
    """Lower A to Z alone: `str.lower` would make a k of the Kelvin sign."""
    return text.lower() if text.isascii() else text.translate(_LOWER)


def whole_number(value: Any) -> int | None:
    """Return an integer, NumPy's too, as an `int`; None for anything else, booleans included."""
    if isinstance(value, bool):
        return None
    try:
        return operator.index(value)
    except TypeError:
        return None


def read_number(text: str) -> int | None:
    """Return the value of a decimal with no sign or leading zero, or None."""
    return int(text) if re.fullmatch(NUMBER, text) else None


def read_signed(text: str) -> int | None:
    """Like `read_number`, with a minus allowed: a hyphen, or the sign that typesetters use."""
    if not text.startswith(("-", "\N{MINUS SIGN}")):
        return read_number(text)
    return -number if (number := read_number(text[1:])) else None


def checked_seed(seed: object) -> int:
    """Return 64 bits to seed a generator with: the seed's, or the system's if it is None."""
    if seed is None:
        return int.from_bytes(os.urandom(8))
    number = whole_number(seed)
    if number is None:
        raise TablierError(_("A seed is a whole number, not {seed}.").format(seed=quoted(seed)))
    return number % 2**64


def slug(text: str, gap: str) -> str:
    """Return the letters and digits of a text in ASCII lower case, with `gap` between words."""
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    return gap.join(re.findall("[a-z0-9]+", plain.lower()))


def within(name: str, value: object, least: int, most: int) -> int:
    """Return a whole number that lies in this range, or raise TablierError."""
    number = whole_number(value)
    if number is None or not least <= number <= most:
        sentence = _("{name} is a whole number from {least} to {most}, not {value}.")
        shown = quoted(value if number is None else number)
        raise TablierError(sentence.format(name=name, least=least, most=most, value=shown))
    return number
