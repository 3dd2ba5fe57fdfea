"""`tablier playtest`: the designer's report."""

import re
import shlex
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import click

from tablier.bots.sources import noting
from tablier.bots.specs import bot
from tablier.cli import arguments, jobs, people
from tablier.cli.terminal import paint, progress, safe, say, say_table, warn, wrapped
from tablier.core.errors import TablierError
from tablier.core.language import _
from tablier.core.options import read_pairs
from tablier.lab.jobs.runner import Runner
from tablier.lab.playtest.analysis import wording
from tablier.lab.playtest.analysis.results import Results, run
from tablier.lab.playtest.people.slips import USUAL_CHOICES
from tablier.lab.playtest.people.versions import People
from tablier.lab.playtest.play.plan import Plan, Series
from tablier.lab.playtest.play.resuming import as_begun
from tablier.lab.playtest.play.sizing import planned
from tablier.lab.playtest.play.variants import variants
from tablier.lab.playtest.report import exports, overview
from tablier.lab.playtest.tuning.dial import Dial, dial, target_in
from tablier.lab.playtest.tuning.run import SEARCH, confirmed, search
from tablier.records import files

MOST_GAMES = 10**9
SUFFIXES = (".html", ".htm", ".csv", ".json", "")  # a device or a pipe has none
# Once a run has gone on this long, it says what is left if that is more than two minutes.
WATCH_SECONDS, LONG_SECONDS = 15, 120


def _count(
    name: str, least: int, meaning: str
) -> Callable[[Callable[..., None]], Callable[..., None]]:
    return click.option(name, type=click.IntRange(least, MOST_GAMES), metavar="N", help=meaning)


