"""Times `tablier playtest`, and prints its rows of docs/performance.md.

    python benchmarks/playtest.py [--part defaults|random|jobs|memory]... [--game NAME]...

Each figure is the wall-clock time, or the memory, of a whole command, from a cold start.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from typing import Any

import tablier

Row = tuple[str, str]  # a measure and its figure

# Runs the command, and then writes the peak memory of its process.
MEASURED = """import sys; from fresh import peak_bytes; from tablier.cli.main import main
status = main(); print(peak_bytes(), file=sys.stderr); sys.exit(status)"""


def playtest(line: str) -> tuple[float, int, Any]:
    """Return the seconds, the main process's peak bytes and the data. The report is made too."""
    with tempfile.TemporaryDirectory() as folder:
        words = [*line.split(), "--seed=1", "--json", "--out", os.path.join(folder, "report.html")]
        start = time.monotonic()
        done = subprocess.run(
            [sys.executable, "-c", MEASURED, "playtest", *words],
            cwd=os.path.dirname(os.path.abspath(__file__)),
            env=os.environ | {"XDG_DATA_HOME": folder},
            capture_output=True,
            check=True,
        )
        return time.monotonic() - start, int(done.stderr.split()[-1]), json.loads(done.stdout)


def defaults(games: Sequence[str]) -> Iterator[Row]:
    for name in games:
        seconds, _peak, data = playtest(f"{name} --jobs 2")
        count = data["variants"][0]["games"]
        yield f"A default playtest of {name}: {count:,} games", f"{seconds:.0f} s"


def random_games() -> Iterator[Row]:
    seconds, _peak, _data = playtest("tricala --bot random --games 12000 --jobs 2")
    yield "12,000 random Tricala games", f"{seconds:.1f} s"


def jobs() -> Iterator[Row]:
    one, two = (playtest(f"tricala --games 900 --ladder 0 --jobs {count}") for count in (1, 2))
    if one[2] != two[2]:
        raise RuntimeError("one job and two gave different figures")
    figure = f"{one[0] / two[0]:.2f} times ({one[0]:.1f} s, {two[0]:.1f} s)"
    yield "Two jobs against one", figure


def memory() -> Iterator[Row]:
    """One job, so that the process that is measured both plays the games and adds them up."""
    line = "ticgotac -o size=3 --bot random --jobs 1 --games"
    few, many = (playtest(f"{line} {games}")[1] / 1e6 for games in (10_000, 100_000))
    yield "Peak memory for 10,000 and 100,000 games", f"{few:.0f} MB, {many:.0f} MB"


def main() -> None:
    names = ["defaults", "random", "jobs", "memory"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--part", action="append", choices=names)
    parser.add_argument("--game", action="append", choices=tablier.names(), help="for defaults")
    given = parser.parse_args()
    parts = [defaults(given.game or tablier.names()), random_games(), jobs(), memory()]
    print("| Measure | Figure |\n| --- | ---: |")
    for name, rows in zip(names, parts, strict=True):
        for row in rows if name in (given.part or names) else ():
            print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
