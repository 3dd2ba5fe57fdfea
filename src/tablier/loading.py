"""Finds a game by its name, or by the path of its file."""

import os
from typing import Any

from tablier.core import registry
from tablier.core.game import Game


def is_path(game: object) -> bool:
    """A name has no slash and does not end in `.py`. So no file can stand in for a game of ours."""
    if not isinstance(game, str):
        return isinstance(game, os.PathLike)
    return game.lower().endswith(".py") or "/" in game or os.sep in game


def load(game: str | os.PathLike[str], /, **options: object) -> Game[Any]:
    """Return a game under these options, given as strings or plain values.

    `game` is a name, or the path of a Python file, which is then run: never pass a stranger's text.
    Raises TablierError for an unknown game, option or value, or a fault in the file.
    """
    if not is_path(game):
        if isinstance(game, str) and os.path.isfile(f"{game}.py"):
            registry.refuse_bare_name(game)
        return registry.load(game, **options)  # type: ignore[arg-type]
    from tablier.filegames.loader import kind_in

    return kind_in(game)(**options)
