"""`tablier puzzles`: mines puzzles from self-play."""

import shlex
from collections import Counter
from pathlib import Path
from typing import Any

import click

from tablier.cli import arguments, jobs
from tablier.cli.terminal import progress, say, warn
from tablier.coach.exercises.puzzlefiles import write
from tablier.coach.exercises.puzzles import GRADES, Puzzle
from tablier.coach.mining.miner import mine
from tablier.core.game import Game
from tablier.core.language import _
from tablier.records import files


@click.command("puzzles")
@click.argument("name", metavar="GAME")
@click.option("--count", type=click.IntRange(1), default=36, metavar="N", help="36 if left out.")
@click.option("--out", type=arguments.FILE, help="Write this file, not standard output.")
@arguments.options
@arguments.seed
def command(
    name: str, count: int, out: Path | None, pairs: tuple[str, ...], seed: int | None
) -> None:
    """Mine graded puzzles from games between the levels, as a puzzles.json."""
    seed = jobs.chosen_seed(seed)
    game = arguments.load_game(name, pairs)
    arguments.refuse_unless_individual(game)
    settings = [word for pair in pairs for word in ("-o", pair)]
    words = ["tablier", "puzzles", game.name, *settings, "--count", str(count), "--seed", str(seed)]
    found: list[Puzzle] = []
    if out:
        arguments.make_way(out)
    try:
        _keep(out, game, found, words, seed)  # a file that cannot be written is refused at once
        with progress(count) as step:
            for puzzle in mine(game, count, seed):
                found.append(puzzle)
                _keep(out, game, found, words, seed)
                step(_tally(found))
    finally:
        if not out:
            say(write(game, found, shlex.join(words), seed).rstrip())
    if len(found) < count:
        warn(_("The games that were played held fewer puzzles than were asked for."))
    warn(_tally(found))


def _keep(
    out: Path | None, game: Game[Any], found: list[Puzzle], words: list[str], seed: int
) -> None:
    if out:
        files.save_texts(out, [write(game, found, shlex.join(words), seed)])


def _tally(found: list[Puzzle]) -> str:
    grades = Counter(puzzle.grade for puzzle in found)
    sentence = _("Easy: {easy}. Medium: {medium}. Hard: {hard}.")
    return sentence.format(**{grade: grades[grade] for grade in GRADES})
