"""What a user or a plug-in's author relies on before any game is played."""

import os
import platform
import re
import shutil
import subprocess
import sys
import tomllib
import venv
from pathlib import Path

import pytest

from tablier import compiling

ROOT = Path(__file__).parents[1]
PLUGIN = ROOT / "examples" / "connect_four"


def python(*arguments, folder, program=sys.executable, **variables):
    return subprocess.run(
        [program, *arguments],
        cwd=folder,
        env=os.environ | variables,
        capture_output=True,
        text=True,
    )


def test_importing_tablier_loads_only_the_standard_library(tmp_path):
    code = "import sys; before = {*sys.modules}; import tablier; print(*{*sys.modules} - before)"
    loaded = {name.split(".")[0] for name in python("-c", code, folder=tmp_path).stdout.split()}
    # Compiled modules register Cython's shared types under names of their own.
    others = {name for name in loaded - sys.stdlib_module_names if "cython" not in name}
    assert others == {"tablier"}


def test_the_command_gives_the_version(tmp_path):
    file = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    printed = python("-m", "tablier", "--version", folder=tmp_path).stdout
    assert printed == f"tablier {file['project']['version']}\n"


def test_no_compiler_flag_names_a_processor():
    assert [flag for flag in compiling._compiler_flags(False) if flag.startswith("-m")] == []


@pytest.mark.skipif(
    not (platform.machine() == "x86_64" and shutil.which("qemu-x86_64")), reason="needs qemu-user"
)
def test_a_processor_without_popcnt_or_avx_plays_the_same_moves(tmp_path):
    code = """if True:
        import tablier, tablier.lab.speed
        for name in tablier.names():
            state = tablier.lab.speed.first_choice(tablier.load(name))
            for spec in ("mcts:simulations=20", "expert:nodes=200"):
                print(tablier.bot(spec, seed=1).choose(state))
    """
    emulated = "-cpu", "qemu64", sys.executable, "-c", code
    done = python(*emulated, folder=tmp_path, program="qemu-x86_64")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout == python("-c", code, folder=tmp_path).stdout


def test_a_missing_compiler_gets_one_line():
    done = python("setup.py", "--version", folder=ROOT, CC="no-such-compiler")
    assert done.returncode == 1
    assert done.stderr == "Building Tablier from source needs a C compiler: install gcc or clang.\n"


def test_the_plug_in_asks_for_tablier_in_one_line(tmp_path):
    venv.create(tmp_path, symlinks=True)
    done = python("setup.py", "--version", folder=PLUGIN, program=tmp_path / "bin" / "python")
    assert done.returncode == 1
    assert re.fullmatch("Install Tablier before this plug-in.*\n", done.stderr)


def test_the_plug_in_never_sends_pip_to_look_for_tablier():
    file = tomllib.loads((PLUGIN / "pyproject.toml").read_text(encoding="utf-8"))
    wanted = file["build-system"]["requires"] + file["project"].get("dependencies", [])
    assert [line for line in wanted if "tablier" in line.lower()] == []


def test_the_plug_in_uses_only_the_modules_documented_as_public():
    page = (ROOT / "docs" / "writing-a-game.md").read_text(encoding="utf-8")
    public = set(re.findall(r"^\| `(tablier[.\w]*)` \|", page, re.MULTILINE))
    used = set()
    for path in [PLUGIN / "setup.py", *PLUGIN.glob("src/*/*.py"), *PLUGIN.glob("src/*/*.pxd")]:
        text = path.read_text(encoding="utf-8")
        for module, names in re.findall(r"from (tablier\b\S*) c?import (.*)", text):
            whole = module == "tablier.core"
            used |= {f"{module}.{name}" for name in names.split(", ")} if whole else {module}
    assert "tablier.core.board" in used
    assert used <= public


def test_every_requirement_is_pinned_with_no_url():
    file = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    wanted = file["build-system"]["requires"] + file["project"]["dependencies"]
    wanted += [
        line for extra in file["project"]["optional-dependencies"].values() for line in extra
    ]
    pins = (ROOT / "constraints.txt").read_text(encoding="utf-8").splitlines()[1:]
    assert [pin for pin in pins if not re.fullmatch(r"[\w.-]+==[\w.]+", pin)] == []

    def names(lines):
        return {re.match(r"[\w.-]+", line)[0].lower().replace("_", "-") for line in lines}

    assert names(wanted) <= names(pins)
