"""A researcher's own agent, as a bot and as a seat in the terminal."""

import json
import pickle
import runpy
import sys
from pathlib import Path

import numpy as np
import pytest

import tablier
from tablier.bots.specs import BASELINES, Roster

from support.designing import EXAMPLES, stones, written
from support.playing import played
from support.twins import twins

ANY = """
    import random
    def act(turn):
        print("thinking")
        return random.Random(turn.seed).choice(turn.state.legal_moves())
    def first(turn):
        return turn.mask.argmax()
"""


@pytest.fixture(autouse=True)
def _own_import_path(monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path])


def test_a_match_repeats_whatever_the_jobs(command, tmp_path):
    written(tmp_path, ANY, "My Agent.py")
    line = "match ticgotac 'My Agent.py' 'My Agent.py:first' -o size=3 --games 6 --seed 1 --json"
    one, two = (command(f"{line} --jobs {jobs} --save {jobs}.tablier") for jobs in (1, 2))
    assert json.loads(one.out) == json.loads(two.out)
    assert Path("1.tablier").read_text() == Path("2.tablier").read_text()
    assert (json.loads(one.out)["rules_version"], "thinking" in one.err) == (1, True)


def test_the_baselines_give_a_rating_on_their_own_scale(command, tmp_path):
    stones(tmp_path)
    written(tmp_path, "def act(turn): return '1' if 'left=7' in turn.view else turn.mask.argmax()")
    done = command("match stones.py mine.py --baselines --games 4 --seed 1 --jobs 1 --json")
    agent, *baselines = json.loads(done.out)["bots"]
    assert (agent["spec"], agent["games"]) == ("mine.py", 16)
    assert tuple(bot["spec"] for bot in baselines) == BASELINES
    assert sum(bot["elo"] for bot in baselines) == pytest.approx(0, abs=1e-6)
    assert agent["elo"] < agent["elo_interval"][1] < baselines[-1]["elo"]
    assert agent["elo_interval"][0] is None  # neither it nor `random` ever beat the other three


@pytest.mark.parametrize("share", [0.3, 0.7])
def test_twin_deals_show_an_agent_the_same_turn(share, tmp_path, capsys):
    path = written(
        tmp_path,
        """
        def act(turn):
            print(turn.state.position, turn.view, turn.seed, turn.observation.tolist())
            return turn.mask.argmax()
        """,
    )
    start = tablier.load("turnstile", rounds=3).start()
    seat = played(start, " ".join(twins(0, 3, share)[0])).player
    shown = []
    for moves in twins(seat, 3, share):
        state = played(start, " ".join(moves))
        assert tablier.bot(str(path), seed=1).choose(state) == state.legal_moves()[0]
        shown.append(capsys.readouterr().err)
        assert state.view(seat) in shown[-1] and state.position not in shown[-1]
        assert str(np.reshape(state.observation(seat), (25, 52)).tolist()) in shown[-1]
    assert shown[0] == shown[1]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("def act(turn):\n    return 1 / 0", "mine.py, line 2: ZeroDivisionError"),
        ("def act(turn): raise SystemExit(3)", "mine.py, line 1: SystemExit: 3"),
        ("def act(turn): return 'a1'", "returned 'a1', which is no legal token or action id"),
        ("def act(turn): return 0", "The legal ones: b1=1 b2=2"),
        ("def act(turn): pass", "returned None"),
        ("def act(turn): return turn.mask", "returned array("),
        ("def act(): pass", "takes 0 positional arguments"),
        ("def act(turn) pass", "mine.py, line 1"),
        ("import no_such_module", "mine.py, line 1: ModuleNotFoundError"),
        ("act = 3", "mine.py has no function act(turn)"),
        ("GAMES = ['trictrac']\nact = min", "does not play tricala"),
        ("GAMES = 'tricala'\nact = min", "GAMES in mine.py is a list"),
    ],
)
def test_a_fault_gets_one_message(text, words, command, tmp_path):
    written(tmp_path, text)
    done = command("match tricala mine.py random --games 1 --jobs 1")
    assert (done.status, done.out, done.err.count(words)) == (2, "", 1)
    assert "Traceback" not in done.err


def test_a_missing_file_is_named(command):
    assert "absent.py cannot be read" in command("match tricala absent.py random").err


def test_an_agent_imports_a_file_beside_it_and_travels_as_it_was_read(tmp_path):
    written(tmp_path, "MOVE = 'c2'", "beside_an_agent.py")
    path = written(tmp_path, "from beside_an_agent import MOVE\ndef act(turn): return MOVE")
    sent = pickle.dumps(Roster.reading([str(path)]))
    path.unlink()
    assert pickle.loads(sent)(str(path)).choose(tablier.load("tricala").start()) == "c2"


def test_it_plays_in_the_terminal_but_no_record_runs_it(command, tmp_path):
    written(tmp_path, "open('ran', 'w').close()\ndef act(turn): return turn.mask.argmax()", "My.py")
    done = command("play ticgotac --seats you,My.py --save g.tablier", "pe5\n")
    assert "tablier play --resume g.tablier --seats you,My.py" in done.out
    Path("ran").unlink()
    done = command("play --resume g.tablier")
    assert (done.status, "--seats you,My.py" in done.err) == (2, True)
    assert command("replay g.tablier").status == 0
    assert not Path("ran").exists()
    assert command("play --resume g.tablier --seats you,My.py", "pd5\n").status == 0
    assert "pe5 pa1 pd5 pb1" in Path("g.tablier").read_text()


def test_a_file_game_has_a_rules_version(command, tmp_path):
    stones(tmp_path, "rules_version = 3")
    done = command("match stones.py random random --games 1 --json")
    assert json.loads(done.out)["rules_version"] == 3
    with pytest.raises(tablier.TablierError, match="rules_version is a whole number"):
        tablier.load(stones(tmp_path, "rules_version = 'new'"))
    assert "tricala: Tricala (rules version 1)" in command("games").out


def test_the_example_trains_an_agent_that_beats_random(command, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["train_agent.py", "--updates", "15"])
    runpy.run_path(str(EXAMPLES / "research" / "train_agent.py"), run_name="__main__")
    assert "tablier match ticgotac trained.py random" in capsys.readouterr().out
    done = command("match ticgotac trained.py random --games 80 --seed 1 --jobs 1 --json")
    assert json.loads(done.out)["bots"][0]["interval"][0] > 0.5
