"""Writes changes to disk in groups, so that a slow disk costs one wait for many moves."""

import asyncio

from tablier.app.refusals import Refused
from tablier.app.storage.database_calls import Disk
from tablier.app.storage.store import Change, Store


class GroupWriter:
    def __init__(self, store: Store, disk: Disk) -> None:
        self._store, self._disk = store, disk
        self._waiting: list[Change] = []
        self._written: asyncio.Task[None] | None = None  # the writing of those that wait
        self._turn = asyncio.Lock()
        self.failing = False  # whether the last write failed

    async def write(self, change: Change) -> None:
        """Return once a change is on disk, or raise Refused."""
        self._waiting.append(change)
        if self._written is None:
            self._written = asyncio.create_task(self._flush())
        await asyncio.shield(self._written)

    async def _flush(self) -> None:
        async with self._turn:
            changes, self._waiting, self._written = self._waiting, [], None
            try:
                await self._disk.run(self._store.update, changes)
            except Refused:
                self.failing = True
                raise
            self.failing = False
