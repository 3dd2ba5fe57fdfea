"""The installed wheel's types serve a user's program under `mypy --strict`."""

import re
import subprocess
import sys

PROGRAM = """
from pathlib import Path
from typing import assert_type

import tablier
from tablier.records import Record, read, write


def finish(state: tablier.State, bot: tablier.Bot) -> tablier.State:
    while state.player != tablier.OVER:
        assert_type(state.chances(), list[tuple[str, float]])
        state = state.play(assert_type(bot.choose(state), str))
    return state


def opening(game: tablier.Game) -> tablier.State:
    assert_type((game.seats, game.actions, game.max_length), tuple[int, int, int])
    assert_type(game.options, dict[str, int | str])
    return game.sample(game.parse(game.start().position).view(0), 0, seed=1)


class Nim(tablier.Rules):
    heap = tablier.option(7, range(1, 20), "Stones at the start.")
    misere = tablier.option(False)
    most = tablier.option("all", ["all", 2, 3])

    def start(self) -> None:
        self.left = assert_type(self.heap, int)
        assert_type(self.misere, bool)
        assert_type(self.most, int | str)


assert_type(tablier.names(), list[str])
start, bot = opening(tablier.load("ticgotac", size=3)), tablier.bot("club", seed=1)
assert_type(bot.chances(start), dict[str, float])
assert_type(start.observation(0), tuple[float, ...])
end = finish(start, bot)
assert_type(end.winners, tuple[int, ...] | None)
assert_type(read(write(Record(start, tuple(start.legal_moves()[:1]))))[0].moves, tuple[str, ...])
try:
    end.play("pa1")
except tablier.IllegalMove as error:
    assert_type(error.code, str)


def mistakes() -> None:
    start.play(3)  # arg-type
    tablier.load(Path("pig.py")).begin()  # attr-defined
    tablier.bot("club", 1)  # call-arg
    bot.choose(start.position)  # arg-type
    end.scores[0]  # index
    end.player = 0  # misc
"""


def test_mypy_finds_a_programs_mistakes_and_nothing_else(tmp_path):
    (tmp_path / "user.py").write_text(PROGRAM)
    subprocess.run([sys.executable, "user.py"], cwd=tmp_path, check=True)
    command = [sys.executable, "-m", "mypy", "--strict", "--config-file=", "user.py"]
    report = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    lines = enumerate(PROGRAM.splitlines(), 1)
    marked = [(f"user.py:{at}", line.split("  # ")[1]) for at, line in lines if "  # " in line]
    assert re.findall(r"(?m)^(\S+): error: .*\[([\w-]+)\]$", report) == marked, report
