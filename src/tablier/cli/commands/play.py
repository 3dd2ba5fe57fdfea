"""`tablier play`: sets up a game in the terminal, new or resumed."""

import re
import shlex
from dataclasses import replace
from pathlib import Path

import click

from tablier.bots.agents import is_agent
from tablier.bots.specs import Roster, read_spec
from tablier.cli import arguments
from tablier.cli.game_loop import GameLoop, show_finished
from tablier.cli.keyboard import ask
from tablier.cli.saving import SaveFile
from tablier.cli.seats import ANYONE, PERSON, bot_at
from tablier.cli.terminal import paint, safe, say
from tablier.core.catalogue import installed
from tablier.core.errors import TablierError
from tablier.core.inputs import checked_seed, lower
from tablier.core.language import _
from tablier.loading import is_path, load
from tablier.records import Record, files

USUAL_RIVAL = "casual"


@click.command("play")
@click.argument("name", metavar="[GAME]", required=False)
@click.option("--seats", metavar="you,BOT", help="Who sits in each seat: you, a bot or FILE.py.")
@click.option("--save", type=arguments.FILE, help="Keep the game in this file.")
@click.option("--resume", type=arguments.FILE, help="Go on with the game in this file.")
@arguments.options
@arguments.position
@arguments.seed
def command(
    name: str | None,
    seats: str | None,
    save: Path | None,
    resume: Path | None,
    pairs: tuple[str, ...],
    position: str | None,
    seed: int | None,
) -> None:
    """Play in the terminal. The game is saved after every move."""
    if resume:
        records = files.load(resume, [load(name)] if name else [])
        index = _resumable(records, name, pairs, position)
    elif name := name or _ask_for_game():
        records = [Record(arguments.first_state(arguments.load_game(name, pairs), position))]
        index = 0
    else:
        return
    if resume and records[index].ending():
        if save and not files.same(save, resume):
            SaveFile.begin(save, records[index])
        show_finished(records[index])
        return
    record, players = _seated(records[index], seats)
    roster = Roster.reading(players)
    arguments.prepare_bots(record.start.game, set(players) - {PERSON}, roster)
    if resume and (save is None or files.same(save, resume)):
        file = SaveFile(resume, records[:index], records[index + 1 :])
    else:
        file = SaveFile.begin(save, record)
    file.game_file = name if is_path(name) else None
    file.seats = ",".join(players) if roster.agents else None
    GameLoop(record, players, roster, checked_seed(seed), file).run()


def _ask_for_game() -> str | None:
    menu: dict[str, str] = {}
    for number, game in enumerate(installed(), 1):
        say(f"{number}. {paint(game.title.ljust(16), 'bold')} {_(game.summary)}")
        menu |= dict.fromkeys([str(number), game.name, lower(game.title)], game.name)
    while True:
        try:
            answer = lower(ask(_("Which game? ")))
        except EOFError:
            return None
        if answer in menu or answer in ("q", "quit"):
            return menu.get(answer)
        say(_("Type a game's number or name."))


def _resumable(
    records: list[Record], name: str | None, pairs: tuple[str, ...], position: str | None
) -> int:
    """Return the place of the file's last unfinished game, or else of its last game."""
    if position is not None:
        raise TablierError(_("A resumed game has its own position. Leave out --position."))
    places = [
        place
        for place, record in enumerate(records)
        if name is None or record.start.game.name == load(name).name
    ]
    if not places:
        sentence = _("That file holds {found}, not {game}. Leave out the game's name.")
        raise TablierError(sentence.format(found=records[-1].start.game.title, game=name))
    place = max(places, key=lambda place: (not records[place].ending(), place))
    game = records[place].start.game
    asked = arguments.load_game(name or game.name, pairs).options
    given = [lower(pair.partition("=")[0].strip()) for pair in pairs]
    if any(asked[option] != game.options[option] for option in given):
        raise TablierError(_("A resumed game keeps its options. Leave out -o."))
    return place


def _seated(record: Record, seats: str | None) -> tuple[Record, list[str]]:
    """Return the record with its seats named, and who plays each: PERSON or a bot's spec."""
    game = record.start.game
    named = [record.seat_name(seat) for seat in range(game.seats)]
    recorded = [bot_at(record, seat) or PERSON for seat in range(game.seats)]
    if seats is not None:
        # A comma also parts one spec's settings: you,mcts:seconds=1,threads=2
        players = [_player(part.strip()) for part in re.split(r",(?![^,:]*=)", seats)]
        if len(players) != game.seats:
            sentence = _("{game} has {count} seats here. Name them all, as in --seats {example}.")
            example = ",".join([PERSON, *[USUAL_RIVAL] * (game.seats - 1)])
            raise TablierError(sentence.format(game=game.title, count=game.seats, example=example))
    elif any(map(is_agent, recorded)):
        sentence = _("An agent has a seat, and a record runs no file. To run it, add: {option}")
        example = ",".join(recorded)
        raise TablierError(sentence.format(option=shlex.join(["--seats", safe(example)])))
    elif any(named):
        players = recorded
    else:
        players = [PERSON, *[USUAL_RIVAL] * (game.seats - 1)]
    tags = dict(record.tags)
    for seat, (name, player) in enumerate(zip(named, players, strict=True)):
        if not (
            player == PERSON and name and recorded[seat] == PERSON
        ):  # a person keeps their name
            tags[f"Seat{seat}"] = player
            tags.pop(f"Seat{seat}Type", None)
    return replace(record, tags=tags), players


def _player(text: str) -> str:
    """Return PERSON or a spec, or raise TablierError. A path keeps its letter case."""
    if lower(text) in ANYONE:
        return PERSON
    return text if is_agent(text) or "weights" in read_spec(text)[1] else lower(text)
