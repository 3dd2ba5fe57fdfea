"""Run both natively and in Pyodide: the rule cases, and what each level plays."""

import json
import random
import sys
from pathlib import Path

import tablier
from tablier.search.endgames import files

LEVELS = "novice", "casual", "club", "expert", "master"
SETUPS = [(name, {}) for name in sorted(tablier.names())] + [("tricala", {"players": 3})]
NODES = 3000


def choices(name, options):
    """Return states from all through a game at random, at which a seat has a choice."""
    state, rng, found = tablier.load(name, **options).start(), random.Random(1), []
    while state.player != tablier.OVER and len(found) < 200:
        if state.player >= 0 and len(state.legal_moves()) > 1:
            found.append(state)
        state = state.play(rng.choice(sorted(state.legal_moves())))
    return found[:: max(len(found) // 5, 1)]


def moves():
    return {
        f"{name} {options} {level}": [
            tablier.bot(f"{level}:nodes={NODES}", seed=seed).choose(state)
            for seed, state in enumerate(choices(name, options))
        ]
        for name, options in SETUPS
        for level in LEVELS
    }


def failed_cases(folder):
    import cases

    count, failed = 0, []
    for path in sorted(folder.glob("*.jsonl")):
        for case in cases.read_cases(path):
            count += 1
            try:
                cases.check(path.stem.partition("-")[0], case)
            except AssertionError:
                failed.append(case)
    return count, failed


if __name__ == "__main__":
    sys.path.append("/mount")
    found = {
        "platform": sys.platform,
        "tables": bool(files.cached(tablier.load("tricala").strategy().endings())),
        "cases": failed_cases(Path("/mount/cases.d")),
        "moves": moves(),
    }
    Path("/mount/found.json").write_text(json.dumps(found))
