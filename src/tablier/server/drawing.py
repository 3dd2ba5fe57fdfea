"""Drawing, in processes of its own: it is all Python, and would hold up moves from a thread.

The standard pool will not do, as it cannot end a worker that hangs.
"""

import gc
import math
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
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
from tablier.server.threads import FairPool

T = TypeVar("T")

MOST_PROCESSES = 4
NICENESS = 5  # behind moves, and ahead of thinking
PATIENCE = (10, 30)  # seconds for an answer: at first, and from a new process
WATCH_SECONDS = 0.5
COLLECTION_THRESHOLDS = 30_000, 5, 20  # at Python's own, collecting takes an eighth of the time
START = "from tablier.server.drawing import serve; serve()"


class DrawingProcess(FairPool):
    """One process, started on first need and again if it dies or hangs. It ends with its input."""

    def __init__(self) -> None:
        super().__init__("drawing", 1, 0, SOCKETS_EACH + MOST_QUEUED)
        self._process: subprocess.Popen[bytes] | None = None
        self._deadline, self._closed = math.inf, False

    async def draw(self, choose: Callable[[], Callable[[], T]]) -> T:
        """Run a module's function there. Its arguments, its result and its refusals are pickled.

        It is chosen only when its turn has come, from another thread.
        """
        failed, result = await self.run(lambda: self._ask(pickle.dumps((current(), choose()))))
        if failed:
            raise result
        drawn: T = result
        return drawn

    def close(self) -> None:
        self._closed = True
        if process := self._process:
            process.kill()  # first, as the thread may be waiting for it
        super().close()
        self._dismiss()

    def _ask(self, question: bytes) -> Any:
        for seconds in PATIENCE:
            if self._closed:
                break
            self._deadline = time.monotonic() + seconds
            try:
                return self._exchange(question)
            except (OSError, EOFError, pickle.UnpicklingError):
                late = time.monotonic() > self._deadline
                if not self._closed:
                    what = f"gave no answer in {seconds} seconds" if late else "ended"
                    log.warning("A drawing process %s, and is started again.", what)
                self._dismiss()
            finally:
                self._deadline = math.inf
        raise Refused(503, "not-drawn", _("The server could not draw the board."), RETRY_SECONDS)

    def _watch(self, process: "subprocess.Popen[bytes]") -> None:
        while process is self._process:
            if self._closed or time.monotonic() > self._deadline:
                process.kill()
            time.sleep(WATCH_SECONDS)

    def _exchange(self, question: bytes) -> Any:
        if self._process is None:
            paths = {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", START],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | paths,
            )
            threading.Thread(target=self._watch, args=[self._process], daemon=True).start()
            question = pickle.dumps(guests()) + question  # the games from files, with their text
        assert self._process.stdin and self._process.stdout
        self._process.stdin.write(question)
        self._process.stdin.flush()
        return pickle.load(self._process.stdout)

    def _dismiss(self) -> None:
        if self._process:
            self._process.kill()
            with suppress(OSError, ValueError):  # what was left unsent cannot be flushed
                self._process.communicate()
            self._process = None


class DrawingPool:
    def __init__(self) -> None:
        self._processes = [DrawingProcess() for _each in range(min(cores(), MOST_PROCESSES))]

    def process_for(self, subject: str) -> DrawingProcess:
        """Return the same process for the same match or game, as it remembers what it replayed."""
        return self._processes[zlib.crc32(subject.encode(errors="replace")) % len(self._processes)]

    def close(self) -> None:
        for process in self._processes:
            process.close()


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
    view = memoryview(answer)
    while view:
        view = view[answers.write(view) :]
