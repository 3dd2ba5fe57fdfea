"""Measures Tablier beside OpenSpiel, and prints the figures of docs/performance.md: `make bench`.

The two sides take turns within each round, so that a busy spell slows both, and medians are shown.
"""

import os
import platform
import random
import re
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from statistics import median
from time import perf_counter, process_time
from typing import Any

import pyspiel

import tablier
from tablier.bots.baselines import DEFAULT_MEGABYTES, MEGABYTE
from tablier.lab import speed

ROUNDS = 7
SECONDS = 0.25  # for one side in one round
ROLLOUTS = 100  # in one call to OpenSpiel
EXPLORATION = 2 * 2**0.5  # our root of 2, as OpenSpiel's scores run from -1 to 1
SEARCHED = "connect_four"  # its simulations are the quickest, so its tree grows fastest
SMALL_MEGABYTES = 16
LONG_SEARCH = 30_000_000  # simulations

Timer = Callable[[], float]


@dataclass(frozen=True)
class Pairing:
    ours: str
    theirs: str


SAME_WORK = Pairing("connect_four", "connect_four")
PLAYOUTS = (
    Pairing("tricala", "oware"),
    Pairing("ticgotac", "go(board_size=5)"),
    Pairing("trictrac", "backgammon"),
    Pairing("turnstile", "gin_rummy"),
    Pairing("trifecta", "chinese_checkers(players=3)"),
)


def medians(*timers: Timer) -> list[float]:
    rounds = [[timer() for timer in timers] for _ in range(ROUNDS)]
    return [median(column) for column in zip(*rounds, strict=True)]


def their_step(state: Any, rng: random.Random) -> None:
    if state.is_chance_node():
        outcomes, odds = zip(*state.chance_outcomes(), strict=True)
        state.apply_action(rng.choices(outcomes, odds)[0])
    else:
        state.apply_action(rng.choice(state.legal_actions()))


def their_first_choice(name: str) -> Any:
    """Return a state in which a player has a choice: `mcts_search` crashes at a chance node."""
    state, rng = pyspiel.load_game(name).new_initial_state(), random.Random(1)
    while state.is_chance_node() or len(state.legal_actions()) == 1:
        their_step(state, rng)
    return state


def their_mean_length(start: Any) -> float:
    rng, moves = random.Random(2), 0
    for _ in range(speed.SAMPLED_GAMES):
        state = start.clone()
        while not state.is_terminal():
            their_step(state, rng)
            moves += 1
    return moves / speed.SAMPLED_GAMES


def their_timer(state: Any, simulations: int, rollouts: int) -> Timer:
    """Return a timer of OpenSpiel's C++ search, in random games a second."""
    bot = pyspiel.MCTSBot(
        state.get_game(),
        pyspiel.RandomRolloutEvaluator(rollouts, 1),
        uct_c=EXPLORATION,
        max_simulations=simulations,
        max_memory_mb=DEFAULT_MEGABYTES,
        solve=False,
        seed=1,
        verbose=False,
    )

    def timer() -> float:
        calls, start = 0, process_time()
        while (spent := process_time() - start) < SECONDS:
            bot.mcts_search(state)
            calls += 1
        return calls * simulations * rollouts / spent

    return timer


def compare(pairing: Pairing) -> list[str]:
    game = tablier.load(pairing.ours)
    state, rival = speed.first_choice(game), their_first_choice(pairing.theirs)
    same = pairing == SAME_WORK
    ours, theirs = medians(
        lambda: speed.simulations_a_second(state, SECONDS),
        their_timer(rival, speed.SIMULATIONS, 1) if same else their_timer(rival, 1, ROLLOUTS),
    )
    if not same:
        ours, theirs = ours * speed.mean_length(state), theirs * their_mean_length(rival)
    return [
        f"{game.title}, {'simulations (same work)' if same else 'playout moves'}",
        f"{ours / 1e6:.2f}",
        f"`{pairing.theirs}`",
        f"{theirs / 1e6:.3f}",
        f"{ours / theirs:.1f}",
    ]


def two_threads(name: str) -> list[str]:
    """Compare the wall time of one search, shared by two threads or not."""
    game = tablier.load(name)
    state = speed.first_choice(game)
    simulations = round(speed.simulations_a_second(state, SECONDS) * SECONDS)

    def seconds(threads: int) -> float:
        bot = tablier.bot(f"mcts:simulations={simulations},threads={threads}", seed=1)
        start = perf_counter()
        bot.choose(state)
        return perf_counter() - start

    # A shared host's speed drifts, so each ratio is of two searches in a row.
    gain = median(seconds(1) / seconds(2) for _ in range(2 * ROUNDS + 1))
    return [f"Two threads against one, {game.title}", f"{gain:.2f} times"]


def in_a_fresh_process(*arguments: object) -> float:
    command = [sys.executable, str(Path(__file__).with_name("fresh.py")), *map(str, arguments)]
    return float(subprocess.check_output(command))


def import_time() -> list[str]:
    (seconds,) = medians(lambda: in_a_fresh_process("import"))
    return ["`import tablier`", f"{1000 * seconds:.0f} ms"]


def memory(setting: str, cap: int) -> list[str]:
    grown = in_a_fresh_process("memory", SEARCHED, f"mcts:simulations={LONG_SEARCH}{setting}")
    return [
        f"Peak memory added by {LONG_SEARCH:,} simulations, {cap} MB cap",
        f"{grown / MEGABYTE:.0f} MB",
    ]


def machine() -> str:
    details = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", details.read_text() if details.exists() else "")
    return (
        f"Measured on {model[1] if model else platform.processor()}, {os.cpu_count()} cores, "
        f"{platform.system()} {platform.machine()}, with Python {platform.python_version()}, "
        f"Cython {version('cython')} and OpenSpiel {version('open_spiel')}."
    )


def show(cells: list[str]) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def main() -> None:
    print(
        f"{machine()}\nEach figure is the median of {ROUNDS} rounds, but memory is measured once."
    )
    print("Speeds are in millions a second of CPU time, on one thread.")
    print("Only the first row is the same work on both sides.\n")
    show(["Measure", "Tablier", "OpenSpiel's game", "OpenSpiel", "Ratio"])
    show(["---", "---:", "---", "---:", "---:"])
    for pairing in (SAME_WORK, *PLAYOUTS):
        show(compare(pairing))
    print()
    show(["Measure", "Result"])
    show(["---", "---:"])
    for pairing in (SAME_WORK, *PLAYOUTS):
        show(two_threads(pairing.ours))
    show(import_time())
    show(memory("", DEFAULT_MEGABYTES))
    show(memory(f",memory={SMALL_MEGABYTES}", SMALL_MEGABYTES))


if __name__ == "__main__":
    main()
