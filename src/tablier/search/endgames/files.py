"""Builds endgame tables on first need, and keeps them in the user's cache folder.

A file is one line, `tablier tables FORMAT NAME CRC32`, and then the bytes. One that fails the
check is built again.
"""

import atexit
import os
import zlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from threading import Lock, Thread

from tablier.core import disk
from tablier.core.board import Board
from tablier.core.endgames import Numbering
from tablier.core.language import _
from tablier.search.endgames.tables import Builder, Tables
from tablier.search.parts.threads import can_thread

FORMAT = 1
CHUNK = 40_000  # positions at a time: some 50 ms, between which Ctrl-C is heeded
LONGEST = 127  # turns in one layer, as a byte holds them
RUN_FOLDER = "TABLIER_RUN_TABLES"  # set by a run that cannot write to the cache, for its workers

Progress = Callable[[float], None]  # is told the share that is done

_loaded: dict[str, Tables] = {}
_building = Lock()


def _forget_builder() -> None:
    """A forked process has none of its parent's threads, so nothing would release the lock."""
    global _building
    _building = Lock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget_builder)


def path_of(numbering: Numbering) -> Path:
    from platformdirs import user_cache_path  # late, for the sake of `import tablier`

    folder = os.environ.get(RUN_FOLDER) or user_cache_path("tablier", appauthor=False)
    return Path(folder, f"{numbering.name}.tables")


def cached(numbering: Numbering) -> Tables | None:
    """Return the tables if they are in memory, or on disk and sound."""
    if numbering.name not in _loaded:
        with suppress(OSError), path_of(numbering).open("rb") as file:
            heading, data = file.readline(200), bytearray(file.read(numbering.starts[-1] + 1))
            if len(data) == numbering.starts[-1] and heading == _heading(numbering, data):
                _loaded[numbering.name] = Tables(numbering, data)
    return _loaded.get(numbering.name)


def built(
    numbering: Numbering, board: Board, threads: int, progress: Progress | None = None
) -> Tables:
    """Return the tables, building them first if need be. The board is any one of the game."""
    with _building:
        if tables := cached(numbering):
            return tables
        tables = _loaded[numbering.name] = _build(numbering, board, threads, progress)
    try:
        _save(path_of(numbering), numbering, tables)
    except OSError as error:
        _keep_for_this_run(numbering, tables, error)
    return tables


def contents(numbering: Numbering, tables: Tables) -> bytes:
    return _heading(numbering, tables.data) + tables.data


def _save(path: Path, numbering: Numbering, tables: Tables) -> None:
    draft = path.with_suffix(f".{os.getpid()}")
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        draft.write_bytes(contents(numbering, tables))
        disk.replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def _keep_for_this_run(numbering: Numbering, tables: Tables, error: OSError) -> None:
    """Leave them where the workers that this process starts will look."""
    import logging
    import tempfile

    sentence = _(
        "The endgame tables cannot be kept in {folder}: {reason}. Until they can, each run builds"
        " them again."
    )
    folder, reason = path_of(numbering).parent, error.strerror
    logging.getLogger("tablier").warning("%s", sentence.format(folder=folder, reason=reason))
    with suppress(OSError):  # they serve this process all the same
        scratch = tempfile.TemporaryDirectory(prefix="tablier-")
        atexit.register(scratch.cleanup)
        os.environ[RUN_FOLDER] = scratch.name
        _save(path_of(numbering), numbering, tables)


def soon(numbering: Numbering, board: Board) -> Tables | None:
    """Return the tables if they are ready; if not, have them built by a thread, if there is one."""
    if _building.locked():
        return None
    if not (tables := cached(numbering)) and can_thread():
        Thread(target=built, args=(numbering, board, 1), daemon=True).start()
    return tables


def _heading(numbering: Numbering, data: bytearray) -> bytes:
    return f"tablier tables {FORMAT} {numbering.name} {zlib.crc32(data):08x}\n".encode()


def _build(numbering: Numbering, board: Board, threads: int, progress: Progress | None) -> Tables:
    starts = numbering.starts
    tables = Tables(numbering, bytearray(starts[-1]))

    def settle(layer: int, turns: int, start: int) -> int:
        end = min(start + CHUNK, starts[layer + 1])
        return Builder(tables, board).settle(start, end, layer, turns)

    done = 0
    with ThreadPoolExecutor(threads) as pool:
        each = pool.map if threads > 1 and can_thread() else map  # a pool holds up the exit
        for layer in range(len(starts) - 1):
            for turns in range(1, LONGEST + 1):
                before, chunks = done, range(starts[layer], starts[layer + 1], CHUNK)
                for marked in each(partial(settle, layer, turns), chunks):
                    done += marked
                    if progress:
                        progress(done / starts[-1])
                if done == before:
                    break
            done = starts[layer + 1]
    return tables
