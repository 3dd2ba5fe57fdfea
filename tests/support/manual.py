"""Finds the examples in a page of the manual, and the commands that a shell makes of one."""

import re
import shlex
import subprocess
import sys
from typing import NamedTuple

from markdown_it import MarkdownIt

# In place of each program: its words, then what is piped to it, each ended by a zero byte.
NOTING = r"""
note() { IFS= read -r -d '' typed || :; printf '%s\0' "$@" "$typed" >&3; printf '\1' >&3; }
exec 3>&1
"""


class Block(NamedTuple):
    line: int
    language: str  # empty for an indented block, and for a fence that names none
    title: str
    text: str


class Command(NamedTuple):
    words: list[str]
    typed: str


def blocks(text):
    found = []
    for token in MarkdownIt().parse(text):
        if token.type in ("fence", "code_block"):
            language, title = re.match(r'(\w*)(?: title="(.*)")?', token.info).groups("")
            found.append(Block(token.map[0] + 1, language, title, token.content))
    return found


def commands(script, programs, folder):
    """Have bash do the quoting, variables and pipes. It fails at any program but these.

    It runs none of them, except `python -c`, whose output a script may need.
    """
    stubs = [f'{program}() {{ note {program} "$@"; }}' for program in programs]
    python = f'{shlex.quote(sys.executable)} "$@"'
    stubs.append(f'python() {{ if [ "$1" = -c ]; then {python}; else note python "$@"; fi; }}')
    done = subprocess.run(
        ["bash", "-euo", "pipefail", "-c", "\n".join(["PATH=/none", NOTING, *stubs, script])],
        cwd=folder,
        input="",
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stderr
    noted = [each.split("\0")[:-1] for each in done.stdout.split("\1")[:-1]]
    return [Command(words, typed) for *words, typed in noted]
