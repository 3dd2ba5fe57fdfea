"""A game as plain values, so that Gymnasium can write an environment's spec as JSON."""

from collections.abc import Mapping
from typing import Any

from tablier.core import registry
from tablier.core.game import Game
from tablier.filegames.base import FileGame
from tablier.filegames.loader import rebuilt

# An option of the same name would be taken for one of these, by us or by `gymnasium.make`.
SETTINGS = {"game", "opponents", "seat", "strict", "render_mode", "id", "max_episode_steps"}
SETTINGS |= {"num_envs", "threads"}


def keywords(game: Game[Any]) -> dict[str, Any]:
    """Return the keywords from which an environment gets this game again.

    A game from a file goes as its text, as it does when it is pickled.
    """
    whole = {"name": game.name, "options": game.options}
    if isinstance(game, FileGame):
        return {"game": whole | {"file": game.design.source.name, "text": game.design.source.text}}
    if not (registry.is_installed(game.name) and type(registry.load(game.name)) is type(game)):
        return {"game": game}  # no name leads to it
    return {"game": whole} if SETTINGS & game.options.keys() else {"game": game.name} | game.options


def described(whole: Mapping[str, Any]) -> Game[Any]:
    """Return the game that `keywords` gave as a mapping. A file's text is run."""
    if "text" not in whole:
        return registry.load(whole["name"], **whole["options"])
    return rebuilt(whole["name"], whole["file"], whole["text"], tuple(whole["options"].items()))
