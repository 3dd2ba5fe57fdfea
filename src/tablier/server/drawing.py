"""Drawing, in processes of its own: it is all Python, and would hold up moves from a thread.

The standard pool will not do, as it cannot end a worker that hangs.
"""

import asyncio
import gc
import os
import pickle
import signal
import subprocess
import sys
import traceback
import zlib
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any, TypeVar

from tablier.app.host import RETRY_SECONDS, log
from tablier.app.refusals import Refused
from tablier.core.errors import TablierError
from tablier.core.language import _, current, speaking
from tablier.core.registry import admitting, guests
from tablier.search.parts.threads import cores
from tablier.server.limits import MOST_QUEUED, SOCKETS_EACH
from tablier.server.threads import Turns

T = TypeVar("T")

MOST_PROCESSES = 4
NICENESS = 5  # behind moves, and ahead of thinking
PATIENCE = (10, 30)  # seconds for an answer: at first, and from a new process
COLLECTION_THRESHOLDS = 30_000, 5, 20  # at Python's own, collecting takes an eighth of the time
START = "from tablier.server.drawing import serve; serve()"


class DrawingProcess:
    """One process, started on first need and again if it dies or hangs. It ends with its input."""

    def __init__(self) -> None:
        self._turns = Turns(1, SOCKETS_EACH + MOST_QUEUED)
        self._process: asyncio.subprocess.Process | None = None
        self._asking: asyncio.Task[Any] | None = None
        self._closed = False

    async def draw(self, choose: Callable[[], Callable[[], T]], *, later: bool = False) -> T:
        """Run a module's function there. Its arguments, its result and its refusals are pickled.

        It is chosen only when its turn has come.
        """
        async with self._turns.taken(later=later):
            if self._asking and not self._asking.done():  # for a caller who has left
                await asyncio.wait([self._asking])
            self._asking = asyncio.create_task(self._ask(pickle.dumps((current(), choose()))))
            failed, result = await asyncio.shield(self._asking)
        if failed:
            raise result
        drawn: T = result
        return drawn

    async def close(self) -> None:
        self._closed = True
        await self._dismiss()  # first, as a question may be waiting for it
        if self._asking:
            await asyncio.wait([self._asking])
            await self._dismiss()  # one that was only starting

    async def _ask(self, question: bytes) -> Any:
        for seconds in PATIENCE:
            if self._closed:
                break
            try:
                async with asyncio.timeout(seconds):
                    return await self._exchange(question)
            except (OSError, EOFError, pickle.UnpicklingError) as error:
                late = isinstance(error, TimeoutError)
                what = f"gave no answer in {seconds} seconds" if late else "ended"
                if not self._closed:
                    log.warning("A drawing process %s, and is started again.", what)
                await self._dismiss()
        sentence = _("The server could not draw the board.")
        return True, Refused(503, "not-drawn", sentence, RETRY_SECONDS)

    async def _exchange(self, question: bytes) -> Any:
        if self._process is None:
            paths = {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
            self._process = await asyncio.create_subprocess_exec(
                *[sys.executable, "-P", "-c", START],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | paths,
            )
            question = pickle.dumps(guests()) + question  # the games from files, with their text
        questions, answers = self._process.stdin, self._process.stdout
        assert questions and answers
        questions.write(question)
        return pickle.loads(await answers.readexactly(int.from_bytes(await answers.readexactly(8))))

    async def _dismiss(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()


class DrawingPool:
    def __init__(self) -> None:
        self._processes = [DrawingProcess() for _each in range(min(cores(), MOST_PROCESSES))]

    def process_for(self, subject: str) -> DrawingProcess:
        """Return the same process for the same match or game, as it remembers what it replayed."""
        return self._processes[zlib.crc32(subject.encode(errors="replace")) % len(self._processes)]

    async def close(self) -> None:
        for process in self._processes:
            await process.close()


def serve() -> None:
    """The drawing process."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then ends this
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb", buffering=0)
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # a game may print
    gc.set_threshold(*COLLECTION_THRESHOLDS)
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    with (
        suppress(EOFError, pickle.UnpicklingError, BrokenPipeError),
        admitting(pickle.load(sys.stdin.buffer)),
    ):
        while True:
            _answer(sys.stdin.buffer, answers)


def _answer(questions: IO[bytes], answers: IO[bytes]) -> None:
    language, work = pickle.load(questions)
    try:
        with speaking(language):
            answer = pickle.dumps((False, work()))
    except (Refused, TablierError) as refusal:
        answer = pickle.dumps((True, refusal))
    except Exception:  # a plug-in's painter may fail in any way, and the server logs it
        answer = pickle.dumps((True, RuntimeError(traceback.format_exc())))
    view = memoryview(len(answer).to_bytes(8) + answer)
    while view:
        view = view[answers.write(view) :]
