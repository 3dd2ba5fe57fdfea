"""`tablier selfplay`: writes a bot's games as arrays."""

from pathlib import Path

import click

from tablier.bots.sources import noting
from tablier.bots.specs import Roster
from tablier.cli import arguments, jobs
from tablier.cli.terminal import progress, safe, say
from tablier.core.errors import TablierError
from tablier.core.language import _
from tablier.lab.openings import check_plies, usual_plies
from tablier.records import files

MOST_GAMES, MOST_PLIES = 10**7, 10_000


@click.command("selfplay")
@click.argument("name", metavar="GAME")
@click.argument("spec", metavar="BOT")
@click.option(
    "--games", type=click.IntRange(1, MOST_GAMES), default=100, metavar="N", help="100 if left out."
)
@click.option("--out", type=arguments.FILE, metavar="FILE.npz", help="GAME.npz if left out.")
@click.option(
    "--random-plies",
    type=click.IntRange(0, MOST_PLIES),
    metavar="N",
    help="Open each game with N random moves. If left out, a few; or none with dice or cards.",
)
@jobs.options
@arguments.options
@arguments.seed
def command(
    name: str,
    spec: str,
    games: int,
    out: Path | None,
    random_plies: int | None,
    where: jobs.Where,
    pairs: tuple[str, ...],
    seed: int | None,
) -> None:
    """Have a bot play itself, and write what it saw, thought and scored as NumPy arrays.

    A BOT is as for match, such as master:nodes=2000. The same command resumes a run.
    """
    from tablier.adapters import arrays  # late: these need NumPy
    from tablier.lab import dataset

    game, roster = arguments.load_game(name, pairs), Roster.reading([spec])
    out = out or Path(f"{game.name}.npz")
    with noting() as sources:
        threads = roster(spec).threads
    plies = usual_plies(game) if random_plies is None else random_plies
    check_plies(game, plies)
    if where.journal and files.same(out, where.journal):
        raise TablierError(_("--out and --journal need a file each."))
    if where.cluster is None:
        arguments.prepare_bots(game, [spec], roster)
    facts = {"command": "selfplay", "game": game, "bot": spec, "random_plies": plies}
    facts |= {"games": games, "agents": [agent.digest for agent in roster.agents.values()]}
    with (
        jobs.started(where, facts, seed, threads, sources) as (runner, seed),
        files.replacing(out) as file,  # first, so that a bad place is refused at once
    ):
        arguments.refuse_python_name(out)
        task, played = dataset.Weighing(game, spec, roster, plies, seed), []
        with progress(games) as step:
            for each in runner.run(task, games, dataset.WeighedGame):
                played.append(each)
                step("")
        dataset.write(file, task, played, arrays.observation, arrays.rewards)
        arguments.make_way(out)
    sentence = _("{path}: games {games}, positions {count}, seed {seed}.")
    count = sum(each.choices for each in played)
    say(sentence.format(path=safe(out), games=games, count=count, seed=seed))
