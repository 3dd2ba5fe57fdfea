"""Measures the batch environment beside PettingZoo and Pgx: the second half of `make bench`.

Each side is timed only while it steps, restarts finished games and makes observations and masks.
Random legal actions are chosen off the clock. The sides take turns, and medians are shown.

With RELEASED set as for `yardsticks/released.py`, it measures that release against `club` too.
"""

import os
import subprocess
import sys
import warnings
from collections.abc import Callable
from importlib.metadata import version
from math import prod
from time import perf_counter, process_time
from typing import Any

import gymnasium as gym
import jax
import numpy as np
import pgx
from pgx.experimental import auto_reset
from speed import ROUNDS, SAME_WORK, SECONDS, Timer, machine, medians, show

import tablier
from tablier.adapters import batch, gymnasium

COUNT = 1024
COUNTS = 1024, 4096, 16_384  # Pgx is slower with fewer
THREADED_COUNT = 8192
WARMING_STEPS = 50  # so that the games are at all stages, and Pgx has compiled
AGAINST_CLUB = """
import time
from tablier.adapters import batch
envs = batch.make("ticgotac", 64, seed=1, opponents="club")
envs.reset()
start = time.perf_counter()
for _ in range(12):
    envs.step(envs.random_actions())
print(64 * 12 / (time.perf_counter() - start))
"""

Clock = Callable[[], float]


def timer(choose: Callable[[], Any], step: Callable[[Any], Any], count: int, clock: Clock) -> Timer:
    """Return a timer, in steps of single games a second."""
    for _ in range(WARMING_STEPS):
        step(choose())

    def timed() -> float:
        calls, spent = 0, 0.0
        while spent < SECONDS:
            actions, start = choose(), clock()
            _held = step(actions)  # until the next step is made, as in a learner's loop
            calls, spent = calls + 1, spent + clock() - start
        return calls * count / spent

    return timed


def ours(
    game: tablier.Game[Any], clock: Clock, count: int = COUNT, threads: int | None = 1
) -> Timer:
    envs = batch.make(game, count, seed=1, threads=threads)
    envs.reset()
    return timer(envs.random_actions, envs.step, count, clock)


def leaves(
    game: tablier.Game[Any], clock: Clock, count: int = COUNT, threads: int | None = 1
) -> Timer:
    """Copy random parents, which are at all stages of a game, to other rows and step those."""
    pool, rng = batch.make(game, 2 * count, seed=1, threads=threads), np.random.default_rng(1)
    pool.reset()
    for _ in range(WARMING_STEPS):
        pool.step(pool.random_actions())
    parents = [pool.state(row) for row in range(count)]
    pool = batch.make(game, 2 * count, seed=1, threads=threads, restart=False)
    pool.put(range(count), parents)
    targets = np.arange(count, 2 * count)

    def choose() -> tuple[Any, Any]:
        sources = rng.integers(count, size=count)
        return sources, pool.random_actions(sources)

    def step(chosen: tuple[Any, Any]) -> batch.Step:
        pool.copy(chosen[0], targets)
        return pool.step(chosen[1], rows=targets)

    return timer(choose, step, count, clock)


def against(game: tablier.Game[Any], opponents: str) -> Timer:
    envs = batch.make(game, COUNT, seed=1, threads=1, opponents=opponents)
    envs.reset()
    return timer(envs.random_actions, envs.step, COUNT, process_time)


def vector(game: tablier.Game[Any]) -> Timer:
    envs = gym.make_vec(f"tablier/{game.name}-v{game.rules_version}", COUNT, threads=1)
    rng, seen = np.random.default_rng(1), envs.reset(seed=1)[0]

    def choose() -> Any:
        return (rng.random(seen["action_mask"].shape, np.float32) + seen["action_mask"]).argmax(1)

    def step(actions: Any) -> None:
        nonlocal seen
        seen = envs.step(actions)[0]

    return timer(choose, step, COUNT, process_time)


def club(python: str) -> Timer:
    """Time steps against `club` in a process of some release's, with every core allowed."""
    return lambda: float(subprocess.check_output([python, "-c", AGAINST_CLUB]))


def pettingzoos(clock: Clock) -> Timer:
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    with warnings.catch_warnings(action="ignore"):
        from pettingzoo.classic import connect_four_v3

        env, rng = connect_four_v3.env(), np.random.default_rng(1)
    env.reset(seed=1)
    seen = env.last()[0]

    def step(action: int) -> None:
        nonlocal seen
        env.step(action)
        seen, _reward, terminated, _truncated, _info = env.last()
        if terminated:
            env.reset()
            seen = env.last()[0]

    return timer(lambda: int(rng.choice(np.flatnonzero(seen["action_mask"]))), step, 1, clock)


