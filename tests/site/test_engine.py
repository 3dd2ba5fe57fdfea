"""The engine that the site ships, in Pyodide under Node, against the native one."""

import json
import shutil
from pathlib import Path

import pytest

from tablier.site.building import tools

from support import cases, in_pyodide
from support.static_site import unpacked


@pytest.fixture(scope="module")
def found(built, site_environment, tmp_path_factory):
    folder = tmp_path_factory.mktemp("pyodide")
    library = unpacked(built, folder)
    shutil.copytree(cases.FOLDER, folder / "cases.d")
    shutil.copy(cases.__file__, folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", site_environment["XDG_CACHE_HOME"])
        tools.in_pyodide("The trial", Path(in_pyodide.__file__), folder, library)
        yield json.loads((folder / "found.json").read_text())


def test_the_rule_cases_pass_and_the_bots_move_as_they_do_natively(found):
    assert found["platform"] == "emscripten" and found["tables"]
    count = sum(len(cases.read_cases(path)) for path in cases.FOLDER.glob("*.jsonl"))
    assert found["cases"] == [count, []]
    assert found["moves"] == in_pyodide.moves()
