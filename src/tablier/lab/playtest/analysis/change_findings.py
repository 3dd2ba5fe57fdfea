"""What the variants show when set side by side, in plain sentences."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from tablier.lab.intervals import games_needed
from tablier.lab.playtest.analysis import claims
from tablier.lab.playtest.analysis.claims import POINTS, TOO_FEW, Finding
from tablier.lab.playtest.analysis.comparisons import VariantChange, tilt
from tablier.lab.playtest.analysis.summary import Summary
from tablier.lab.playtest.analysis.wording import counted, listed, number, percent


def between(summaries: Sequence[Summary], changes: Sequence[VariantChange]) -> Iterator[Finding]:
    if len(summaries) > 1 and all(len(each.sides) > 1 for each in summaries):
        yield from _fairest(summaries)
    for (at, against), some in groupby(changes, lambda change: (change.variant, change.against)):
        if not (summaries[at].together or summaries[against].together):
            yield _pair(summaries[at], summaries[against], list(some))


def _fairest(summaries: Sequence[Summary]) -> Iterator[Finding]:
    """A variant that is proved is never ranked by what bots make of it."""
    won = [each for each in summaries if each.proved is not None and each.favoured]
    level = [each.label for each in summaries if each.proved is not None and not each.favoured]
    unsolved = [each for each in summaries if each.proved is None]
    by_winner = defaultdict(list)
    for each in won:
        verb = "wins" if len(each.favoured) == 1 else "win"
        by_winner[f"{each.names(each.favoured)} {verb}"].append(each.label)
    wins = [f"{name} {listed(labels, len(labels))}" for name, labels in by_winner.items()]
    known = f"With best play, {'; '.join(wins)}." if won else ""
    if level:
        headline = f"With best play, neither seat is ahead in {listed(level)}."
        yield Finding("fairest", "proved", headline, known or "No variant can be fairer.")
    elif not unsolved:
        headline = "Every variant is won by force."
        if len(by_winner) == 1:
            headline = f"{min(by_winner)} every variant by force."
        yield Finding("fairest", "proved", headline, f"{known} So none is called the fairest.")
    elif len(unsolved) > 1:
        found = _measured(unsolved)
        aside = " Variants that are won by force are left out." * bool(won)
        yield replace(found, detail=found.detail + aside)


def _measured(summaries: Sequence[Summary]) -> Finding:
    count = len(summaries)
    tilts = sorted(
        ((tilt(each.strengths[-2], count), each) for each in summaries),
        key=lambda pair: pair[0].value,
    )
    (least, best), others = tilts[0], tilts[1:]
    close = [each.label for gap, each in others if gap.low <= least.high]
    beaten = [each.label for gap, each in others if gap.low > least.high]
    detail = (
        f"With {best.strengths[-2].bot}, the most uneven seat of {best.label} is"
        f" {100 * least.value:.1f} points from even ({100 * least.low:.1f} to"
        f" {100 * least.high:.1f}, as the best of {count})."
    )
    if close and all(gap.low > claims.MARGIN and each.favoured for gap, each in tilts):
        detail += f" {listed(close)} may be no worse."
        return Finding("fairest", "found", f"Every variant is uneven, by over {POINTS}.", detail)
    if any(each.secrets for each in summaries) and not all(each.favoured for _gap, each in others):
        detail += " But the bots do not bluff, and players who do could change the order."
        return Finding("fairest", "note", "These bots cannot tell which is fairest.", detail)
    if not close:
        # The order must hold for the strongest bot too, and rest on seats that are surely ahead.
        rival = min(summaries, key=lambda each: tilt(each.strengths[-1], count).value)
        if rival is best and all(each.favoured for _gap, each in others):
            return Finding("fairest", "found", f"The fairest is {best.label}.", detail)
        detail += " That is the nearest, but stronger bots do not confirm the order."
        return Finding("fairest", "depends", "Which is fairest may depend on skill.", detail)
    if all(gap.high < claims.MARGIN for gap, _each in tilts):
        return Finding("fairest", "even", f"Every variant is even, to within {POINTS}.", detail)
    if beaten:
        detail += f" For that bot it is fairer than {listed(beaten)}."
    # Two intervals must part, so each may be half of the gap.
    gap = max(others[0][0].value - least.value, claims.MARGIN) / 2
    alpha = claims.seat_alpha(len(best.sides), count)
    needed = games_needed(gap, 0.25, alpha, claims.MORE * least.count)
    detail += (
        f" {listed(close)} may be as fair: about {needed:,} games each would show a gap of"
        f" {200 * gap:.0f} points."
    )
    return Finding("fairest", "unsure", f"{TOO_FEW} which is fairest.", detail, None, needed)


def _pair(new: Summary, old: Summary, changes: Sequence[VariantChange]) -> Finding:
    same, shown = new.digest == old.digest, [each for each in changes if each.sure.excludes(0)]
    said = "; ".join(_said(each, new) for each in shown or changes)
    detail = f"Between these bots, against {old.label}, {said}."
    if new.best_play is not None and old.best_play is not None and new.best_play != old.best_play:
        said_as = number if new.unopposed else percent
        detail += f" Best play goes from {said_as(old.best_play)} to {said_as(new.best_play)}."
    if same:
        detail = f"All {counted(new.games, 'game')} went as with {old.label}, move for move."
    if shown:
        return Finding("variants", "found", f"{new.label} changes the game.", detail)
    pairs = (new.proved, old.proved), (new.best_play, old.best_play)
    if any(one != other and None not in (one, other) for one, other in pairs):
        return Finding("variants", "found", f"{new.label} changes the result of best play.", detail)
    shares = [change for change in changes if change.measure in ("score", "draws")]
    if not (same or shares):
        return Finding("variants", "unsure", f"{TOO_FEW} whether {new.label} matters.", detail)
    if same or all(max(-each.sure.low, each.sure.high) < claims.MARGIN for each in shares):
        if new.secrets and not new.cooperative:
            headline = f"{new.label} made no clear difference to bots that do not bluff."
            return Finding("variants", "note", headline, detail)
        what = (
            "never mattered" if same else f"moves neither scores nor draws by as much as {POINTS}"
        )
        return Finding("variants", "even", f"{new.label} {what}.", detail)
    gap = max(abs(change.change.value) for change in shares)
    needed = claims.unsure(gap, 2 * 0.25, shares[0].alpha, new.games).needed
    detail += f" About {needed:,} games each should tell."
    headline = f"{TOO_FEW} whether {new.label} matters."
    return Finding("variants", "unsure", headline, detail, None, needed)


def _said(change: VariantChange, summary: Summary) -> str:
    gap = change.change
    if change.measure == "length":
        return (
            f"games go from {number(change.before)} to {number(change.after)} moves (a change of"
            f" {gap.low:+.1f} to {gap.high:+.1f})"
        )
    if change.measure == "points" and (points := summary.points):
        what = "the mean margin" if points.margin else "the mean score"
        what = f"the lead of {points.titles[0]}" if points.lead else what
        return (
            f"{what} goes from {number(change.before)} to {number(change.after)} (a change of"
            f" {gap.low:+.1f} to {gap.high:+.1f})"
        )
    what = "draws go" if change.seat is None else f"{summary.whose(change.seat)}'s score goes"
    what = "wins go" if summary.cooperative else what
    return (
        f"{what} from {percent(change.before)} to {percent(change.after)} (a change of"
        f" {100 * gap.low:+.1f} to {100 * gap.high:+.1f} points)"
    )
