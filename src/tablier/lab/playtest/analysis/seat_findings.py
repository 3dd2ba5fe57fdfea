"""What is known of the seats, in plain sentences."""

from collections.abc import Sequence

from tablier.lab.playtest.analysis.claims import POINTS, TOO_FEW, Finding
from tablier.lab.playtest.analysis.seats import Judgement
from tablier.lab.playtest.analysis.summary import LevelSummary, Summary
from tablier.lab.playtest.analysis.wording import as_share, listed, percent
from tablier.lab.playtest.play.strengths import STEP

SKILL = "Who is ahead depends on skill."


def finding(summary: Summary, judgement: Judgement) -> Finding:
    kind, sides, needed = judgement.kind, judgement.sides, judgement.needed
    if kind == "proved":
        return _proved(summary)
    if kind == "together":
        detail = (
            "No game set one seat against another. The bots score a win for all as they do a draw,"
            " so they do not try for it: nothing is said of openings, moves, skill or the lead. If"
            f" the game is co-operative, say so with teams = {[tuple(summary.sides[0])]}."
        )
        return Finding("seats", "note", "The seats win or lose together.", detail)
    detail = _scores(summary) + " These are wins, and the bots play for points." * (
        summary.goal != "win"
    )
    if kind in ("ahead", "behind"):
        seats = [seat for side in sides for seat in side]
        verb = "has" if len(seats) == 1 else "have"
        what = "an advantage" if kind == "ahead" else "a handicap"
        headline = f"{summary.names(seats)} {verb} {what}."
        return Finding("seats", "found", headline, detail + _challenge(summary, sides[0]))
    if kind == "even":
        return Finding("seats", "even", f"The seats are even, to within {POINTS}.", detail)
    if kind == "skill":
        return Finding("seats", "depends", SKILL, f"{detail} The bots disagree.")
    if kind == "overturned":
        return Finding("seats", "depends", SKILL, detail + _challenge(summary, sides[0]))
    if kind == "secrets":
        detail += (
            " But the bots do not bluff, or suspect a bluff, and players who do could open or close"
            " a gap of that size."
        )
        return Finding(
            "seats", "note", "These bots cannot tell whether the seats are even.", detail
        )
    judge = summary.strengths[-2]
    if kind == "unconfirmed":
        detail += " That leans, but a seat is named only where both bots show it."
    elif any(score.excludes(1 / len(summary.sides)) for score in judge.scores):
        detail += " That leans, but among so many figures it may be luck."
    whose = "" if judge.main else f" of {judge.bot}"
    if needed:
        detail += f" About {needed:,} games{whose} should tell."
    else:
        detail += " The bots find so few good lines that more games would add little."
    headline = f"{TOO_FEW} whether the seats are even."
    return Finding("seats", "unsure", headline, detail, games_needed=needed)


def _proved(summary: Summary) -> Finding:
    assert summary.proof and summary.proved is not None
    proof, winners = summary.proof, summary.proved
    headline = "Best play is a draw." if not winners else "Best play is a shared win."
    if summary.favoured:
        headline = f"{summary.names(winners)} win{'s' * (len(winners) == 1)} by force."
    how = f", starting with {proof.move}" if proof.mover in winners or not winners else ""
    detail = f"The solver proved it{how}, in {proof.nodes:,} positions."
    if len(summary.sides) > 1:
        detail += f" Bots err, and the proof outranks them. {_scores(summary)}"
    return Finding("seats", "proved", headline, detail)


def _scores(summary: Summary) -> str:
    """Give the two strongest bots' scores, and those of a `--bot` that is neither."""
    levels = [each for each in summary.strengths[:-2] if each.main] + summary.strengths[-2:]
    first, *others = (f"{each.bot}, {_level(summary, each)}" for each in levels)
    even = percent(1 / len(summary.sides))
    return " ".join([f"Where {even} is even: with {first}.", *(f"With {o}." for o in others)])


def _level(summary: Summary, level: LevelSummary) -> str:
    scores = [
        f"{summary.names(side)} score{'s' * (len(side) == 1)} {as_share(score)}"
        for side, score in zip(summary.sides, level.scores, strict=True)
    ]
    return scores[0] if len(scores) == 2 else listed(scores, len(scores))


def _challenge(summary: Summary, side: Sequence[int]) -> str:
    if not summary.challenge:
        return ""
    score = summary.challenge.scores[summary.sides.index(list(side))]
    verb = "scores" if len(side) == 1 else "score"
    return f" Against {STEP} times that thought, {summary.names(side)} {verb} {as_share(score)}."
