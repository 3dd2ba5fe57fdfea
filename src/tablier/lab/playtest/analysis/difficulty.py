"""How hard a co-operative or solo game is, at each strength, in plain sentences."""

from collections.abc import Iterator

from tablier.lab.intervals import Figure, difference
from tablier.lab.playtest.analysis import claims
from tablier.lab.playtest.analysis.claims import TOO_FEW, Finding
from tablier.lab.playtest.analysis.summary import LevelSummary, Summary
from tablier.lab.playtest.analysis.wording import as_mean, as_share, number, percent


def findings(summary: Summary, variants: int) -> Iterator[Finding]:
    yield _difficulty(summary)
    random = next(each for each in summary.strengths if each.bot.startswith("random"))
    if skill := _skill(summary, random, summary.strengths[-2], claims.LADDER / variants):
        yield skill


def _achieved(summary: Summary, level: LevelSummary) -> Figure | None:
    return level.scores[0] if summary.goal == "win" else level.points[0] if level.points else None


def _said(summary: Summary, level: LevelSummary) -> str:
    if not (figure := _achieved(summary, level)):
        return f"{level.bot} played too few different games"
    if summary.goal == "win":
        return f"{level.bot} wins {as_share(figure)}"
    return f"{level.bot} scores {as_mean(figure)}"


def _difficulty(summary: Summary) -> Finding:
    detail = f"By skill: {'; '.join(_said(summary, level) for level in summary.strengths)}."
    if summary.secrets and len(summary.seats) > 1:
        detail += " The bots agree on no signals, and people who do may fare better."
    if not summary.declared:
        teams = [tuple(range(len(summary.seats)))]
        detail += f" All seem to win or lose together: say so with teams = {teams}."
    if summary.proof:
        headline = "Best play always wins." if summary.proved else "The game cannot be won."
        how = f", starting with {summary.proof.move}" * bool(summary.proved)
        proof = f"The solver proved it{how}, in {summary.proof.nodes:,} positions."
        return Finding("difficulty", "proved", headline, f"{proof} {detail}")
    if summary.best_play is not None:
        headline = f"Best play scores {number(summary.best_play)} on average."
        if summary.goal == "win":
            headline = f"Best play wins {percent(summary.best_play)} of games."
        return Finding("difficulty", "proved", headline, f"Every position was valued. {detail}")
    if summary.lead.judge == "playouts" and summary.goal == "win":
        advice = "" if summary.secrets else " A method evaluate() would strengthen them."
        detail += f" They judge by random play, so people may well do better.{advice}"
    main = next(each for each in summary.strengths if each.main)
    headline = f"These bots win {main.scores[0].value:.0%} of games."
    if summary.goal != "win" and (points := _achieved(summary, main)):
        headline = f"These bots score {number(points.value)} on average."
    return Finding("difficulty", "note", headline, detail)


def _skill(summary: Summary, low: LevelSummary, high: LevelSummary, alpha: float) -> Finding | None:
    weak, strong = _achieved(summary, low), _achieved(summary, high)
    if not (weak and strong):
        return None
    sure = difference(*(_surely(summary, each, alpha) for each in (strong, weak)))
    fewest = summary.goal != "win" and summary.points is not None and summary.points.fewest
    detail = f"{_said(summary, high)}, where {_said(summary, low)}."
    if sure.high < 0 if fewest else sure.low > 0:
        return Finding("skill", "found", "Thinking surely pays.", detail)
    if summary.goal == "win" and sure.high < claims.MARGIN:
        return Finding("skill", "even", f"Thinking gains less than {claims.POINTS}.", detail)
    return Finding("skill", "unsure", f"{TOO_FEW} whether skill pays.", detail)


def _surely(summary: Summary, figure: Figure, alpha: float) -> Figure:
    return (claims.widened if summary.goal == "win" else claims.widened_mean)(figure, alpha)
