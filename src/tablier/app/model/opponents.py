"""The bots that the app offers: the levels, and the agents named on its command line.

A request or a stored match names an agent as `agent:NAME`, which is only ever looked up here.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from tablier.bots.agents import Agent
from tablier.bots.bot import Bot
from tablier.bots.specs import OPPONENTS, Opponent, Roster
from tablier.core.errors import TablierError, quoted
from tablier.core.game import Game
from tablier.core.inputs import slug
from tablier.core.language import N_, _

AGENT = re.compile(r"agent:[a-z0-9_]{0,300}")
MANNER = N_("An agent that the host has brought.")

_agents: dict[str, Agent] = {}


@contextmanager
def admitting(agents: Iterable[Agent]) -> Iterator[None]:
    """Meanwhile, offer these agents. Raises TablierError if two have one name."""
    try:
        for agent in agents:
            player = "agent:" + slug(re.sub(r"(?i)\.py(?=:|$)", "", agent.name), "_")
            if _agents.setdefault(player, agent) is not agent:
                sentence = _("Two agents would both be {name}. Rename one.")
                raise TablierError(sentence.format(name=player))
        yield
    finally:
        _agents.clear()


def offered(game: Game[Any]) -> dict[str, Opponent]:
    agents = {player: agent for player, agent in _agents.items() if agent.plays(game)}
    return OPPONENTS | {player: Opponent(agent.name, MANNER) for player, agent in agents.items()}


def title(player: str) -> str:
    if player in _agents:
        return _agents[player].name
    return _(OPPONENTS[player].title) if player in OPPONENTS else player


def names_agent(player: str) -> bool:
    return AGENT.fullmatch(player) is not None


def agent_for(player: str) -> Agent:
    """Return the agent with this name, or raise TablierError."""
    if player not in _agents:
        sentence = _("This server has no agent {name}. Its host names them with --agent.")
        raise TablierError(sentence.format(name=quoted(player)))
    return _agents[player]


def seated(player: str) -> Bot:
    """Return a bot, or raise TablierError. No file is opened for it."""
    return Roster({player: agent_for(player)} if names_agent(player) else {})(player)
