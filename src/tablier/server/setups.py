"""How a match is set up: the game, who sits where, and what was agreed."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from tablier.bots.specs import read_spec
from tablier.core.errors import TablierError
from tablier.core.game import Game
from tablier.core.inputs import lower
from tablier.core.language import _
from tablier.core.options import Value, settle
from tablier.core.registry import load
from tablier.core.state import State
from tablier.records import Record
from tablier.server import opponents

HUMAN = "human"
FRIEND = "friend"  # in a request: a person who is yet to join
LONGEST_NAME = 60
SERVERS_CHOICE = ("threads", "memory", "weights")


class Seat(msgspec.Struct, frozen=True):
    player: str  # HUMAN, or a bot's spec
    name: str  # a person's own; it may be empty
    member: int  # the same for one player throughout a series, whichever seat they have


class Setup(msgspec.Struct, frozen=True):
    game: str
    options: dict[str, Value]
    seats: tuple[Seat, ...]
    settings: dict[str, Value] = {}  # the painter's match settings
    position: str | None = None
    tags: dict[str, str] = {}  # those of an imported record
    imported: int | None = None  # how many moves that record had

    def start(self) -> State[Any]:
        game = self.rules()
        return game.start() if self.position is None else game.parse(self.position)

    def rules(self) -> Game[Any]:
        """Return the game. Raises TablierError if a stored set-up does not fit it."""
        game = load(self.game, **self.options)
        # A match still opens when its agent is not here.
        players = [HUMAN if opponents.names_agent(s.player) else s.player for s in self.seats]
        checked(game, players, (), self.settings)
        return game

    @property
    def people(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.player == HUMAN]

    def name(self, number: int) -> str:
        """Return who sits in a seat, in words; nothing for one of several unnamed people."""
        seat = self.seats[number]
        if seat.player != HUMAN:
            return opponents.title(seat.player)
        return seat.name or (_("You") if len(self.people) == 1 else "")

    def renamed(self, number: int, name: str) -> "Setup":
        seats = list(self.seats)
        seats[number] = msgspec.structs.replace(seats[number], name=name)
        return msgspec.structs.replace(self, seats=tuple(seats))

    def starting_at(self, start: State[Any]) -> "Setup":
        position = None if start == start.game.start() else start.position
        return msgspec.structs.replace(self, position=position)

    def rotated(self) -> "Setup":
        """Return the next match of a series, in which the next player starts."""
        return Setup(self.game, self.options, self.seats[1:] + self.seats[:1], self.settings)


def checked(
    game: Game[Any], players: Sequence[str], names: Sequence[str], settings: Mapping[str, object]
) -> Setup:
    """Return the set-up that a caller asks for, or raise TablierError."""
    if len(players) != game.seats or len(names) > game.seats:
        sentence = _('{game} has {count} seats here. Give "human" or a bot for each.')
        raise TablierError(sentence.format(game=game.title, count=game.seats))
    padded = [*names, *[""] * game.seats]
    seats = tuple(
        Seat(_player(player), checked_name(padded[number]), number)
        for number, player in enumerate(players)
    )
    for seat in seats:
        if opponents.names_agent(seat.player):
            opponents.agent_for(seat.player).check(game)
    return Setup(game.name, game.options, seats, settle(game.painter().match_settings, settings))


def checked_name(name: str) -> str:
    if len(name) > LONGEST_NAME:
        raise TablierError(_("A name has at most {count} characters.").format(count=LONGEST_NAME))
    return " ".join(name.split())


def of_record(record: Record) -> Setup:
    """Return a record's set-up. A seat that names none of our bots is a person's."""
    game, players, names = record.start.game, [], []
    for number in range(game.seats):
        name = record.seat_name(number) or ""
        person = record.tags.get(f"Seat{number}Type") == HUMAN
        players.append(HUMAN if person else player_named(name))
        names.append("" if lower(name) in (HUMAN, "you") else name[:LONGEST_NAME])
    setup = checked(game, players, names, {}).starting_at(record.start)
    return msgspec.structs.replace(setup, tags=dict(record.tags), imported=len(record.moves))


def player_named(name: str) -> str:
    """Return the bot that a name in a record stands for, or else HUMAN."""
    try:
        return _player(name)
    except TablierError:
        return HUMAN


def _player(text: str) -> str:
    player = lower(text.strip())
    if opponents.names_agent(player):
        opponents.agent_for(player)
    elif player != HUMAN and read_spec(player)[1].keys() & SERVERS_CHOICE:
        raise TablierError(
            _("The server chooses its bots' threads, memory and weights. Leave them out.")
        )
    return player
