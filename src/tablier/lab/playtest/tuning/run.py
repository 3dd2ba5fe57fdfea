"""Tunes an option: the solver first, then a race between bots, then a playtest of the winner."""

import math
from collections.abc import Callable
from dataclasses import replace

from tablier.core.language import speaking
from tablier.lab.intervals import Figure, repeated
from tablier.lab.jobs.runner import Runner
from tablier.lab.playtest.analysis import tuned
from tablier.lab.playtest.analysis.results import Results
from tablier.lab.playtest.analysis.tuned import TriedValue, Tuning
from tablier.lab.playtest.play.plan import Plan
from tablier.lab.playtest.play.proving import Proved
from tablier.lab.playtest.tuning.dial import Dial
from tablier.lab.playtest.tuning.race import Entrant, ValueRace
from tablier.lab.playtest.tuning.turning import Proofs

SEARCH = 4  # times the games of the playtest that follows, at most


def search(
    dial: Dial, plan: Plan, target: float | None, runner: Runner, played: Callable[[str], None]
) -> tuple[Tuning, Proved | None]:
    """Return the best value, with its proof if it has one. `plan` sets the bot and the effort."""
    proofs, race = (
        Proofs(dial, plan.proof_nodes, runner),
        ValueRace(dial, plan, target, runner, played),
    )
    proofs.seek()
    places = proofs.candidates()
    best = places[0] if len(places) == 1 else race.run(places, SEARCH * plan.games)
    close = places if proofs.is_level(best) else race.close_to(best)
    # Where the bots cannot choose, take the first value with which best play has another result.
    turned = [high for _low, high in proofs.turns() if high in (best, *close)]
    if turned and not proofs.is_level(best) and proofs.found.get(best):
        best, close = turned[0], sorted({best, *close})
    tried = [
        _tried(dial, place, proofs.found.get(place), race.entrants.get(place), target)
        for place in sorted({*race.entrants, *filter(proofs.found.get, proofs.found)})
    ]
    values = dial.values
    others = [values[place] for place in close if place != best]
    tuning = Tuning(
        dial.name, values[0], values[-1], dial.measure, target, values[best], others, tried
    )
    return tuning, proofs.found.get(best)


def _tried(
    dial: Dial, place: int, proof: Proved | None, entrant: Entrant | None, target: float | None
) -> TriedValue:
    sides, value = dial.variant(place).game.sides, dial.values[place]
    winners = list(proof.winners) if proof else None
    if entrant is None:
        return TriedValue(value, winners, 0, list(sides[0]), None)
    gap = entrant.worst
    if dial.measure in ("score", "wins"):
        score = min(max(gap.mean + (target or 1 / len(sides)), 0), 1)
        figure: Figure | None = repeated(
            round(score * gap.count, 6), gap.count, gap.count - gap.repeats
        )
    else:
        figure = replace(gap, mean=gap.mean + (target or 0)).figure(least=-math.inf)
    return TriedValue(value, winners, entrant.games, list(sides[entrant.gaps.index(gap)]), figure)


def confirmed(results: Results, tuning: Tuning) -> Results:
    """Return the playtest of the chosen value, led by what it says of the tuning."""
    with speaking("en"):
        holds, finding = tuned.verdict(tuning, results.variants[0])
    return replace(
        results,
        findings=[finding, *results.findings],
        tuned={tuning.name: tuning.value},
        tuning=replace(tuning, confirmed=holds),
    )
