"""Measures `master`'s speed, timekeeping and memory, for docs/performance.md."""

import statistics
import subprocess
import sys
import time
from pathlib import Path
from threading import Event, Timer
from typing import Any

import tablier
from tablier.bots.baselines import MEGABYTE
from tablier.bots.levels import LEVELS, LevelBot
from tablier.core.seeds import chance_move

GAMES: list[tuple[str, dict[str, int]]] = [
    *((name, {}) for name in tablier.names()),
    ("tricala", {"players": 3}),
]
POSITIONS, SECONDS, STOP_AFTER = 6, 0.2, 0.05
MEMORY_SPEC = "master:seconds=2,memory=16"


def positions(game: tablier.Game[Any]) -> list[tablier.State[Any]]:
    """Return choices from the first half of a game between `casual` bots."""
    state, bot, found = game.start(), tablier.bot("casual", seed=1), []
    for ply in range(120):
        if state.player == tablier.OVER:
            break
        if state.player >= 0 and len(state.legal_moves()) > 3:
            found.append(state)
        state = state.play(bot.choose(state) if state.player >= 0 else chance_move(state, ply))
    half = found[: len(found) // 2]
    return half[:: max(len(half) // POSITIONS, 1)][:POSITIONS]


def nodes_a_second(states: list[tablier.State[Any]], threads: int) -> float:
    bot, nodes, start = (
        LevelBot(LEVELS["master"], 1, seconds=SECONDS, threads=threads),
        0,
        time.monotonic(),
    )
    for state in states:
        nodes += bot.rank(state.game, state.board()).nodes
    return nodes / (time.monotonic() - start)


def lateness(state: tablier.State[Any], spec: str, due: float, stop: Event | None = None) -> float:
    bot, start = tablier.bot(spec, seed=1), time.monotonic()
    if stop:
        Timer(due, stop.set).start()
    bot.choose(state, stop=stop)
    return max(time.monotonic() - start - due, 0) * 1000


def main() -> None:
    print("| Game | Nodes a second | Two threads against one | Over `seconds` | After `stop` |")
    print("| --- | ---: | ---: | ---: | ---: |")
    for name, options in GAMES:
        states = positions(tablier.load(name, **options))
        rounds = [(nodes_a_second(states, 1), nodes_a_second(states, 2)) for _ in range(5)]
        one = statistics.median(one for one, _two in rounds)
        gain = statistics.median(two / one for one, two in rounds)
        over = max(lateness(state, "master:seconds=0.1", 0.1) for state in states)
        stopped = max(lateness(state, "master:seconds=5", STOP_AFTER, Event()) for state in states)
        title = " ".join([name, *(f"{key}={value}" for key, value in options.items())])
        print(
            f"| {title} | {one:,.0f} | {gain:.2f} | {over:.1f} ms | {stopped:.0f} ms |", flush=True
        )
    fresh = [
        sys.executable,
        str(Path(__file__).with_name("fresh.py")),
        "search",
        "ticgotac",
        MEMORY_SPEC,
    ]
    grown = int(subprocess.check_output(fresh)) / MEGABYTE
    print(f"\n`{MEMORY_SPEC}` in Ticgotac raises peak memory by {grown:.0f} MB.")


if __name__ == "__main__":
    main()
