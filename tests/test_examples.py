"""Every example in the README and the manual runs. support/following.py cuts long ones short."""

import doctest
import json
import re
import shutil
import subprocess
import sys
import tomllib
from importlib import import_module, invalidate_caches
from pathlib import Path

import pytest

import tablier
from tablier.core import registry
from tablier.records import Record, links, write

from support import manual
from support.following import MOST, Reader

ROOT = Path(__file__).parents[1]
PAGES = [
    str(page.relative_to(ROOT))
    for pattern in ("*.md", "docs/**/*.md", "examples/*/*.md")
    for page in sorted(ROOT.glob(pattern))
]
TUTORIAL = "docs/tutorial.md"
LONG = dict.fromkeys(["docs/findings.md", "docs/lab.md"], pytest.mark.thorough)
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
# Files that a page takes its reader to have.
AT_HAND = {"game.tablier": '[Game "ticgotac"] pa1 pd4 pa2 pd3 pa3 pd2 pa4', "french.json": "{}"}
PASSED_OVER = {"nginx": "It needs nginx, a certificate and a host name.", "text": "It is output."}


def make(words):
    """It would install from a registry, and then run the app or this very suite."""
    text = (ROOT / "Makefile").read_text(encoding="utf-8").replace("$(CHECKED)", "build/checked")
    assert {word for word in words if "=" not in word} <= {*re.findall(r"(?m)^(\S+):", text)}


def pip(words):
    """It would change the environment. `make test-checked` installs the wheel and the plug-in."""
    assert words[0] == "install"
    for target, extras in (
        re.fullmatch(r"(.*?)(?:\[(.*)\])?", each).groups() for each in words[1:]
    ):
        assert target == "tablier" or (ROOT / target / "pyproject.toml").is_file()
        assert not extras or {*extras.split(",")} <= PROJECT["optional-dependencies"].keys()


def run_by_the_suite(words):
    """`make test` runs these tests itself."""
    assert all((ROOT / word).exists() for word in words if not word.startswith("-"))


def dask(words):
    """It would listen on a fixed port. A cluster on a free one stands in for it."""
    import_module(f"distributed.cli.dask_{words[0]}").main.make_context(words[0], words[1:])


# Each says why the program cannot be run, and checks its words instead.
NOT_RUN = {"make": make, "pip": pip, "pytest": run_by_the_suite, "dask": dask}
RUN = {"tablier": Reader.tablier, "python": Reader.python, "curl": Reader.curl}
PROGRAMS = [
    folder + name
    for folder in ("", ".venv/bin/", "build/checked/venv/bin/")
    for name in NOT_RUN | RUN
]


@pytest.fixture(autouse=True)
def _checkout(tmp_path, monkeypatch):
    unwanted = shutil.ignore_patterns("build", "*.egg-info")
    for folder in ("examples", "benchmarks"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=unwanted)
    for name, text in AT_HAND.items():
        (tmp_path / name).write_text(text)
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path / "plugin" / "src")
    yield
    registry._entries.cache_clear()


def run_shell(block, reader):
    """In a `console` block, commands follow `$ `, and the other lines are what they print."""
    script, shown, printed = block.text, [], ""
    if block.language == "console":
        script = "\n".join(re.findall(r"(?m)^\$ (.*)", block.text))
        shown = re.findall(r"(?m)^(?!\$ ).+", block.text)
    for (program, *words), typed in manual.commands(script, PROGRAMS, reader.folder):
        if words[:2] == ["-m", "pytest"]:
            run_by_the_suite(words[2:])
            continue
        if check := NOT_RUN.get(Path(program).name):
            check(words)
            continue
        status, output = RUN[Path(program).name](reader, words, typed)
        assert not status, f"Line {block.line}: {program} {words}\n{output}"
        printed += output
    assert [line for line in shown if line not in printed] == [], printed
    return printed


