"""`tablier serve`, and plain `tablier`: the app."""

import os
import sys
import webbrowser
from pathlib import Path
from threading import Thread

import click

from tablier.bots.agents import read_agent
from tablier.cli import arguments
from tablier.cli.terminal import paint, safe, say
from tablier.core.language import _
from tablier.core.registry import admitting
from tablier.loading import load


@click.command("serve")
@click.option("--host", default="127.0.0.1", show_default=True, metavar="H")
@click.option("--port", type=click.IntRange(0, 65535), metavar="P", help="8642, or the next free.")
@click.option(
    "--game",
    "game_files",
    multiple=True,
    metavar="FILE.py",
    help="Also offer this game. Repeatable.",
)
@click.option(
    "--agent",
    "agents",
    multiple=True,
    metavar="FILE.py",
    help="Also offer this agent as an opponent. Repeatable.",
)
@arguments.data_dir
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@click.option("--public-url", metavar="URL", help="The address that people use, behind a proxy.")
@click.option(
    "--proxy", "proxies", multiple=True, metavar="IP", help="A proxy that is not on loopback."
)
@click.option(
    "--lan-address", "lan", multiple=True, metavar="IP", help="Where phones join, if not found."
)
@click.option(
    "--abandoned-after",
    type=click.IntRange(0, 10**9),
    default=120,
    show_default=True,
    metavar="S",
    help="The seconds to wait for an absent player before a bot may take their seat.",
)
@click.option(
    "--log-level",
    type=click.Choice(["warning", "info", "debug"], case_sensitive=False),
    help="info when hosting, and otherwise warning.",
)
def command(
    host: str,
    port: int | None,
    game_files: tuple[str, ...],
    agents: tuple[str, ...],
    data_dir: Path,
    no_browser: bool,
    public_url: str | None,
    proxies: tuple[str, ...],
    lan: tuple[str, ...],
    abandoned_after: int,
    log_level: str | None,
) -> None:
    """Start the app and open it in the browser."""
    from tablier.app.model import opponents
    from tablier.server import serve  # late, so that --help stays quick
    from tablier.server.addresses import Site, is_loopback, read_network, read_origin
    from tablier.server.lock import AlreadyRunning

    site = Site(
        host,
        None if public_url is None else read_origin(public_url),
        tuple(map(read_network, proxies)),
        tuple(str(read_network(each).network_address) for each in lan),
        abandoned_after,
    )
    hosting = site.public is not None or not is_loopback(host)
    browses = not no_browser and _has_screen()

    def ready(started: serve.Started) -> None:
        say(_("Tablier is at {address}").format(address=paint(started.address, "bold")))
        say(_("Matches are saved in {folder}. Ctrl-C stops it.").format(folder=safe(data_dir)))
        if started.moved:
            sentence = _("The address has changed. To take your seats along, open {link}")
            say(sentence.format(link=started.own_link))
        if started.phones_cut_off:
            say(_("Phones are switched off again. Home has a button to let them back."))
        if browses:
            Thread(target=webbrowser.open, args=[started.own_link], daemon=True).start()

    try:
        with admitting(map(load, game_files)), opponents.admitting(map(read_agent, agents)):
            serve.run(data_dir, site, port, log_level or ("info" if hosting else "warning"), ready)
    except AlreadyRunning as running_at:
        if (
            hosting
            or game_files
            or agents
            or port is not None
            or not (browses and running_at.address.startswith("http:"))
        ):
            raise
        say(_("Tablier is at {address}").format(address=safe(running_at.address)))
        webbrowser.open(running_at.address)


def _has_screen() -> bool:
    """Without one, `webbrowser` would start a text browser in our own terminal."""
    wanted = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    return sys.platform in ("darwin", "win32") or any(os.environ.get(name) for name in wanted)
