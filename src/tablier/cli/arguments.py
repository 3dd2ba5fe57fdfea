"""Arguments that several commands share."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import click
from platformdirs import user_data_path

from tablier.bots.bot import Bot
from tablier.bots.specs import bot
from tablier.cli.terminal import share_bar, warn
from tablier.core.errors import TablierError
from tablier.core.game import Game
from tablier.core.language import _
from tablier.core.options import read_pairs
from tablier.core.state import State
from tablier.loading import load
from tablier.records import Record, files

FILE = click.Path(dir_okay=False, readable=False, path_type=Path)

game_files = click.argument("game_files", metavar="[GAME.py]...", nargs=-1)
options = click.option(
    "-o", "--option", "pairs", multiple=True, metavar="NAME=VALUE", help="Set a game option."
)
position = click.option("--position", metavar="TEXT", help="Start here, not at the opening.")
seed = click.option("--seed", type=int, metavar="S", help="Make the dice, cards and bots repeat.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")
data_dir = click.option(
    "--data-dir",
    type=click.Path(file_okay=False, path_type=Path),
    default=lambda: data_folder(),
    metavar="D",
    help="Where matches are saved; your data folder if left out.",
)


def data_folder() -> Path:
    return user_data_path("tablier", appauthor=False)


def load_game(name: str, pairs: Sequence[str]) -> Game[Any]:
    return load(name, **read_pairs(pairs))


def refuse_python(path: Path) -> None:
    if path.suffix.lower() == ".py":
        raise TablierError(_("Give the record first, and then the game's Python file."))


def load_records(path: Path, game_files: Sequence[str]) -> list[Record]:
    """Return the games in a record file; - is standard input."""
    return [*each_record(path, game_files)]


def each_record(path: Path, game_files: Sequence[str]) -> Iterator[Record]:
    refuse_python(path)
    games = [*map(load, game_files)]
    if str(path) == "-":
        return files.read_from(sys.stdin.buffer, games)
    return files.each_in(path, games)


def refuse_unless_individual(game: Game[Any]) -> None:
    if not game.individual:
        sentence = _(
            "This needs a game in which each seat plays to beat the others. {game} is not."
        )
        raise TablierError(sentence.format(game=game.title))


def first_state(game: Game[Any], text: str | None) -> State[Any]:
    return game.start() if text is None else game.parse(text.strip())


def prepare_bots(game: Game[Any], specs: Iterable[str], make: Callable[[str], Bot] = bot) -> None:
    with share_bar(_("Building endgame tables, just this once")) as show:
        for spec in specs:
            make(spec).prepare(game, show)


def refuse_python_name(path: Path) -> None:
    if path.suffix.lower() == ".py":
        sentence = _("{path} is the name of a Python file. Write to another.")
        raise TablierError(sentence.format(path=path))


def make_way(path: Path) -> None:
    """Keep a copy of a file that is about to be written anew, and say so."""
    refuse_python_name(path)
    if backup := files.set_aside(path):
        warn(_("What {path} held is kept in {backup}.").format(path=path, backup=backup))
