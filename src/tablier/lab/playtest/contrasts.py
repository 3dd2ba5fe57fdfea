"""What the variants show when set side by side, in plain sentences."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from tablier.lab.playtest import claims
from tablier.lab.playtest.comparing import Change, tilt
from tablier.lab.playtest.figures import Summary
from tablier.lab.playtest.findings import POINTS, TOO_FEW, Finding
from tablier.lab.playtest.intervals import games_needed
from tablier.lab.playtest.wording import counted, listed, number, percent


def between(summaries: Sequence[Summary], changes: Sequence[Change]) -> Iterator[Finding]:
    if len(summaries) > 1:
        yield _fairest(summaries)
    for (at, against), some in groupby(changes, lambda change: (change.variant, change.against)):
        yield _pair(summaries[at], summaries[against], list(some))


def _fairest(summaries: Sequence[Summary]) -> Finding:
    count = len(summaries)
    tilts = sorted(
        ((tilt(each, count), each) for each in summaries), key=lambda pair: pair[0].value
    )
    (least, best), others = tilts[0], tilts[1:]
    close = [each.label for gap, each in others if gap.low <= least.high]
    beaten = [each.label for gap, each in others if gap.low > least.high]
    detail = (
        f"In {best.label} the most uneven seat is {100 * least.value:.1f} points from even"
        f" ({100 * least.low:.1f} to {100 * least.high:.1f}, as the best of {count})."
    )
    if close and all(gap.low > claims.MARGIN for gap, _each in tilts):
        detail += f" {listed(close)} may be no worse."
        return Finding("fairest", "found", f"Every variant is uneven, by over {POINTS}.", detail)
    if not close:
        return Finding("fairest", "found", f"The fairest is {best.label}.", detail)
    level = [each.label for gap, each in tilts if gap.high < claims.MARGIN]
    if len(level) == count:
        return Finding("fairest", "even", f"Every variant is even, to within {POINTS}.", detail)
    if beaten:
        detail += f" It is fairer than {listed(beaten)}."
    # Two intervals must part, so each may be half of the gap.
    gap = max(others[0][0].value - least.value, claims.MARGIN) / 2
    alpha = claims.seat_alpha(len(best.seats), count)
    needed = games_needed(gap, 0.25, alpha, claims.MORE * best.games)
    detail += (
        f" {listed(close)} may be as fair: about {needed:,} games each would show a gap of"
        f" {200 * gap:.0f} points."
    )
    return Finding("fairest", "unsure", f"{TOO_FEW} which is fairest.", detail, None, needed)


def _pair(new: Summary, old: Summary, changes: Sequence[Change]) -> Finding:
    if new.digest == old.digest:
        detail = f"All {counted(new.games, 'game')} went as with {old.label}, move for move."
        return Finding("variants", "even", f"{new.label} never mattered.", detail)
    if shown := [change for change in changes if change.sure.excludes(0)]:
        detail = f"Against {old.label}, {'; '.join(_said(each, new) for each in shown)}."
        return Finding("variants", "found", f"{new.label} changes the game.", detail)
    detail = f"Against {old.label}, {'; '.join(_said(each, new) for each in changes)}."
    shares = [change for change in changes if change.measure != "length"]
    if all(max(-each.sure.low, each.sure.high) < claims.MARGIN for each in shares):
        headline = f"{new.label} moves neither scores nor draws by as much as {POINTS}."
        return Finding("variants", "even", headline, detail)
    gap = max(abs(change.change.value) for change in shares)
    needed = claims.unsure(gap, 2 * 0.25, shares[0].alpha, new.games).needed
    detail += f" About {needed:,} games each should tell."
    headline = f"{TOO_FEW} whether {new.label} matters."
    return Finding("variants", "unsure", headline, detail, None, needed)


def _said(change: Change, summary: Summary) -> str:
    gap = change.change
    if change.measure == "length":
        return (
            f"games go from {number(change.before)} to {number(change.after)} moves (a change of"
            f" {gap.low:+.1f} to {gap.high:+.1f})"
        )
    what = "draws go" if change.seat is None else f"{summary.seats[change.seat].title}'s score goes"
    return (
        f"{what} from {percent(change.before)} to {percent(change.after)} (a change of"
        f" {100 * gap.low:+.1f} to {100 * gap.high:+.1f} points)"
    )