def run_python(block, names, page):
    if not block.text.startswith(">>> "):
        exec(compile("\n" * block.line + block.text, page, "exec"), names)
        return
    examples = doctest.DocTestParser().get_doctest(block.text, names, page, page, block.line)
    runner = doctest.DocTestRunner(False, False, doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    report = []
    assert not runner.run(examples, out=report.append, clear_globs=False).failed, "".join(report)
    names |= examples.globs


def save(block):
    """Write a block whose title is a file's name. A plug-in is built once it has its last file."""
    path = Path(block.title)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(block.text, encoding="utf-8")
    if path.name == "pyproject.toml":
        for package in path.parent.glob("src/*"):
            (package / "__init__.py").touch()
        shutil.copy("examples/connect_four/setup.py", path.parent)
        command = [sys.executable, "setup.py", "--quiet", "egg_info", "build_ext", "--inplace"]
        subprocess.run(command, cwd=path.parent, check=True)
        invalidate_caches()
        registry._entries.cache_clear()


def follow(text, page, reader):
    """Run a page's blocks in order, and return what its commands print."""
    names, printed = {"__name__": "__main__"}, ""
    for block in manual.blocks(text):
        if Path(block.title).suffix:
            save(block)
        elif block.language in ("sh", "console"):
            printed += run_shell(block, reader)
        elif block.language == "python":
            run_python(block, names, page)
        elif parse := {"toml": tomllib.loads, "json": json.loads}.get(block.language):
            parse(block.text)
        else:
            assert block.language in PASSED_OVER, f"Line {block.line}: how is this block run?"
    return printed


@pytest.mark.parametrize(
    "page", [pytest.param(page, marks=LONG.get(page, ())) for page in PAGES if page != TUTORIAL]
)
def test_a_pages_examples_run(page, capsys):
    with Reader(capsys) as reader:
        follow((ROOT / page).read_text(encoding="utf-8"), page, reader)


def a_testers_link(rules):
    (path := Path("examples/fences.py")).write_text(rules)
    start = state = tablier.load(path).start()
    moves = []
    while state.winners is None:
        moves.append(state.legal_moves()[0])
        state = state.play(moves[-1])
    record = Record(start, (*moves,), {"Seat1": "club", "Seat0Remark": "Over too soon"})
    return f"https://example.org/shared#{links.fragment_of(write(record))}"


@pytest.mark.slow
def test_the_tutorial_prints_what_it_says(capsys):
    text = (ROOT / TUTORIAL).read_text(encoding="utf-8")
    titled = {block.title: block.text for block in manual.blocks(text)}
    enough = MOST | {"playtest": {"games": 2, "openings": 0, "ladder": 0, "proof": 120_000}}
    enough["playtest"]["review"] = 2
    Path("sent.txt").write_text(f"Here is mine: {a_testers_link(titled['fences.py'])}.")
    with Reader(capsys, enough) as reader:
        printed = follow(text, TUTORIAL, reader)
        for finding in [*titled["findings"].splitlines(), "No fault found", "win: Black"]:
            assert finding in printed
        assert "turns between 1 and 2" in printed
        assert {path.stem for path in Path().glob("*.html")} == {"report", "tuned", "people"}
        assert "People's games: 1 counted" in printed and "> Over too soon" in printed
        compiled, plain = re.findall(r"(?m)^\d+$", printed)
        assert int(compiled) == int(plain) > 10_000
        Path("fences.py").write_text(titled["fences.py"].replace("[1]) - 1", "[1])"))
        status, report = reader.tablier(["check", "fences.py"])
        assert status == 1 and report.startswith(titled["fault"])


@pytest.mark.parametrize(
    ("example", "complaint"),
    [
        ("```sh\ntablier match ticgotac club club --gmes 2\n```", "gmes"),
        ("```sh\ntablier match ticgotac club:ndes=9 club\n```", "ndes"),
        ("```sh\ntablier replay absent.tablier\n```", "Cannot read"),
        ("```sh\ntablier solve ticgotac --position $UNSET\n```", "UNSET"),
        ("```sh\nls\n```", "not found"),
        ("```sh\npip install 'tablier[absent]'\n```", "absent"),
        ("```console\n$ tablier perft ticgotac 0\n22\n```", "22"),
        ("1. A list.\n\n   ```python\n   >>> 1 + 1\n   3\n   ```", "Expected"),
        ("```python\nimport tablier\ntablier.load('chess')\n```", "chess"),
        ("```bash\ntablier games\n```", "how is this block run"),
        ("Indented:\n\n    tablier games\n", "how is this block run"),
    ],
)
def test_a_wrong_example_cannot_escape(example, complaint, capsys):
    with Reader(capsys) as reader, pytest.raises(Exception, match=complaint):
        follow(example, "page.md", reader)
