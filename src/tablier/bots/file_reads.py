"""Finds which files an agent reads: those that it opens, and those that its code names."""

import ast
import os
import re
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache, lru_cache
from importlib.util import source_from_cache
from pathlib import Path
from typing import Any

FILE_NAME = re.compile(r"[\w ./\\:-]{1,200}\.[A-Za-z]\w{0,15}")
SYSTEM = "/dev", "/etc", "/proc", "/run", "/sys"
WRITING = os.O_WRONLY | os.O_CREAT | os.O_TRUNC | os.O_APPEND

_watchers: list[dict[str, bool]] = []


@contextmanager
def opened() -> Iterator[dict[str, bool]]:
    """Yield what gathers the files that Python opens meanwhile, with whether it writes each."""
    _listen()
    _watchers.append({})
    try:
        yield _watchers[-1]
    finally:
        _watchers.pop()


@cache  # a hook cannot be removed
def _listen() -> None:
    sys.addaudithook(_heard)


def _heard(event: str, details: tuple[Any, ...]) -> None:
    if not (_watchers and event in ("open", "os.rename")):
        return
    with suppress(TypeError, ValueError, OSError):  # a descriptor's number, or no path at all
        renamed = event == "os.rename"
        path = os.path.abspath(os.fsdecode(details[renamed]))
        written = renamed or bool(details[2] & WRITING)
        if os.path.basename(os.path.dirname(path)) == "__pycache__":
            path, written = source_from_cache(path), False
        for files in _watchers:
            files[path] = written or files.get(path, False)


def named(text: str | bytes, folder: Path) -> Iterator[str]:
    """Yield the paths that a module's imports and strings may stand for, in its folder.

    These are what it may read late in a game, or through a library that Python does not see.
    """
    try:
        tree = ast.parse(text)
    except (SyntaxError, ValueError, RecursionError):
        return
    for node in ast.walk(tree):
        match node:
            case ast.Constant(str(name)) if FILE_NAME.fullmatch(name):
                yield os.path.abspath(folder / name)
                if os.path.isfile(name):
                    yield os.path.abspath(name)
            case ast.alias(name) | ast.ImportFrom(str(name)):
                module = folder.joinpath(*name.split("."))
                yield from filter(os.path.isfile, [f"{module}.py", str(module / "__init__.py")])


def is_under(path: str, folder: str) -> bool:
    return f"{path}{os.sep}".startswith(os.path.join(folder, ""))


@lru_cache(maxsize=4096)
def is_installed(path: str) -> bool:
    """Return whether a file is Python's, the system's, Tablier's or an installed package's."""
    packaged = not {"site-packages", "dist-packages"}.isdisjoint(path.split(os.sep))
    return packaged or any(is_under(path, folder) for folder in _installed())


@cache
def _installed() -> list[str]:
    from platformdirs import user_cache_path  # late, for the sake of `import tablier`

    ours = Path(__file__).parents[1], user_cache_path("tablier", appauthor=False)
    return [*SYSTEM, *map(str, ours), *standard_folders()]


@cache
def standard_folders() -> list[str]:
    return [sysconfig.get_path("stdlib"), os.path.dirname(os.__file__)]
