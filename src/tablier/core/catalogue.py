"""The installed games, for lists."""

import logging
from typing import Any

from tablier.core.errors import TablierError
from tablier.core.game import Game
from tablier.core.language import _
from tablier.core.registry import load, names


def installed() -> list[Game[Any]]:
    """Return each game at its defaults. A broken plug-in is logged, and hides no other game."""
    games = []
    for name in names():
        try:
            games.append(load(name))
        except TablierError as error:
            logging.getLogger("tablier").warning("%s", error)
    return games


def seat_counts(game: Game[Any]) -> list[int]:
    """Return the fewest and the most seats that a change of one option gives."""
    changes = [
        {**each.needs, each.name: value}
        for each in game.offered
        for value in (*each.numbers[:1], *each.numbers[-1:])
    ]
    counts = {game.seats, *(type(game)(**change).seats for change in changes)}
    return sorted({min(counts), max(counts)})


def facts(game: Game[Any]) -> dict[str, object]:
    """Return a game and its options as JSON."""
    return {
        "name": game.name,
        "title": game.title,
        "rules_version": game.rules_version,
        "summary": _(game.summary),
        "credit": _(game.credit),
        "seats": game.seats,
        "partners": [game.partners(seat) for seat in range(game.seats)],
        "seat_titles": [game.seat_title(seat) for seat in range(game.seats)],
        "options": game.options,
        "choices": {option.name: [*option.words, *option.numbers] for option in game.offered},
    }
