"""Results as JSON, and as CSV with one figure a row."""

import csv
import io
import json
import re
from collections.abc import Iterator
from dataclasses import asdict, astuple
from itertools import chain

from tablier.core.options import write_pairs
from tablier.lab.intervals import Figure
from tablier.lab.playtest.analysis.results import Results
from tablier.lab.playtest.analysis.summary import Summary
from tablier.lab.playtest.analysis.wording import plain
from tablier.lab.playtest.people.versions import People
from tablier.lab.playtest.report.people import compared, slipped

COLUMNS = ("variant", "measure", "item", "value", "low", "high", "games")
# A spreadsheet runs a cell that starts so, in narrow or wide letters. Some split at semicolons.
FORMULA = re.compile(r"(^|;)(?=[\s\"]*[=+\-@\uff1d\uff0b\uff0d\uff20])")

Row = tuple[str, str, Figure | str | float | None]  # a measure, an item and a value


def as_json(results: Results, people: People | None = None) -> str:
    more = {"people": asdict(people)} if people else {}
    return json.dumps(asdict(results) | more, indent=2) + "\n"


def as_csv(results: Results, people: People | None = None) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(COLUMNS)
    for label, (measure, item, value) in chain(_rows(results), _of_people(people)):
        cells = astuple(value) if isinstance(value, Figure) else (value, None, None, None)
        writer.writerow(_inert(cell) for cell in (label, measure, item, *cells))
    return text.getvalue()


def _inert(cell: object) -> object:
    return FORMULA.sub(r"\1'", plain(cell)) if isinstance(cell, str) else cell


def _rows(results: Results) -> Iterator[tuple[str, Row]]:
    labels = [summary.label for summary in results.variants]
    for name in ("format", "title", "bot", "seed", "caveat"):
        yield "", (name, "", getattr(results, name))
    for each in results.findings:
        label = "" if each.variant is None else labels[each.variant]
        yield label, ("finding", each.topic, each.text)
    if tuning := results.tuning:
        yield "", ("tuned", tuning.name, tuning.value)
        for one in tuning.tried:
            label = f"{tuning.name}={one.value}"
            yield label, ("tuning", tuning.measure, one.figure)
            if one.proved is not None:
                yield label, ("tuning", "proved", " ".join(map(str, one.proved)) or "draw")
    for summary in results.variants:
        yield from ((summary.label, row) for row in (*_totals(summary), *_details(summary)))
    for change in results.changes:
        summary = results.variants[change.variant]
        whose = "" if change.seat is None else f"{summary.whose(change.seat)} "
        item = f"{whose}against {labels[change.against]}"
        yield summary.label, (f"change_in_{change.measure}", item, change.change)


def _of_people(people: People | None) -> Iterator[tuple[str, Row]]:
    for version in people.versions if people else ():
        rows: list[Row] = [("games", "", version.games)]
        rows += [("finding", each.topic, each.text) for each in version.findings]
        rows += [("wins", side.title, side.wins) for side in version.sides]
        rows += [(each.measure, each.item, each.figure or each.bare) for each in compared(version)]
        worst = version.mistakes.worst if version.mistakes else []
        rows += [("slip", each.place, slipped(each)) for each in worst]
        rows += [("remark", each.who, each.text) for each in version.remarks]
        yield from ((version.label, (f"people_{name}", item, value)) for name, item, value in rows)
    for each in people.left_out if people else ():
        yield "", ("people_left_out", each.place, f"{each.why} {each.detail}".strip())


def _totals(summary: Summary) -> Iterator[Row]:
    yield "options", "", write_pairs(summary.options)
    for name in ("game", "position", "games", "draws", "shared_wins", "compared", "distinct"):
        yield name, "", getattr(summary, name)
    yield "counted", "", summary.counted
    if summary.proved is not None:
        level_end = "loss" if summary.cooperative else "draw"
        yield "proved", "", summary.names(summary.proved) if summary.proved else level_end
    if summary.cooperative:
        yield from ((name, "", getattr(summary, name)) for name in ("losses", "best_play"))
    yield from (("favoured", "", summary.seats[seat].title) for seat in summary.favoured)
    for measure, levels in (("strength", summary.strengths), ("challenge", [summary.challenge])):
        for level in filter(None, levels):
            for side, score in zip(summary.sides, level.scores, strict=True):
                yield measure, f"{summary.names(side)} with {level.bot}", score
    for seat, wins in zip(summary.seats, summary.seat_wins, strict=True):
        yield "seat_wins", seat.title, wins
        yield "wins", seat.title, seat.wins
        yield "score", seat.title, seat.score
    for team in summary.teams:
        yield "team_wins", team.title, team.wins
        yield "team_score", team.title, team.score
    yield from _points(summary)
    for name in ("drawn", "length", "branching", "forced"):
        yield name, "", getattr(summary, name)
    for name in ("changes", "comebacks", "decided"):
        yield "lead", name, getattr(summary.lead, name)


def _points(summary: Summary) -> Iterator[Row]:
    if not (points := summary.points):
        return
    spreads = [("points", *pair) for pair in zip(points.titles, points.scored, strict=True)]
    both = ("margin", "", points.margin), ("points_lead", points.titles[0], points.lead)
    for measure, item, spread in [*spreads, *both]:
        if spread:
            yield measure, item, spread.mean
            for name in ("deviation", "least", "low", "median", "high", "most"):
                yield f"{measure}_{name}", item, getattr(spread, name)
    for level in summary.strengths:
        for title, mean in zip(points.titles, level.points, strict=False):
            yield "strength_points", f"{title} with {level.bot}", mean


def _details(summary: Summary) -> Iterator[Row]:
    for tenth, figure in enumerate(summary.lead.decided_by):
        yield "decided_by_tenth", str(tenth), figure
    yield from (("games_of_length", str(length), games) for length, games in summary.lengths)
    yield from (("ending", each.reason, each.share) for each in summary.endings)
    yield from (("kind_played", each.move, each.played) for each in summary.kinds)
    yield from (("unused", each.move, each.played) for each in summary.unused)
    for opening in summary.openings.moves if summary.openings else ():
        yield "opening", " ".join([opening.move, *opening.mirrors]), opening.score
        yield "opening_estimate", opening.move, opening.estimate
    for step in summary.ladder:
        yield "ladder", f"{step.nodes} against {step.against}", step.score
    yield from (("sample", each.kind, " ".join(each.moves)) for each in summary.samples)
