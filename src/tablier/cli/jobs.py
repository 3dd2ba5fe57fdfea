"""What long commands share: `--jobs`, `--cluster`, `--journal` and `--fresh`, and resuming.

@click.command("count")
@running.options
@arguments.seed
def command(where: running.Where, seed: int | None) -> None:
    with running.started(where, {"command": "count", "game": game}, seed) as (runner, seed):
        with progress(1000) as step:
            for result in runner.run(Task(game, seed), 1000, Result):
                step("a caption")
        report()  # inside, so that the work is kept if the report cannot be written
"""

import hashlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial, wraps
from pathlib import Path
from typing import Any

import click

from tablier.bots.sources import Sources
from tablier.cli import arguments
from tablier.cli.terminal import warn
from tablier.core.errors import TablierError, quoted
from tablier.core.inputs import checked_seed
from tablier.core.language import _
from tablier.lab.jobs.journal import Journal, Outdated, describe, is_begun, outdated, run_of
from tablier.lab.jobs.runner import Runner
from tablier.records import files
from tablier.search.parts.threads import cores

MOST_JOBS = 256
SEEDS = 10**9  # a seed that we choose is short enough to retype, and exact in any reader of JSON


@dataclass(frozen=True)
class Where:
    """Where a command is told to run, and to keep its work."""

    jobs: int | None = None
    cluster: str | None = None
    journal: Path | None = None
    fresh: bool = False


def options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the four options, which reach it as one argument: `where`."""
    text = "Keep the finished work here, for good."
    return click.option("--journal", type=arguments.FILE, help=text)(unjournalled(command))


def unjournalled(command: Callable[..., None]) -> Callable[..., None]:
    """The same without `--journal`, for a command that keeps its work in its own way."""

    @click.option(
        "--jobs",
        type=click.IntRange(1, MOST_JOBS),
        metavar="J",
        help="Processes; enough to fill the cores if left out.",
    )
    @click.option("--cluster", metavar="ADDRESS", help="Run on this Dask scheduler's workers.")
    @click.option("--fresh", is_flag=True, help="Start again, and keep a copy of the work so far.")
    @wraps(command)
    def gathered(
        jobs: int | None,
        cluster: str | None,
        fresh: bool,
        journal: Path | None = None,
        **others: Any,
    ) -> None:
        if jobs and cluster is not None:
            raise TablierError(_("Give --jobs or --cluster, but not both."))
        command(where=Where(jobs, cluster, journal, fresh), **others)

    return gathered


def chosen_seed(seed: int | None) -> int:
    return checked_seed(None) % SEEDS if seed is None else checked_seed(seed)


@contextmanager
def started(
    where: Where,
    facts: Mapping[str, object],
    seed: int | None,
    threads: int = 1,
    sources: Sources | None = None,
) -> Iterator[tuple[Runner, int]]:
    """Yield a runner that resumes this run's unfinished work, and the seed to use.

    `facts` names all but the seed that decides the results: the command, the `Game`, the bots, as
    values that JSON can hold. A run with other facts has another journal. `seed` is the user's:
    with None, a new run gets a random one and a resumed run its own again. `threads` is how many
    cores one task fills. `sources` are the files that its bots have read so far; those that they
    read in the tasks are noted as well, and the work is not used again if any has changed.

    The journal is in the user's data folder, and is removed when the `with` ends with no exception.
    One named by `--journal` stays.
    """
    chosen = chosen_seed(seed)
    journal = _journal(where, facts, seed, chosen, sources or {})
    if journal and journal.backup:
        sentence = _("What {path} held is kept in {backup}.")
        warn(sentence.format(path=journal.path, backup=journal.backup))
    if journal and journal.resumed:
        warn(_("Going on from where this run stopped. To start again, add --fresh."))
    jobs, spent = where.jobs or max(cores() // threads, 1), False
    try:
        with Runner(jobs, where.cluster, journal) as runner:
            yield runner, journal.seed if journal else chosen
        spent = True
    except KeyboardInterrupt:
        if journal:
            warn(_("The finished work is kept. Give the same command to go on."))
        raise
    except (ValueError, LookupError, ArithmeticError, TypeError, RecursionError) as error:
        # A task's own faults arrive as TablierErrors. These arise in reading or adding up results,
        # which an edited journal may hold in any shape.
        if isinstance(error, TablierError) or not (journal and journal.resumed):
            raise
        sentence = _("The results in {path} cannot be used: {reason}. To start again, add --fresh.")
        raise TablierError(sentence.format(path=journal.path, reason=quoted(error))) from error
    finally:
        if journal:
            journal.close(remove=where.journal is None and (spent or journal.empty))


def resumes(where: Where, facts: Mapping[str, object], seed: int | None, sources: Sources) -> bool:
    """Return whether `started` would take up earlier work of this run, rather than begin it."""
    path = _place(where, facts, seed)
    if where.fresh or not is_begun(path, describe({**facts, "seed": seed})):
        return False
    return where.journal is not None or not outdated(path, sources)


def kept_runs(where: Where) -> list[dict[str, Any]]:
    """Return the facts of the runs that a command might go on with."""
    paths = (
        [where.journal] if where.journal else (arguments.data_folder() / "runs").glob("*.journal")
    )
    return [] if where.fresh else [run_of(path) for path in sorted(paths)]


def _place(where: Where, facts: Mapping[str, object], seed: int | None) -> Path:
    """A run that drew its seed is the same when it is given that seed."""
    if where.journal:
        return where.journal
    runs = [describe({**facts, "seed": each}) for each in (seed, None)]
    names = [f"{hashlib.sha256(run).hexdigest()[:16]}.journal" for run in runs]
    paths = [arguments.data_folder() / "runs" / name for name in names]
    return next((path for path in paths if is_begun(path, runs[0])), paths[0])


def _journal(
    where: Where, facts: Mapping[str, object], seed: int | None, chosen: int, sources: Sources
) -> Journal | None:
    path = _place(where, facts, seed)
    opened = partial(Journal, path, describe({**facts, "seed": seed}), chosen, sources=sources)
    if where.journal:
        try:
            return opened(fresh=where.fresh)
        except Outdated as error:
            sentence = _("{reason} To start again, add --fresh, which keeps a copy.")
            raise TablierError(sentence.format(reason=error)) from None
    try:
        with files.writing(path.parent):
            path.parent.mkdir(parents=True, exist_ok=True)
        try:
            return opened(fresh=where.fresh)
        except Outdated as error:
            warn(_("{reason} The run starts again.").format(reason=error))
            return opened(fresh=True)
    except TablierError as error:
        warn(_("This run cannot be resumed if it stops. {reason}").format(reason=error))
        return None
