"""Tries rules that might even Tricala's seats, and prints the table of docs/findings.md.

A rule that is no option of the game is applied between the set-up and the first sowing, so the
bots place their stones without knowing of it.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import click

import tablier
from tablier import Game, State
from tablier.core.seeds import derived
from tablier.lab.jobs.runner import Runner
from tablier.lab.statistics import wilson
from tablier.search.parts.threads import cores
from tablier.search.proving.solver import evaluation_of

Position = State[Any]
GAME = tablier.load("tricala")
STONES = 18
AT_RANDOM = 6  # the first stones, for variety


def red_chance(state: Position) -> float:
    return evaluation_of(GAME).chances(state.board())[0]


def turn_ends(state: Position) -> Iterator[Position]:
    for after in map(state.play, state.legal_moves()):
        yield from [after] if after.position.endswith(" -") else turn_ends(after)


def without_first_capture(state: Position) -> Position:
    quiet = [end for end in turn_ends(state) if " 0,0 " in end.position]
    return max(quiet, key=red_chance)


def silver_first(state: Position) -> Position:
    return GAME.parse(state.position.replace(" r ", " s "))


@dataclass(frozen=True)
class Rule:
    title: str
    game: Game[Any] = GAME
    change: Callable[[Position], Position] | None = None

    def red_score(self, nodes: int, number: int) -> float:
        specs = "random", f"master:nodes={nodes}"
        chance, master = (tablier.bot(spec, seed=derived(1, number)) for spec in specs)
        state = self.game.start()
        for stone in range(STONES - int(self.game.options["handicap"])):
            state = state.play((chance if stone < AT_RANDOM else master).choose(state))
        state = self.change(state) if self.change else state
        while not state.scores:
            state = state.play(master.choose(state))
        return state.scores[0]


RULES = [
    Rule("The designer's"),
    Rule("Silver sows first", change=silver_first),
    Rule("Red's first turn may not capture", change=without_first_capture),
    Rule("`swap=on`", tablier.load("tricala", swap="on")),
    *(Rule(f"`handicap={count}`", tablier.load("tricala", handicap=count)) for count in (1, 2, 3)),
]


@click.command(help=__doc__)
@click.option("--only", default="", help="Text that a rule's title must hold.")
@click.option("--games", default=200, show_default=True)
@click.option("--nodes", default=(2000, 20_000), multiple=True, show_default=True)
@click.option("--jobs", default=cores(), show_default=True)
def main(only: str, games: int, nodes: tuple[int, ...], jobs: int) -> None:
    print("| Rule |", " | ".join(f"{budget:,} nodes a move" for budget in nodes), "|")
    print("| --- |" + " ---: |" * len(nodes))
    with Runner(jobs) as runner:
        for rule in (rule for rule in RULES if only in rule.title):
            totals = [sum(runner.run(partial(rule.red_score, n), games, float)) for n in nodes]
            cells = (
                "{:.0%} ({:.0%} to {:.0%})".format(t / games, *wilson(t, games)) for t in totals
            )
            print(f"| {rule.title} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
