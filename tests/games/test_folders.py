"""Each of our games has the files that docs/architecture.md says that all have."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
SECTION = PAGE.partition("## A game's folder\n")[2].partition("\n## ")[0]
FOLDERS = sorted(path.parent for path in ROOT.glob("src/tablier/games/*/game.py"))


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_a_job_has_the_same_file_in_each_game(folder):
    cells = re.findall(r"(?m)^\| (`.*?) \|", SECTION)
    names = [name for cell in cells for name in re.findall("`(.*?)`", cell)]
    assert "rules.py" in names
    assert [name for name in names if not (folder / name).exists()] == []
