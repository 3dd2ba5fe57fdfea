"""What import-linter cannot hold: the size of folders, the names of classes, the client's order."""

import ast
import re
from collections import Counter
from pathlib import Path

PACKAGE = Path(__file__).parents[1] / "src" / "tablier"
MODULES = [path for path in PACKAGE.rglob("*.py") if path.name != "__init__.py"]
SCRIPTS = [*PACKAGE.glob("web/static/*/*.js")]
CLIENT = {"lib": 0, "board": 1, "play": 2, "match": 3, "study": 3, "pages": 4}


def test_no_two_classes_share_a_name():
    trees = [ast.parse(path.read_text("utf-8")) for path in MODULES]
    names = Counter(node.name for tree in trees for node in tree.body if type(node) is ast.ClassDef)
    assert len(names) > 300 and [name for name, count in names.items() if count > 1] == []


def test_no_folder_has_much_over_fifteen_modules():
    sizes = Counter(path.parent.relative_to(PACKAGE).as_posix() for path in MODULES + SCRIPTS)
    # Plug-ins import the modules of core by their paths, so those stay together.
    assert [folder for folder, size in sizes.items() if size > 18] == ["core"]


def test_a_script_imports_only_from_the_folders_below_its_own():
    imports = {
        (path.parent.name, folder)
        for path in SCRIPTS
        for folder in re.findall(r'from "\.\./(\w+)/', path.read_text("utf-8"))
    }
    assert imports and [pair for pair in imports if CLIENT[pair[0]] <= CLIENT[pair[1]]] == []
