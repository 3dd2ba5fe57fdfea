"""The tutorial's files and commands work, and print what it says."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support.designing import EXAMPLES

TEXT = (EXAMPLES.parent / "docs" / "tutorial.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r'(?ms)^```(\w+)(?: title="(.*?)")?\n(.*?)^```$', TEXT)
TITLED = {title: body for _kind, title, body in BLOCKS}


def run(line, folder, status=0, **variables):
    """Playtests are cut short, as only their findings on the seats are quoted."""
    line = line.replace("--games 100", "--games 24 --openings 0 --ladder 0 --jobs 1")
    done = subprocess.run(
        [sys.executable, "-m", *shlex.split(line)],
        cwd=folder,
        env=os.environ | variables,
        input="b2\nquit\n",
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout


def test_from_an_empty_folder_to_a_report(tmp_path):
    printed = ""
    for kind, title, body in BLOCKS:
        if kind == "python" and "/" not in title:
            assert (tmp_path / title).is_file(), "`tablier new` comes first"
            (tmp_path / title).write_text(body)
        for line in body.splitlines() if kind == "sh" and not title else ():
            printed += "" if " serve " in line else run(line, tmp_path)
    for finding in [*TITLED["findings"].splitlines(), "No fault found", "win: Black"]:
        assert finding in printed
    assert {path.name for path in tmp_path.glob("*.html")} == {"report.html", "quiet.html"}
    (tmp_path / "fences.py").write_text(TITLED["fences.py"].replace("[1]) - 1", "[1])"))
    assert run("tablier check fences.py", tmp_path, status=1).startswith(TITLED["fault"])


@pytest.mark.slow
def test_the_plug_in_builds_and_agrees_with_the_file(tmp_path):
    pytest.importorskip("Cython")
    for name in [*(title for title in TITLED if "/" in title), "fences.py"]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(TITLED[name])
    plugin = tmp_path / "plugin"
    Path(plugin, "src/tablier_fences/__init__.py").touch()
    shutil.copy(EXAMPLES / "connect_four" / "setup.py", plugin)
    run("setup egg_info build_ext --inplace", plugin)
    checking, compiled, plain, _bench = TITLED["with the plug-in"].splitlines()
    paths = {"PYTHONPATH": str(plugin / "src")}
    assert "No fault found" in run(checking, tmp_path, **paths)
    assert int(run(compiled, tmp_path, **paths)) == int(run(plain, tmp_path, **paths)) > 10_000
