"""Input for the commands, from a keyboard or a pipe."""

import contextlib
import os
import sys

from tablier.cli.terminal import safe, say

CLEAR = "\x1b[H\x1b[2J\x1b[3J"  # the screen, and what has scrolled off it
STANDARD_OUTPUT, OBEYS_SEQUENCES = -11, 0x1 | 0x4  # Windows: processed output, and VT processing


def at_keyboard() -> bool:
    return sys.stdin.isatty()


def ask(question: str) -> str:
    """Return a line from the player, or raise EOFError."""
    if at_keyboard():
        with contextlib.suppress(ImportError):
            import readline  # noqa: F401 (importing it gives `input` arrow keys and history)
        return input(question).strip()
    answer = input(question).lstrip("\ufeff").strip()
    say(safe(answer))
    return answer


def hand_over(question: str) -> None:
    """Hide all that one person saw and typed, and wait for the next. A pipe has nobody to ask."""
    if not at_keyboard():
        return
    if readline := sys.modules.get("readline"):
        readline.clear_history()
    _clear()
    ask(question)


def _clear() -> None:
    if sys.platform == "win32" and not _start_vt_mode():
        os.system("cls")
        return
    sys.stdout.write(f"{CLEAR}\n")  # not by click, which may leave such sequences out
    sys.stdout.flush()


def _start_vt_mode() -> bool:
    """The classic Windows console prints escape sequences as text until it is told otherwise."""
    import ctypes

    kernel = getattr(ctypes, "WinDLL")("kernel32")  # noqa: B009 (mypy knows it on Windows only)
    kernel.GetStdHandle.restype = ctypes.c_void_p
    console, mode = ctypes.c_void_p(kernel.GetStdHandle(STANDARD_OUTPUT)), ctypes.c_ulong()
    return bool(
        kernel.GetConsoleMode(console, ctypes.byref(mode))
        and kernel.SetConsoleMode(console, mode.value | OBEYS_SEQUENCES)
    )
