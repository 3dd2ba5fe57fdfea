"""Keeps a run's finished work on disk, so that the run can go on after any way of stopping.

A journal is text. Its first line is JSON: the format, what the run is, and its seed. Each later
line is a checksum, then `[stage, first number, [results]]` in JSON. A line that fails its checksum,
as one cut short by a crash does, is passed over, and its work is done again.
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

from tablier.core.errors import TablierError
from tablier.core.game import Game
from tablier.core.language import _
from tablier.records import files

FORMAT = "tablier-journal 1"
LONGEST_HEADING = 2**20
SYNC_SECONDS = 2  # the most work that a power cut can lose; a crash loses none


class _Heading(msgspec.Struct):
    format: str
    run: Any
    seed: int


_LINES = msgspec.json.Decoder(tuple[int, int, list[msgspec.Raw]])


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
    digest = hashlib.sha256(stream.getvalue()).hexdigest()
    return {"name": game.name, "options": game.options, "digest": digest}


class Journal:
    """An open journal, which one process holds at a time. `Runner` reads and writes it."""

    def __init__(self, path: Path, run: bytes, seed: int, *, fresh: bool = False) -> None:
        """Go on with the journal of this run, from `describe`, or begin one with this seed.

        `fresh` drops the run's earlier work. Raises TablierError, and leaves the file as it is,
        if that holds anything else, is in use or cannot be written.
        """
        self.path, self.seed, self.resumed, self.empty = path, seed, False, True
        self._synced = time.monotonic()
        with files.writing(path):
            if path.exists() and not path.is_file():
                raise self._foreign()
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

    def _begin(self, run: object, fresh: bool) -> None:
        with self.path.open("rb") as file:
            line = file.readline(LONGEST_HEADING)
        heading = msgspec.json.encode(_Heading(FORMAT, run, self.seed)) + b"\n"
        unseeded = heading.rstrip(b"0123456789}\n")
        torn = not line.endswith(b"\n") and unseeded.startswith(line[: len(unseeded)])
        if not torn:
            try:
                found = msgspec.json.decode(line, type=_Heading)
            except (ValueError, RecursionError):
                raise self._foreign() from None
            if (found.format, found.run) != (FORMAT, run) or not 0 <= found.seed < 2**64:
                raise self._foreign()
            # This line has no checksum, but a seed that the user gave stands in it twice.
            if isinstance(run, dict) and run.get("seed") is not None and found.seed != self.seed:
                raise self._foreign()
            if not fresh and self.path.stat().st_size > len(line):
                self.seed, self.resumed, self.empty = found.seed, True, False
                self._file.seek(-1, os.SEEK_END)
                if self._file.read(1) != b"\n":
                    self._write(b"\n")
                return
        self._file.truncate(0)
        self._write(heading)

    def _foreign(self) -> TablierError:
        sentence = _("{path} is not the journal of this run. Choose another file.")
        return TablierError(sentence.format(path=self.path))

    def replay(self, stage: int) -> Iterator[tuple[int, list[bytes]]]:
        """Yield each batch of a stage, in the order kept: its first number, and its results."""
        mark = b"[%d," % stage
        with self.path.open("rb") as file:
            for line in file:
                check, _space, body = line.rstrip(b"\n").partition(b" ")
                if body.startswith(mark) and check == _checksum(body):
                    _stage, first, results = _LINES.decode(body)
                    yield first, list(map(bytes, results))

    def keep(self, stage: int, first: int, results: Sequence[bytes]) -> None:
        """Add the results, in JSON, of the tasks from `first` on."""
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
