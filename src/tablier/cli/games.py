"""`tablier games`: the installed games and their options."""

from typing import Any

import click

from tablier.cli import arguments
from tablier.cli.terminal import paint, say, say_json, warn
from tablier.core.errors import TablierError
from tablier.core.game import Game
from tablier.core.language import _
from tablier.core.registry import load, names


@click.command("games")
@arguments.as_json
def command(as_json: bool) -> None:
    """List the games and their options."""
    games = []
    for name in names():
        try:
            games.append(load(name))
        except TablierError as error:  # one broken plug-in hides no other game
            warn(str(error))
    if as_json:
        say_json([_facts(game) for game in games])
        return
    for game in games:
        say(f"{paint(game.name, 'bold')}: {game.title}")
        say(f"  {_(game.summary)}")
        say(paint(f"  {_(game.credit)}", "dim"))
        for option in game.offered:
            setting = f"-o {option.name}={option.default}".ljust(22)
            say(f"  {paint(setting, 'cyan')} {_(option.meaning)} ({option.allowed()})")
        say()


def _facts(game: Game[Any]) -> dict[str, object]:
    return {
        "name": game.name,
        "title": game.title,
        "summary": _(game.summary),
        "credit": _(game.credit),
        "seats": game.seats,
        "options": game.options,
        "choices": {option.name: [*option.words, *option.numbers] for option in game.offered},
    }
