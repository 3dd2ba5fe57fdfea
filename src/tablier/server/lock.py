"""One server at a time uses a data folder: two would each believe their own copy of a match."""

import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import Self

from tablier.app.storage import database
from tablier.core.errors import TablierError
from tablier.core.language import _


class AlreadyRunning(TablierError):
    def __init__(self, folder: Path, address: str) -> None:
        sentence = _("Tablier already serves {folder}, at {address}. Stop it, or use --data-dir.")
        super().__init__(sentence.format(folder=folder, address=address))
        self.address = address


class FolderLock:
    """The lock is SQLite's, which works on every system and ends with the process."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._note = folder, folder / "server.txt"

    def __enter__(self) -> Self:
        database.check_version(self._folder)
        with database.opening(self._folder / "server.lock"):
            self._folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            self._lock = sqlite3.connect(self._folder / "server.lock", timeout=0)
            try:
                self._lock.execute("PRAGMA journal_mode = OFF")
                self._lock.execute("BEGIN EXCLUSIVE")
            except sqlite3.Error as error:
                self._lock.close()
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
                raise AlreadyRunning(self._folder, self._address()) from error
        return self

    def __exit__(self, *_error: object) -> None:
        self._note.unlink(missing_ok=True)
        self._lock.close()

    def announce(self, address: str) -> None:
        with suppress(OSError):  # with a full disk, matches can still be read
            self._note.write_text(address, encoding="utf-8")

    def _address(self) -> str:
        try:
            return self._note.read_text(encoding="utf-8", errors="replace")
        except OSError:
            return "?"
