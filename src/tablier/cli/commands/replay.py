"""`tablier replay`: checks records and shows them."""

import json
from collections import deque
from collections.abc import Iterator
from itertools import chain, pairwise
from pathlib import Path
from tempfile import SpooledTemporaryFile
from textwrap import indent
from typing import Any

import click

from tablier.cli import arguments
from tablier.cli.seats import people_in
from tablier.cli.terminal import paint, safe, say
from tablier.core.history import History
from tablier.core.language import ngettext
from tablier.core.options import write_pairs
from tablier.core.state import RECALLED, State
from tablier.records import Record, annotations, files, writer


@click.command("replay")
@click.argument("path", metavar="FILE", type=arguments.FILE)
@arguments.game_files
@click.option("--moves", "tell", is_flag=True, help="Also say in words what each move did.")
@arguments.as_json
def command(path: Path, game_files: tuple[str, ...], tell: bool, as_json: bool) -> None:
    """Check and show the games in a record file.

    A FILE of - is standard input. If the game is in a Python file, give that after FILE.
    """
    records = arguments.each_record(path, game_files)
    # Nothing is printed until all has been checked, and meanwhile it waits outside memory.
    with SpooledTemporaryFile(files.HELD, "w+", encoding="utf-8", errors="replace") as report:
        lines = _json(records) if as_json else (x for each in records for x in _shown(each, tell))
        for line in lines:
            report.write(f"{line}\n")
        report.seek(0)
        for line in report:
            say(line.removesuffix("\n"))


def _json(records: Iterator[Record]) -> Iterator[str]:
    items = (indent(json.dumps(_facts(record), indent=2), "  ") for record in records)
    yield "["
    for item, following in pairwise(chain(items, [""])):
        yield f"{item}," if following else item
    yield "]"


def _facts(record: Record) -> dict[str, object]:
    end = record.end()
    ending = record.ending(end)
    return {
        "game": end.game.name,
        "position": end.position,
        "winners": ending and ending.winners,
        "reason": ending and ending.reason,
        **({"points": end.points} if end.game.stakes else {}),
    }


def _shown(record: Record, tell: bool) -> list[str]:
    game = record.start.game
    history = History(game, (record.start.board(),)).after(record.moves)
    end = history.state
    lines = [f"{paint(game.title, 'bold')}  {paint(write_pairs(game.options), 'dim')}"]
    for seat in range(game.seats):
        if name := record.seat_name(seat):
            lines.append(f"{game.seat_title(seat)}: {safe(name)}")
    with game.named(people_in(record)):
        lines += _story(record) if tell else ()
        verdict = record.verdict(end)
    count = len(record.moves)
    unfinished = ngettext(
        "Unfinished after {count} move.", "Unfinished after {count} moves.", count
    )
    lines += ["", end.diagram(range(game.seats), paint), *game.recap(history.boards), ""]
    lines.append(paint(end.position, "dim"))
    return [*lines, verdict or unfinished.format(count=count), ""]


def _story(record: Record) -> Iterator[str]:
    comments: dict[int, list[str]] = {}
    marks = [(ply, annotations.explained(mark)) for ply, mark in record.marks]
    variations = [(ply, writer.offered(each)) for ply, each in record.variations]
    for ply, comment in [*marks, *record.comments, *variations]:
        comments.setdefault(ply, []).append(comment)
    state, past = record.start, deque[State[Any]](maxlen=RECALLED)
    for ply, token in enumerate([*record.moves, None]):
        for comment in comments.get(ply, ()):
            yield paint(f"      {safe(comment)}", "cyan")
        if token is not None:
            viewer = state.player if state.player >= 0 else None
            if sentences := state.describe(token, viewer, [*past]):
                yield f"{ply + 1:4}. {' '.join(sentences)}"
            past.append(state)
            state = state.play(token)
