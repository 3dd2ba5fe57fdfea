"""The levels as a ladder: a person's record against each, and the match to offer after a result."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from tablier.app.model import opponents
from tablier.app.model.setups import HUMAN, Setup
from tablier.bots.specs import OPPONENTS
from tablier.core.language import _
from tablier.core.options import Value
from tablier.core.registry import load

LEVELS = tuple(OPPONENTS)


class LevelRecord(NamedTuple):
    won: int = 0
    drawn: int = 0
    lost: int = 0


def level_of(setup: Setup) -> str | None:
    """Return the level that fills every seat but one person's, if one does."""
    rivals = {seat.player for seat in setup.seats} - {HUMAN}
    if len(setup.people) == 1 == len(rivals) and rivals <= {*LEVELS}:
        return rivals.pop()
    return None


def beside(level: str, by: int) -> str | None:
    place = LEVELS.index(level) + by
    return LEVELS[place] if 0 <= place < len(LEVELS) else None


def tallies(results: Iterable[tuple[Setup, tuple[int, ...]]]) -> dict[str, LevelRecord]:
    """Return the record against each level that was played, from set-ups and their winners."""
    counts: dict[str | None, list[int]] = {}
    for setup, winners in results:
        if level := level_of(setup):
            outcome = 0 if setup.people[0] in winners else 2 if winners else 1
            counts.setdefault(level, [0, 0, 0])[outcome] += 1
    return {level: LevelRecord(*counts[level]) for level in LEVELS if level in counts}


def offers(setup: Setup) -> dict[str, object]:
    """Return what to offer after a win and after a loss: a caption, and a request for a match.

    Below the lowest level there is the game's handicap; or else the coach's pause, as `guarded`.
    """
    if (level := level_of(setup)) is None or len(load(setup.game, **setup.options).teams) == 1:
        return {}
    own, found = setup.people[0], dict[str, object]()

    def offer(caption: str, bot: str, seat: int, more: Mapping[str, Value]) -> dict[str, object]:
        seats = range(len(setup.seats))
        match = {
            "game": setup.game,
            "options": {**setup.options, **more},
            "settings": setup.settings,
            "seats": [HUMAN if each == seat else bot for each in seats],
            "names": [setup.seats[own].name if each == seat else "" for each in seats],
        }
        return {"caption": caption.format(bot=opponents.title(bot)), "match": match}

    if harder := beside(level, 1):
        found["won"] = offer(_("Next level: {bot}"), harder, own, {})
    handicap = load(setup.game, **setup.options).tutor().head_start()
    if easier := beside(level, -1):
        found["lost"] = offer(_("An easier level: {bot}"), easier, own, {})
    elif handicap and not (
        own == handicap.seat and handicap.options.items() <= setup.options.items()
    ):
        found["lost"] = offer(_("Play with a head start"), level, *handicap)
    else:
        found["lost"] = offer(_("Play with blunder warnings"), level, own, {}) | {"guarded": True}
    return found
