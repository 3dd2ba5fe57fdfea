"""The games from files that were put on the site."""

from contextlib import ExitStack
from pathlib import Path

from tablier.core.registry import admitting
from tablier.loading import load

_admitted = ExitStack()  # for as long as the worker lives


def admit(folder: str) -> None:
    """Each file is in a folder whose name gives its place."""
    _admitted.enter_context(admitting(map(load, sorted(Path(folder).glob("*/*.py")))))
