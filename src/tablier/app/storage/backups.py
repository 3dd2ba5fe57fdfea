"""A copy of the database that is whole, even while a server writes to it."""

import sqlite3
import tempfile
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from tablier.app.storage import database
from tablier.core import disk
from tablier.core.errors import SystemFailure, TablierError
from tablier.core.language import _
from tablier.records.files import no_room


def refuse_the_database(folder: Path, path: Path) -> None:
    if path.resolve().parent == folder.resolve() and path.name.startswith(database.FILE_NAME):
        raise TablierError(_("That is the database itself. Choose another file."))


def back_up(folder: Path, path: Path, make_way: Callable[[Path], None]) -> int:
    """Write a checked copy, readable by its owner alone. Return how many matches it holds."""
    source = folder / database.FILE_NAME
    refuse_the_database(folder, path)
    try:
        with (
            closing(database.reader(folder)) as live,
            tempfile.TemporaryDirectory(dir=path.parent, prefix=".backup-") as scratch,
        ):
            partial = Path(scratch, "copy")
            partial.touch(database.PRIVATE)
            with closing(sqlite3.connect(partial)) as copy:
                live.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")  # so that it is one file
                database.require_sound(copy)
                (count,) = copy.execute("SELECT count(*) FROM matches").fetchone()
            make_way(path)
            disk.replace(partial, path)
    except (OSError, sqlite3.Error) as error:
        if database.is_full(error, path.parent):
            raise no_room(path) from error
        if database.code_of(error) == sqlite3.SQLITE_CORRUPT:
            raise SystemFailure(f"{source}: {database.how_to_rescue()}") from error
        sentence = _("Cannot back up {source} to {path}: {reason}.")
        reason = getattr(error, "strerror", None) or error
        raise TablierError(sentence.format(source=source, path=path, reason=reason)) from error
    return int(count)
