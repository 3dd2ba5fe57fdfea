"""What is an agent's own within a process: its modules, its import path and its output.

Libraries find modules by name in `sys.modules`, as `pickle` does for a saved network. So an
agent's are put there while its code runs, and taken out afterwards: the next may use those names.
"""

import os
import pkgutil
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress
from functools import cache
from pathlib import Path
from threading import RLock
from types import ModuleType
from typing import Any

from tablier.bots import file_reads
from tablier.bots.file_reads import is_installed, is_under
from tablier.bots.sources import ABSENT, Sources, digest, note

_lock = RLock()  # all that `entered` changes is the whole process's


class Workspace:
    def __init__(self, path: Path, text: str, base: str | None) -> None:
        """Take an agent's file. Its sources near `base`, if any, are named from there."""
        self._sources: Sources = {}
        self._seen: set[str] = set()
        self._folder, self._base = os.path.abspath(path.parent), base
        self._roots = [self._folder]  # and what the agent adds to its import path
        self._names = _modules_in(self._roots)
        self._modules: dict[str, ModuleType] = {}
        self._directory: str | None = None  # if it has changed the working one
        self._seen.add(os.path.abspath(path))
        for each in file_reads.named(text, path.parent):
            self._read(each)

    def report(self) -> None:
        """Note the files that the agent has read so far."""
        note(self._sources)

    @contextmanager
    def entered(self, main: ModuleType) -> Iterator[None]:
        """Run the agent's code inside. One agent at a time does, whatever the thread."""
        self._modules[main.__name__] = main  # a dataclass looks its module up
        with _lock:
            with file_reads.opened() as files, _printing_to_stderr(), self._own_imports():
                yield
            for path, written in files.items():
                if not written:
                    self._read(path)
                elif not is_installed(path) and (path in self._seen or os.path.exists(path)):
                    self._seen.add(path)
                    self._sources[self._name(path)] = None
            self.report()

    def _read(self, path: str) -> None:
        if path in self._seen or is_installed(path):
            return
        self._seen.add(path)
        found = self._sources[self._name(path)] = digest(path)
        if found != ABSENT and path.endswith(".py"):
            file = Path(path)
            for each in filter(os.path.isfile, file_reads.named(file.read_bytes(), file.parent)):
                self._read(each)

    def _name(self, path: str) -> str:
        """A project that is moved with its journal is then still the same."""
        base = self._base
        near = base is not None and (is_under(path, base) or is_under(path, self._folder))
        return os.path.relpath(path, base) if near else path

    @contextmanager
    def _own_imports(self) -> Iterator[None]:
        """Import as a script in the agent's folder would, but for the standard library's names."""
        path, directory, cached = sys.path, os.getcwd(), sys.dont_write_bytecode
        usual = list(path)
        standard = [each for each in usual if _is_standard(each)]
        given = [*standard, *self._roots, *(each for each in usual if each not in standard)]
        hidden = {name: sys.modules.pop(name) for name in self._namesakes()}
        before = sys.modules.copy()
        sys.modules.update(self._modules)
        # Bytecode is dated to the second, so it could hide a quick edit.
        path[:], sys.dont_write_bytecode = given, True
        try:
            if self._directory:
                os.chdir(self._directory)
            yield
        finally:
            if added := [os.path.abspath(each) for each in sys.path if each not in given]:
                self._roots = list(dict.fromkeys(added + self._roots))
                self._names |= _modules_in(added)
            for name in sys.modules.keys() - before.keys():
                if name in self._modules or self._owns(sys.modules[name], usual):
                    module = self._modules[name] = sys.modules.pop(name)
                    if isinstance(module, ModuleType):
                        vars(module).setdefault("print", _print)
                    self._names.add(name.partition(".")[0])
            sys.modules.update(hidden)
            sys.path, path[:], sys.dont_write_bytecode = path, usual, cached
            if os.getcwd() != directory:
                self._directory = os.getcwd()
                os.chdir(directory)

    def _namesakes(self) -> list[str]:
        """Return the modules of others that would be taken for the agent's."""
        places = {name: _place(sys.modules[name]) for name in self._names if name in sys.modules}
        taken = {name for name, place in places.items() if place and not is_installed(place)}
        return [name for name in [*sys.modules] if name.partition(".")[0] in taken] if taken else []

    def _owns(self, module: ModuleType, usual: list[str]) -> bool:
        """A module is the agent's if the nearest folder to import it from is."""
        place = _place(module)
        if not place or is_installed(place):
            return False
        folders = [*self._roots, *map(os.path.abspath, usual)]
        nearest = max((each for each in folders if is_under(place, each)), key=len, default=None)
        return nearest in self._roots


def _modules_in(folders: list[str]) -> set[str]:
    return {module.name for module in pkgutil.iter_modules(folders)} - {"__main__"}


@cache
def _is_standard(entry: str) -> bool:
    within = any(is_under(str(entry), folder) for folder in file_reads.standard_folders())
    return within and not str(entry).endswith("-packages")


def _place(module: ModuleType) -> str | None:
    """Return a module's file, or a folder of a package that has none. Nothing lazy is woken."""
    facts = getattr(module, "__dict__", {})
    place = facts.get("__file__")
    if place is None:
        with suppress(Exception):  # a module may hold anything
            place = next(iter(facts["__path__"]))
    return os.path.abspath(place) if isinstance(place, str) else None


@contextmanager
def _printing_to_stderr() -> Iterator[None]:
    """What an agent prints must not spoil a command's JSON, even from C or another program."""
    with ExitStack() as undo:
        with suppress(OSError):  # there may be no such descriptors
            _flush()
            kept = os.dup(1)
            undo.callback(os.close, kept)
            os.dup2(2, 1)
            undo.callback(os.dup2, kept, 1)
            undo.callback(_flush)
        with redirect_stdout(sys.stderr):
            yield


def _print(*words: object, **settings: Any) -> None:
    """For what its modules print between turns: from a thread of their own, or at exit."""
    print(*words, **{"file": sys.stderr, **settings})


def _flush() -> None:
    with suppress(OSError, ValueError):
        if sys.__stdout__:
            sys.__stdout__.flush()
    _c_flush()(None)


@cache
def _c_flush() -> Callable[[None], object]:
    try:
        import ctypes

        return ctypes.CDLL("ucrtbase" if sys.platform == "win32" else None).fflush
    except (ImportError, OSError, AttributeError):
        return lambda stream: None
