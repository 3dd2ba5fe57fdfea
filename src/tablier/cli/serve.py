"""`tablier serve`, and plain `tablier`: the app."""

import os
import sys
import webbrowser
from pathlib import Path
from threading import Thread

import click

from tablier.cli import arguments
from tablier.cli.terminal import paint, safe, say
from tablier.core.language import _


@click.command("serve")
@click.option("--host", default="127.0.0.1", show_default=True, metavar="H")
@click.option("--port", type=click.IntRange(0, 65535), metavar="P", help="8642, or the next free.")
@arguments.data_dir
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def command(host: str, port: int | None, data_dir: Path, no_browser: bool) -> None:
    """Start the app and open it in the browser."""
    from tablier.server import running  # late, so that --help stays quick

    def ready(address: str) -> None:
        say(_("Tablier is at {address}").format(address=paint(address, "bold")))
        say(_("Matches are saved in {folder}. Ctrl-C stops it.").format(folder=safe(data_dir)))
        if not no_browser and _has_screen():
            Thread(target=webbrowser.open, args=[address], daemon=True).start()

    running.run(data_dir, host, port, ready)


def _has_screen() -> bool:
    """Without one, `webbrowser` would start a text browser in our own terminal."""
    wanted = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    return sys.platform in ("darwin", "win32") or any(os.environ.get(name) for name in wanted)
