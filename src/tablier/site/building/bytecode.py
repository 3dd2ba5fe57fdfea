"""Runs in Pyodide, and turns the Python under /mount into its bytecode, which starts far sooner."""

import py_compile
import sys
from pathlib import Path


def main(folder: Path) -> None:
    for path in sorted(folder.rglob("*.py")):
        name = path.relative_to(folder)
        # Catalogues are found by these files, and anyio reads its own to put off its imports.
        kept = path.name == "__init__.py" and name.parts[0] in ("tablier", "anyio")
        beside = path.with_name("__pycache__") / f"__init__.{sys.implementation.cache_tag}.pyc"
        py_compile.compile(
            str(path),
            str(beside if kept else path.with_suffix(".pyc")),
            name.as_posix(),
            doraise=True,
            optimize=2,
            invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
        )
        if not kept:
            path.unlink()


if __name__ == "__main__":
    main(Path("/mount"))
