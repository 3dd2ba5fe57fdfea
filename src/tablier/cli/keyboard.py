"""Input for the commands, from a keyboard or a pipe."""

import contextlib
import sys

from tablier.cli.terminal import safe, say

CLEAR = "\x1b[H\x1b[2J\x1b[3J"  # the screen, and what has scrolled off it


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
    say(CLEAR)
    ask(question)
