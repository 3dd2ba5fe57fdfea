"""Measures the levels' strength, and prints the rows of docs/strength.md.

    python benchmarks/strength.py [--only PATTERN] [--games N] [--jobs J]

Seats are rotated, and with three the first player named sits alone against two of the second.
Every search has one thread. Run it on a quiet machine: many pairings are against the clock.
"""

import re
import time
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import import_module
from itertools import pairwise
from typing import Any

import click

import tablier
from tablier.bots.levels import LEVELS, cores
from tablier.core.options import read_pairs
from tablier.lab.match import Match, Tally

MASTER_SECONDS = 0.003
YARDSTICK_SECONDS = {"trictrac": 0.01, "trifecta": 0.04, "turnstile": 0.01}
# Against `expert`, a count of nodes, far below what `master` searches by default.
LADDER_NODES = {
    "tricala players=3": 20_000,
    "trifecta": 8000,
    "ticgotac": 60_000,
    "tricala": 40_000,
    "trictrac": 2500,
    "turnstile": 1500,
}

# By game: the score wanted against `mcts`, and its own yardstick with the score wanted there.
GAMES: dict[str, tuple[float, tuple[str, float] | None]] = {
    "ticgotac": (0.8, None),
    "tricala": (0.7, None),
    "tricala players=3": (0.55, None),
    "trictrac": (0.8, ("greedy", 0.8)),
    "trifecta": (0.75, ("depth_three", 0.6)),
    "turnstile": (0.8, ("folder", 0.65)),
}
# By game with trained weights: the seconds a move against the heuristic, and the score wanted.
LEARNED = {
    "ticgotac": (0.01, 0.6),
    "ticgotac size=7": (0.01, 0.6),
    "tricala players=3": (0.01, 0.4),
    "trictrac": (0.005, 0.7),
    "trifecta": (0.01, 0.5),
    "turnstile": (0.03, 0.6),
}


@dataclass(frozen=True)
class Pairing:
    game: str
    player: str
    rival: str
    wanted: float

    def __str__(self) -> str:
        return f"| {self.game} | `{self.player}` | `{self.rival}` |".replace(",threads=1", "")


def load(game: str) -> tablier.Game[Any]:
    name, *pairs = game.split()
    return tablier.load(name, **read_pairs(pairs))


def pairings() -> Iterator[Pairing]:
    for game, (seconds, wanted) in LEARNED.items():
        master = f"master:seconds={seconds},threads=1,evaluation="
        yield Pairing(game, master + "learned", master + "heuristic", wanted)
    for game, (wanted, yardstick) in GAMES.items():
        alone = load(game).seats > 2
        master = f"master:seconds={MASTER_SECONDS},threads=1"
        yield Pairing(game, master, f"mcts:seconds={10 * MASTER_SECONDS:g}", wanted)
        if yardstick:
            master = f"master:seconds={YARDSTICK_SECONDS[game]},threads=1"
            yield Pairing(game, master, f"yardsticks.{yardstick[0]}", yardstick[1])
        ladder = [*list(LEVELS)[:-1], f"master:nodes={LADDER_NODES[game]}"]
        for lower, higher in pairwise(ladder):
            yield Pairing(game, higher, lower, 0.45 if alone else 0.6)
        yield Pairing(game, "novice", "random", 0.45 if alone else 0.65)
        yield Pairing(game, "yardsticks.one_turn", "novice", 0.5)


def make(spec: str, *, seed: int | None = None) -> tablier.Bot:
    if not spec.startswith("yardsticks."):
        return tablier.bot(spec, seed=seed)
    yardstick: tablier.Bot = import_module(spec).Yardstick(seed or 0)
    return yardstick


@click.command(help=__doc__)
@click.option("--only", default="", help="A regular expression that a row must match.")
@click.option("--games", default=204, show_default=True, help="A multiple of six seats all alike.")
@click.option("--jobs", default=cores(), show_default=True)
@click.option("--seed", default=1, show_default=True)
def main(only: str, games: int, jobs: int, seed: int) -> None:
    print("| Game | Player | Against | Games | Score | 95% interval | Wanted |")
    print("| --- | --- | --- | ---: | ---: | ---: | ---: |")
    for pairing in pairings():
        if not re.search(only, str(pairing)):
            continue
        game, tally, start = load(pairing.game), Tally(pairing.player), time.monotonic()
        specs = (pairing.player, *[pairing.rival] * (game.seats - 1))
        for played in Match(game, specs, seed, make).run(games, jobs):
            tally.add(played, 0)
        low, high = tally.interval
        short = " (missed)" * (tally.score < pairing.wanted)
        figures = f"{tally.score:.1%} | {low:.0%} to {high:.0%} | {pairing.wanted:.0%}{short}"
        print(f"{pairing} {games} | {figures} |", flush=True)
        click.echo(f"  {time.monotonic() - start:.0f} s", err=True)


if __name__ == "__main__":
    main()
