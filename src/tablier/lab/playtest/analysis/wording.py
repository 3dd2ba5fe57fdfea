"""Numbers and lists as the findings, the page and the terminal all write them, in English."""

import re
from collections.abc import Sequence

from tablier.lab.intervals import Figure

# What a terminal would obey, or would turn the text around it, or XML and UTF-8 cannot hold.
UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
UNVARIED = "in every game"  # in place of an interval of no width, which would claim too much


def plain(text: str) -> str:
    """Return a user's text with each unprintable character spelled out: `\\x1b`."""
    return UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def percent(value: float) -> str:
    return f"{value:.1%}"


def number(value: float) -> str:
    return f"{value:z,.{1 if abs(value) >= 10 else 2}f}"


def amount(points: float) -> str:
    return (
        f"{int(points):,}"
        if points == int(points)
        else f"{points:,.4g}"
        if abs(points) < 100
        else number(points)
    )


def percents(figure: Figure) -> str:
    if figure.low == figure.high:
        return UNVARIED
    return f"{100 * figure.low:.1f} to {percent(figure.high)}"


def numbers(figure: Figure) -> str:
    if figure.low == figure.high:
        return UNVARIED
    if number(figure.low) == number(figure.high):
        return f"{figure.low:,.3f} to {figure.high:,.3f}"
    return f"{number(figure.low)} to {number(figure.high)}"


def as_share(figure: Figure) -> str:
    return f"{percent(figure.value)} ({percents(figure)})"


def as_mean(figure: Figure) -> str:
    return f"{number(figure.value)} ({numbers(figure)})"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def thinking(nodes: int) -> str:
    return counted(nodes, "node") if nodes else "random play"


def listed(items: Sequence[str], most: int = 6, word: str = "and") -> str:
    shown = [*items[:most], f"{len(items) - most:,} more"] if len(items) > most + 1 else [*items]
    return f" {word} ".join(filter(None, [", ".join(shown[:-1]), shown[-1]]))
