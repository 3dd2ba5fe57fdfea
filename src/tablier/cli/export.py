"""`tablier export`: the app's matches as records."""

from contextlib import closing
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
    from tablier.server.refusals import Refused
    from tablier.server.schema import require_saved
    from tablier.server.store import Store

    arguments.refuse_python(path)
    require_saved(data_dir)
    records = []
    with admitting(map(load, game_files)), closing(Store(data_dir)) as store:
        for match_id in store.ids():
            try:
                records.append(store.fetch(match_id).match().record())
            except Refused as refusal:
                warn(f"{match_id}: {refusal.message}")
    arguments.make_way(path)
    files.save(path, records)
    sentence = ngettext("{count} match is in {path}", "{count} matches are in {path}", len(records))
    say(sentence.format(count=len(records), path=safe(path)))
