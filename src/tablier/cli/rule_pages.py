"""A game's pages in the terminal, with their diagrams drawn in text."""

import textwrap
from typing import Any

from rich.console import Console
from rich.markdown import Markdown

from tablier.cli.terminal import paint, say
from tablier.core import pages
from tablier.core.errors import TablierError
from tablier.core.game import Game
from tablier.core.language import _

WIDTH = 100


def show(game: Game[Any], page: str = "rules") -> None:
    text = game.page(page)
    if text is None and page != "rules":
        raise TablierError(_("{game} has no such page.").format(game=game.title))
    console = Console()
    console.width = min(console.width, WIDTH)
    for part in pages.parts(game, text or f"# {game.title}\n\n{_(game.summary)}"):
        if isinstance(part, pages.Diagram):
            _show_diagram(part, console.width)
        elif part.strip():
            console.print(Markdown(part))
    say()
    say(paint(_(game.credit), "dim"))


def _show_diagram(diagram: pages.Diagram, width: int) -> None:
    seats = range(diagram.state.game.seats) if diagram.seat is None else [diagram.seat]
    say(f"\n{diagram.state.diagram(seats, paint)}\n")
    say(paint(textwrap.fill(diagram.caption, width), "bold"))
    if diagram.play:
        say(textwrap.fill(_("The moves: {moves}").format(moves=" ".join(diagram.play)), width))
    say()
