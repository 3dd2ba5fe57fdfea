"""Using the database, and what its failures mean to people."""

import asyncio
import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from threading import Event
from typing import ParamSpec, TypeVar

from tablier.app.host import RETRY_SECONDS, Host, Job, log
from tablier.app.refusals import Refused
from tablier.app.storage import database
from tablier.core.language import _

P = ParamSpec("P")
T = TypeVar("T")

DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class Disk:
    def __init__(self, folder: Path, host: Host) -> None:
        self._folder, self._host, self._damaged = folder, host, False
        self.closing = Event()  # for long work to heed
        self._checking: asyncio.Future[None] | None = None

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Raises Refused if the database fails."""
        try:
            return await self._host.run(Job.DISK, work, *args, **kwargs)
        except sqlite3.Error as error:
            raise self._refusal(error) from error

    def check_pages(self) -> asyncio.Future[None]:
        """Read the whole database once, beside the work of the server."""
        self._checking = self._checking or asyncio.ensure_future(
            self._host.run(Job.BULK, self._check)
        )
        return self._checking

    async def require_sound(self) -> None:
        await asyncio.shield(self.check_pages())
        if self._damaged:
            raise _damaged()

    def _check(self) -> None:
        try:
            with closing(database.connected(self._folder / database.FILE_NAME, "mode=ro")) as own:
                own.set_progress_handler(self.closing.is_set, 100_000)
                database.require_sound(own)
        except sqlite3.Error as error:
            if database.code_of(error) in DAMAGE:
                self._refusal(error)

    def _refusal(self, error: sqlite3.Error) -> Refused:
        if database.code_of(error) in DAMAGE:
            if not self._damaged:
                log.error("%s (%s)", database.how_to_rescue(), error)
            self._damaged = True
            return _damaged()
        log.error("The database failed: %s", error)
        if database.is_full(error, self._folder):
            sentence = _("The server's disk is full, so this was not saved. Nothing is lost.")
            return Refused(503, "disk-full", sentence, RETRY_SECONDS)
        sentence = _("The server could not use its disk, so nothing has changed: {reason}.")
        return Refused(503, "not-saved", sentence.format(reason=error), RETRY_SECONDS)


def _damaged() -> Refused:
    return Refused(503, "damaged-database", database.how_to_rescue())
