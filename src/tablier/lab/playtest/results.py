"""Runs a plan, and gathers all that it shows. `Results` is the document of `--json`."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from tablier.bots.levels import LevelBot
from tablier.bots.specs import bot
from tablier.core.game import Game
from tablier.core.language import speaking
from tablier.lab.playtest import comparing, contrasts, findings
from tablier.lab.playtest.comparing import Change
from tablier.lab.playtest.figures import Summary, summary
from tablier.lab.playtest.findings import Finding
from tablier.lab.playtest.plan import Plan, Series
from tablier.lab.playtest.playing import Outcome
from tablier.lab.playtest.tally import Tally
from tablier.lab.runner import Runner

FORMAT = 1


@dataclass(frozen=True)
class Results:
    format: int
    title: str
    bot: str
    seed: int
    caveat: str
    findings: list[Finding]
    variants: list[Summary]
    changes: list[Change]

    def foremost(self) -> list[Finding]:
        """Return what opens a report: among several variants, only each one's seats."""
        several = len(self.variants) > 1
        return [
            each
            for each in self.findings
            if not several or each.variant is None or each.topic in ("seats", "variety")
        ]


def run(plan: Plan, runner: Runner, played: Callable[[Series], object] = id) -> Results:
    """Play all of a plan's games, calling `played` after each."""
    tallies = [Tally(variant.game.seats) for variant in plan.variants]
    for series in plan.series:
        outcomes = runner.run(partial(plan.play, series), series.games, Outcome)
        for number, outcome in enumerate(outcomes):
            tallies[series.variant].add(series, number, outcome)
            played(series)
    with speaking("en"):
        return gathered(plan, tallies)


def gathered(plan: Plan, tallies: list[Tally]) -> Results:
    summaries = [summary(plan, at, tally) for at, tally in enumerate(tallies)]
    changes = comparing.changes(plan, tallies)
    found = [*contrasts.between(summaries, changes)]
    for at, each in enumerate(summaries):
        found += [replace(one, variant=at) for one in findings.about(each, len(summaries))]
    title = plan.variants[0].game.title
    return Results(FORMAT, title, plan.spec, plan.seed, _caveat(plan), found, summaries, changes)


def _is_trained(spec: str, game: Game[Any]) -> bool:
    player = bot(spec)
    strategy = player.strategy(game) if isinstance(player, LevelBot) else None
    return strategy is not None and strategy.learned


def _caveat(plan: Plan) -> str:
    caveat = (
        f"These results describe the bot {plan.spec} playing itself. People, or stronger bots, may"
        " play the game differently, and nothing here is a proof. Brackets hold 95% intervals."
    )
    if not plan.repeats:
        caveat += (
            " This bot uses a clock or several threads, so the seed does not repeat its games."
        )
    if not plan.random and len({each.game.strategy() is None for each in plan.variants}) > 1:
        caveat += " Only some variants have an evaluation, so their bots differ as well."
    elif len({_is_trained(plan.spec, each.game) for each in plan.variants}) > 1:
        caveat += (
            " Only some variants have trained weights, so their bots differ as well: add"
            " evaluation=heuristic to the bot."
        )
    return caveat