@click.command("playtest", cls=people.TakingRecords)
@click.argument("names", metavar="GAME [GAME]...", nargs=-1, required=True)
@click.option(
    "--vary", multiple=True, metavar="NAME=A,B", help="Compare an option's values; or LOW..HIGH."
)
@click.option(
    "--tune",
    multiple=True,
    metavar="NAME=LOW..HIGH",
    help="Find the value that evens the seats, or that meets --target.",
)
@click.option(
    "--target",
    metavar="T",
    help="In tuning a co-operative game: how often to win, 50% if left out; or the mean points.",
)
@click.option(
    people.FLAG,
    multiple=True,
    metavar="FILE...",
    help="Report on people's games too: exported files, text with links, folders, or links.",
)
@_count("--review", 0, f"People's choices for the coach to judge; {USUAL_CHOICES} if left out.")
@click.option(
    "--bot", "spec", metavar="B", help="The bot in every seat; a quick expert if left out."
)
@_count("--games", 1, "For each variant; what fits in a minute or two if left out.")
@_count("--openings", 0, "More games, in which each first move is tried in turn; 0 skips them.")
@_count("--ladder", 0, "Games for each step in thinking; 0 skips them.")
@_count("--proof", 0, "Nodes for the solver's first try; a few seconds' worth if left out.")
@click.option(
    "--out",
    "outs",
    type=arguments.FILE,
    multiple=True,
    metavar="F",
    help="Write the report here; or its data, if F ends in .csv or .json.",
)
@jobs.options
@arguments.options
@arguments.position
@arguments.seed
@arguments.as_json
def command(
    names: tuple[str, ...],
    vary: tuple[str, ...],
    tune: tuple[str, ...],
    target: str | None,
    records: tuple[str, ...],
    review: int | None,
    spec: str | None,
    games: int | None,
    openings: int | None,
    ladder: int | None,
    proof: int | None,
    outs: tuple[Path, ...],
    where: jobs.Where,
    pairs: tuple[str, ...],
    position: str | None,
    seed: int | None,
    as_json: bool,
) -> None:
    """Have bots play a game, and report whether it is fair, how it goes and whether skill pays.

    Each further GAME, and each value of a varied option, is compared with the first. With neither
    --out nor --json, the report goes to your data folder.
    """
    knob = _dial(names, pairs, vary, tune, target, position)
    aim = target_in(target, knob.measure) if knob else None
    compared = knob.samples if knob else variants(names, read_pairs(pairs), vary, position)
    if review is not None and not records:
        raise TablierError(_("--review goes with --records FILE."))
    precious = [*map(Path, names), *filter(None, [where.journal]), *people.files_in(records)]
    for path in outs:
        _check_place(path, precious)
    sent = people.read(records, compared) if records else None
    with noting() as sources:
        plan = planned(compared, spec, games, openings, ladder, proof)
        if knob:  # its bot suits the whole range, and its games one value
            middle = compared[len(compared) // 2]
            plan = planned((middle,), plan.spec, games, openings, ladder, proof)
            facts = plan.facts() | {"tune": [knob.name, knob.values[0], knob.values[-1], aim]}
        else:
            asked = spec, games, openings, ladder
            plan = as_begun(plan, asked, jobs.kept_runs(where), named=where.journal is not None)
            facts = plan.facts()
        threads = bot(plan.spec).threads
    for variant in compared if where.cluster is None else ():
        arguments.prepare_bots(variant.game, [plan.spec])
    with jobs.started(where, facts, seed, threads, sources) as (runner, seed):
        plan = replace(plan, seed=seed)
        if knob:
            plan, results = _tuned(knob, aim, plan, runner)
        else:
            with progress(plan.total) as step:
                results = run(plan, runner, _watcher(plan, step))
        choices = USUAL_CHOICES if review is None else review
        played = people.studied(sent, plan.variants, results.variants, choices) if sent else None
        if as_json:
            say(exports.as_json(results, played).rstrip())
        else:
            _tell(results)
            if played:
                people.tell(played)
        flags = [*(("--vary", each) for each in vary), *(("--tune", each) for each in tune)]
        flags += [("--target", target)] if target else []
        flags += [(people.FLAG, each) for each in records]
        flags += [("--review", str(choices))] if records else []
        for path in outs or ([] if as_json else [_default_place(plan)]):
            _write(path, plan, results, played, _line(plan, names, pairs, flags, position))
            if not as_json:
                say(safe(_("Written: {path}").format(path=path)))


def _dial(
    names: Sequence[str],
    pairs: Sequence[str],
    vary: Sequence[str],
    tune: Sequence[str],
    target: str | None,
    position: str | None,
) -> Dial | None:
    if not tune:
        if target is not None:
            raise TablierError(_("--target goes with --tune NAME=LOW..HIGH."))
        return None
    if len(tune) > 1 or len(names) > 1 or vary:
        raise TablierError(_("Tune one option of one game, with no --vary. Set the others by -o."))
    return dial(names[0], read_pairs(pairs), tune[0], position)


def _tuned(knob: Dial, aim: float | None, plan: Plan, runner: Runner) -> tuple[Plan, Results]:
    """Return the playtest of the best value, and its plan."""
    with progress(SEARCH * plan.games) as step:
        tuning, proof = search(knob, plan, aim, runner, lambda label: step(safe(label)))
    chosen = (knob.variant(knob.values.index(tuning.value)),)
    sizes = plan.games, plan.opening_games, plan.ladder_games, plan.proof_nodes
    plan = replace(planned(chosen, plan.spec, *sizes), seed=plan.seed)
    with progress(plan.total) as step:
        return plan, confirmed(run(plan, runner, _watcher(plan, step), proof), tuning)


def _check_place(path: Path, precious: Sequence[Path]) -> None:
    """Fail before the games are played, rather than after."""
    if any(files.same(path, each) for each in precious if each.suffix or each.exists()):
        raise TablierError(
            _("This run needs {path}. Write the report elsewhere.").format(path=path)
        )
    if path.suffix.lower() not in SUFFIXES:
        sentence = _("A report cannot be named {path}. End its name in .html, .csv or .json.")
        raise TablierError(sentence.format(path=path))
    with files.writing(path):
        if not path.exists():
            path.touch()
            path.resolve().unlink()
        elif path.is_file():
            path.open("ab").close()


def _default_place(plan: Plan) -> Path:
    """Name it for the run, so that no report replaces another."""
    folder = arguments.data_folder() / "reports"
    with files.writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
    name = re.sub(r"[^\w-]+", "-", plan.variants[0].game.name)[:40]
    return folder / f"{name}-{time.strftime('%Y%m%d-%H%M%S')}.html"


def _watcher(plan: Plan, step: Callable[[str], None]) -> Callable[[Series], None]:
    done, start, watching = 0, 0.0, True

    def played(series: Series) -> None:
        nonlocal done, start, watching
        done, start = done + 1, start or time.monotonic()  # the solver came before
        if done > plan.total:  # a seat that seems ahead is being checked
            return
        step(safe(plan.variants[series.variant].label))
        if watching and (spent := time.monotonic() - start) > WATCH_SECONDS:
            watching, left = False, spent * (plan.total - done) / done
            if left > LONG_SECONDS:
                sentence = _(
                    "At this pace, about {minutes} minutes are left. For less, stop with Ctrl-C"
                    " and give --games a number below {games}."
                )
                warn(sentence.format(minutes=round(left / 60), games=plan.games))

    return played


def _line(
    plan: Plan,
    names: Sequence[str],
    pairs: Sequence[str],
    flags: Sequence[tuple[str, str]],
    start: str | None,
) -> str:
    """Return the command that plays these games again."""
    given = [
        *(("-o", pair) for pair in pairs),
        *flags,
        *([("--position", start)] if start else []),
        ("--bot", plan.spec),
        ("--games", plan.games),
        ("--openings", plan.opening_games),
        ("--ladder", plan.ladder_games),
        *([] if plan.proof_nodes is None else [("--proof", plan.proof_nodes)]),
        ("--seed", plan.seed),
    ]
    return shlex.join(["tablier", "playtest", *names, *(str(w) for pair in given for w in pair)])


def _write(path: Path, plan: Plan, results: Results, played: People | None, line: str) -> None:
    if path.suffix.lower() == ".csv":
        text = exports.as_csv(results, played)
    elif path.suffix.lower() == ".json":
        text = exports.as_json(results, played)
    else:
        from tablier.lab.playtest.report.document import (
            page,  # late: jinja2 and the painters load slowly
        )

        text = page(plan, results, line, played)
    arguments.make_way(path)
    files.save_texts(path, [text])


def _tell(results: Results) -> None:
    """Print the findings and a short table. Like the report, they are in English."""
    summaries = results.variants
    each = " each" if len(summaries) > 1 else ""
    games = wording.counted(summaries[0].games, "game")
    say(paint(safe(f"{results.title}: {games}{each}, seed {results.seed}"), "bold"))
    for finding in results.foremost():
        whose = (
            f"{summaries[finding.variant].label}: " if each and finding.variant is not None else ""
        )
        say("\n" + paint(wrapped(whose + finding.headline), "bold"))
        say(wrapped(finding.detail, "  "))
    say()
    if results.tuning:
        said = wording.as_mean if results.tuning.in_points else wording.as_share
        tried = [
            [safe(label), said(figure) if figure else "-", safe(note)]
            for label, figure, note in overview.tried(results)
        ]
        say_table(["Tried", results.tuning.measure.capitalize(), "From"], tried)
        say()
    headings, *rows = overview.table(summaries)
    say_table([*map(safe, headings)], [[*map(safe, row)] for row in rows])
    say("\n" + wrapped(results.caveat))
