"""`tablier perft`: counts move sequences."""

import click

from tablier.cli import arguments
from tablier.cli.terminal import say, say_json


@click.command("perft")
@click.argument("name", metavar="GAME")
@click.argument("depth", type=int)
@arguments.options
@arguments.position
@arguments.as_json
def command(
    name: str, depth: int, pairs: tuple[str, ...], position: str | None, as_json: bool
) -> None:
    """Count the sequences of exactly DEPTH moves, chance's included."""
    state = arguments.first_state(arguments.load_game(name, pairs), position)
    nodes = state.perft(depth)
    if as_json:
        say_json(
            {"game": state.game.name, "position": state.position, "depth": depth, "nodes": nodes}
        )
    else:
        say(str(nodes))
