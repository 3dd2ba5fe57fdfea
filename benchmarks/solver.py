"""Times the solver and the endgame tables, and prints the rows of docs/strength.md."""

import os
import random
import statistics
import tempfile
import time

import tablier
from tablier.bots.baselines import DEFAULT_MEGABYTES, MEGABYTE
from tablier.search.endgames import files
from tablier.search.parts.budget import Budget
from tablier.search.parts.threads import cores
from tablier.search.proving.solver import solve

MEMORY = DEFAULT_MEGABYTES * MEGABYTE
SET_UPS = 100


def main() -> None:
    print("| Task | Result | Time |\n| --- | --- | ---: |")
    start = time.monotonic()
    proof = solve(tablier.load("ticgotac", size=4).start(), Budget(seconds=120), MEMORY)
    result = f"{proof.value} within {proof.turns} moves, {proof.nodes:,} positions"
    print(f"| Ticgotac `size=4` | {result} | {time.monotonic() - start:.1f} s |", flush=True)

    game, rng = tablier.load("tricala"), random.Random(1)
    strategy = game.strategy()
    assert strategy and strategy.endings
    with tempfile.TemporaryDirectory() as empty:
        os.environ["XDG_CACHE_HOME"] = empty
        start = time.monotonic()
        tables = files.built(strategy.endings(), game.opening(), cores())
    size = f"{len(tables.data) / MEGABYTE:.1f} MB"
    print(f"| Tricala's tables, up to six stones | {size} | {time.monotonic() - start:.1f} s |")

    values, times = [], []
    for _ in range(SET_UPS):
        state = game.start()
        for _stone in range(18):
            state = state.play(rng.choice(state.legal_moves()))
        start = time.monotonic()
        values.append(solve(state, Budget(seconds=1), MEMORY, tables).value)
        times.append(time.monotonic() - start)
    counts = ", ".join(f"{values.count(value)} {value}" for value in sorted(set(values))[::-1])
    median = statistics.median(times)
    print(f"| {SET_UPS} random Tricala set-ups, a second each | {counts} | median {median:.2f} s |")


if __name__ == "__main__":
    main()
