"""Agents in one process keep their modules apart, and their output off standard output."""

import json
import os
import sys
from pathlib import Path
from types import ModuleType

import pytest

import tablier

from support.designing import written
from support.processes import run

ACT = "\ndef act(turn): return turn.state.legal_moves()[{}]\n"
WAYS = {
    "import": "import model" + ACT.format("model.PICK"),
    "late": ACT.format("__import__('importlib').import_module('model').PICK"),
    "package": "from net.top import PICK" + ACT.format("PICK"),
    "path": "import os, sys\nsys.path.insert(0, os.path.dirname(__file__) + '/lib')\nimport deep"
    + ACT.format("deep.PICK"),
    "pickle": "import pickle" + ACT.format("pickle.loads(b'cmodel\\nPICK\\n.')"),
    "folder": "import os\nos.chdir(os.path.dirname(__file__))"
    + ACT.format("int(open('w').read())"),
}


def agent(folder, text, pick):
    for inner in ("net", "lib"):
        (folder / inner).mkdir(parents=True)
    for name in ("model.py", "net/top.py", "lib/deep.py"):
        written(folder, f"PICK = {pick}", name)
    written(folder, str(pick), "w")
    return str(written(folder, text))


@pytest.mark.parametrize("way", WAYS)
def test_each_agent_has_its_own_files_and_leaves_the_process_as_it_was(way, tmp_path, monkeypatch):
    ours = ModuleType("model")
    vars(ours).update(__file__="model.py", PICK=2)
    monkeypatch.setitem(sys.modules, "model", ours)
    before, start = ([*sys.path], os.getcwd()), tablier.load("ticgotac").start()
    bots = [tablier.bot(agent(tmp_path / str(pick), WAYS[way], pick)) for pick in (0, 1)]
    assert [bot.choose(start) for bot in bots * 2] == ["pa1", "pb1"] * 2
    assert (sys.path, os.getcwd()) == before and sys.modules["model"] is ours
    assert not {"net", "net.top", "deep"} & sys.modules.keys()


def test_two_agents_in_one_folder_do_not_share_what_they_set_in_a_module(tmp_path):
    written(tmp_path, "PICK = None", "model.py")
    texts = [f"import model\nmodel.PICK = {pick}" + ACT.format("model.PICK") for pick in (0, 1)]
    bots = [tablier.bot(str(written(tmp_path, text, f"a{n}.py"))) for n, text in enumerate(texts)]
    assert [bot.choose(tablier.load("ticgotac").start()) for bot in bots] == ["pa1", "pb1"]


def test_a_file_beside_an_agent_does_not_stand_in_for_the_standard_library(tmp_path, monkeypatch):
    monkeypatch.delitem(sys.modules, "colorsys", raising=False)
    written(tmp_path, "raise SystemExit", "colorsys.py")
    path = written(tmp_path, "import colorsys" + ACT.format("int(colorsys.ONE_THIRD * 3)"))
    assert tablier.bot(str(path)).choose(tablier.load("ticgotac").start()) == "pb1"


@pytest.mark.parametrize("jobs", [1, 2])
def test_the_better_model_wins_every_game_and_all_that_is_printed_is_on_stderr(jobs, tmp_path):
    noisy = """
        import atexit, ctypes, os, sys, tablier
        atexit.register(lambda: print("leaving"))
        print("loading")
        sys.stdout.write("writing\\n")
        os.system("echo shell")
        ctypes.CDLL(None).puts(b"native")
        def choose(turn):
            print("thinking", file=sys.__stdout__)
            return tablier.bot({!r}, seed=turn.seed).choose(turn.state)
    """
    specs = []
    for name, spec in [("weak", "random"), ("strong", "master:nodes=300")]:
        (folder := Path(tmp_path, name)).mkdir()
        written(folder, noisy.format(spec), "model.py")
        specs.append(written(folder, "import model\nact = model.choose"))
    line = "--games", 6, "--random-plies", 0, "--seed", 1, "--jobs", jobs, "--json"
    done = run("match", "ticgotac", *specs, *line)
    assert [bot["wins"] for bot in json.loads(done.stdout)["bots"]] == [0, 6]
    for word in (b"loading", b"writing", b"shell", b"native", b"thinking", b"leaving"):
        assert word in done.stderr
