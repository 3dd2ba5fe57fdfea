"""Runs a plan, and gathers all that it shows. `Results` is the document of `--json`."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from tablier.bots.levels import LevelBot
from tablier.bots.specs import bot, read_spec
from tablier.core.game import Game
from tablier.core.language import speaking
from tablier.lab.jobs.runner import Runner
from tablier.lab.playtest.analysis import (
    change_findings,
    comparisons,
    difficulty,
    findings,
    seat_findings,
)
from tablier.lab.playtest.analysis.claims import Finding
from tablier.lab.playtest.analysis.comparisons import VariantChange
from tablier.lab.playtest.analysis.seats import Contest
from tablier.lab.playtest.analysis.summary import Summary, summary
from tablier.lab.playtest.analysis.tuned import Tuning
from tablier.lab.playtest.play import proving
from tablier.lab.playtest.play.plan import Plan, Series
from tablier.lab.playtest.play.playing import Outcome
from tablier.lab.playtest.play.tally import GameTally

FORMAT = 2


@dataclass(frozen=True)
class Results:
    format: int
    title: str
    bot: str
    seed: int
    caveat: str
    findings: list[Finding]
    variants: list[Summary]
    changes: list[VariantChange]
    tuned: dict[str, int] = field(default_factory=dict)
    tuning: Tuning | None = None

    def foremost(self) -> list[Finding]:
        """Return what opens a report: among several variants, only each one's seats."""
        several = len(self.variants) > 1
        alike = [at for at, each in enumerate(self.variants) if each.counted < each.games / 2]
        return [
            each
            for each in self.findings
            if not several
            or each.variant is None
            or each.topic in ("seats", "difficulty")
            or (each.topic == "variety" and each.variant in alike)
        ]


def run(
    plan: Plan,
    runner: Runner,
    played: Callable[[Series], object] = id,
    proof: proving.Proved | None = None,
) -> Results:
    """Try the solver, and play a plan's games, calling `played` after each.

    A plan of one variant may come with its `proof`.
    """
    session = _Session(plan, runner, played)
    for variant, tally in zip(plan.variants, session.tallies, strict=True):
        tally.proof = proof or proving.first_try(variant.start, plan.proof_nodes)
        tally.best_play = proving.best_play(variant.start, plan.proof_nodes)
    # A journal knows a series by its place. Those that depend on results all come later.
    for series in plan.series:
        if series.part != "strength":
            session.begin(series)
    for series in plan.series:
        session.finish(series)
    for at in range(len(plan.variants)):
        session.check(at)
    with speaking("en"):
        return gathered(plan, session.tallies)


class _Session:
    """What is played next depends only on results in their order, so any jobs play the same."""

    def __init__(self, plan: Plan, runner: Runner, played: Callable[[Series], object]) -> None:
        self._plan, self._runner, self._played = plan, runner, played
        self.tallies = [GameTally(variant.game.seats, variant.teams) for variant in plan.variants]

    def begin(self, series: Series) -> None:
        """Play a series for as long as it needs no leeway."""
        waits = series.part == "openings" and self.tallies[series.variant].main.is_stale
        self._play(replace(series, games=0) if waits else series)

    def finish(self, series: Series) -> None:
        """Play the rest of a series, widening its leeway whenever its games repeat."""
        tally = self.tallies[series.variant]
        standing = tally.standing(series)
        # Bots like these have shown what they need, and to learn it again would waste games.
        levels = self._plan.by_strength(series.variant)
        if series.part == "openings":
            standing.widen(tally.main.leeway)
        elif series.part != "ladder" and series.rung == len(levels) - 1 > 0:
            standing.widen(tally.standing(levels[-1 if series.challengers else -2]).leeway)
        while standing.played.total() < series.games:
            standing.widen(standing.leeway + standing.is_stale)
            self._play(replace(series, leeway=standing.leeway))

    def _play(self, series: Series) -> None:
        tally = self.tallies[series.variant]
        standing = tally.standing(series)
        numbers = range(standing.played.total(), series.games)
        task = partial(self._plan.play, series)
        random = series.part != "ladder" and read_spec(self._plan.spec_of(series))[0] == "random"
        with closing(self._runner.map(task, numbers, Outcome)) as outcomes:
            for number, outcome in zip(numbers, outcomes, strict=True):
                tally.add(series, number, outcome, random=random)
                self._played(series)
                if standing.is_stale and series.part != "ladder":
                    return

    def check(self, at: int) -> None:
        """Where a seat seems ahead, try harder to prove it, and else to refute it."""
        plan, tally = self._plan, self.tallies[at]
        if tally.proof or not Contest(plan, at, tally).leans:
            return
        tally.proof = proving.second_try(plan.variants[at].start, plan.proof_nodes, self._runner)
        if tally.proof:
            return
        self.finish(replace(plan.by_strength(at)[-1], games=plan.confirming_games))
        if seats := Contest(plan, at, tally).challengers():
            self.finish(plan.challenge(at, seats))


def gathered(plan: Plan, tallies: list[GameTally]) -> Results:
    summaries, found = [], []
    for at, tally in enumerate(tallies):
        contest = Contest(plan, at, tally)
        summaries.append(each := summary(plan, at, tally, contest))
        seats: list[Finding] = []
        if each.strengths and each.cooperative:
            seats += difficulty.findings(each, len(tallies))
        elif each.strengths:
            seats.append(seat_findings.finding(each, contest.judgement()))
        found += [replace(one, variant=at) for one in (*seats, *findings.about(each, len(tallies)))]
    changes = comparisons.changes(plan, tallies)
    found = [*change_findings.between(summaries, changes), *found]
    found.sort(key=lambda finding: finding.verdict != "proved")
    title = plan.variants[0].game.title
    caveat = _caveat(plan, proved=any(each.verdict == "proved" for each in found))
    return Results(FORMAT, title, plan.spec, plan.seed, caveat, found, summaries, changes)


def _is_trained(spec: str, game: Game[Any]) -> bool:
    player = bot(spec)
    strategy = player.strategy(game) if isinstance(player, LevelBot) else None
    return strategy is not None and strategy.learned


def _caveat(plan: Plan, *, proved: bool) -> str:
    caveat = (
        f"These results describe the bot {plan.spec} playing itself, unless they name another."
        " People, or stronger bots, may play the game differently, and"
        f" {'only the solver proves anything' if proved else 'nothing here is a proof'}. Brackets"
        " hold 95% intervals."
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
