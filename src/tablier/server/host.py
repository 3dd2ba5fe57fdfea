"""The application's host on a network: threads, drawing processes and limits."""

import hmac
import math
import secrets
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import ParamSpec, TypeVar

from tablier.app.host import Job, Sharing
from tablier.search.parts.threads import cores
from tablier.server.addresses import Site
from tablier.server.drawing import DrawingPool
from tablier.server.limits import Limits, client
from tablier.server.phones import Phones
from tablier.server.threads import FairPool, ThreadPool

P = ParamSpec("P")
T = TypeVar("T")

THINKING_NICENESS = 15


class ServerHost:
    def __init__(self, site: Site, port: int, folder: Path) -> None:
        self.site, self.abandoned_after, self._port = site, site.abandoned_after, port
        self.limits, self.phones, self._drawing = Limits(), Phones(site, folder), DrawingPool()
        self.voucher = secrets.token_hex(16)  # for the host's own terminal and browser alone
        threads = max(cores(), 2)
        self._pools = {  # in the order in which they are closed
            Job.COACH: FairPool("coach", threads, THINKING_NICENESS),
            Job.BOT: FairPool("bot", threads, THINKING_NICENESS, math.inf),
            Job.BULK: FairPool("bulk", 1, 0),
            Job.READING: FairPool("reading", 2, 0),
            Job.PICTURES: FairPool("pictures", 1, 0),
            Job.DISK: ThreadPool("disk", 1),
        }

    async def run(self, job: Job, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await self._pools[job].run(work, *args, **kwargs)

    async def think(
        self, job: Job, game: str, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return await self.run(job, work, *args, **kwargs)

    async def draw(
        self, subject: str, choose: Callable[[], Callable[[], T]], *, later: bool = False
    ) -> T:
        return await self._drawing.process_for(subject).draw(choose, later=later)

    def allow_matches(self, count: int) -> None:
        self.limits.new_matches(count)

    def allow_message(self) -> None:
        self.limits.request()

    def socket(self) -> AbstractContextManager[None]:
        return self.limits.socket()

    def sharing(self) -> Sharing:
        return "phones" if self.is_local() and self.site.on_loopback else "links"

    def is_local(self) -> bool:
        return client.get() is None

    def place(self) -> str:
        return self.site.public or str(self._port)

    def vouches(self, voucher: str) -> bool:
        return hmac.compare_digest(voucher.encode(errors="replace"), self.voucher.encode())

    async def close(self) -> None:
        await self.phones.close()
        await self._drawing.close()
        for pool in self._pools.values():
            pool.close()
