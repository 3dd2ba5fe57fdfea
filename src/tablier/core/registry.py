"""Finds games, ours and plug-ins alike, through the `tablier.games` entry point."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING, Any

from tablier.core.errors import TablierError, quoted
from tablier.core.game import Game
from tablier.core.inputs import lower
from tablier.core.language import _

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint


@cache
def _entries() -> "dict[str, EntryPoint]":
    from importlib.metadata import entry_points  # late: it doubles the time of `import tablier`

    return {lower(entry.name): entry for entry in entry_points(group="tablier.games")}


_guests: dict[str, Game[Any]] = {}


@contextmanager
def admitting(games: Iterable[Game[Any]]) -> Iterator[None]:
    """Meanwhile, let the whole process find these games from files by name."""
    before = dict(_guests)
    try:
        for game in games:
            if type(_guests.setdefault(game.name, game)) is not type(game):
                sentence = _("Two files would both be the game {name}. Rename one.")
                raise TablierError(sentence.format(name=game.name))
        yield
    finally:
        for name in _guests.keys() - before.keys():
            del _guests[name]


def guests() -> list[Game[Any]]:
    return list(_guests.values())


def names() -> list[str]:
    """Return the names of the installed games, sorted; any that are admitted come first."""
    return list(dict.fromkeys([*_guests, *sorted(_entries())]))


def is_installed(name: str) -> bool:
    return name in _entries()


def refuse_bare_name(name: str) -> None:
    """Raise TablierError for what is a file's name without `.py`, unless a game has that name."""
    if lower(name) not in names():
        sentence = _("To use the game in a file, give its whole name: {path}")
        raise TablierError(sentence.format(path=f"{name}.py"))


def load(name: str, /, **options: object) -> Game[Any]:
    """Return a game under these options, given as strings or plain values.

    Raises TablierError for an unknown game, option or value. Records and requests come here, so
    this never takes a path: `tablier.load` does.
    """
    if isinstance(name, str) and lower(name) in _guests:
        return type(_guests[lower(name)])(**options)
    entry = _entries().get(lower(name)) if isinstance(name, str) else None
    if entry is None:
        raise TablierError(
            _("There is no game {name}. Choose from: {names}.").format(
                name=quoted(name), names=", ".join(names())
            )
        )
    try:
        kind: type[Game[Any]] = entry.load()
        if not (isinstance(kind, type) and issubclass(kind, Game)):
            raise TypeError(f"{entry.value} is not a subclass of tablier.Game")
    except Exception as error:  # a plug-in is other people's code, and may fail in any way
        raise TablierError(
            _("The game {name} could not be loaded ({error}). Install it again.").format(
                name=entry.name, error=error
            )
        ) from error
    return kind(**options)
