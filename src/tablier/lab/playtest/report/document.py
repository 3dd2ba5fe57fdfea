"""The report: one HTML file that asks no host for anything.

Boards are pictures in `<img>`, where no script of a plug-in's painter can run, and where the ids
of two variants' tables cannot clash.
"""

import gzip
import json
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from hashlib import sha256
from importlib.metadata import version
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from tablier.core.drawing.known import Screen
from tablier.core.drawing.pictures import painter_after, picture
from tablier.core.language import speaking
from tablier.core.options import write_pairs
from tablier.lab.intervals import Figure, repeated
from tablier.lab.playtest.analysis import wording
from tablier.lab.playtest.analysis.results import Results
from tablier.lab.playtest.analysis.summary import SAMPLES, Summary
from tablier.lab.playtest.people.versions import People, RulesVersion
from tablier.lab.playtest.play.plan import Plan, first_moves
from tablier.lab.playtest.play.playing import kind_of
from tablier.lab.playtest.play.variants import PlayedVariant
from tablier.lab.playtest.report import exports, heatmap, overview, people as told
from tablier.lab.playtest.report.samples import Film
from tablier.records import Record, write

FRAMES, LEAST_FRAMES = 900, 24  # in a report, and in a game: they are most of the file's size
LEAST_BARS, MOST_BARS = 7, 30
PACKAGE = "tablier.lab.playtest.report"


@dataclass(frozen=True)
class Bar:
    first: int
    last: int
    share: Figure


def page(plan: Plan, results: Results, command: str, people: People | None = None) -> str:
    """Return the report. `command` is the line that makes it again."""
    with speaking("en"):
        pairs = list(zip(plan.variants, results.variants, strict=True))
        script, style = (_asset(name) for name in ("report.js", "report.css"))
        return (
            _environment()
            .get_template("report.html")
            .render(
                results=results,
                plan=plan,
                command=command,
                version=version("tablier"),
                maps=[_maps(plan, at, summary) for at, summary in enumerate(results.variants)],
                records=[_records(*pair) for pair in pairs],
                packed=_packed(pairs, results, people),
                people=people,
                slip_pictures=[_slips(plan, each) for each in people.versions] if people else [],
                script=script,
                script_hash=b64encode(sha256(script.encode()).digest()).decode(),
                style=style,
            )
        )


def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(PACKAGE, "page"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: wording.plain(value) if type(value) is str else value,
    )
    environment.globals.update(say=wording, bars=bars, pairs=write_pairs, colours=heatmap.scale)
    environment.globals.update(examples=_examples, axis=overview.axis, telling=overview.telling)
    environment.globals.update(spreads=overview.spreads, by_skill=overview.by_skill)
    environment.globals.update(tried=overview.tried, told=told)
    environment.filters.update(along=lambda part: f"{100 * part:.2f}%", address=_address)
    return environment


def _asset(name: str) -> Markup:
    return Markup(files(PACKAGE).joinpath("page", name).read_text(encoding="utf-8"))


def _address(drawing: str) -> str:
    text = wording.plain(drawing.replace("\n", " "))
    return f"data:image/svg+xml;base64,{b64encode(text.encode()).decode()}"


def _maps(plan: Plan, at: int, summary: Summary) -> list[heatmap.HeatMap]:
    if not (summary.openings and first_moves(plan.variants[at])):
        return []
    return heatmap.heat_maps(plan.variants[at].start, summary.openings)


def _slips(plan: Plan, version: RulesVersion) -> list[str]:
    """Return a picture of the position before each of people's worst moves."""
    if not version.mistakes:
        return []
    start = version.rules.start_among([each.game for each in plan.variants])
    painters = (
        painter_after(start, slip.before, Screen(all_seeing=True))
        for slip in version.mistakes.worst
    )
    return [picture(painter.table(), painter.scene(None)) for painter in painters]


def _examples(summary: Summary) -> dict[str, str]:
    """Return a move of the sample games for each kind that leaves something out."""
    moves = [move for sample in summary.samples for move in sample.moves]
    return {kind_of(move): move for move in reversed(moves) if kind_of(move) != move}


def _records(variant: PlayedVariant, summary: Summary) -> list[list[str]]:
    """Return each sample game's record, as lines."""
    return [write(Record(variant.start, each.moves)).splitlines() for each in summary.samples]


def _packed(
    pairs: Sequence[tuple[PlayedVariant, Summary]], results: Results, people: People | None
) -> str:
    """Return the sample games and the downloads, for the page's script."""
    film, most = Film(), max(FRAMES // (len(SAMPLES) * len(pairs)), LEAST_FRAMES)
    games = [
        [
            list(map(asdict, film.frames(variant.start, each.moves, most)))
            for each in summary.samples
        ]
        for variant, summary in pairs
    ]
    downloads = {"json": exports.as_json(results, people), "csv": exports.as_csv(results, people)}
    text = json.dumps({"parts": film.parts, "games": games, "downloads": downloads})
    return b64encode(gzip.compress(text.encode(), mtime=0)).decode()


def bars(summary: Summary) -> list[Bar]:
    """Return the lengths in bars of one width. Wide bars hold whole rounds, so none is favoured."""
    first, last = summary.lengths[0][0], summary.lengths[-1][0]
    spare = max(LEAST_BARS - (last - first), 0) // 2
    first, last = max(first - spare, 0), last + spare
    width, seats = (last - first) // MOST_BARS + 1, len(summary.seats)
    width += -width % seats if width > 1 else 0
    counts = [0] * ((last - first) // width + 1)
    for length, games in summary.lengths:
        counts[(length - first) // width] += games
    shares = [repeated(count, summary.games, summary.counted) for count in counts]
    return [
        Bar(first + at * width, first + (at + 1) * width - 1, share)
        for at, share in enumerate(shares)
    ]
