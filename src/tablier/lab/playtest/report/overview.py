"""Figures in rows: the terminal's table of the variants, and the page's tables of points."""

import math
from collections.abc import Sequence

from tablier.lab.intervals import Figure
from tablier.lab.playtest.analysis.points import PointsSummary, Scatter
from tablier.lab.playtest.analysis.results import Results
from tablier.lab.playtest.analysis.summary import Summary
from tablier.lab.playtest.analysis.wording import amount, counted, number

MeanRow = tuple[str, Figure | None, str]  # a label, a mean and a note. A proved one has no count


def table(summaries: Sequence[Summary]) -> list[list[str]]:
    """Return the headings, and a row for each variant."""
    columns = {"Variant": [each.label for each in summaries]}
    lone = all(each.cooperative for each in summaries)
    won = not all(each.unopposed for each in summaries)
    for place in range(max(len(each.rivals) for each in summaries) * won):
        sides = [each.rivals[place] if place < len(each.rivals) else None for each in summaries]
        title = "/".join({side.title: None for side in sides if side})
        verb = "win" if any(side and len(side.seats) > 1 for side in sides) else "wins"
        heading = "Wins" if lone else f"{title} {verb}"
        while heading in columns:  # two variants may give one title to different seats
            heading += " "
        columns[heading] = [f"{side.sole_wins:,}" if side else "-" for side in sides]
    if any(each.split_wins for each in summaries):
        columns["Shared"] = [f"{each.split_wins:,}" for each in summaries]
    if not lone:
        columns["Draws"] = [f"{each.draws:,}" for each in summaries]
    if won and any(each.cooperative for each in summaries):
        columns["Losses"] = [f"{each.losses:,}" for each in summaries]
    if any(each.points for each in summaries):
        means = [each.points and _main(each.points).mean for each in summaries]
        columns["Points" if lone else "Margin"] = [number(m.value) if m else "-" for m in means]
    columns["Moves"] = [number(each.mean_length) for each in summaries]
    columns["Distinct"] = [f"{each.distinct:,} of {each.compared:,}" for each in summaries]
    return [list(columns), *map(list, zip(*columns.values(), strict=True))]


def _main(points: PointsSummary) -> Scatter:
    return points.margin or points.scored[0]


def _row(label: str, spread: Scatter) -> MeanRow:
    return label, spread.mean, f"{amount(spread.low)} to {amount(spread.high)}"


def telling(summaries: Sequence[Summary]) -> list[MeanRow]:
    return [_row(each.label, _main(each.points)) for each in summaries if each.points]


def spreads(points: PointsSummary) -> list[MeanRow]:
    rows = [*map(_row, points.titles, points.scored)]
    rows += [_row("The margin", points.margin)] if points.margin else []
    return rows + ([_row(f"The lead of {points.titles[0]}", points.lead)] if points.lead else [])


def by_skill(summary: Summary) -> list[MeanRow]:
    rows = [
        (each.bot.replace(":", ": "), next(iter(each.points), None), counted(each.counted, "game"))
        for each in summary.strengths
    ]
    best = summary.best_play
    return rows + ([] if best is None else [("Best play", Figure(best, best, best, 0), "")])


def tried(results: Results) -> list[MeanRow]:
    """Return a row for each value that tuning tried."""
    tuning, chosen, rows = results.tuning, results.variants[0], []
    assert tuning
    for each in tuning.tried:
        # Another value may have other seats, of which the chosen one does not know the titles.
        titled = all(seat < len(chosen.seats) for seat in each.side)
        notes = [counted(each.games, "game")] if each.games else []
        if each.games and titled and not chosen.cooperative:
            notes.append(f"for {chosen.names(each.side)}")
        if each.proved is not None:
            won = each.proved in chosen.sides
            notes.append(f"won by {chosen.names(each.proved)}" if won else "level")
            notes[-1] = "proved " + notes[-1]
        rows.append((f"{tuning.name}={each.value}", each.figure, ", ".join(notes)))
    return rows


def axis(rows: Sequence[MeanRow]) -> tuple[float, float]:
    """Return round ends that hold 0 and every interval."""
    ends = [0, *(end for _label, mean, _note in rows if mean for end in (mean.low, mean.high))]
    unit = 10.0 ** math.floor(math.log10((max(ends) - min(ends)) / 2 or 1))
    return math.floor(min(ends) / unit) * unit, (math.floor(max(ends) / unit) + 1) * unit
