"""`tablier review`: the coach's verdict on each move of a game."""

from pathlib import Path

import click

from tablier.cli import arguments
from tablier.cli.terminal import paint, progress, say, say_json, warn
from tablier.coach.advice.analyst import SECONDS
from tablier.coach.advice.review import Entry, Review
from tablier.core.errors import TablierError
from tablier.core.game import Colour
from tablier.core.language import _
from tablier.records import Record, files
from tablier.search.parts.threads import cores

COLOURS: dict[str, Colour] = {"blunder": "red", "mistake": "yellow", "inaccuracy": "cyan"}
BARS = "▁▂▃▄▅▆▇█"
GRAPH_WIDTH = 64


@click.command("review")
@click.argument("path", metavar="FILE", type=arguments.FILE)
@arguments.game_files
@click.option(
    "--game", "number", type=click.IntRange(1), metavar="N", help="Which game of the file."
)
@click.option(
    "--effort",
    type=click.FloatRange(0.01, 1000),
    default=1.0,
    metavar="X",
    help="Think this many times as long.",
)
@click.option("--out", type=arguments.FILE, metavar="F", help="Save the record with comments.")
@arguments.as_json
def command(
    path: Path,
    game_files: tuple[str, ...],
    number: int | None,
    effort: float,
    out: Path | None,
    as_json: bool,
) -> None:
    """Review a game: its mistakes, the better moves, and each seat's accuracy.

    A FILE of - is standard input. If the game is in a Python file, give that after FILE.
    """
    records = arguments.load_records(path, game_files)
    review = Review(_chosen(records, number), effort * SECONDS)
    with progress(len(review.to_study) + len(review.choices)) as step:
        for entry in review.run(cores(), lambda: step("")):
            step("")
            if entry.verdict.grade and not as_json:
                _tell(review, entry)
    if as_json:
        say_json(_facts(review))
    else:
        _sum_up(review)
    if out:
        arguments.make_way(out)
        files.save(out, [review.annotated(review.record)])


def _chosen(records: list[Record], number: int | None) -> Record:
    if (number or 1) > len(records):
        sentence = _("There is no game {number} in this file: it holds {count}.")
        raise TablierError(sentence.format(number=number, count=len(records)))
    if number is None and len(records) > 1:
        sentence = _("This reviews the first of {count} games. Choose another with --game.")
        warn(sentence.format(count=len(records)))
    return records[(number or 1) - 1]


def _tell(review: Review, entry: Entry) -> None:
    verdict = entry.verdict
    seat = review.game.seat_title(verdict.moment.seat)
    say(paint(f"{entry.ply + 1}. {seat}: {verdict.token(verdict.played)}", "bold"))
    say(f"    {paint(verdict.heading(), COLOURS[verdict.grade or ''])}")
    for remark in (verdict.fault(), verdict.remedy()):
        if remark.text:
            say(f"    {remark.text} {paint(' '.join(remark.line), 'dim')}")


def _sum_up(review: Review) -> None:
    points = [*(review.entry(ply).chances for ply in review.choices), review.last_chances()]
    width = min(len(points), GRAPH_WIDTH)
    shown = [points[place * (len(points) - 1) // max(width - 1, 1)] for place in range(width)]
    heading = _("Winning chances, move by move:")
    say("\n" + (heading if review.game.goal == "win" else _("Prospects in points, move by move:")))
    for seat in range(review.game.seats):
        bars = "".join(BARS[round(point[seat] * (len(BARS) - 1))] for point in shown)
        say(f"  {bars} {review.game.seat_title(seat)}")
    say("\n" + "\n".join(review.summary()))


def _facts(review: Review) -> dict[str, object]:
    moves = []
    for ply, (state, token) in enumerate(zip(review.states, review.record.moves, strict=False)):
        if state.player < 0:
            continue
        facts = {"ply": ply, "seat": state.player, "move": token, "best": token, "loss": 0.0}
        if entry := review.entries.get(ply):
            verdict = entry.verdict
            facts |= {"best": verdict.token(verdict.best), "loss": verdict.loss}
            facts |= {"grade": verdict.grade, "chances": entry.chances}
            if verdict.grade:
                fault, remedy = verdict.fault(), verdict.remedy()
                facts |= {"reason": fault.text, "refutation": fault.line, "remedy": remedy.text}
        moves.append(facts)
    seats = [vars(standing) for standing in review.standings()]
    return {"game": review.game.name, "moves": moves, "seats": seats}
