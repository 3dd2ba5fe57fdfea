"""Shows that `make test-checked` tests what it claims to. These hold in its environment alone."""

import signal
import subprocess
import sys
from pathlib import Path

import pytest

import tablier

TRICALA = "board = tablier.load('tricala').opening()"
PLUG_IN = "board = tablier.load('connect_four').opening()"


def run(code):
    command = [sys.executable, "-c", f"import tablier; {code}; print('went on')"]
    return subprocess.run(command, capture_output=True, text=True)


def test_the_suite_runs_on_the_installed_wheel_with_the_plug_in():
    assert Path(tablier.__file__).resolve().is_relative_to(Path(sys.prefix).resolve())
    assert "connect_four" in tablier.names()


@pytest.mark.parametrize(
    ("code", "sound", "faulty", "fault"),
    [
        (TRICALA + "; board.put({}, 0)", 20, 21, "index 21 out of bounds"),
        (PLUG_IN + "; board.player = {}; board.end_turn()", 1, 2, "index 2 out of bounds"),
        (PLUG_IN + "; board.player = {}; board.end_turn()", 0, -1, "index -1 out of bounds"),
        (
            TRICALA + "; board.in_play = {}; board.answer(1)",
            0,
            2**31 - 1,
            "signed integer overflow",
        ),
    ],
    ids=["overrun", "plug-in overrun", "negative index", "overflow"],
)
def test_the_checked_build_stops_at_a_fault(code, sound, faulty, fault):
    assert run(code.format(sound)).stdout == "went on\n"
    stopped = run(code.format(faulty))
    assert stopped.stdout == ""
    # Without GCC's library the program stops at a trap, with no message.
    assert fault in stopped.stderr or -stopped.returncode in (signal.SIGILL, signal.SIGTRAP)
