"""Tells whether two machines have the same Tablier."""

import hashlib
from functools import cache
from importlib.metadata import version
from pathlib import Path

PACKAGE = Path(__file__).parents[2]
DECISIVE = (
    ".py",
    ".pxd",
    ".network",
    ".policy",
)  # with each game's weights, these decide all results
WEIGHTS = "weights.json", "runs.json", "placing.json"


@cache
def edition() -> str:
    """Return the version, and a digest of the code: two checkouts may share a version's number."""
    found = {
        path.relative_to(PACKAGE).as_posix(): path
        for path in PACKAGE.rglob("[!.]*")
        if path.suffix in DECISIVE or path.name in WEIGHTS
    }
    whole = hashlib.sha256()
    for name in sorted(found):
        whole.update(name.encode() + found[name].read_bytes().replace(b"\r\n", b"\n"))
    return f"{version('tablier')}+{whole.hexdigest()[:8]}"
