"""A match's journal gives back only results that the same match would give today."""

import json
import shutil
from pathlib import Path

import pytest

from tablier.cli.commands import match as match_command

from support.designing import EXAMPLES, written

RELEASE = Path(__file__).parents[1] / "releases"
JOURNALS = Path(__file__).with_name("journals")
LINE = "match ticgotac a/mine.py random -o size=3 --games 4 --seed 1 --jobs 1 --json"
CHOICE = "def act(turn): return turn.state.legal_moves()[{}]\n"
HERE = "from pathlib import Path\nHERE = Path(__file__).parent\n"

# An agent, the file that it depends on, and what that holds.
AGENTS = {
    "module": ("import model\n" + CHOICE.format("model.PICK"), "a/model.py", "PICK = {}"),
    "package": ("from net import top\n" + CHOICE.format("top.PICK"), "a/net/top.py", "PICK = {}"),
    "late module": (CHOICE.format("__import__('mo' + 'del').PICK"), "a/model.py", "PICK = {}"),
    "added folder": (
        HERE + "import sys\nsys.path.insert(0, str(HERE.parent / 'lib'))\nimport model\n"
        + CHOICE.format("model.PICK"),
        "lib/model.py",
        "PICK = {}",
    ),
    "weights": (
        HERE + "PICK = int((HERE.parent / 'weights').read_text())\n" + CHOICE.format("PICK"),
        "weights",
        "{}",
    ),
    "late weights": (HERE + CHOICE.format("int((HERE / 'w').read_text())"), "a/w", "{}"),
    "weights read outside Python": (
        HERE + "import subprocess\nPICK = int(subprocess.check_output(['cat', HERE / 'w.onnx']))\n"
        + CHOICE.format("PICK"),
        "a/w.onnx",
        "{}",
    ),
}  # fmt: skip


