"""Any plain value in a few lines of words, with none of Python's punctuation."""

from collections.abc import Mapping

from tablier.core.language import _
from tablier.filegames.tabletop.model.boards import in_order, is_list

NOTHING = "\N{EN DASH}"
SHORT = 12  # letters


def is_group(value: object) -> bool:
    return is_list(value) or isinstance(value, Mapping)


def is_short(value: object) -> bool:
    return not is_group(value) and len(lines := lines_of(value)) == 1 and len(lines[0]) <= SHORT


def lines_of(value: object) -> tuple[str, ...]:
    """Return one line; or one for each part, if the parts have parts of their own."""
    if isinstance(value, Mapping) and any(map(is_group, value.values())):
        return tuple(f"{phrase(key, inner=True)}: {phrase(value[key])}" for key in value)
    if isinstance(value, list) and any(isinstance(part, list | set | dict) for part in value):
        return tuple(map(phrase, value))
    if isinstance(value, str) and value.strip():
        return tuple(value.strip("\n").splitlines())
    return (phrase(value),)


def phrase(value: object, *, inner: bool = False) -> str:
    if isinstance(value, Mapping):
        text = ", ".join(f"{phrase(k, inner=True)}: {phrase(value[k], inner=True)}" for k in value)
    elif isinstance(value, list | tuple | set | frozenset | range):
        text = ", ".join(phrase(part, inner=True) for part in in_order(value))
    elif isinstance(value, bool):
        return _("yes") if value else _("no")
    elif isinstance(value, float):
        return f"{value:g}"
    else:
        return NOTHING if value is None else " ".join(str(value).split()) or NOTHING
    return f"({text})" if inner and text else text or NOTHING
