"""Five rare table games: rules, bots and records. Start with `tablier.load`."""

from tablier.bots.bot import Bot
from tablier.bots.rollouts import Rollout, rollout
from tablier.bots.specs import bot
from tablier.core.errors import IllegalMove, InvalidPosition, TablierError
from tablier.core.game import Game
from tablier.core.players import CHANCE, OVER
from tablier.core.registry import names
from tablier.core.state import State
from tablier.filegames.api import Rules, Variant, option
from tablier.loading import load

__all__ = [
    "CHANCE",
    "OVER",
    "Bot",
    "Game",
    "IllegalMove",
    "InvalidPosition",
    "Rollout",
    "Rules",
    "State",
    "TablierError",
    "Variant",
    "bot",
    "load",
    "names",
    "option",
    "rollout",
]