def pgxs(clock: Clock, count: int, gathering: bool = False) -> Timer:
    env, rng = pgx.make(SAME_WORK.theirs), np.random.default_rng(1)
    keys = jax.random.split(jax.random.PRNGKey(1), count)
    state = jax.jit(jax.vmap(env.init))(keys)
    stepped = jax.jit(jax.vmap(auto_reset(env.step, env.init)))

    def choose() -> Any:
        mask = np.asarray(state.legal_action_mask)
        return jax.block_until_ready(jax.numpy.asarray((rng.random(mask.shape) * mask).argmax(1)))

    def step(actions: Any) -> None:
        nonlocal state
        state = jax.block_until_ready(stepped(state, actions, keys))

    timed = timer(choose, step, count, clock)
    if not gathering:
        return timed

    def expand(parents: Any, sources: Any, actions: Any) -> Any:
        return jax.vmap(env.step)(jax.tree.map(lambda part: part[sources], parents), actions)

    def choose_leaves() -> Any:
        sources = rng.integers(count, size=count)
        return jax.block_until_ready((jax.numpy.asarray(sources), choose()[sources]))

    expanded = jax.jit(expand)
    return timer(
        choose_leaves, lambda chosen: jax.block_until_ready(expanded(state, *chosen)), count, clock
    )


def compare_leaves(title: str, clock: Clock, threads: int | None) -> None:
    game = tablier.load(SAME_WORK.ours)
    rates = medians(
        *(leaves(game, clock, count, threads) for count in COUNTS),
        *(pgxs(clock, count, gathering=True) for count in COUNTS),
    )
    mine, theirs = max(rates[: len(COUNTS)]), max(rates[len(COUNTS) :])
    show([title, f"{mine:,.0f}", "", f"{theirs:,.0f}", "", f"{mine / theirs:.1f}"])


def compare(title: str, clock: Clock, threads: int | None) -> None:
    """Tablier and Pgx are each given the number of games that suits them best."""
    game = tablier.load(SAME_WORK.ours)
    zoo, *rates = medians(
        pettingzoos(clock),
        *(ours(game, clock, count, threads) for count in COUNTS),
        *(pgxs(clock, count) for count in COUNTS),
    )
    mine, theirs = max(rates[: len(COUNTS)]), max(rates[len(COUNTS) :])
    figures = [f"{rate:,.0f}" for rate in (mine, zoo, theirs)]
    show([title, *figures, f"{mine / zoo:,.0f}", f"{mine / theirs:.1f}"])


def alone(game: tablier.Game[Any]) -> list[str]:
    steps, expanded = medians(ours(game, process_time), leaves(game, process_time))
    plain, wrapped = medians(against(game, "random"), vector(game))
    one, two = medians(*(ours(game, perf_counter, THREADED_COUNT, threads) for threads in (1, 2)))
    size = 4 * prod(game.observation_shape) + game.actions
    ratios = expanded / steps, wrapped / plain, two / one
    return [game.title, f"{size:,}", f"{steps:,.0f}", *(f"{each:.2f}" for each in ratios)]


def main() -> None:
    others = ", ".join(f"{name} {version(name)}" for name in ("PettingZoo", "Pgx", "JAX"))
    print(
        f"\n{machine()}\nThe others are {others}. Each figure is the median of {ROUNDS} rounds.\n"
    )
    show(["Connect Four", "Tablier", "PettingZoo", "Pgx", "Over PettingZoo", "Over Pgx"])
    show(["---", *["---:"] * 5])
    compare("Steps a second of CPU time", process_time, 1)
    compare("Steps a second, with every core allowed", perf_counter, None)
    compare_leaves("Leaves a second of CPU time", process_time, 1)
    compare_leaves("Leaves a second, with every core allowed", perf_counter, None)
    print()
    ratios = ["Leaves over steps", "Gymnasium's vector over `batch`", "Two threads against one"]
    show(["Game", "Bytes a step", "Steps a second", *ratios])
    show(["---", *["---:"] * 5])
    gymnasium.register()
    for name in tablier.names():
        show(alone(tablier.load(name)))
    pythons = [sys.executable, *filter(None, [os.environ.get("RELEASED")])]
    now, *released = medians(*map(club, pythons))
    print(f"\nAgainst `club` in Ticgotac: {now:,.0f} steps a second.")
    for before in released:
        print(f"That is {now / before:.0f} times the released {before:,.0f}.")


if __name__ == "__main__":
    main()
