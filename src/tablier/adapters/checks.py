"""Checks what every adapter is asked for: a game, a seat and opponents."""

import os
from collections.abc import Mapping, Sequence
from typing import Any

from tablier.bots.specs import Roster
from tablier.core.errors import TablierError, quoted
from tablier.core.game import Game
from tablier.core.inputs import lower
from tablier.core.language import _
from tablier.loading import load

Named = str | os.PathLike[str] | Game[Any]  # a name, the path of a file, or a game itself
Opponents = str | Sequence[str]


def chosen_game(game: Named, options: Mapping[str, object]) -> Game[Any]:
    """Return the game under these options. One that is loaded already keeps its others."""
    if not isinstance(game, Game):
        return load(game, **options)
    changed = {lower(name) for name in options}
    kept = {name: value for name, value in game.options.items() if name not in changed}
    return type(game)(**kept, **options) if options else game


class Rivals:
    """The bots in all the seats but one."""

    def __init__(self, game: Game[Any], opponents: Opponents) -> None:
        """Take one spec for them all, or one each, in the order in which they follow that seat."""
        others = game.seats - 1
        specs = [opponents] * others if isinstance(opponents, str) else opponents
        if not isinstance(specs, Sequence) or len(specs) != others:
            sentence = _("The opponents are one bot's spec, or a list of {count}, not {value}.")
            raise TablierError(sentence.format(count=others, value=quoted(opponents)))
        self.specs, self.roster = tuple(specs), checked_roster(game, specs)

    def around(self, seat: int) -> dict[int, str]:
        """Return the spec in each of the other seats."""
        seats = len(self.specs) + 1
        return {(seat + later) % seats: spec for later, spec in enumerate(self.specs, 1)}


def checked_roster(game: Game[Any], specs: Sequence[str]) -> Roster:
    """Return what makes these bots, ready to play a game, or raise TablierError."""
    roster = Roster.reading(specs)
    for spec in specs:
        roster(spec).prepare(game, lambda share: None)
    return roster
