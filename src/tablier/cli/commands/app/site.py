"""`tablier site`: the app as a static site."""

from pathlib import Path
from urllib.parse import urlsplit

import click

from tablier.cli.terminal import safe, say
from tablier.core.errors import TablierError, quoted
from tablier.core.language import _
from tablier.core.registry import admitting
from tablier.loading import is_path, load


@click.command("site")
@click.argument("folder", type=click.Path(path_type=Path))
@click.option(
    "--game",
    "game_files",
    multiple=True,
    metavar="FILE.py",
    help="Also offer this game. Repeatable.",
)
@click.option("--url", metavar="URL", help="Where it will be, so that links preview with a board.")
def command(folder: Path, game_files: tuple[str, ...], url: str | None) -> None:
    """Write the app as a static site, which runs in the player's browser."""
    from tablier.site.building import assembly

    if url is not None and not _is_address(url):
        sentence = _("{url} is no address. Give one such as https://example.org/tablier/")
        raise TablierError(sentence.format(url=quoted(url)))
    games = [*map(load, game_files)]
    if named := [each for each in game_files if not is_path(each)]:
        sentence = _("--game takes the file of a game in Python, and {name} is not one.")
        raise TablierError(sentence.format(name=quoted(named[0])))
    with admitting(games):  # which refuses two of one name
        size = assembly.write(folder, games, url and url.rstrip("/") + "/", say)
    sentence = _("The site is in {folder}: {size} MB. Put that folder on any static host.")
    say(sentence.format(folder=safe(folder), size=round(size / 1e6)))


def _is_address(text: str) -> bool:
    try:
        found = urlsplit(text)
    except ValueError:
        return False
    return found.scheme in ("http", "https") and bool(found.netloc) and not {*"?# "} & {*text}
