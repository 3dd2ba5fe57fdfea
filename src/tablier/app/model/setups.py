"""How a match is set up: the game, who sits where, and what was agreed."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

import msgspec

from tablier.app.model import opponents
from tablier.bots.specs import read_spec
from tablier.core.errors import TablierError
from tablier.core.game import Game
from tablier.core.inputs import lower
from tablier.core.language import _
from tablier.core.options import Value, settle
from tablier.core.registry import load
from tablier.core.state import State
from tablier.records import Record

HUMAN = "human"
FRIEND = "friend"  # in a request: a person who is yet to join
LONGEST_NAME = 60
SERVERS_CHOICE = ("threads", "memory", "weights")


class OtherRules(TablierError):
    """A match was played under other rules than those that are here now."""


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
    analysis: bool = False  # a game kept on the analysis board, where nobody has a seat
    rules_version: int | None = None  # with the digest, the rules that it began under, if known
    digest: str | None = None

    def start(self) -> State[Any]:
        game = self.rules()
        return game.start() if self.position is None else game.parse(self.position)

    def rules(self) -> Game[Any]:
        """Return the game. Raises TablierError if a stored set-up does not fit it."""
        if self.rules_version is not None:
            self._refuse_other_rules(load(self.game))
        game = load(self.game, **self.options)
        # A match still opens when its agent is not here.
        players = [HUMAN if opponents.names_agent(s.player) else s.player for s in self.seats]
        checked(game, players, (), self.settings)
        return game

    def _refuse_other_rules(self, game: Game[Any]) -> None:
        if self.rules_version != game.rules_version:
            sentence = _(
                "It was played under version {old} of the rules, and these are version {new}."
            )
            raise OtherRules(sentence.format(old=self.rules_version, new=game.rules_version))
        if self.digest != game.digest:
            raise OtherRules(_("The game's file has been edited since it was played."))

    @property
    def people(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.player == HUMAN]

    @property
    def brought(self) -> bool:
        """Whether its owner brought the moves, and so knows all their cards."""
        return self.analysis or self.imported is not None

    def name(self, number: int, held: Collection[int | None]) -> str:
        """Return who sits in a seat, for a reader who holds some; it may be nothing."""
        seat = self.seats[number]
        if seat.player != HUMAN:
            return opponents.title(seat.player)
        return seat.name or (_("You") if number in held and len(self.people) == 1 else "")

    def renamed(self, number: int, name: str) -> "Setup":
        seats = list(self.seats)
        seats[number] = msgspec.structs.replace(seats[number], name=name)
        return msgspec.structs.replace(self, seats=tuple(seats))

    def starting_at(self, start: State[Any]) -> "Setup":
        position = None if start == start.game.start() else start.position
        return msgspec.structs.replace(self, position=position)

    def rotated(self, turns: int) -> "Setup":
        """Return a later match of a series: at each turn, the next player starts."""
        first = turns % len(self.seats)
        seats = self.seats[first:] + self.seats[:first]
        return msgspec.structs.replace(self, seats=seats, position=None, tags={}, imported=None)

    def stamped(self, game: Game[Any]) -> "Setup":
        return msgspec.structs.replace(self, rules_version=game.rules_version, digest=game.digest)

    def seat_of(self, member: int) -> int | None:
        return next((at for at, seat in enumerate(self.seats) if seat.member == member), None)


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
