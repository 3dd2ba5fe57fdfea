"""`tablier games`: the installed games and their options."""

import click

from tablier.cli import arguments
from tablier.cli.terminal import paint, say, say_json
from tablier.core.catalogue import facts, installed
from tablier.core.language import _


@click.command("games")
@arguments.as_json
def command(as_json: bool) -> None:
    """List the games and their options."""
    games = installed()
    if as_json:
        say_json([facts(game) for game in games])
        return
    for game in games:
        version = _("rules version {number}").format(number=game.rules_version)
        say(f"{paint(game.name, 'bold')}: {game.title} ({version})")
        say(f"  {_(game.summary)}")
        say(paint(f"  {_(game.credit)}", "dim"))
        for option in game.offered:
            setting = f"-o {option.name}={option.default}".ljust(22)
            say(f"  {paint(setting, 'cyan')} {_(option.meaning)} ({option.allowed()})")
        say()
