"""The application's host in a browser: one worker answers moves, and another thinks."""

import asyncio
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from typing import ParamSpec, Protocol, TypeVar

from tablier.app.host import RETRY_SECONDS, InlineHost, Job
from tablier.app.refusals import Refused
from tablier.core.language import _
from tablier.search.parts.threads import Deadline
from tablier.site.device import thinking

P = ParamSpec("P")
T = TypeVar("T")

LOOK_SECONDS = 0.05  # between looks at whether a thought is still wanted

# Set once the page that sent this request has gone.
abandoned = ContextVar[asyncio.Event | None]("abandoned", default=None)


class Buffer(Protocol):
    def to_bytes(self) -> bytes: ...


class Scripts(Protocol):
    """What `scripts/host.js` lends."""

    def keep(self) -> Awaitable[str]:
        """Store the database. Return nothing; or the name of an error, with the file as it was."""

    def think(self, game: str, question: bytes) -> Awaitable[Buffer]: ...

    def dismiss(self) -> None:
        """Interrupt the thinking worker."""

    def speak(self, language: str) -> None:
        """Remember the language that was chosen."""


class DeviceHost(InlineHost):
    def __init__(self, scripts: Scripts) -> None:
        self._scripts, self._disk, self._thinker = scripts, asyncio.Lock(), asyncio.Lock()

    async def run(self, job: Job, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        if job is not Job.DISK:
            return await super().run(job, work, *args, **kwargs)
        async with self._disk:
            try:
                return work(*args, **kwargs)
            finally:
                if failure := await self._scripts.keep():
                    raise _not_kept(failure)

    async def think(
        self, job: Job, game: str, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        # A bot's task outlives the request that began it, and has a `Deadline` of its own.
        gone = abandoned.get() if job is Job.COACH else None
        stop = next((each for each in args if isinstance(each, Deadline)), gone)
        async with self._thinker:
            if gone and gone.is_set():
                raise thinking.unwanted()
            asked = self._scripts.think(game, thinking.question(work, args, kwargs))
            answer = asyncio.ensure_future(asked)
            while not (answer.done() or (stop and stop.is_set())):
                await asyncio.wait([answer], timeout=LOOK_SECONDS)
            if not answer.done():
                self._scripts.dismiss()
            try:
                found = (await answer).to_bytes()
            except Exception as error:  # its part could not be fetched, or it ran out of memory
                sentence = _("This device could not finish thinking. Check the connection.")
                raise Refused(503, "not-thought", sentence, RETRY_SECONDS) from error
        result: T = thinking.result(found)
        return result


def _not_kept(failure: str) -> Refused:
    if failure == "QuotaExceededError":
        sentence = _(
            "This browser's storage is full, so this was not saved. Nothing is lost. Make room on"
            " the device, and try again."
        )
        return Refused(503, "disk-full", sentence, RETRY_SECONDS)
    sentence = _("This browser refused to store that, so nothing has changed: {reason}.")
    return Refused(503, "not-saved", sentence.format(reason=failure), RETRY_SECONDS)
