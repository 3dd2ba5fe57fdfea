"""`tablier playtest`, as a designer types it."""

import html
import json
import re
import shutil
from pathlib import Path

import pytest

import tablier
from tablier.lab.playtest.play import sizing

from support.designing import stones, variant

QUICK = "playtest ticgotac -o size=3 --bot random --games 30 --jobs 1"


@pytest.fixture
def _quick_judges(monkeypatch):
    monkeypatch.setattr(sizing, "_nodes", lambda cost: 50)


@pytest.mark.usefixtures("_quick_judges")
def test_json_has_the_promised_keys_and_writes_no_file(command, data_home):
    done = command(
        "playtest ticgotac --vary size=3,4 --bot random --games 12 --proof 3000 --jobs 1 --json"
    )
    variants = json.loads(done.out)["variants"]
    assert [each["options"]["size"] for each in variants] == [3, 4]
    assert [each["proved"] for each in variants] == [[0], None]
    assert variants[0]["favoured"] == [0]
    for each in variants:
        assert sum(each["seat_wins"]) + each["draws"] == each["games"] == 12
        assert each["mean_length"] >= 5
        assert each["ladder"] == []
    assert (done.status, done.err, [*data_home.rglob("*.html")]) == (0, "", [])


def test_with_no_out_the_report_goes_to_the_data_folder(command, data_home):
    done = command(QUICK)
    (report,) = data_home.rglob("*.html")
    assert str(report) in done.out
    assert "These results describe the bot random" in done.out
    assert "Dark wins  Light wins" in done.out
    assert [*Path().iterdir()] == []


@pytest.mark.usefixtures("_quick_judges")
def test_the_reports_command_makes_the_same_data(command):
    command(
        QUICK.replace("random", "novice --ladder 2 --proof 99")
        + " --out a.html --out a.json --out a.csv"
    )
    line = html.unescape(re.search("<pre>tablier (.*)</pre>", Path("a.html").read_text("utf-8"))[1])
    assert command(f"{line} --jobs 1 --json").out == Path("a.json").read_text("utf-8")
    assert Path("a.csv").read_text("utf-8").startswith("variant,measure,item,value,low,high,games")


def test_a_journal_of_release_1_keeps_its_games(command):
    """The figures are those that release 1 printed for this command."""
    shutil.copy(Path(__file__).with_name("playtest-release-1.journal"), "old.journal")
    line = "ticgotac -o size=3 --vary supply=4,5 --bot novice --games 4 --openings 0 --ladder 2"
    done = command(f"playtest {line} --seed 1 --jobs 1 --json --journal old.journal")
    assert "Going on from where this run stopped" in done.err
    variants = json.loads(done.out)["variants"]
    assert [each["digest"][:8] for each in variants] == ["5df9b0cf", "15c368ca"]
    for each in variants:
        assert (each["seat_wins"], each["proved"]) == ([3, 1], [0])
        assert [step["score"]["value"] for step in each["ladder"]] == [1, 0.5, 0.5]


def test_what_a_file_held_is_kept(command):
    Path("a.html").write_text("mine")
    command(f"{QUICK} --out a.html")
    assert Path("a.html.1.bak").read_text() == "mine"


def test_a_position_is_played_from(command):
    done = command(f"{QUICK} --position 'PP./pp./... d 1,3 1,3' --json".replace("random", "club"))
    (found,) = json.loads(done.out)["variants"]
    assert (found["seat_wins"], found["mean_length"]) == ([30, 0], 1)


def test_a_label_shows_the_defaults_that_a_file_has_changed(command, tmp_path):
    variant(tmp_path, 'tablier.load("ticgotac", size=3)', "def start(self, state): return state")
    done = command("playtest ticgotac mine.py --bot random --games 2 --proof 0 --jobs 1 --json")
    usual = tablier.load("ticgotac").options["size"]
    labels = [each["label"] for each in json.loads(done.out)["variants"]]
    assert labels == [f"ticgotac size={usual}", "mine.py size=3"]


@pytest.mark.usefixtures("_quick_judges")
def test_a_file_is_set_beside_a_game_and_its_text_stays_text(command, tmp_path):
    stones(tmp_path, 'seats = ("<b>A", "=B")', "a\x1b[2J.py")
    done = command(
        "playtest ticgotac 'a\x1b[2J.py' --bot random --games 20 --proof 0 --jobs 1 --out a.html"
    )
    page = Path("a.html").read_text("utf-8")
    assert "a\\x1b[2J.py changes the game." in done.out
    assert "&lt;b&gt;A" in page
    assert "<b>A" not in page
    assert "\x1b" not in page + done.out


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("ticgotac --vary size", "NAME=VALUE"),
        ("ticgotac --vary size=4,99", "size cannot be '99'"),
        ("ticgotac --vary size=4,", "size cannot be ''"),
        ("ticgotac --vary colour=a,b", "no option 'colour'"),
        ("ticgotac --vary size=4,4", "given twice"),
        ("ticgotac ticgotac", "given twice"),
        ("ticgotac --vary size=4,5 -o size=6", "both set and varied"),
        ("ticgotac --vary size=3,4,5,6,7 --vary supply=1,2,3,4,5", "25 variants"),
        ("ticgotac --bot genius", "no bot 'genius'"),
        ("ticgotac --games 0", "--games"),
        ("ticgotac --proof -1", "--proof"),
        ("ticgotac --position nonsense", "four fields"),
        ("ticgotac -o size=3 --position 'PPP/pp./... - 0,3 1,3'", "game is over"),
        ("ticgotac --out nowhere/a.html", "Cannot write nowhere"),
        ("ticgotac --out a.pdf", "End its name in .html"),
        ("stones.py --out stones.py", "needs stones.py"),
    ],
)
def test_bad_input_gets_one_message(command, tmp_path, line, cause):
    stones(tmp_path)
    done = command(f"playtest {line}")
    assert (done.status, done.out, done.err.count("\n")) == (2, "", 1)
    assert cause in done.err
