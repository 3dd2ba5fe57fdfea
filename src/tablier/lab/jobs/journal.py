"""Keeps a run's finished work on disk, so that the run can go on after any way of stopping.

A journal is text. Its first line is JSON: the format, what the run is, and its seed. Each later
line is a checksum, then `[stage, first number, [results]]` in JSON. A line that fails its checksum,
as one cut short by a crash does, is passed over, and its work is done again. Stage 0 holds
the user's files that the results depend on, each as `[path, digest]`, ahead of those results.
"""

import hashlib
import io
import os
import pickle
import sys
import time
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any

import msgspec

from tablier.bots.sources import ABSENT, Sources, digest
from tablier.core.errors import TablierError, named
from tablier.core.game import Game
from tablier.core.language import _
from tablier.filegames import loader
from tablier.records import files

FORMAT = "tablier-journal 1"
LOADER = b"tablier.plain.files"  # part of the format: it goes into the digest of a game from a file
LONGEST_HEADING = 2**20
SYNC_SECONDS = 2  # the most work that a power cut can lose; a crash loses none


class _Heading(msgspec.Struct):
    format: str
    run: dict[str, Any]
    seed: int


_LINES = msgspec.json.Decoder(tuple[int, int, list[msgspec.Raw]])
_SOURCES = msgspec.json.Decoder(tuple[str, str | None])


class Outdated(TablierError):
    """A journal is this run's, but its results may come from files that have changed since."""


def describe(run: Mapping[str, object]) -> bytes:
    """Return what tells a run from all others: JSON of the facts given, and Tablier's version.

    A `Game` may be among them. It stands for its options and, if it pickles that, its source.
    """
    facts = {**run, "tablier": version("tablier")}
    return msgspec.json.encode(facts, enc_hook=_game_facts, order="sorted")


def _game_facts(game: object) -> object:
    if not isinstance(game, Game):
        raise NotImplementedError(type(game))
    pickler = pickle.Pickler(stream := io.BytesIO(), protocol=5)
    pickler.fast = True  # or the bytes would depend on which equal strings are one object
    pickler.dump(game)
    whole = hashlib.sha256(_with_the_formats_loader(stream.getvalue())).hexdigest()
    return {"name": game.name, "options": game.defining_options(), "digest": whole}


def _with_the_formats_loader(pickled: bytes) -> bytes:
    """A game from a file pickles its loader's module first, and no journal may depend on that."""
    ours = loader.__name__.encode()
    head, size, length, rest = pickled[:3], pickled[3:11], pickled[12], pickled[13:]
    if rest[:length] != ours:
        return pickled
    frame = int.from_bytes(size, "little") - len(ours) + len(LOADER)
    name = pickle.SHORT_BINUNICODE + bytes([len(LOADER)]) + LOADER
    return head + frame.to_bytes(8, "little") + name + rest[length:]


def run_of(path: Path) -> dict[str, Any]:
    """Return the facts of the run whose journal a file is, or none."""
    with suppress(OSError):
        if path.is_file() and (found := _heading(_first_line(path))):
            return found.run
    return {}


def is_begun(path: Path, run: bytes) -> bool:
    """Return whether a file is the journal of this run, from `describe`, with some work in it."""
    try:
        if not path.is_file():
            return False
        line = _first_line(path)
        found = _heading(line)
        worked = path.stat().st_size > len(line)
    except OSError:
        return False
    return worked and found is not None and not _differences(found, msgspec.json.decode(run))


