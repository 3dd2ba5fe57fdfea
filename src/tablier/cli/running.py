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
from functools import wraps
from pathlib import Path
from typing import Any

import click

from tablier.bots.levels import cores
from tablier.cli import arguments
from tablier.cli.terminal import warn
from tablier.core.errors import TablierError, quoted
from tablier.core.inputs import checked_seed
from tablier.core.language import _
from tablier.lab.journal import Journal, describe
from tablier.lab.runner import Runner
from tablier.records import files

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
    @click.option("--fresh", is_flag=True, help="Start again, rather than resume.")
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
    where: Where, facts: Mapping[str, object], seed: int | None, threads: int = 1
) -> Iterator[tuple[Runner, int]]:
    """Yield a runner that resumes this run's unfinished work, and the seed to use.

    `facts` names all but the seed that decides the results: the command, the `Game`, the bots, as
    values that JSON can hold. A run with other facts has another journal. `seed` is the user's:
    with None, a new run gets a random one and a resumed run its own again. `threads` is how many
    cores one task fills.

    The journal is in the user's data folder, and is removed when the `with` ends with no exception.
    One named by `--journal` stays.
    """
    chosen = chosen_seed(seed)
    journal = _journal(where, describe({**facts, "seed": seed}), chosen)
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


def _journal(where: Where, run: bytes, seed: int) -> Journal | None:
    if where.journal:
        return Journal(where.journal, run, seed, fresh=where.fresh)
    folder = arguments.data_folder() / "runs"
    try:
        with files.writing(folder):
            folder.mkdir(parents=True, exist_ok=True)
        path = folder / f"{hashlib.sha256(run).hexdigest()[:16]}.journal"
        return Journal(path, run, seed, fresh=where.fresh)
    except TablierError as error:
        warn(_("This run cannot be resumed if it stops. {reason}").format(reason=error))
        return None
