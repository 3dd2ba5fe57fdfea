"""What one variant's figures show, in plain sentences."""

import math
from collections.abc import Iterator

from tablier.lab.intervals import games_needed
from tablier.lab.playtest.analysis import claims, points
from tablier.lab.playtest.analysis.claims import MARGIN, POINTS, TOO_FEW, Claim, Finding
from tablier.lab.playtest.analysis.openings import Opening, Openings
from tablier.lab.playtest.analysis.summary import LadderStep, Summary
from tablier.lab.playtest.analysis.wording import (
    as_mean,
    as_share,
    counted,
    listed,
    percent,
    thinking,
)

ALIKE = 0.9  # where a smaller share of the games count, the reader is told
OPENING_GAP = 0.15  # from the mean: what the advised number of games would find


def about(summary: Summary, variants: int) -> Iterator[Finding]:
    """Yield the findings of one variant among so many, but for its seats."""
    if summary.leeway or summary.counted < ALIKE * summary.games:
        yield _alike(summary)
    if summary.points:
        yield points.finding(summary.points, sought=summary.goal != "win")
    yield _course(summary)
    if not summary.cooperative:
        yield from _lead(summary)
    if summary.openings:
        yield _openings(summary.openings, claims.OPENINGS / variants)
    if summary.ladder:
        yield _ladder(summary, claims.LADDER / variants / len(summary.ladder))
    if summary.secrets:
        habit = "signal, or read signals" if summary.cooperative else "bluff, or suspect a bluff"
        detail = (
            f"The bots do not {habit}. So they cannot know which moves or openings"
            " are worth playing, and nothing is claimed of that."
        )
        yield Finding("moves", "note", "This game has secrets.", detail)
    elif not summary.together:
        yield from _idle(summary)


def _alike(summary: Summary) -> Finding:
    detail = (
        f"Of {counted(summary.games, 'game')}, {summary.games - summary.counted:,} began and ended"
        f" as an earlier one did. The intervals rest on the other {summary.counted:,}."
    )
    if not summary.leeway:
        return Finding("variety", "note", "Many games were the same.", detail)
    detail = f"So at times they were given a move that they thought nearly as good. {detail}"
    return Finding("variety", "note", "The bots repeated their games.", detail)


def _course(summary: Summary) -> Finding:
    length = as_mean(summary.length) if summary.length else f"{summary.mean_length:.0f}"
    choice = f", with {as_mean(summary.branching)} to choose from" if summary.branching else ""
    usual, detail = summary.endings[0], f"The mean is {length} moves{choice}."
    if summary.cooperative:
        detail += f" The commonest ending, {usual.reason}, is {as_share(usual.share)} of games."
    elif not summary.together:
        shared = f" Wins were shared in {counted(summary.split_wins, 'game')}."
        detail += (
            f" Draws are {as_share(summary.drawn)} of games, and the commonest ending,"
            f" {usual.reason}, is {as_share(usual.share)}.{shared * bool(summary.split_wins)}"
        )
    headline = f"A game lasts about {counted(round(summary.mean_length), 'move')}."
    return Finding("length", "note", headline, detail)


def _lead(summary: Summary) -> Iterator[Finding]:
    lead = summary.lead
    if lead.misjudged and (summary.declared or len(summary.sides) == len(summary.seats)):
        judge = "The evaluation misjudges" if lead.judge == "evaluation" else "Playouts misjudge"
        detail = "The results say otherwise, so no figure is given for the lead or for comebacks."
        yield Finding("lead", "note", f"{judge} who leads in these games.", detail)
    elif lead.changes and lead.decided and lead.comebacks:
        detail = (
            f"The winner leads for good after {as_share(lead.decided)} of the moves. The lead"
            f" changes {as_mean(lead.changes)} times a game, and {as_share(lead.comebacks)} of"
            f" winners come back from a chance of {lead.behind_at:.0%} or less."
        )
        headline = f"Games are decided about {lead.decided.value:.0%} of the way through."
        yield Finding("lead", "note", headline, detail)