def _first_line(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.readline(LONGEST_HEADING)


def _heading(line: bytes) -> _Heading | None:
    try:
        found = msgspec.json.decode(line, type=_Heading)
    except (ValueError, RecursionError):
        return None
    # This line has no checksum, but a seed that the user gave stands in it twice.
    sound = 0 <= found.seed < 2**64 and found.run.get("seed") in (None, found.seed)
    return found if sound and found.format == FORMAT else None


def _differences(found: _Heading, run: dict[str, Any]) -> list[str]:
    """Return the facts in which a run is another. It may name the seed that was drawn, or none."""
    kept = found.run | {"seed": found.seed}
    run = run | {"seed": found.seed if run.get("seed") is None else run["seed"]}
    return sorted(key for key in kept | run if kept.get(key, ...) != run.get(key, ...))


def outdated(path: Path, sources: Sources) -> str | None:
    """Return why a journal's results cannot be trusted with the user's files as they are, if so.

    `sources` are the files that the run is known to need before it starts.
    """
    kept = _sources(path)
    written = {name for name, held in kept if held is None}
    for name, held in sorted(each for each in kept if each[0] not in written):
        if digest(name) != held:
            sentence = _("{file} has changed since the results in {path} were made.")
            return sentence.format(file=named(name), path=path)
    known = {name for name, _held in kept}
    for name, held in sources.items():
        if held not in (None, ABSENT) and _text(name) not in known:
            sentence = _("{path} does not show that its results were made with {file} as it is.")
            return sentence.format(file=named(name), path=path)
    return None


def _sources(path: Path) -> set[tuple[str, str | None]]:
    try:
        return {_SOURCES.decode(each) for _first, line in _batches(path, 0) for each in line}
    except (ValueError, RecursionError):
        raise _foreign(path) from None


def _text(name: str) -> str:
    """A path that is not Unicode becomes one that leads nowhere, and so counts as changed."""
    return name.encode(errors="replace").decode()


def _batches(path: Path, stage: int) -> Iterator[tuple[int, list[bytes]]]:
    mark = b"[%d," % stage
    with path.open("rb") as file:
        for line in file:
            check, _space, body = line.rstrip(b"\n").partition(b" ")
            if body.startswith(mark) and check == _checksum(body):
                _stage, first, results = _LINES.decode(body)
                yield first, list(map(bytes, results))


def _foreign(path: Path, differences: Sequence[str] = ()) -> TablierError:
    sentence = _("{path} is not the journal of this run. Choose another file.")
    if differences:
        sentence = _(
            "{path} is not the journal of this run: they differ in {facts}. Choose another file."
        )
    return TablierError(sentence.format(path=path, facts=", ".join(map(named, differences[:5]))))


class Journal:
    """An open journal, which one process holds at a time. `Runner` reads and writes it."""

    def __init__(
        self,
        path: Path,
        run: bytes,
        seed: int,
        *,
        fresh: bool = False,
        sources: Sources | None = None,
    ) -> None:
        """Go on with the journal of this run, from `describe`, or begin one with this seed.

        `fresh` moves the run's earlier work to `backup`. `sources` are as for `outdated`. Raises
        TablierError, and leaves the file as it is, if that holds anything else, is `Outdated`, is
        in use or cannot be written.
        """
        self.path, self.seed, self.resumed, self.empty = path, seed, False, True
        self.backup: Path | None = None
        self._given = sources or {}
        self._noted: set[tuple[str, str | None]] = set()
        self._synced = time.monotonic()
        with files.writing(path):
            if path.exists() and not path.is_file():
                raise _foreign(path)
            self._file = path.open("a+b", buffering=0)
            try:
                self._lock()
                self._begin(msgspec.json.decode(run), fresh)
            except BaseException:
                self._file.close()
                raise

    def _lock(self) -> None:
        if sys.platform != "win32":
            import fcntl

            try:
                fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                sentence = _("Another run is using the journal {path}.")
                raise TablierError(sentence.format(path=self.path)) from None

    def _begin(self, run: dict[str, Any], fresh: bool) -> None:
        line = _first_line(self.path)
        heading = msgspec.json.encode(_Heading(FORMAT, run, self.seed)) + b"\n"
        unseeded = heading.rstrip(b"0123456789}\n")
        torn = not line.endswith(b"\n") and unseeded.startswith(line[: len(unseeded)])
        if not torn:
            if (found := _heading(line)) is None:
                raise _foreign(self.path)
            differences = _differences(found, run)
            # An earlier release noted fewer facts of the same command.
            if differences and not (fresh and {"seed", *found.run}.isdisjoint(differences)):
                raise _foreign(self.path, differences)
            if self.path.stat().st_size > len(line):
                if not fresh:
                    self._resume(found.seed)
                    return
                self.backup = files.set_aside(self.path)
        self._file.truncate(0)
        self._write(heading)

    def _resume(self, seed: int) -> None:
        if reason := outdated(self.path, self._given):
            raise Outdated(reason)
        self.seed, self.resumed, self.empty, self._noted = seed, True, False, _sources(self.path)
        self._file.seek(-1, os.SEEK_END)
        if self._file.read(1) != b"\n":
            self._write(b"\n")

    def replay(self, stage: int) -> Iterator[tuple[int, list[bytes]]]:
        """Yield each batch of a stage, in the order kept: its first number, and its results."""
        return _batches(self.path, stage)

    def keep(self, stage: int, first: int, results: Sequence[bytes], sources: Sources) -> None:
        """Add the results, in JSON, of the tasks from `first` on, which read these files."""
        needed = {(_text(name), held) for name, held in [*self._given.items(), *sources.items()]}
        if new := needed - self._noted:
            self._add(0, 0, sorted(map(msgspec.json.encode, new)))
            self._noted |= new
        self._add(stage, first, results)

    def _add(self, stage: int, first: int, results: Sequence[bytes]) -> None:
        body = b"[%d,%d,[%s]]" % (stage, first, b",".join(results))
        self.empty = False
        with files.writing(self.path):
            self._write(b"%s %s\n" % (_checksum(body), body))
            if time.monotonic() > self._synced + SYNC_SECONDS:
                os.fsync(self._file.fileno())
                self._synced = time.monotonic()

    def _write(self, data: bytes) -> None:
        while data:
            data = data[self._file.write(data) :]

    def close(self, *, remove: bool = False) -> None:
        self._file.close()
        if remove:
            with suppress(OSError):
                self.path.unlink()


def _checksum(body: bytes) -> bytes:
    return b"%08x" % zlib.crc32(body)
