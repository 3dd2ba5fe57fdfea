"""`tablier match`: bots against bots."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import click

from tablier.cli import arguments
from tablier.cli.terminal import progress, safe, say, say_json, say_table, warn
from tablier.core.inputs import checked_seed
from tablier.core.language import _, ngettext
from tablier.lab.match import Match, Tally
from tablier.records import Record, files, write

MOST_JOBS = 256


@click.command("match")
@click.argument("name", metavar="GAME")
@click.argument("specs", metavar="BOT BOT [BOT]", nargs=-1, required=True)
@click.option("--games", type=click.IntRange(1), default=100, metavar="N", help="100 if left out.")
@click.option(
    "--jobs",
    type=click.IntRange(1, MOST_JOBS),
    metavar="J",
    help="Processes; enough to fill the cores if left out.",
)
@click.option("--save", type=arguments.FILE, help="Write the games to this record file.")
@arguments.options
@arguments.seed
@arguments.as_json
def command(
    name: str,
    specs: tuple[str, ...],
    games: int,
    jobs: int | None,
    save: Path | None,
    pairs: tuple[str, ...],
    seed: int | None,
    as_json: bool,
) -> None:
    """Play bots against each other, with the seats rotated.

    A BOT is novice, casual, club, expert, master, mcts or random, with settings if you like:
    master:seconds=0.1,threads=1.
    """
    # A seed that we choose is short enough to retype, and exact in any reader of JSON.
    seed = checked_seed(None) % 10**9 if seed is None else checked_seed(seed)
    match = Match(arguments.load_game(name, pairs), specs, seed)
    arguments.prepare_bots(match.game, specs)
    tallies = [Tally(spec) for spec in specs]
    with _saving(save) as keep:
        try:
            with (
                closing(match.run(games, jobs or match.fitting_jobs())) as run,
                progress(games) as step,
            ):
                for played in run:
                    keep(played.record)
                    for number, tally in enumerate(tallies):
                        tally.add(played, number)
                    step(" : ".join(f"{tally.score:.0%}" for tally in tallies))
        except KeyboardInterrupt:
            warn(_("Interrupted. The results are those of the finished games."))
            _report(match, tallies, as_json)
            raise
    _report(match, tallies, as_json)


@contextmanager
def _saving(path: Path | None) -> Iterator[Callable[[Record], object]]:
    """Yield a function that writes each game as soon as it ends."""
    if path is None:
        yield lambda record: None
        return
    arguments.make_way(path)
    with files.writing(path), path.open("w", encoding="utf-8", newline="\n") as file:
        yield lambda record: print(write(record), file=file, flush=True)


def _report(match: Match, tallies: list[Tally], as_json: bool) -> None:
    game, games = match.game, tallies[0].games
    if as_json:
        bots = [
            {key: getattr(tally, key) for key in ("spec", "wins", "draws", "score", "interval")}
            for tally in tallies
        ]
        facts = {"game": game.name, "options": game.options, "seed": match.seed, "games": games}
        say_json({**facts, "bots": bots})
        return
    heading = ngettext(
        "{game}: {count} game, seed {seed}",
        "{game}: {count} games, seats rotated, seed {seed}",
        games,
    )
    say(heading.format(game=game.title, count=games, seed=match.seed))
    say_table(
        [_("Bot"), _("Wins"), _("Draws"), _("Losses"), _("Score"), _("95% interval")],
        [
            [
                safe(tally.spec),
                *map(str, (tally.wins, tally.draws, games - tally.wins - tally.draws)),
                f"{tally.score:.1%}",
                "{:.1%} - {:.1%}".format(*tally.interval),
            ]
            for tally in tallies
        ],
    )