def put(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    written(Path(), text, name)


@pytest.fixture
def interrupted(command, monkeypatch):
    """Run a match that is stopped as it reports, so that its own journal stays."""

    def run(line):
        def stop(standings, as_json):
            report(standings, as_json)
            raise KeyboardInterrupt

        with monkeypatch.context() as patch:
            report = match_command._report
            patch.setattr(match_command, "_report", stop)
            return command(line)

    return run


@pytest.mark.parametrize("kind", AGENTS)
def test_results_are_not_used_again_once_an_agents_file_has_changed(kind, command):
    agent, name, text = AGENTS[kind]
    put("a/mine.py", agent)
    put(name, text.format(" 0"))
    first, held = command(f"{LINE} --journal j --save 1"), Path("j").read_bytes()
    again = command(f"{LINE} --journal j")
    assert (again.out, "Going on" in again.err) == (first.out, True)
    put(name, text.format("-1"))
    refused = command(f"{LINE} --journal j")
    assert (refused.status, refused.out, Path("j").read_bytes()) == (2, "", held)
    assert f"{name} has changed" in refused.err and "--fresh" in refused.err
    assert command(f"{LINE} --journal j --fresh --save 2").status == 0
    command(f"{LINE} --save 3")
    assert Path("1").read_text() != Path("2").read_text() == Path("3").read_text()


def test_what_only_a_worker_reads_is_noted_too(command):
    agent, name, _text = AGENTS["late weights"]
    put("a/mine.py", agent)
    put(name, "0")
    assert command(f"{LINE} --journal j --jobs 2").status == 0
    put(name, "1")
    assert "a/w has changed" in command(f"{LINE} --journal j").err


def test_a_newer_checkpoint_counts_as_a_change(command):
    latest = "PICK = int(max(HERE.glob('step*')).read_text())\n"
    put("a/mine.py", HERE + latest + CHOICE.format("PICK"))
    put("a/step1", "0")
    command(f"{LINE} --journal j")
    put("a/step2", "-1")
    assert "made with a/step2" in command(f"{LINE} --journal j").err


@pytest.mark.parametrize(
    "line",
    [
        "match ticgotac club:nodes=9,weights=w random --games 2",
        "playtest ticgotac --bot club:nodes=9,weights=w --games 2 --openings 0 --ladder 0",
    ],
    ids=["match", "playtest"],
)
def test_a_levels_weights_count_too(line, command):
    line += " -o size=3 --seed 1 --jobs 1 --json --journal j"
    shutil.copy(RELEASE / "1" / "trained.network", "w")
    assert command(line).out == command(line).out != ""
    command("train ticgotac -o size=3 --rounds 1 --games 4 --nodes 1 --jobs 1 --seed 2 --out new")
    shutil.copy("new", "w")
    assert "w has changed" in command(line).err


def test_a_stopped_match_starts_again_if_its_agent_has_changed(command, interrupted):
    agent, name, text = AGENTS["module"]
    put("a/mine.py", agent)
    put(name, text.format(0))
    interrupted(f"{LINE} --save 1")
    put(name, text.format(-1))
    done = command(f"{LINE} --save 2")
    assert (done.status, "starts again" in done.err, "Going on" in done.err) == (0, True, False)
    command(f"{LINE} --save 3")
    assert Path("1").read_text() != Path("2").read_text() == Path("3").read_text()


def test_a_log_an_unrelated_file_or_a_move_of_the_folder_changes_nothing(command, monkeypatch):
    log = "def act(turn):\n    with open('a/log.txt', 'a') as log: print(turn.view, file=log)\n"
    put("old/a/mine.py", "import model\n" + log + "    return turn.state.legal_moves()[model.PICK]")
    put("old/a/model.py", "PICK = 0")
    top = Path.cwd()
    monkeypatch.chdir("old")
    first = command(f"{LINE} --journal j")
    put("a/other.py", "PICK = 1")
    shutil.move(top / "old", top / "new")
    monkeypatch.chdir(top / "new")
    again = command(f"{LINE} --journal j")
    assert (again.out, "Going on" in again.err) == (first.out, True)


@pytest.mark.parametrize("kept", ["--journal j", ""])
def test_the_printed_seed_names_the_same_run(kept, command, interrupted):
    line = f"match ticgotac random random --games 4 --jobs 1 --json {kept}"
    first = interrupted(line)
    seed = json.loads(first.out)["seed"]
    other = command(f"{line} --seed {seed + 1}")
    assert "Going on" not in other.err and ("differ in seed" in other.err) == bool(kept)
    again = command(f"{line} --seed {seed}")
    assert (again.status, again.out, "Going on" in again.err) == (0, first.out, True)


def test_fresh_keeps_a_copy_each_time(command):
    line, held = "match ticgotac random random --games 2 --jobs 1 --journal j --fresh", []
    for _run in range(3):
        done = command(line)
        held.append(Path("j").read_bytes())
    assert "kept in j.2.bak" in done.err
    assert [Path(f"j.{number}.bak").read_bytes() for number in (1, 2)] == held[:2]


def test_other_random_plies_make_another_run(command):
    line = "match ticgotac random random --games 2 --jobs 1 --journal j"
    command(line)
    assert "differ in random_plies" in command(f"{line} --random-plies 0").err


def release_1():
    """Return each command that release 1 ran to write a journal, and what it printed."""
    return json.loads((JOURNALS / "expected.json").read_text())


def copied(name):
    shutil.copy(JOURNALS / f"{name}.journal", "j")
    put("first.py", CHOICE.format(0))
    return release_1()[name]["line"] + " --journal j", release_1()[name]["printed"]


def results(document):
    keys = "spec", "games", "wins", "draws", "score"
    return document["seed"], [[bot[key] for key in keys] for bot in document["bots"]]


@pytest.mark.parametrize("name", ["dice", "robin", "agent"])
def test_a_match_kept_by_release_1_opens_whole_and_goes_on_as_it_began(name, command):
    line, printed = copied(name)
    held = Path("j").read_bytes()
    done = command(f"{line} --save whole")
    assert results(json.loads(done.out)) == results(printed) and "no random openings" in done.err
    assert Path("j").read_bytes() == held
    Path("j").write_bytes(b"".join(held.splitlines(keepends=True)[:2]))
    assert command(f"{line} --save rest").out == done.out
    assert Path("rest").read_text() == Path("whole").read_text()


def test_a_proof_kept_by_release_1_opens_whole(command):
    line, printed = copied("proof")
    done = command(line)
    assert (json.loads(done.out), "Going on" in done.err) == (printed, True)


def test_fresh_plays_a_match_of_release_1_with_openings_and_keeps_its_journal(command):
    line, _printed = copied("robin")
    assert json.loads(command(f"{line} --fresh").out)["random_plies"] == 4
    assert Path("j.1.bak").read_bytes() == (JOURNALS / "robin.journal").read_bytes()


def test_release_1_cannot_vouch_for_weights_so_that_journal_is_refused_and_kept(command):
    line, _printed = copied("weights")
    shutil.copy(RELEASE / "1" / "trained.network", "w")
    assert "does not show that its results were made with w" in command(line).err
    assert Path("j").read_bytes() == (JOURNALS / "weights.journal").read_bytes()


def test_release_1s_match_of_a_game_in_python_goes_on(command):
    shutil.copy(EXAMPLES / "tic_tac_toe.py", ".")
    shutil.copy(JOURNALS / "python_match.journal", "j")
    line = "match tic_tac_toe.py casual:nodes=20 random --games 4 --seed 1 --jobs 1 --journal j"
    done = command(f"{line} --json")
    assert "Going on" in done.err
    assert [each["wins"] for each in json.loads(done.out)["bots"]] == [3, 0]


def test_release_1s_playtest_goes_on_with_the_bot_and_the_ladder_that_it_began_with(command):
    shutil.copy(EXAMPLES / "tic_tac_toe.py", ".")
    kept = (JOURNALS / "python_playtest.journal").read_bytes()
    Path("j").write_bytes(kept)
    line = "playtest tic_tac_toe.py --seed 1 --jobs 1 --journal j --json"
    assert "is not the journal of this run" in command(f"{line} --games 6").err
    done = command(line)
    assert "Going on" in done.err and "expert:nodes=120" in done.out
    assert json.loads(done.out)["variants"][0]["draws"] == 4
    assert Path("j").read_bytes().startswith(kept)
