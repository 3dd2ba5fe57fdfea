"""All that differs between a server and a browser. The application makes no thread or process."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from enum import Enum, auto
from typing import Literal, ParamSpec, Protocol, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

Sharing = Literal["none", "links", "phones"]  # phones: links too, and the switch for phones

RETRY_SECONDS = 5  # after the disk, or drawing, has failed

log = logging.getLogger("tablier")


class Job(Enum):
    """Kinds of slow work. None should have to wait for another."""

    DISK = auto()  # one at a time, as the store has one connection
    READING = auto()  # replaying a match, and writing its record
    BULK = auto()  # imports, and checking the whole database
    PICTURES = auto()  # those of pages; a board in play goes to `draw`
    BOT = auto()  # this and the next go to `think`
    COACH = auto()


class Host(Protocol):
    """The methods from `allow_matches` to `is_local` are about whoever sent this request."""

    abandoned_after: float  # seconds, before a bot may take an absent player's seat

    async def run(self, job: Job, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T: ...

    async def think(
        self, job: Job, game: str, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run a bot's or the coach's work on a game. It may be done in another interpreter.

        So `work` is a module's function, and its arguments, result and refusals pickle.
        """

    async def draw(
        self, subject: str, choose: Callable[[], Callable[[], T]], *, later: bool = False
    ) -> T:
        """Run what `choose` returns once its turn has come: a module's function, which pickles.

        One subject is always drawn in the same place, which remembers what it has replayed.
        What is for `later` lets boards go first.
        """

    def allow_matches(self, count: int) -> None:
        """This and the next two raise Refused if the caller has had their share."""

    def allow_message(self) -> None: ...

    def socket(self) -> AbstractContextManager[None]: ...

    def sharing(self) -> Sharing: ...

    def is_local(self) -> bool:
        """Return whether the caller is at the computer that keeps the matches."""

    def place(self) -> str:
        """Return what changes whenever pages get another origin, and so lose their storage."""

    def vouches(self, voucher: str) -> bool:
        """Return whether this is what only the host's own browser was given."""

    async def close(self) -> None: ...


class InlineHost:
    """Does all in the event loop's own thread. It has no limits, and shares nothing."""

    abandoned_after = 0.0

    async def run(self, job: Job, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        await asyncio.sleep(0)  # or a move would be drawn only with the bot's reply
        return work(*args, **kwargs)

    async def think(
        self, job: Job, game: str, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return await self.run(job, work, *args, **kwargs)

    async def draw(
        self, subject: str, choose: Callable[[], Callable[[], T]], *, later: bool = False
    ) -> T:
        if later:
            await asyncio.sleep(0)
        return choose()()

    def allow_matches(self, count: int) -> None:
        pass

    def allow_message(self) -> None:
        pass

    def socket(self) -> AbstractContextManager[None]:
        return nullcontext()

    def sharing(self) -> Sharing:
        return "none"

    def is_local(self) -> bool:
        return True

    def place(self) -> str:
        return ""

    def vouches(self, voucher: str) -> bool:
        return False

    async def close(self) -> None:
        pass
