"""Marks the sentences that players read, and translates them.

Mark whole sentences with named blanks, then fill them: `_("{seat} wins.").format(seat=name)`.
"""

import gettext
from pathlib import Path

_catalogue = gettext.translation("tablier", Path(__file__).parents[1] / "locale", fallback=True)


def _(sentence: str) -> str:
    """Return the sentence in the reader's language."""
    return _catalogue.gettext(sentence)


def ngettext(one: str, many: str, count: int) -> str:
    """Return the form of a sentence that suits `count`, in the reader's language."""
    return _catalogue.ngettext(one, many, count)


def N_(sentence: str) -> str:  # noqa: N802 (gettext's name for it)
    """Mark a sentence in a constant. Pass it to `_` when it is shown."""
    return sentence


def listed(items: list[str]) -> str:
    """Return "a, b and c"."""
    if len(items) < 2:
        return "".join(items)
    return _("{others} and {last}").format(others=", ".join(items[:-1]), last=items[-1])
