"""What only a real process shows: signals, terminals, encodings and exit statuses."""

import json
import re
import shlex
import signal
import subprocess
from pathlib import Path

import pytest

from tablier.cli.keyboard import CLEAR
from tablier.records import files

from support.processes import COMMAND, run, terminal

THINKER = ["play", "ticgotac", "--seats", "you,mcts:seconds=1000,threads=2", "--save", "game"]


def saved_moves():
    return files.load(Path("game"))[0].moves


def test_bad_input_exits_with_2_and_no_traceback():
    done = run("replay", "missing", "--json")
    assert (done.returncode, done.stdout, done.stderr.count(b"\n")) == (2, b"", 1)


def test_json_is_alone_on_standard_output():
    Path("games").write_text("mine")
    done = run("match", "ticgotac", "random", "random", "--games", 4, "--save", "games", "--json")
    assert (done.returncode, json.loads(done.stdout)["games"]) == (0, 4)
    assert done.stderr == b"What games held is kept in games.1.bak.\n"


def test_ctrl_c_at_the_prompt_says_where_the_game_is():
    with terminal("play", "ticgotac", "--seats", "you,you", "--save", "game") as screen:
        screen.until("Dark> ")
        screen.type("pb2\n")
        screen.until("Light> ")
        screen.until_it_waits()
        screen.signal(signal.SIGINT)
        assert "Traceback" not in screen.until("tablier play --resume game")
        assert (screen.status(), saved_moves()) == (130, ("pb2",))


@pytest.mark.parametrize(("number", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_stopping_while_the_bot_thinks_keeps_the_last_move(number, status):
    with terminal(*THINKER) as screen:
        screen.until("Dark> ")
        screen.type("pb2\n")
        screen.until("Dark puts a peg on b2.")
        screen.signal(number)
        assert (screen.status(), saved_moves()) == (status, ("pb2",))


def test_ctrl_c_in_a_match_reports_and_keeps_the_finished_games():
    settings = ["--games", 99999, "--jobs", 2, "--save", "games"]
    with terminal("match", "ticgotac", "mcts:simulations=50", "random", *settings) as screen:
        assert "/99999" in screen.until("% : ")
        screen.signal(signal.SIGINT)
        shown = screen.until("95% interval")
        assert screen.status() == 130 and "Traceback" not in shown
    counted = int(re.search(r"Ticgotac: (\d+) game", shown)[1])
    assert len(files.load(Path("games"))) >= counted > 0


def test_two_people_see_neither_the_others_cards_nor_their_typing():
    with terminal(
        "play", "turnstile", "--seats", "you,you", "--seed", 1, "--save", "game"
    ) as screen:
        screen.until("Pass the keyboard to South")
        screen.type("\n")
        for _load in range(3):
            screen.until("South> ")
            secret = files.load(Path("game"))[0].states()[-1].legal_moves()[0]
            screen.type(secret + "\n")
        assert CLEAR in screen.until("Pass the keyboard to North")
        screen.type("\n")
        assert "South loads a card" in screen.until("North> ")
        screen.type("\x1b[A\x15quit\n")  # the up arrow, then Ctrl-U to empty the line
        assert secret not in screen.until("The game is saved")


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_suits_can_be_read_without_unicode(encoding):
    done = run("play", "turnstile", "--seed", 1, typed=b"\xff\x81\n", PYTHONIOENCODING=encoding)
    shown = done.stdout.decode(encoding)
    assert (done.returncode, done.stderr) == (0, b"")
    assert re.search(r"hand +(\[(10|\w)[cdhs]\] ?){8}", shown) and "+----+" in shown


@pytest.mark.parametrize(
    ("line", "status", "lines"),
    [
        ("replay - <&-", 2, 1),
        ("match ticgotac random random --games 1 2>&-", 0, 0),
        ("games 1</dev/null", 1, 1),
    ],
)
def test_a_closed_or_failing_stream_gives_no_traceback(line, status, lines):
    done = subprocess.run(f"{shlex.join(COMMAND)} {line}", shell=True, capture_output=True)
    assert (done.returncode, done.stderr.count(b"\n")) == (status, lines)
