"""Measures the levels' strength, and prints the tables of docs/strength.md.

    python benchmarks/strength.py [TABLE]... [--only PATTERN] [--games N] [--jobs J]

The matches are those of `tablier match`. With three seats the first player named sits alone against
two of the second. Every search has one thread. All tables but `going` and `ladder` are against the
clock, so run them on a quiet machine.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from importlib import import_module
from itertools import pairwise
from typing import Any

import click
from yardsticks import hasty

import tablier
from tablier.bots.levels import LEVELS
from tablier.core.options import read_pairs
from tablier.lab.tournament import Tournament, TournamentTally
from tablier.search.parts.threads import cores

GAMES, COSTLY_GAMES = 204, 120  # multiples of six, so that three bots have every seating alike
MASTER_SECONDS = 0.003
ECRIRE = "trictrac partie=ecrire"
# By game with trained weights: the seconds a move against the heuristic.
LEARNED = {
    "ticgotac": 0.01,
    "ticgotac size=7": 0.01,
    "trictrac": 0.005,
    "trifecta": 0.01,
    "turnstile": 0.03,
}
YARDSTICKS = {
    "trictrac": ("greedy", 0.01),
    "trifecta": ("depth_three", 0.04),
    "turnstile": ("folder", 0.01),
}
# Against `expert`, a count of nodes, far below what `master` searches by default.
LADDER_NODES = {
    "ticgotac": 60_000,
    "tricala": 40_000,
    "tricala players=3": 20_000,
    "trictrac": 2500,
    "trifecta": 8000,
    "turnstile": 1500,
}


@dataclass(frozen=True)
class Pairing:
    player: str
    rival: str
    games: int


Row = tuple[str, list[str], list[Pairing]]  # the game, the cells before the scores, and those


def learned() -> Iterator[Row]:
    for game, seconds in LEARNED.items():
        master = f"master:seconds={seconds},threads=1,evaluation="
        yield game, [str(seconds)], [Pairing(master + "learned", master + "heuristic", GAMES)]


def mcts() -> Iterator[Row]:
    master = f"master:seconds={MASTER_SECONDS},threads=1"
    for game in LADDER_NODES:
        yield game, [], [Pairing(master, f"mcts:seconds={10 * MASTER_SECONDS:g}", COSTLY_GAMES)]


def yardsticks() -> Iterator[Row]:
    for game, (name, seconds) in YARDSTICKS.items():
        master = f"master:seconds={seconds},threads=1"
        cells = [f"`{name}`", str(seconds)]
        yield game, cells, [Pairing(master, f"yardsticks.{name}", COSTLY_GAMES)]


def going() -> Iterator[Row]:
    for name, games in (("hasty", 300), ("banker", COSTLY_GAMES)):
        pairing = Pairing(f"master:nodes={hasty.NODES}", f"yardsticks.{name}", games)
        yield ECRIRE, [f"`{name}`", str(hasty.NODES)], [pairing]


def ladder() -> Iterator[Row]:
    for game, nodes in (LADDER_NODES | {ECRIRE: 1200}).items():
        steps = pairwise(["random", *list(LEVELS)[:-1]])
        pairings = [Pairing(higher, lower, GAMES) for lower, higher in steps]
        pairings.append(Pairing(f"master:nodes={nodes}", "expert", COSTLY_GAMES))
        yield game, [f"{nodes:,}"], [*pairings, Pairing("yardsticks.one_turn", "novice", GAMES)]


SCORE = "Score (95% interval)"
STEPS = [f"`{higher}` over `{lower}`" for lower, higher in pairwise(["random", *LEVELS])]
TABLES: dict[str, tuple[Callable[[], Iterator[Row]], list[str]]] = {
    "learned": (learned, ["Seconds", SCORE]),
    "mcts": (mcts, [SCORE]),
    "yardsticks": (yardsticks, ["Against", "Seconds", SCORE]),
    "going": (going, ["Against", "Nodes", SCORE]),
    "ladder": (ladder, ["`master`'s nodes", *STEPS, "`one_turn` over `novice`"]),
}


def load(game: str) -> tablier.Game[Any]:
    name, *pairs = game.split()
    return tablier.load(name, **read_pairs(pairs))


def make(spec: str, *, seed: int | None = None) -> tablier.Bot:
    if not spec.startswith("yardsticks."):
        return tablier.bot(spec, seed=seed)
    yardstick: tablier.Bot = import_module(spec).Yardstick(seed or 0)
    return yardstick


def measured(name: str, pairing: Pairing, games: int, jobs: int, seed: int) -> str:
    game, tally = load(name), TournamentTally(pairing.player)
    specs = (pairing.player, *[pairing.rival] * (game.seats - 1))
    make(pairing.player).prepare(game, lambda share: None)
    for played in Tournament(game, specs, seed, make).run(games, jobs):
        tally.add(played, 0)
    if tally.interval is None:
        return f"{tally.score:.0%} (games repeat)"
    low, high = tally.interval
    return f"{tally.score:.0%} ({100 * low:.0f} to {100 * high:.0f})"


@click.command(help=__doc__)
@click.argument("tables", nargs=-1, type=click.Choice(list(TABLES)))
@click.option("--only", default="", help="A regular expression that a row's game must match.")
@click.option("--games", type=int, help=f"For each score, in place of {GAMES} or {COSTLY_GAMES}.")
@click.option("--jobs", default=cores(), show_default=True)
@click.option("--seed", default=1, show_default=True)
def main(tables: tuple[str, ...], only: str, games: int | None, jobs: int, seed: int) -> None:
    for table in tables or TABLES:
        rows, columns = TABLES[table]
        print(f"\n{table}\n\n| Game | {' | '.join(columns)} |\n| --- |{' ---: |' * len(columns)}")
        for game, cells, pairings in rows():
            if re.search(only, game):
                scores = [
                    measured(game, each, games or each.games, jobs, seed) for each in pairings
                ]
                print(f"| {game} | {' | '.join(cells + scores)} |", flush=True)


if __name__ == "__main__":
    main()
