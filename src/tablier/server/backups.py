"""A copy of the database that is whole, even while a server writes to it."""

import os
import sqlite3
import tempfile
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from tablier.core.errors import TablierError
from tablier.core.language import _
from tablier.server import schema


def back_up(folder: Path, path: Path, make_way: Callable[[Path], None]) -> int:
    """Write a checked copy, readable by its owner alone. Return how many matches it holds."""
    source = folder / schema.FILE_NAME
    if path.resolve().parent == folder.resolve() and path.name.startswith(schema.FILE_NAME):
        raise TablierError(_("That is the database itself. Choose another file."))
    try:
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".backup-") as scratch:
            partial = Path(scratch, "copy")
            partial.touch(0o600)
            with (
                closing(sqlite3.connect(source)) as live,
                closing(sqlite3.connect(partial)) as copy,
            ):
                live.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")  # so that it is one file
                if (fault := copy.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
                    raise sqlite3.DatabaseError(fault)
                (count,) = copy.execute("SELECT count(*) FROM matches").fetchone()
            make_way(path)
            os.replace(partial, path)
    except (OSError, sqlite3.Error) as error:
        sentence = _("Cannot back up {source} to {path}: {reason}.")
        reason = getattr(error, "strerror", None) or error
        raise TablierError(sentence.format(source=source, path=path, reason=reason)) from error
    return int(count)
