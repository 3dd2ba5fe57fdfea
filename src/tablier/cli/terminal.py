"""Output for the commands: colour, tables, JSON and progress. Users' text stays text."""

import codecs
import io
import json
import os
import re
import shutil
import sys
import textwrap
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache, partial

import click

from tablier.core.game import Colour

NARROWEST, WIDEST = 30, 100
CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
# For terminals without Unicode, by a word in the character's name. Each keeps its one column.
LOOKALIKES = {
    "SPADE": "s", "HEART": "h", "DIAMOND": "d", "CLUB": "c", "SHADE": "#", "BULLET": "*",
    "MIDDLE DOT": ".", "PLUS-MINUS": "~", "AND": "+", "HORIZONTAL": "-", "VERTICAL": "|",
    "DASH": "-", "DOUBLE QUOTATION": '"', "QUOTATION": "'",
}  # fmt: skip


def prepare_streams() -> None:
    """Make the standard streams safe to use, closed or in any encoding."""
    codecs.register_error("tablier", _lookalikes)
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, mode, errors="replace"))  # noqa: SIM115 (for good)
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace" if mode == "r" else "tablier")


def _lookalikes(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return "".join(map(_lookalike, error.object[error.start : error.end])), error.end


def _lookalike(character: str) -> str:
    bare = unicodedata.normalize("NFKD", character)[0]
    if bare.isascii():
        return bare
    name = f" {unicodedata.name(character, '')} "
    return next((sign for word, sign in LOOKALIKES.items() if f" {word} " in name), "?")


def safe(text: object) -> str:
    """Return a user's text on one line, with nothing in it that a terminal would obey."""
    return CONTROLS.sub(
        lambda found: " " if found[0].isspace() else ascii(found[0])[1:-1], str(text)
    )


def wrapped(text: str, indent: str = "") -> str:
    """Return text as `safe` does, in lines that fit the terminal."""
    width = min(max(shutil.get_terminal_size().columns, NARROWEST), WIDEST) - len(indent)
    return textwrap.indent(textwrap.fill(safe(text), width, break_on_hyphens=False), indent)


def paint(text: str, colour: Colour) -> str:
    if os.environ.get("NO_COLOR"):
        return text
    if colour in ("dim", "bold", "white"):  # true white would vanish on a light terminal
        return click.style(text, dim=colour == "dim" or None, bold=colour != "dim" or None)
    return click.style(text, fg=colour, bold=True)


def say(text: str = "") -> None:
    click.echo(text, sys.stdout)  # left to choose, click would send UTF-8 to an ASCII terminal


def warn(text: str) -> None:
    click.echo(safe(text), sys.stderr)


def say_json(document: object) -> None:
    say(json.dumps(document, indent=2))


def say_table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """Print columns: the first set to the left, the others to the right."""
    widths = [max(map(len, column)) for column in zip(headings, *rows, strict=True)]
    for row in [headings, *rows]:
        line = "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])])
        say(paint(line, "bold") if row is headings else line)


@contextmanager
def progress(total: int) -> Iterator[Callable[[str], None]]:
    """Yield a function that counts one step and sets the caption. Only a terminal sees the bar."""
    with _bar(total) as update:
        yield lambda caption: update(advance=1, description=caption)


@contextmanager
def _bar(total: int | None) -> Iterator[Callable[..., None]]:
    if not sys.stderr.isatty():
        yield lambda **changes: None
        return
    from rich.console import Console
    from rich.progress import (
        BarColumn,
        MofNCompleteColumn,
        Progress,
        TextColumn,
        TimeRemainingColumn,
    )

    caption = TextColumn("{task.description}", markup=False)
    columns = BarColumn(), MofNCompleteColumn(), TimeRemainingColumn(), caption
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        yield partial(bar.update, bar.add_task("", total=total))


@contextmanager
def counter() -> Iterator[Callable[[int, int], None]]:
    """Yield a function that shows a count and its total, either of which may jump."""
    with _bar(None) as update:
        yield lambda done, total: update(completed=done, total=total)


@contextmanager
def share_bar(caption: str) -> Iterator[Callable[[float], None]]:
    """Yield a function that shows what share of a job is done. The bar waits for its first call."""
    shown = 0
    with ExitStack() as stack:
        step = cache(lambda: stack.enter_context(progress(100)))

        def show(share: float) -> None:
            nonlocal shown
            while shown <= 99 * share:
                shown += 1
                step()(caption)

        yield show
