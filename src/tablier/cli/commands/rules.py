"""`tablier rules`: shows a game's pages."""

import click

from tablier.cli.rule_pages import show
from tablier.core import pages
from tablier.loading import load


@click.command("rules")
@click.argument("name", metavar="GAME")
@click.option(
    "--page",
    type=click.Choice(pages.PAGES, case_sensitive=False),
    default="rules",
    help="Show questions and answers, or strategy, instead.",
)
def command(name: str, page: str) -> None:
    """Show a game's rules."""
    show(load(name), page)
