"""Measures the batch environment beside PettingZoo and Pgx: the second half of `make bench`.

Each side is timed only while it steps, restarts finished games and makes observations and masks.
Random legal actions are chosen off the clock. The sides take turns, and medians are shown.
"""

import os
import warnings
from collections.abc import Callable
from importlib.metadata import version
from math import prod
from time import perf_counter, process_time
from typing import Any

import jax
import numpy as np
import pgx
from pgx.experimental import auto_reset
from speed import ROUNDS, SAME_WORK, SECONDS, Timer, machine, medians, show

import tablier
from tablier.adapters import batch

COUNT = 1024
COUNTS = 1024, 16_384  # Pgx is slower with fewer
THREADED_COUNT = 8192
WARMING_STEPS = 50  # so that the games are at all stages, and Pgx has compiled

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


def pgxs(clock: Clock, count: int) -> Timer:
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

    return timer(choose, step, count, clock)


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
    (steps,) = medians(ours(game, process_time))
    one, two = medians(*(ours(game, perf_counter, THREADED_COUNT, threads) for threads in (1, 2)))
    size = 4 * prod(game.observation_shape) + game.actions
    return [game.title, f"{size:,}", f"{steps:,.0f}", f"{two / one:.2f}"]


def main() -> None:
    others = ", ".join(f"{name} {version(name)}" for name in ("PettingZoo", "Pgx", "JAX"))
    print(
        f"\n{machine()}\nThe others are {others}. Each figure is the median of {ROUNDS} rounds.\n"
    )
    show(["Connect Four", "Tablier", "PettingZoo", "Pgx", "Over PettingZoo", "Over Pgx"])
    show(["---", *["---:"] * 5])
    compare("Steps a second of CPU time", process_time, 1)
    compare("Steps a second, with every core allowed", perf_counter, None)
    print()
    show(["Game", "Bytes a step", "Steps a second", "Two threads against one"])
    show(["---", "---:", "---:", "---:"])
    for name in tablier.names():
        if name != SAME_WORK.ours:
            show(alone(tablier.load(name)))


if __name__ == "__main__":
    main()
