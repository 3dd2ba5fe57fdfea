"""A designer's file, and one message for whatever goes wrong in it: what, where and when."""

import io
import threading
import tokenize
import traceback
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from threading import get_ident
from typing import Any

from tablier.core.errors import RulesError, TablierError
from tablier.core.language import N_, _, ngettext

MODULE = "tablier_game_file"  # the `__name__` of every file, while its code runs
SHOWN_MOVES = 200
UNREPEATABLE = N_(
    "The same moves did not give the same game twice. Keep all that changes in attributes that "
    "start() sets, not in the class or the file. For dice and cards, use chances(), not random."
)

# How a board came about: the trail before and a token, or None and where it began.
Trail = tuple[Any, Any]


class Breach(Exception):
    """A method of the file returned, or left behind, what it may not."""

    def __init__(self, method: str, sentence: str) -> None:
        super().__init__(sentence)
        self.method = method


@dataclass(frozen=True)
class Source:
    """A file's name, without its folder, and its text."""

    name: str
    text: str

    def place(self, line: int | None) -> str:
        if line is None:
            return self.name
        return _("{file}, line {line}").format(file=self.name, line=line)

    def quote(self, line: int | None, problem: str) -> str:
        """Return a problem under its place, with that line of the file."""
        lines = self.text.split("\n")
        code = f"\n    {lines[line - 1].strip()}" if line and line <= len(lines) else ""
        return f"{self.place(line)}: {problem}{code}"

    def explain(self, error: BaseException, kind: type | None = None) -> str:
        """Return an exception at the file's own last line in its traceback."""
        frames = traceback.walk_tb(error.__traceback__)
        lines = [line for frame, line in frames if frame.f_code.co_filename == self.name]
        if isinstance(error, Breach) and lines:  # the file called us
            return self.quote(lines[-1], str(error))
        if isinstance(error, Breach):
            code = getattr(getattr(kind, error.method, None), "__code__", None)
            own = code is not None and code.co_filename == self.name
            return self.quote(code.co_firstlineno if code and own else None, str(error))
        problem = f"{type(error).__name__}: {error}" if str(error) else type(error).__name__
        return self.quote(lines[-1] if lines else None, problem)


def interrupted_at(error: BaseException) -> str | None:
    """Return the place in a game's file that was running when Ctrl-C came, if any was."""
    frames = [*traceback.walk_tb(error.__traceback__)]
    for frame, line in reversed(frames):
        if frame.f_globals.get("__name__") == MODULE:
            return Source(frame.f_code.co_filename, "").place(line)
    return None


def moves_of(trail: Trail) -> tuple[Any, list[Any]]:
    """Return where a trail begins, and its steps."""
    steps = []
    while trail[0] is not None:
        trail, step = trail
        steps.append(step)
    return trail[1], steps[::-1]


def abridged(moves: Sequence[str]) -> str:
    return " ".join(moves if len(moves) <= SHOWN_MOVES else [*moves[:20], "...", *moves[-20:]])


def fault(problem: str, position: str | None, moves: Sequence[str]) -> RulesError:
    """Return the error for a problem after these moves, from a position or the opening."""
    lines = [problem]
    if position is not None:
        lines.append(_("From the position: {position}").format(position=position))
    if moves:
        sentence = ngettext(
            "After {count} move: {moves}", "After {count} moves: {moves}", len(moves)
        )
        lines.append(sentence.format(count=len(moves), moves=abridged(moves)))
    return RulesError("\n".join(lines), problem, tuple(moves))


class Pending:
    """What interrupted each thread's search. Compiled code cannot raise, so it waits here."""

    def __init__(self) -> None:
        self.errors: dict[int, BaseException] = {}

    def keep(self, error: BaseException) -> None:
        self.errors.setdefault(get_ident(), error)

    def is_waiting(self) -> bool:
        return get_ident() in self.errors

    def check(self) -> None:
        """Raise this thread's error, or that of a search's helper thread, which has ended."""
        if self.errors:
            others = {thread.ident for thread in threading.enumerate()} - {get_ident()}
            found = [
                self.errors.pop(each, None) for each in list(self.errors) if each not in others
            ]
            for error in filter(None, found):
                raise error


def text_of(file: Path) -> str:
    """Return a Python file's text, or raise TablierError."""
    try:
        data = file.read_bytes()
    except (OSError, ValueError) as error:
        sentence = _("The file {path} cannot be read: {reason}.")
        reason = getattr(error, "strerror", None) or error
        raise TablierError(sentence.format(path=file, reason=reason)) from error
    try:
        encoding = "utf-16"  # as Notepad and PowerShell's `>` may save it
        if not data.startswith((b"\xff\xfe", b"\xfe\xff")):
            encoding = tokenize.detect_encoding(io.BytesIO(data).readline)[0]
        text = io.TextIOWrapper(io.BytesIO(data), encoding).read()
        if "\0" in text:  # as in UTF-16 with no mark; each Python would refuse it in its own way
            raise UnicodeError
        return text
    except (SyntaxError, UnicodeError) as error:
        sentence = _("The file {path} is not UTF-8 text. Save it as that.")
        raise TablierError(sentence.format(path=file)) from error
