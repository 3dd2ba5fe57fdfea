"""Fits a Texas Turnstile player's habits, for `exploit.py`, and writes them to `weights.json`.

    python benchmarks/fit_habits.py [--bot B] [--games N]

The bot plays itself. The weights make each choice's share of the options' odds as high as they can.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import click
import numpy as np
from fit import Array, store

import tablier
from tablier.core.rng import Rng
from tablier.games.turnstile.cards import ACTIONS, FOLD, MELD
from tablier.games.turnstile.hunches import NAMES
from tablier.games.turnstile.instinct import Instinct
from tablier.games.turnstile.rules import Turnstile
from tablier.games.turnstile.strategy import HUNCHES, WEIGHTS
from tablier.lab.match import Match
from tablier.records import Record
from tablier.search.threads import cores

DOUBT = 0.05  # the fit starts from the instinct, where an option this much worse is e times rarer
STEPS, RIDGE = 150, 2.0


@dataclass
class Choices:
    terms: list[int] = field(default_factory=list)  # of every option in turn
    sizes: list[int] = field(default_factory=list)  # by option: how many terms it has
    widths: list[int] = field(default_factory=list)  # by choice: how many options it had
    taken: list[bool] = field(default_factory=list)  # by option

    def add(self, options: dict[int, list[int]], taken: int) -> None:
        self.widths.append(len(options))
        for option, terms in options.items():
            self.terms += terms
            self.sizes.append(len(terms))
            self.taken.append(option == taken)


def decisions(record: Record) -> Iterator[tuple[Turnstile, int]]:
    """Yield each board and the option taken there. A meld is one option, and a fold is none."""
    states = record.states()
    actions = [state.action(move) for state, move in zip(states, record.moves, strict=False)]
    for ply, (state, action) in enumerate(zip(states, actions, strict=False)):
        board = state.board()
        if state.player < 0 or action == FOLD:
            continue
        if board.phase != MELD:
            yield board, action
        elif not board.melds[state.player] and actions[ply + 1] != FOLD:
            low, high = sorted(actions[ply : ply + 2])
            yield board, high + ACTIONS * low


def fitted(records: Iterable[Record]) -> Array:
    instinct, rng, choices = Instinct(HUNCHES), Rng(1), Choices()
    for record in records:
        for board, option in decisions(record):
            choices.add(instinct.weighed(board, rng), option)
    terms, taken = np.array(choices.terms), np.array(choices.taken)
    option_of = np.repeat(np.arange(len(taken)), choices.sizes)
    choice_of = np.repeat(np.arange(len(choices.widths)), choices.widths)
    start = np.array(HUNCHES) / DOUBT
    weights: Array = start.copy()
    drift, spread = np.zeros((2, len(start)))
    for step in range(1, STEPS + 1):  # Adam, with a pace that falls to nothing
        shares = np.exp(np.bincount(option_of, weights[terms]))
        shares /= np.bincount(choice_of, shares)[choice_of]
        slope = np.bincount(terms, (shares - taken)[option_of], len(start))
        slope += RIDGE * (weights - start)
        drift, spread = 0.9 * drift + 0.1 * slope, 0.99 * spread + 0.01 * slope**2
        weights -= 0.1 * (1 - step / STEPS) * drift / (np.sqrt(spread / (1 - 0.99**step)) + 1e-9)
    foreseen = np.exp(np.log(shares[taken]).mean())
    click.echo(
        f"{len(choices.widths)} choices, given {foreseen:.0%} on geometric average", err=True
    )
    return weights


def self_play(spec: str, games: int, seed: int) -> Iterator[Record]:
    match = Match(tablier.load("turnstile"), (spec, spec), seed, random_plies=0, paired=False)
    return map(match.record, match.run(games, cores()))


@click.command(help=__doc__)
@click.option("--bot", default="master:nodes=300", show_default=True)
@click.option("--games", default=900, show_default=True)
@click.option("--seed", default=5, show_default=True)
def main(bot: str, games: int, seed: int) -> None:
    store(WEIGHTS, "habits", dict(zip(NAMES, fitted(self_play(bot, games, seed)), strict=True)))


if __name__ == "__main__":
    main()