def _openings(openings: Openings, alpha: float) -> Finding:
    moves, mean = openings.moves, openings.mean
    better = [each for each in moves if each.stands_out == "better"]
    worse = [each for each in reversed(moves) if each.stands_out == "worse"]
    apart = ", mirror images aside," if any(each.mirrors for each in moves) else ""
    usual = f"{len(moves):,} first moves{apart} score {as_share(mean)} together."
    doubt = "" if openings.controlled else " The bots chose them, after any dice or cards."
    if better or worse:
        sides = [_side(word, some) for word, some in (("Better", better), ("Worse", worse)) if some]
        headline = "The first move matters." if openings.controlled else "Some starts are better."
        return Finding("openings", "found", headline, " ".join([f"The {usual}", *sides]) + doubt)
    each = alpha / len(moves)
    sure = [claims.widened(opening.score, each) for opening in moves]
    reach = max(max(one.high - mean.value, mean.value - one.low) for one in sure)
    if reach < OPENING_GAP:
        headline = f"No first move is more than {math.ceil(100 * reach)} points from the rest."
        return Finding("openings", "even", headline, f"The {usual}{doubt}")
    variance = len(moves) * max(mean.value * (1 - mean.value), OPENING_GAP)
    needed = games_needed(OPENING_GAP, variance, each, claims.MORE * mean.count)
    top = max(moves, key=lambda opening: (opening.score.low, opening.move))
    detail = (
        f"The {usual} {top.move} did best, at {as_share(top.score)}, but among so many that may be"
        f" luck. About {needed:,} games would find a move {100 * OPENING_GAP:.0f} points from the"
        f" rest.{doubt}"
    )
    return Finding("openings", "unsure", f"{TOO_FEW} which opening is best.", detail, None, needed)


def _side(word: str, openings: list[Opening]) -> str:
    first = openings[0]
    return (
        f"{word} than that: {listed([each.move for each in openings])}; {first.move} scored"
        f" {as_share(first.score)}, or {first.estimate:.0%} allowing for luck."
    )


def _ladder(summary: Summary, alpha: float) -> Finding:
    even = summary.ladder_even
    steps = [(step, _pays(step, even, alpha)) for step in summary.ladder]
    scores = [
        f"{thinking(step.nodes)} a move scores {as_share(step.score)} against"
        f" {thinking(step.against)}"
        for step in summary.ladder
    ]
    detail = f"Where {percent(even)} is even, {'; '.join(scores)}."
    paying = [step for step, claim in steps if claim.verdict == "found"]
    needed = max((claim.needed for _step, claim in steps if claim.needed), default=None)
    if needed:
        rest = " for the rest" if paying else ""
        detail += f" About {needed:,} games a step should tell{rest}."
    if paying:
        extent = (
            "every step"
            if len(paying) == len(steps)
            else f"{len(paying)} of the {len(steps)} steps"
        )
        return Finding("skill", "found", f"Thinking surely pays at {extent}.", detail, None, needed)
    if needed:
        return Finding("skill", "unsure", f"{TOO_FEW} whether skill pays.", detail, None, needed)
    if summary.secrets:
        return Finding("skill", "note", "Bots that do not bluff gain little by thinking.", detail)
    return Finding("skill", "even", f"No step in thinking gains as much as {POINTS}.", detail)


def _pays(step: LadderStep, even: float, alpha: float) -> Claim:
    sure = claims.widened(step.score, alpha)
    if sure.low > even:
        return Claim("found")
    if sure.high < even + MARGIN:
        return Claim("even")
    return claims.unsure(step.score.value - even, even * (1 - even), alpha, step.score.count)


def _idle(summary: Summary) -> Iterator[Finding]:
    if unused := summary.unused:
        detail = (
            f"In {counted(summary.followed, 'game')} the bots never played"
            f" {listed([use.move for use in unused], word='or')}, though each was on offer in at"
            f" least {unused[-1].played.count:,}."
        )
        yield Finding("moves", "found", "Some moves never mattered.", detail)
    if unseen := [ending for ending in summary.endings if not ending.games]:
        detail = (
            f"No game ended by {listed([ending.reason for ending in unseen], word='or')}."
            f" Such an ending may still end as many as {percent(unseen[0].share.high)} of games."
        )
        yield Finding("endings", "note", "Some endings never came.", detail)
