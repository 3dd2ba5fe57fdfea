"""`tablier fit`: fits an evaluation's own weights, for the author of a compiled game."""

import shlex
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

import click
import numpy as np

from tablier.cli import arguments
from tablier.cli.terminal import safe, say
from tablier.core.errors import TablierError
from tablier.core.language import _
from tablier.lab.jobs.runner import Runner
from tablier.lab.training import linear
from tablier.records import files
from tablier.search.parts.threads import cores

COUNT, AMOUNT = click.IntRange(1, 10**9), click.FloatRange(0, 10**9)


@click.command("fit", context_settings={"show_default": True})
@click.argument("name", metavar="GAME")
@arguments.options
@click.option("--rounds", type=COUNT, metavar="R", default=4)
@click.option("--games", type=COUNT, metavar="N", default=1000, help="In each round.")
@click.option("--nodes", type=COUNT, metavar="K", default=1000, help="For each move.")
@click.option("--blur", type=AMOUNT, metavar="X", default=0.15, help="Noise in the log-odds.")
@click.option("--decay", type=click.FloatRange(0, 1), default=0.9, help="1 fits to results alone.")
@click.option("--positions", type=COUNT, metavar="P", default=60, help="The most kept from a game.")
@click.option(
    "--ridge",
    type=click.FloatRange(1e-6, 10**9),
    metavar="X",
    default=5.0,
    help="Each weight's pull toward 0.",
)
@click.option("--smooth", type=AMOUNT, metavar="X", default=0.0, help="And toward its neighbours.")
@click.option("--anchor", metavar="SET", help="A set in the weights file, to take the place of 0.")
@click.option("--resume", is_flag=True, help="Start from the stored weights, not from nothing.")
@click.option("--temper", is_flag=True, help="With --resume: only scale them, to honest chances.")
@click.option(
    "--out",
    type=arguments.FILE,
    metavar="F",
    help="A copy to write, in place of the game's own file.",
)
@click.option(
    "--jobs", type=click.IntRange(1, 1024), metavar="J", help="Processes; one for each core."
)
def command(
    name: str,
    pairs: tuple[str, ...],
    anchor: str | None,
    resume: bool,
    out: Path | None,
    jobs: int | None,
    **given: Any,
) -> None:
    """Fit the weights of a game's evaluation by self-play, and write them to its weights.json."""
    game, settings = arguments.load_game(name, pairs), linear.FitSettings(**given)
    strategy = linear.strategy_of(game)
    assert strategy.file
    toward = np.array(replace(strategy, variant=anchor or "").weights())
    if anchor and not toward.any():
        raise TablierError(
            _("{path} has no set of weights by that name.").format(path=strategy.file)
        )
    start = np.array(strategy.weights()) if resume else toward
    if settings.temper and not start.any():
        raise TablierError(_("There are no weights to temper. Add --resume."))
    with Runner(jobs or cores()) as runner:
        for number, found in enumerate(linear.rounds(game, settings, toward, start, runner)):
            sentence = _("Round {number}: {count} positions, with a loss of {loss:.4f}.")
            say(sentence.format(number=number, count=found.positions, loss=found.loss))
    earlier = linear.command_of(strategy.file, strategy.variant) if resume else ""
    made_by = " && ".join(filter(None, [earlier, shlex.join(["tablier", *sys.argv[1:]])]))
    weights, path = dict(zip(strategy.terms, found.weights, strict=True)), out or strategy.file
    text = linear.stored_with(
        strategy.file, strategy.variant, weights, made_by, honesty=found.honesty
    )
    if out:
        arguments.make_way(out)
    files.save_bytes(path, text)
    say(_("The weights are in {path}").format(path=safe(path)))
