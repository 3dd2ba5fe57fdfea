"""Runs a target's cases, and keeps one example of each kind of fault."""

import re
import signal
import traceback
from collections import Counter
from contextlib import contextmanager
from random import Random

from tablier import TablierError

LONGEST_MESSAGE = 500
HANG_SECONDS = 20  # of CPU time, where a case takes milliseconds


class Case:
    """One try. Its generator depends on the seed, the target and the case's number alone."""

    def __init__(self, seed, folder, counts):
        self.rng, self.folder, self._counts, self.noted = Random(seed), folder, counts, ""

    def note(self, *given):
        """Say what is being tried. It goes to a file too, as the checked build ends at a fault."""
        self.noted = ascii(given)
        (self.folder / "last-input").write_text(self.noted)

    def attempt(self, read, *arguments):
        """Return what a reader makes of some input, or None if it refuses with a clear message."""
        try:
            result = read(*arguments)
        except TablierError as error:
            return self.refused(str(error))
        self.accepted()
        return result

    def accepted(self):
        self._counts["accepted"] += 1

    def refused(self, message):
        message = message.replace(str(self.folder), "")
        assert " " in message and len(message) < LONGEST_MESSAGE, ascii(message[:200])
        assert re.sub("[\xa0\u202f]", "", message).isprintable(), ascii(message)  # French spaces
        self._counts["refused"] += 1


def run(target, seed, cases, folder):
    """Return how many inputs were accepted and refused, and a report of each kind of fault."""
    counts, faults = Counter(), {}
    for number in range(cases):
        case = Case(f"{seed} {number}", folder, counts)
        try:
            with _watchdog():
                target(case)
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            kind = type(error), frames[-1].filename, frames[-1].lineno
            trace = "".join(traceback.format_exception(error, limit=-5, chain=False))
            faults.setdefault(kind, f"Case {number}: {case.noted[:1500]}\n{trace[-2500:]}")
    return counts, list(faults.values())


@contextmanager
def _watchdog():
    def bark(*_frame):
        raise RuntimeError("it hangs")

    before = signal.signal(signal.SIGVTALRM, bark)
    signal.setitimer(signal.ITIMER_VIRTUAL, HANG_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)
