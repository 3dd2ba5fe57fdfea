"""A state's attributes as bytes, to copy and compare, and as one line of text.

    player=0 pot=4 scores=[12,0]

Each value is a Python literal with no space in it.
"""

import ast
import marshal
import warnings
from collections.abc import Iterator, Mapping
from typing import Any

from tablier.core.errors import InvalidPosition
from tablier.core.language import _

Values = dict[str, Any]
VERSION = 2  # marshal's last format that writes equal values alike, whichever objects they share
ATOMS = (int, str, bool, float, type(None))
GROUPS = (list, tuple, set)


def frozen(values: Values) -> bytes:
    return marshal.dumps(values, VERSION)


def thawed(data: bytes) -> Values:
    """Only `frozen` makes these bytes: none come from a file or a request."""
    values: Values = marshal.loads(data)
    return values


def stranger(value: object) -> type | None:
    """Return the type of a part of the value that is not plain, if there is one."""
    if type(value) in ATOMS:
        return None
    if type(value) is dict:
        value = [*value, *value.values()]
    if isinstance(value, GROUPS) and type(value) in GROUPS:
        return next(filter(None, map(stranger, value)), None)
    return type(value)


def written(values: Mapping[str, object]) -> str:
    return " ".join(f"{name}={literal(value)}" for name, value in values.items())


def literal(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ",".join(f"{literal(key)}:{literal(value[key])}" for key in value) + "}"
    if isinstance(value, set):
        return "{" + ",".join(sorted(map(literal, value))) + "}" if value else "set()"
    if isinstance(value, list):
        return f"[{','.join(map(literal, value))}]"
    if isinstance(value, tuple):
        return f"({','.join(map(literal, value))}{',' * (len(value) == 1)})"
    if isinstance(value, float):
        return repr(value).replace("inf", "1e999")
    return ascii(value).replace(" ", r"\x20")


def read(text: str) -> Values:
    """Return the attributes that `written` wrote, or raise InvalidPosition. No code is run."""
    try:
        pairs = [field.split("=", 1) for field in text.split(" ")]
        # Python's parser would print warnings on a stray backslash, or a word against a digit.
        with warnings.catch_warnings(action="ignore"):
            values = {name: ast.literal_eval(value) for name, value in pairs}
        if stranger(values) is None and written(values) == text:
            return values
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        pass
    raise InvalidPosition(
        _("A position of this game is NAME=VALUE for each attribute, with no space in a value.")
    )


def leaves(
    value: object, path: tuple[object, ...] = ()
) -> Iterator[tuple[tuple[object, ...], Any]]:
    """Yield each number, letter, truth value or None within a value, with the way to it."""
    if isinstance(value, dict):
        for key, part in value.items():
            yield from leaves(part, (*path, key))
    elif isinstance(value, set):
        for member in sorted(map(literal, value)):
            yield (*path, member), True
    elif isinstance(value, list | tuple) or (isinstance(value, str) and len(value) > 1):
        for index, part in enumerate(value):
            yield from leaves(part, (*path, index))
    else:
        yield path, value
