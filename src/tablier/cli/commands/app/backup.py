"""`tablier backup`: a copy of the app's database."""

from pathlib import Path

import click

from tablier.cli import arguments
from tablier.cli.terminal import safe, say
from tablier.core.language import ngettext


@click.command("backup")
@click.argument("path", metavar="FILE", type=arguments.FILE)
@arguments.data_dir
def command(path: Path, data_dir: Path) -> None:
    """Copy the app's database, with every match and seat, even while the app runs."""
    from tablier.app.storage.backups import back_up

    count = back_up(data_dir, path, arguments.make_way)
    sentence = ngettext("{count} match is in {path}", "{count} matches are in {path}", count)
    say(sentence.format(count=count, path=safe(path)))
