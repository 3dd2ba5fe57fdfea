"""`tablier check`: looks for faults in a game's rules."""

from dataclasses import asdict

import click

from tablier.checking.search import GAMES, Fault, Report, check
from tablier.cli import arguments
from tablier.cli.terminal import paint, progress, safe, say, say_json, warn
from tablier.core.errors import RulesError
from tablier.core.inputs import checked_seed
from tablier.core.language import _, ngettext
from tablier.filegames.source import abridged, interrupted_at

FAULTY = 1


@click.command("check")
@click.argument("name", metavar="GAME")
@click.option(
    "--games",
    type=click.IntRange(1, 10**6),
    default=GAMES,
    show_default=True,
    metavar="N",
    help="How many random games to play, at most.",
)
@click.option("--seed", type=int, default=0, metavar="S", help="Play other games.")
@arguments.options
@arguments.as_json
def command(name: str, games: int, seed: int, pairs: tuple[str, ...], as_json: bool) -> int:
    """Look for faults in a game, and show the shortest game with each. Any gives status 1."""
    try:
        game = arguments.load_game(name, pairs)
        with progress(games) as step:
            report = check(game, games, checked_seed(seed), lambda: step(""))
    except RulesError as error:
        report = Report([Fault(error.problem, error.moves)])
    except KeyboardInterrupt as error:
        if place := interrupted_at(error):
            sentence = _("Stopped in {place}. If it seemed stuck, look there for an endless loop.")
            warn(sentence.format(place=place))
        raise
    if as_json:
        say_json(asdict(report))
    else:
        _tell(report)
    return FAULTY if report.faults else 0


def _tell(report: Report) -> None:
    for fault in report.faults:
        first, *rest = map(safe, fault.problem.split("\n"))
        say("\n".join([paint(first, "red"), *rest, _shown_by(fault)]).rstrip() + "\n")
    for doubt in report.doubts:
        say(paint(safe(doubt), "yellow"))
    if count := len(report.faults):
        say(ngettext("{count} fault.", "{count} faults.", count).format(count=count))
        return
    sentence = _("No fault found. Random games: {games}. Positions checked in full: {positions}.")
    say(sentence.format(games=report.games, positions=report.positions))


def _shown_by(fault: Fault) -> str:
    if not fault.moves:
        return _("It shows in the opening position.") if fault.shortest else ""
    sentence = _("The shortest game that was found to show it: {moves}")
    if fault.shortest:
        sentence = _("The shortest game that shows it: {moves}")
    return sentence.format(moves=safe(abridged(fault.moves)))
