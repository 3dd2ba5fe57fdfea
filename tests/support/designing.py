"""Game files for tests: the examples, and small games written on the spot."""

import textwrap
from pathlib import Path

EXAMPLES = Path(__file__).parents[2] / "examples"
SOLVED = EXAMPLES.with_name("benchmarks") / "solved"  # games whose value is known

# Take one or two of the stones, and win with the last. Tests add methods, or replace these.
STONES = """\
import tablier
class Stones(tablier.Rules):
    def start(self):
        self.left = 7
    def moves(self):
        return ["1", "2"][: self.left]
    def play(self, move):
        self.take(move)
    def take(self, move):
        self.left -= int(move)
        if not self.left:
            self.finish(self.player)
        self.player = 1 - self.player
"""


def written(folder, text, name="mine.py"):
    path = folder / name
    path.write_text(textwrap.dedent(text), encoding="utf-8")
    return path


def stones(folder, more="", name="stones.py"):
    """Return the path of Stones with more in its class, which starts at line 14."""
    return written(folder, STONES + textwrap.indent(textwrap.dedent(more).lstrip(), "    "), name)


def variant(folder, original, more):
    """Return the path of a variant whose methods start at line 5."""
    head = (
        f"import tablier\nARMED = False\nclass Mine(tablier.Variant):\n    original = {original}\n"
    )
    return written(folder, head + textwrap.indent(textwrap.dedent(more).lstrip(), "    "))
