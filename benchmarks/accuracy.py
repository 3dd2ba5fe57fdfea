"""Shows whether a review's accuracy orders players. Prints Markdown, and fails if it does not.

    python benchmarks/accuracy.py [--only PATTERN] [--rounds N] [--effort X] [--jobs J]

In a round each player has each seat once, against rivals that change from round to round. Each
cell is a player's mean accuracy, with its 95% interval.
"""

import re
import sys
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean, stdev

import click
from sparring import spar
from strength import LADDER_NODES, load

from tablier.bots.levels import LEVELS
from tablier.coach.advice.analyst import SECONDS
from tablier.coach.advice.review import Review
from tablier.core.seeds import derived
from tablier.lab.jobs.runner import Runner
from tablier.search.parts.threads import cores

PLAYERS = ("random", *LEVELS)
# The long games are shortened, as reviews take the time.
GAMES = ("ticgotac", "tricala", "trictrac holes=6", "trifecta limit=50", "turnstile rounds=6")


@dataclass(frozen=True)
class Reviewed:
    name: str
    seed: int
    effort: float

    def __call__(self, number: int) -> list[tuple[int, float | None]]:
        """Return the place in `PLAYERS` of each seat's player, and its accuracy."""
        game, (gap, first) = load(self.name), divmod(number, len(PLAYERS))
        places = [(first + seat * (gap + 1)) % len(PLAYERS) for seat in range(game.seats)]
        specs = [*PLAYERS[:-1], f"master:nodes={LADDER_NODES[game.name]}"]
        record = spar(game, [specs[place] for place in places], derived(self.seed, number))
        standings = Review(record, self.effort * SECONDS).standings()
        return [(place, each.accuracy) for place, each in zip(places, standings, strict=True)]


def cell(values: list[float]) -> str:
    return f"{fmean(values):.0%} ±{196 * stdev(values) / len(values) ** 0.5:.0f}"


@click.command(help=__doc__)
@click.option("--only", default="", help="A regular expression that a game must match.")
@click.option("--rounds", default=6, show_default=True)
@click.option("--effort", default=0.2, show_default=True)
@click.option("--jobs", default=cores(), show_default=True)
@click.option("--seed", default=1, show_default=True)
def main(only: str, rounds: int, effort: float, jobs: int, seed: int) -> None:
    print("| Game | Games |", *(f"`{player}` |" for player in PLAYERS), "None given |")
    print("| --- |" + " ---: |" * (len(PLAYERS) + 2))
    games, disordered = rounds * len(PLAYERS), []
    for name in filter(re.compile(only).search, GAMES):
        with Runner(jobs) as runner:
            task = Reviewed(name, seed, effort)
            reviews = runner.run(task, games, list[tuple[int, float | None]])
            seats = [seat for review in reviews for seat in review]
        found = [
            [value for place, value in seats if place == player and value is not None]
            for player in range(len(PLAYERS))
        ]
        withheld = 1 - sum(map(len, found)) / len(seats)
        print(f"| {name} | {games} |", *(f"{cell(each)} |" for each in found), f"{withheld:.0%} |")
        sys.stdout.flush()
        if any(fmean(weaker) >= fmean(stronger) for weaker, stronger in pairwise(found)):
            disordered.append(name)
    if disordered:
        raise click.ClickException(f"accuracy does not rise in {', '.join(disordered)}")


if __name__ == "__main__":
    main()
