"""The `tablier` command in a process of its own."""

import os
import pty
import select
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

COMMAND = [sys.executable, "-m", "tablier"]
PATIENCE = 60  # seconds; only a test that fails waits so long


def run(*arguments, typed=b"", **environment):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=typed,
        capture_output=True,
        env=os.environ | environment,
        timeout=PATIENCE,
    )


class Terminal:
    """The near end of a pseudo-terminal, with a command at the far end."""

    def __init__(self, process, near):
        self.process, self._near, self._unread = process, near, b""

    def type(self, text):
        os.write(self._near, text.encode())

    def until(self, text):
        """Return what is shown from the last call up to this text."""
        while text.encode() not in self._unread:
            assert select.select([self._near], [], [], PATIENCE)[0], self._unread
            self._unread += os.read(self._near, 65536)
        shown, found, self._unread = self._unread.partition(text.encode())
        return (shown + found).decode()

    def until_it_waits(self):
        """Python's line editor misses a signal that comes between its prompt and its first read."""
        status, deadline = Path(f"/proc/{self.process.pid}/stat"), time.monotonic() + PATIENCE
        while status.exists() and status.read_text().rpartition(")")[2].split()[0] != "S":
            assert time.monotonic() < deadline

    def signal(self, number):
        """Send a signal as a terminal does, to the command and its workers."""
        os.killpg(self.process.pid, number)

    def status(self):
        return self.process.wait(PATIENCE)


@contextmanager
def terminal(*arguments):
    near, far = pty.openpty()
    process = subprocess.Popen(
        [*COMMAND, *map(str, arguments)],
        stdin=far,
        stdout=far,
        stderr=far,
        env=os.environ | {"TERM": "xterm", "NO_COLOR": "1"},
        start_new_session=True,
        # A test run that a shell put in the background would pass on its deafness to Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        yield Terminal(process, near)
    finally:
        if process.poll() is None:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        os.close(near)
        os.close(far)
