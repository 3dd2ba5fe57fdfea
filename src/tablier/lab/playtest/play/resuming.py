"""Takes up a journal's plan. Another release may have chosen other sizes for the same command."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Annotated, Any, Literal

import msgspec

from tablier.lab.jobs.journal import describe
from tablier.lab.playtest.play.plan import Plan
from tablier.lab.playtest.play.sizing import planned

Count = Annotated[int, msgspec.Meta(ge=0, le=10**9)]
Games = Annotated[int, msgspec.Meta(ge=1, le=10**9)]
Budgets = Annotated[tuple[Count, ...], msgspec.Meta(min_length=4, max_length=4)]
# Only a bot that the lab might have chosen: a journal must not name a file to be run.
OWN_BOT = r"\Aexpert:nodes=[1-9]\d{0,8}(,evaluation=heuristic)?\Z"


class BegunPlaytest(msgspec.Struct):
    command: Literal["playtest"]
    starts: Any
    bot: str
    sizes: tuple[Games, Count, Budgets, Count]


def as_begun(
    plan: Plan, asked: tuple[str | int | None, ...], runs: Iterable[Mapping[str, Any]], named: bool
) -> Plan:
    """Return the plan of a kept run of this command, or else the one given.

    `asked` is the user's bot, games, opening games and ladder games. Where one is None, a journal
    that the user has `named` decides it. Any other journal decides only the ladder's budgets.
    """
    starts = msgspec.json.decode(describe(plan.facts()))["starts"]
    ours = plan.spec, plan.games, plan.opening_games, plan.ladder_games
    for run in runs:
        try:
            begun = msgspec.convert(run, BegunPlaytest)
        except msgspec.ValidationError:
            continue
        games, openings, budgets, ladder = begun.sizes
        theirs = begun.bot, games, openings, ladder
        free = [named and given is None for given in asked]
        free[0] = free[0] and re.match(OWN_BOT, begun.bot) is not None
        fits = all(may or one == other for may, one, other in zip(free, ours, theirs, strict=True))
        if fits and begun.starts == starts:
            same = plan if theirs == ours else planned(plan.variants, *theirs, plan.proof_nodes)
            return replace(same, budgets=budgets)
    return plan
