"""`tablier bench`: how fast the engine plays on this machine."""

import click

from tablier.cli import arguments
from tablier.cli.terminal import progress, say_json, say_table
from tablier.core.catalogue import installed
from tablier.core.errors import TablierError
from tablier.core.language import _
from tablier.lab.speed import measure

SECONDS = 0.5  # for each game


@click.command("bench")
@click.argument("name", metavar="[GAME]", required=False)
@arguments.options
@arguments.as_json
def command(name: str | None, pairs: tuple[str, ...], as_json: bool) -> None:
    """Measure the speed of mcts on one thread."""
    if pairs and name is None:
        raise TablierError(_("Options belong to one game. Name it too."))
    games = installed() if name is None else [arguments.load_game(name, pairs)]
    speeds = {}
    with progress(len(games)) as step:
        for game in games:
            speeds[game.name] = measure(game, SECONDS)
            step(game.title)
    if as_json:
        say_json(
            [
                {
                    "game": each,
                    "simulations_per_second": speed.simulations,
                    "mean_length": speed.mean_length,
                    "moves_per_second": speed.moves,
                }
                for each, speed in speeds.items()
            ]
        )
        return
    say_table(
        [_("Game"), _("Simulations a second"), _("Moves a game"), _("Moves a second")],
        [
            [each, f"{speed.simulations:,.0f}", f"{speed.mean_length:.1f}", f"{speed.moves:,.0f}"]
            for each, speed in speeds.items()
        ],
    )
