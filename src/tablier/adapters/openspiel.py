"""Any game as an OpenSpiel game, and our bots as its bots. It needs the extra `openspiel`."""

from typing import TYPE_CHECKING

from tablier.adapters.checks import Named, chosen_game
from tablier.adapters.extras import require_extra
from tablier.core.catalogue import installed

if TYPE_CHECKING:
    from tablier.adapters.openspiel_game import SpielBot

__all__ = ["bot", "register"]


def register(*games: Named) -> list[str]:
    """Let `pyspiel.load_game` find these games, or else all that are installed, in this process.

    Returns their names there, each `tablier_NAME`. Raises TablierError.
    """
    require_extra("pyspiel", "openspiel")
    from tablier.adapters import openspiel_game

    return [
        openspiel_game.register(game) for game in [chosen_game(g, {}) for g in games] or installed()
    ]


def bot(spec: str, *, seed: int | None = None) -> "SpielBot":
    """Return a `pyspiel.Bot` for any seat of a registered game, or raise TablierError."""
    require_extra("pyspiel", "openspiel")
    from tablier.adapters.openspiel_game import SpielBot

    return SpielBot(spec, seed)
