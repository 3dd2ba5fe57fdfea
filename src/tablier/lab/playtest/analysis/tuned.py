"""What tuning found, and whether fresh games bear it out."""

from dataclasses import dataclass

from tablier.lab.intervals import Figure
from tablier.lab.playtest.analysis import claims
from tablier.lab.playtest.analysis.claims import Finding
from tablier.lab.playtest.analysis.summary import Summary
from tablier.lab.playtest.analysis.wording import amount, as_mean, as_share, counted, listed

VAGUE = 0.3  # an interval that is wider would fit nearly any aim


@dataclass(frozen=True)
class TriedValue:
    value: int
    proved: list[int] | None  # the seats that win with best play; none in a draw
    games: int
    side: list[int]  # whose figure it is: the first side's, or among three the most uneven one's
    figure: Figure | None  # its score, or its lead; a lone side's wins, or its points


@dataclass(frozen=True)
class Tuning:
    name: str
    low: int
    high: int
    measure: str  # "score", "lead", "wins" or "points"
    target: float | None  # for a lone side
    value: int
    close: list[int]  # other values that may be as good
    tried: list[TriedValue]
    confirmed: bool | None = None  # by a proof, or by fresh games that fit the aim

    @property
    def in_points(self) -> bool:
        return self.measure in ("lead", "points")


def verdict(tuning: Tuning, summary: Summary) -> tuple[bool, Finding]:
    """Return whether the playtest of the chosen value confirms it, and the finding."""
    chosen = f"{tuning.name}={tuning.value}"
    figures, aim = _fresh(tuning, summary)
    said = as_mean if tuning.in_points else as_share
    fresh = listed([f"{label} {said(figure)}" for label, figure in figures], 8) if figures else ""
    fresh = fresh and f" In {counted(summary.games, 'fresh game')} {fresh}."
    if found := _by_proof(tuning, summary, fresh):
        return found
    games = sum(each.games for each in tuning.tried)
    tried = counted(len(tuning.tried), "value")
    detail = (
        f"Of {tried} tried, in {counted(games, 'game')}, it came nearest for these bots.{fresh}"
    )
    if tuning.close:
        detail += (
            f" The games could not tell it from {listed([*map(str, tuning.close)], word='or')}."
        )
    wanted = {
        "score": "an even score",
        "lead": "even points",
        "wins": f"winning {100 * aim:.3g}% of games",
        "points": f"a mean of {amount(aim)} points",
    }[tuning.measure]
    widened = claims.widened_mean if tuning.in_points else claims.widened
    sure = [widened(figure, claims.VARIANTS / len(figures)) for _label, figure in figures]
    won = bool(summary.favoured)
    if won or any(each.excludes(aim) for each in sure):
        edge = " The best value may lie outside the range." * (
            tuning.value in (tuning.low, tuning.high)
        )
        headline = f"{chosen} comes nearest to {wanted}, but misses it."
        return False, Finding("tuning", "note", headline, detail + edge)
    if not sure or (not tuning.in_points and any(f.high - f.low > VAGUE for _label, f in figures)):
        detail += " That is too few games to confirm it."
        return False, Finding("tuning", "unsure", f"{chosen} seems nearest to {wanted}.", detail)
    if summary.secrets and not summary.cooperative:
        detail += " But the bots do not bluff, and players who do could need another value."
    return True, Finding("tuning", "note", f"{chosen} fits {wanted}.", detail)


def _fresh(tuning: Tuning, summary: Summary) -> tuple[list[tuple[str, Figure]], float]:
    """Return the playtest's figures for what was aimed at, each with its words, and that aim."""
    points, sides = summary.points, summary.rivals
    found: list[tuple[str, Figure | None]]
    if tuning.measure == "wins":
        found, aim = [("the bots win", sides[0].score)], tuning.target or 0
    elif tuning.measure == "score" or not points:
        shown = sides[:1] if len(sides) == 2 else sides
        found = [
            (f"{each.title} score{'s' * (len(each.seats) == 1)}", each.score) for each in shown
        ]
        aim = 1 / len(sides)
    elif points.lead:
        found, aim = [(f"the lead of {points.titles[0]} is", points.lead.mean)], 0
    elif tuning.target is not None:
        found, aim = [("the bots score", points.scored[0].mean)], tuning.target
    else:
        pairs = zip(points.titles, points.scored, strict=True)
        found = [(f"the mean of {title} is", each.mean) for title, each in pairs]
        aim = sum(each.mean.value for each in points.scored if each.mean) / len(found)
    return [(label, figure) for label, figure in found if figure], aim


def _at(values: list[int]) -> str:
    if len(values) > 2 and values[-1] - values[0] == len(values) - 1:
        return f"from {values[0]} to {values[-1]}"
    return f"at {listed([*map(str, values)], 8)}"


def _by_proof(tuning: Tuning, summary: Summary, fresh: str) -> tuple[bool, Finding] | None:
    if summary.proved is None or summary.cooperative:
        return None
    chosen, proved = (
        f"{tuning.name}={tuning.value}",
        [t for t in tuning.tried if t.proved is not None],
    )
    results: dict[str, list[int]] = {}
    for each in proved:
        winners = each.proved or []
        verb = "wins" if len(winners) == 1 else "win"
        result = f"{summary.names(winners)} {verb}" if winners in summary.sides else "it is level"
        results.setdefault(result, []).append(each.value)
    known = "; ".join(f"{result} {_at(values)}" for result, values in results.items())
    detail = (known and f"With best play {known}.") + fresh
    if not summary.favoured:
        headline = f"{chosen} evens the seats: with best play, neither side wins."
        return True, Finding("tuning", "proved", headline, detail.strip())
    place = next(at for at, each in enumerate(tuning.tried) if each.value == tuning.value)
    beside = [
        each.value
        for each in tuning.tried[max(place - 1, 0) : place + 2]
        if each.proved not in (None, summary.proved)
    ]
    if beside:
        low, high = sorted([tuning.value, beside[0]])
        headline = f"The result of best play turns between {low} and {high}: take {chosen}."
        detail += " No value was found to be level, so the bots chose among those at a turn."
        return True, Finding("tuning", "proved", headline, detail)
    headline = f"No value was found that evens the seats. Between bots, {chosen} comes nearest."
    return False, Finding("tuning", "note", headline, detail.strip())
