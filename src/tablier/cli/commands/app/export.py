"""`tablier export`: the app's matches as records."""

from pathlib import Path

import click

from tablier.cli import arguments
from tablier.cli.terminal import safe, say, warn
from tablier.core.language import ngettext
from tablier.core.registry import admitting
from tablier.loading import load
from tablier.records import files


@click.command("export")
@click.argument("path", metavar="FILE", type=arguments.FILE)
@arguments.game_files
@arguments.data_dir
def command(path: Path, game_files: tuple[str, ...], data_dir: Path) -> None:
    """Write every match that the app has saved, whichever browser played it, to a record file."""
    from tablier.app.storage.backups import refuse_the_database
    from tablier.app.storage.exporting import exported

    arguments.refuse_python(path)
    refuse_the_database(data_dir, path)
    with admitting(map(load, game_files)):
        texts = [*exported(data_dir, warn)]
    arguments.make_way(path)
    files.save_texts(path, texts)
    sentence = ngettext("{count} match is in {path}", "{count} matches are in {path}", len(texts))
    say(sentence.format(count=len(texts), path=safe(path)))
