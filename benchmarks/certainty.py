"""Checks that `master` wins Tricala as Red, and that a line which beat a level seldom does again.

python benchmarks/certainty.py [hardest | levels | traps | lines]... [--games N]
"""

import json
from collections.abc import Iterator, Sequence
from itertools import count, islice
from typing import Any

import click

import tablier
from tablier.bots.levels import LEVELS, LevelBot
from tablier.games.tricala.bot import placing

RIVALS = "novice", "casual", "club", "expert", "master:nodes=5000"
BEATEN = {"master:nodes=20000": "master:nodes=40000", "expert": "master:nodes=20000"}
REPORTED = "pb1 pb2 pb3 be2 pc1 bd2 ba2 pe1 pd1 pa1"
LINES, SEEDS = 8, 20


def played(state: tablier.State[Any], bots: Sequence[tablier.Bot]) -> tuple[list[str], bool]:
    """Return the first seat's moves, and whether it won."""
    own = []
    while state.winners is None:
        token = bots[state.player].choose(state)
        own += [token] * (state.player == 0)
        state = state.play(token)
    return own, state.winners == (0,)


def hardest(games: int) -> str:
    lines, won = json.loads(placing.FILE.read_text())["hardest"][:games], 0
    for seed, line in enumerate(lines):
        state = tablier.load("tricala").start()
        bots = [tablier.bot(spec, seed=seed) for spec in ("master", "master:nodes=100000")]
        for token in line.split():
            state = state.play(token if state.player else bots[0].choose(state))
        won += played(state, bots)[1]
    return f"Red wins {won} of {len(lines)} games from the hardest placings."


def levels(games: int) -> str:
    start, won = tablier.load("tricala").start(), 0
    for seed in range(games):
        rival = RIVALS[seed % len(RIVALS)]
        won += played(start, [tablier.bot(spec, seed=seed) for spec in ("master", rival)])[1]
    return f"Red wins {won} of {games} games against the levels."


class Resisting(LevelBot):
    """`master` with no traps: it plays the longest resistance."""

    def rank(self, *arguments: Any, **settings: Any) -> Any:
        settings["playing"] = False
        return super().rank(*arguments, **settings)


def traps(games: int) -> str:
    """Red has the proof's placing, and so a won game, before a level takes over."""
    said = []
    for red in ("club", "expert"):
        wins = [0, 0]
        for seed in range(games):
            state = tablier.load("tricala").start()
            placers = [tablier.bot(spec, seed=seed) for spec in ("master", "expert")]
            for _stone in range(18):
                state = state.play(placers[state.player].choose(state))
            for place, kind in enumerate((LevelBot, Resisting)):
                silver = kind(LEVELS["master"], seed, nodes=30_000)
                wins[place] += not played(state, [tablier.bot(red, seed=seed), silver])[1]
        said.append(
            f"Against `{red}`, Silver wins {wins[0]} of {games}, and {wins[1]} with no traps."
        )
    return "\n".join(said)


def replayed(line: Sequence[str], spec: str, seed: int) -> bool:
    """Return whether Dark wins with just these moves."""
    state, bot, moves = tablier.load("ticgotac").start(), tablier.bot(spec, seed=seed), iter(line)
    while state.winners is None:
        token = bot.choose(state) if state.player else next(moves, "")
        if token not in state.legal_moves():
            return False
        state = state.play(token)
    return state.winners == (0,)


def winning_lines(spec: str) -> Iterator[list[str]]:
    for seed in count(SEEDS):
        bots = [tablier.bot(each, seed=seed) for each in (BEATEN[spec], spec)]
        line, won = played(tablier.load("ticgotac").start(), bots)
        if won:
            yield line


def lines(games: int) -> str:
    said = []
    for spec in BEATEN:
        found = [REPORTED.split(), *islice(winning_lines(spec), LINES)]
        wins = [sum(replayed(line, spec, seed) for seed in range(SEEDS)) for line in found]
        said.append(f"Lines that beat `{spec}` do so again for {wins} of {SEEDS} seeds.")
    return "\n".join(said)


CHECKS = {each.__name__: each for each in (hardest, levels, traps, lines)}


@click.command(help=__doc__)
@click.argument("checks", nargs=-1, type=click.Choice(list(CHECKS)))
@click.option("--games", default=1000, show_default=True)
def main(checks: tuple[str, ...], games: int) -> None:
    tablier.bot("master").prepare(tablier.load("tricala"), lambda share: None)
    for name in checks or CHECKS:
        print(CHECKS[name](games), flush=True)


if __name__ == "__main__":
    main()
