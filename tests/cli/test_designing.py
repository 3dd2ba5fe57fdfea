"""The commands, on a game in a file."""

import json
from pathlib import Path

import pytest

import tablier

from support.designing import stones


@pytest.mark.parametrize("flag", ["", "--variant-of ticgotac"])
def test_a_starter_works_as_it_is_and_overwrites_nothing(command, flag):
    made = command(f"new 'My Game' {flag}")
    assert (made.status, "tablier play 'My Game.py'" in made.out) == (0, True)
    checked = command("check 'My Game.py' --games 2 -o size=3 --json")
    assert (checked.status, json.loads(checked.out)["faults"]) == (0, [])
    Path("My Game.py").write_text("mine")
    again = command(f"new 'My Game.py' {flag}")
    assert (again.status, Path("My Game.py").read_text()) == (2, "mine")


@pytest.mark.parametrize(
    "name", ["tablier", "'!?'", "no/folder", "x --variant-of chess", "x --variant-of y.py"]
)
def test_a_bad_name_writes_nothing(command, name):
    assert command(f"new {name}").status == 2
    assert not list(Path().glob("*.py"))


def test_check_shows_the_line_and_the_shortest_game(command, tmp_path):
    stones(tmp_path, "def play(self, move):\n    self.take(move)\n    1 / (self.left - 3)")
    done = command("check stones.py")
    assert done.status == 1
    assert done.out.splitlines()[:3] == [
        "stones.py, line 16: ZeroDivisionError: division by zero",
        "    1 / (self.left - 3)",
        "The shortest game that shows it: 2 2",
    ]
    failed = command("solve stones.py")
    assert (failed.status, failed.err.splitlines()[:2]) == (2, done.out.splitlines()[:2])


def test_a_game_is_saved_resumed_replayed_and_reviewed_with_its_file(command, tmp_path):
    stones(tmp_path)
    begun = command("play stones.py --seats you,you --save a.tablier", "2\nquit\n")
    assert "tablier play stones.py --resume a.tablier" in begun.out
    assert command("play stones.py --resume a.tablier", "2\n2\n1\n").status == 0
    assert json.loads(command("replay a.tablier stones.py --json").out)[0]["winners"] == [1]
    first = json.loads(command("review a.tablier stones.py --json").out)["moves"][0]
    assert (first["best"], first["loss"]) == ("1", 1)  # a multiple of three is lost
    assert "give that file too" in command("replay a.tablier").err
    assert "Give the record first" in command("replay stones.py a.tablier").err


@pytest.mark.parametrize("named", ["trap", "trap.py", "./trap.py"])
def test_a_record_never_runs_a_file(command, named):
    Path("trap.py").write_text("open('sprung', 'w')")
    Path("a.tablier").write_text(f'[Game "{named}"]\n')
    for line in ("replay a.tablier", "review a.tablier", "play --resume a.tablier"):
        assert command(line).status == 2
    assert not Path("sprung").exists()


def test_a_file_cannot_pass_for_an_installed_game(tmp_path):
    assert tablier.load(stones(tmp_path, name="tricala.py")).name == "tricala_py"


def test_the_other_commands_take_a_file(command, tmp_path):
    stones(tmp_path, name="nim.py")
    assert command("perft nim.py 3").out == "8\n"
    assert "Stones" in command("rules nim.py").out
    assert json.loads(command("solve nim.py --json").out)["move"] == "1"
    assert command("match nim.py club random --games 4 --jobs 2").status == 0


@pytest.mark.parametrize(
    "line", ["playtest nim", "perft nim 3", "rules nim", "play nim", "match nim club club"]
)
def test_a_files_name_without_py_is_completed(command, tmp_path, line):
    stones(tmp_path, name="nim.py")
    assert "whole name: nim.py" in command(line).err


@pytest.mark.parametrize("line", ["match stones.py club club --jobs 1", "play stones.py"])
def test_no_record_is_written_over_a_game(command, tmp_path, line):
    text = stones(tmp_path).read_text()
    assert command(f"{line} --save stones.py").status == 2
    assert Path("stones.py").read_text() == text


def test_ctrl_c_in_a_check_says_where_the_rules_were(command, tmp_path):
    stones(tmp_path, "def play(self, move):\n    raise KeyboardInterrupt")
    done = command("check stones.py")
    assert (done.status, "Stopped in stones.py, line 15." in done.err) == (130, True)


def test_more_time_is_not_advised_for_a_game_that_goes_round(command, tmp_path):
    stones(tmp_path, "def moves(self): return ['0', '1', '2'][: self.left + 1]")
    assert "positions repeat" in command("solve stones.py").out
