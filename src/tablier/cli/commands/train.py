"""`tablier train`: learns an evaluation by self-play."""

import shlex
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
import msgspec

from tablier.cli import arguments, jobs
from tablier.cli.terminal import paint, progress, safe, say, say_json, warn
from tablier.core.errors import TablierError
from tablier.core.game import Game
from tablier.core.inputs import checked_seed
from tablier.core.language import _
from tablier.lab.jobs.runner import Runner
from tablier.records import files
from tablier.search.network import weights
from tablier.search.parts.threads import cores

if TYPE_CHECKING:
    from tablier.lab.training.run import Course

USUAL = {"games": 200, "nodes": 50, "hidden": 64, "passes": 6, "window": 150_000}
WIDTHS = 32, 64, 96, 128, 192, 256, weights.MOST_HIDDEN


@click.command("train")
@click.argument("name", metavar="GAME")
@arguments.options
@click.option(
    "--out", type=arguments.FILE, metavar="F", help="The weights; GAME.network if left out."
)
@click.option(
    "--rounds", type=click.IntRange(1, 10**6), default=100, show_default=True, help="In all."
)
@click.option("--games", type=click.IntRange(1, 10_000), help=f"In a round; {USUAL['games']}.")
@click.option("--nodes", type=click.IntRange(1, 10**9), help=f"For a move; {USUAL['nodes']}.")
@click.option("--hidden", type=click.Choice(WIDTHS), help=f"Units; {USUAL['hidden']}.")
@click.option("--passes", type=click.IntRange(1, 100), help=f"Over a position; {USUAL['passes']}.")
@click.option(
    "--window", type=click.IntRange(1000, 10**7), help=f"Positions kept; {USUAL['window']}."
)
@arguments.seed
@jobs.unjournalled
@arguments.as_json
def command(
    name: str,
    pairs: tuple[str, ...],
    out: Path | None,
    rounds: int,
    where: jobs.Where,
    as_json: bool,
    **plan: int | None,
) -> None:
    """Learn an evaluation by self-play. Play it with master:weights=FILE.

    The same command goes on after an interruption, and with more --rounds goes further.
    """
    from tablier.lab.training import checkpoints  # late: it needs NumPy

    game = arguments.load_game(name, pairs)
    arguments.refuse_unless_individual(game)
    out = out or Path(game.name + weights.SUFFIX)
    checkpoint = out.with_name(f"{out.name}.checkpoint")
    course = _course(game, plan, out, checkpoint, where.fresh)

    def keep() -> None:
        given = msgspec.structs.asdict(course.plan) | {"rounds": len(course.curve)}
        flags = [*(f"-o{each}" for each in pairs), *(f"--{key}={given[key]}" for key in given)]
        network, made = (
            course.model.network(),
            shlex.join(["tablier", "train", Path(name).name, *flags]),
        )
        heading = msgspec.structs.replace(network.heading, command=made)
        checkpoints.save(checkpoint, course)
        files.save_bytes(out, weights.encoded(replace(network, heading=heading)))

    keep()
    try:
        with (
            Runner(where.jobs or cores(), where.cluster) as runner,
            progress(max(rounds - len(course.curve), 0) * course.plan.games) as step,
        ):
            while len(course.curve) < rounds:
                course.go_on(runner, lambda: step(_latest(course)))
                keep()
    except KeyboardInterrupt:
        warn(_("The finished work is kept. Give the same command to go on."))
        raise
    if as_json:
        say_json(
            {
                "weights": str(out),
                "seed": course.plan.seed,
                "rounds": msgspec.to_builtins(course.curve),
            }
        )
    else:
        _sum_up(course, out)


def _course(
    game: Game[Any], plan: dict[str, int | None], out: Path, checkpoint: Path, fresh: bool
) -> "Course":
    from tablier.lab.training import checkpoints
    from tablier.lab.training.run import Course, TrainingPlan

    given = {key: value for key, value in plan.items() if value is not None}
    if "seed" in given:
        given["seed"] = checked_seed(given["seed"])
    if fresh or not checkpoint.exists():
        course = Course.begun(
            game, TrainingPlan(**{"seed": checked_seed(None) % jobs.SEEDS} | USUAL | given)
        )
        arguments.make_way(out)
        arguments.make_way(checkpoint)
        return course
    course = checkpoints.load(checkpoint, game)
    for key, value in given.items():
        if (kept := getattr(course.plan, key)) != value:
            sentence = _("{path} was begun with --{name} {value}. Keep to that, or add --fresh.")
            raise TablierError(sentence.format(path=checkpoint, name=key, value=kept))
    warn(_("Going on from where this run stopped. To start again, add --fresh."))
    return course


def _latest(course: "Course") -> str:
    scores = [each.score for each in course.curve if each.score is not None]
    sentence = _("round {number}, score {score}")
    return sentence.format(
        number=len(course.curve) + 1, score=f"{scores[-1]:.0%}" if scores else "?"
    )


def _sum_up(course: "Course", out: Path) -> None:
    """Print the learning curve, a line for each test of strength."""
    from tablier.lab.training.run import TESTING_GAMES, TESTING_ROUNDS

    rival = "master" if course.game.strategy() else "random"
    sentence = _("The score is over {count} quick games against {rival}, where {even} is even.")
    say(sentence.format(count=TESTING_GAMES, rival=rival, even=f"{1 / course.game.seats:.0%}"))
    say(paint(_("Round   Error  Untrained  Score"), "bold"))
    for start in range(0, len(course.curve), TESTING_ROUNDS):
        some = course.curve[start : start + TESTING_ROUNDS]
        error, base = (
            sum(getattr(each, key) for each in some) / len(some) for key in ("error", "base_error")
        )
        score = some[-1].score
        tested = "" if score is None else f"{score:7.0%} {'█' * round(30 * score)}"
        say(f"{start + len(some):5} {error:7.4f} {base:10.4f}{tested}")
    say(_("Play it with the bot master:weights={path}").format(path=safe(out)))
