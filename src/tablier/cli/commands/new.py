"""`tablier new`: writes a game, or a variant, to start from."""

import shlex
from pathlib import Path

import click

from tablier.cli import starters
from tablier.cli.terminal import safe, say
from tablier.core.errors import TablierError, quoted
from tablier.core.inputs import slug
from tablier.core.language import _
from tablier.core.registry import load
from tablier.loading import is_path
from tablier.records.files import writing


@click.command("new")
@click.argument("name")
@click.option("--variant-of", metavar="GAME", help="Change an installed game instead.")
def command(name: str, variant_of: str | None) -> None:
    """Write NAME.py: a small game that works, to turn into your own."""
    path = Path(name if name.lower().endswith(".py") else f"{name}.py")
    words = slug(path.name[:-3], " ")
    if not words or words == "tablier":  # `import tablier` would find the file itself
        sentence = _("A game cannot be named {name}. Choose a name such as my_game.")
        raise TablierError(sentence.format(name=quoted(name)))
    if variant_of is not None and is_path(variant_of):
        raise TablierError(_("To vary a game of your own, copy its file or give it an option."))
    text = starters.game(words) if variant_of is None else starters.variant(words, load(variant_of))
    with writing(path):
        try:
            with path.open("x", encoding="utf-8") as file:
                file.write(text)
        except FileExistsError:
            sentence = _("{path} exists already, and is left as it is. Choose another name.")
            raise TablierError(sentence.format(path=path)) from None
    say(_("The game is in {path}. Edit it, and try:").format(path=safe(path)))
    for words in ("play", "check", "serve --game", "playtest"):
        say(f"    tablier {words} {safe(shlex.quote(str(path)))}")
