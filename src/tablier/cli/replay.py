"""`tablier replay`: checks records and shows them."""

from pathlib import Path

import click

from tablier.cli import arguments
from tablier.cli.terminal import paint, safe, say, say_json
from tablier.core.language import ngettext
from tablier.core.options import write_pairs
from tablier.core.players import OVER
from tablier.core.state import RECALLED
from tablier.records import Record


@click.command("replay")
@click.argument("path", metavar="FILE", type=arguments.FILE)
@arguments.game_files
@click.option("--moves", "tell", is_flag=True, help="Also say in words what each move did.")
@arguments.as_json
def command(path: Path, game_files: tuple[str, ...], tell: bool, as_json: bool) -> None:
    """Check and show the games in a record file.

    A FILE of - is standard input. If the game is in a Python file, give that after FILE.
    """
    records = arguments.load_records(path, game_files)
    if as_json:
        say_json([_facts(record) for record in records])
        return
    for record in records:
        _show(record, tell)


def _facts(record: Record) -> dict[str, object]:
    end = record.states()[-1]
    return {
        "game": end.game.name,
        "position": end.position,
        "winners": end.winners,
        "reason": end.reason,
    }


def _show(record: Record, tell: bool) -> None:
    states = record.states()
    game, end = record.start.game, states[-1]
    say(f"{paint(game.title, 'bold')}  {paint(write_pairs(game.options), 'dim')}")
    for seat in range(game.seats):
        if name := record.seat_name(seat):
            say(f"{game.seat_title(seat)}: {safe(name)}")
    comments: dict[int, list[str]] = {}
    for ply, comment in record.comments:
        comments.setdefault(ply, []).append(comment)
    for ply, state in enumerate(states if tell else ()):
        for comment in comments.get(ply, ()):
            say(paint(f"      {safe(comment)}", "cyan"))
        if state is not end:
            viewer = state.player if state.player >= 0 else None
            past = states[max(ply - RECALLED, 0) : ply]
            if sentences := state.describe(record.moves[ply], viewer, past):
                say(f"{ply + 1:4}. {' '.join(sentences)}")
    say(f"\n{end.diagram(range(game.seats), paint)}\n")
    say(paint(end.position, "dim"))
    count = len(record.moves)
    if end.player == OVER:
        say(game.verdict(end.board()))
    else:
        sentence = ngettext(
            "Unfinished after {count} move.", "Unfinished after {count} moves.", count
        )
        say(sentence.format(count=count))
    say()
