"""Output for the commands: colour, tables, JSON and progress. Users' text stays text."""

import json
import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import click

from tablier.core.game import Colour

CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def safe(text: object) -> str:
    """Return a user's text on one line, with nothing in it that a terminal would obey."""
    return CONTROLS.sub(
        lambda found: " " if found[0].isspace() else ascii(found[0])[1:-1], str(text)
    )


def paint(text: str, colour: Colour) -> str:
    if os.environ.get("NO_COLOR"):
        return text
    if colour in ("dim", "bold", "white"):  # true white would vanish on a light terminal
        return click.style(text, dim=colour == "dim" or None, bold=colour != "dim" or None)
    return click.style(text, fg=colour, bold=True)


def say(text: str = "") -> None:
    click.echo(text)


def warn(text: str) -> None:
    click.echo(safe(text), err=True)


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
    if not sys.stderr.isatty():
        yield lambda caption: None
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
        task = bar.add_task("", total=total)
        yield lambda caption: bar.update(task, advance=1, description=caption)
