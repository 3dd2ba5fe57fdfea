"""Holds the playtest's verdicts to games whose value is known, and prints a table of docs/lab.md.

    python benchmarks/verdicts.py [--case TEXT]... [--seeds 20] [--games N] [--jobs J]

Each run is the default playtest, less the openings and the ladder, which have no say on the seats.
The solver's tries do not depend on the seed, so each is made once. The status is 1 if any run
favours a seat that does not win.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from unittest.mock import patch

from tablier.core.options import read_pairs
from tablier.lab.jobs.runner import Runner
from tablier.lab.playtest.analysis.results import Results, run
from tablier.lab.playtest.play import proving
from tablier.lab.playtest.play.sizing import planned
from tablier.lab.playtest.play.variants import variants
from tablier.search.parts.threads import cores

HERE = Path(__file__).parent


@dataclass(frozen=True)
class Case:
    line: str  # the game, and its options
    winners: list[int]  # none in a draw
    source: str


STEALING, KALAH = "Strategy stealing", "Published: South by 10"
CASES = [
    Case("../examples/tic_tac_toe.py", [], "Well known"),
    Case("solved/nim.py heaps=3", [1], "Bouton"),
    Case("solved/nim.py heaps=5", [0], "Bouton"),
    Case("solved/chomp.py", [0], STEALING),
    Case("solved/hexgame.py size=4", [0], STEALING),
    Case("solved/hexgame.py size=3 swap=yes", [1], "The swap rule"),
    Case("solved/kalah.py holes=4 seeds=3 komi=6", [0], "`tablier solve`"),
    # The solver does not apply to these, or does not settle them within its nodes.
    Case("solved/teams.py", [0, 2], "10 is no multiple of 4"),
    Case("solved/kuhn.py payout=lottery", [1], "Kuhn"),
    Case("solved/hexgame.py size=5", [0], STEALING),
    Case("solved/chomp.py width=12 height=9", [0], STEALING),
    Case("solved/kalah.py", [0], KALAH),
    Case("solved/kalah.py komi=8", [0], KALAH),
    Case("tricala", [0], "[A split proof](findings.md#tricala)"),
]


def playtests(
    case: Case, seeds: range, runner: Runner, games: int | None = None, nodes: int | None = None
) -> Iterator[Results]:
    """`games` and the solver's `nodes` are the default's unless given."""
    name, *pairs = case.line.split()
    compared = variants([str(HERE / name) if "/" in name else name], read_pairs(pairs))
    plan = planned(compared, None, games, 0, 0, nodes)
    first, second = cache(proving.first_try), cache(proving.second_try)
    with patch.multiple(proving, first_try=first, second_try=second):
        for seed in seeds:
            yield run(replace(plan, seed=seed), runner)


def verdict(case: Case, results: Results) -> str:
    (found,) = results.variants
    if found.proved not in (None, case.winners) or not {*found.favoured} <= {*case.winners}:
        return "wrong"
    return "proved" if found.proved is not None else "measured" if found.favoured else "withheld"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--case", action="append", help="only those whose line ends so")
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--games", type=int)
    parser.add_argument("--jobs", type=int, default=cores())
    given, wrong = parser.parse_args(), 0
    kinds = "proved", "measured", "withheld", "wrong"
    print("| Game | Known by | Games | Seeds | Proved | Right by measure | Withheld | Wrong |")
    print("| --- | --- |" + " ---: |" * 6)
    with Runner(given.jobs) as runner:
        for case in (each for each in CASES if each.line.endswith(tuple(given.case or [""]))):
            counts: Counter[str] = Counter()
            for results in playtests(case, range(1, given.seeds + 1), runner, given.games):
                counts[verdict(case, results)] += 1
                print(case.line, results.seed, results.findings[0].text, file=sys.stderr)
            cells = [results.variants[0].games, given.seeds, *(counts[kind] for kind in kinds)]
            name = case.line.rpartition("/")[2]
            print(f"| `{name}` | {case.source} | {' | '.join(map(str, cells))} |", flush=True)
            wrong += counts["wrong"]
    return int(wrong > 0)


if __name__ == "__main__":
    sys.exit(main())
