"""PettingZoo's cycle of agents, around a table."""

from collections.abc import Mapping
from typing import Any

from gymnasium import spaces
from pettingzoo import AECEnv

from tablier.adapters import arrays, episodes
from tablier.adapters.bot_table import BotTable, dealt, not_started
from tablier.adapters.checks import checked_roster
from tablier.core.errors import TablierError, quoted
from tablier.core.game import Game
from tablier.core.inputs import checked_seed
from tablier.core.language import _
from tablier.core.players import OVER
from tablier.core.state import State


class TablierAEC(AECEnv):  # type: ignore[misc]
    """All agents end together. A seat that is knocked out gets no more turns, but stays among
    them, since a draw would still pay it."""

    def __init__(self, game: Game[Any], bots: Mapping[int, str], render_mode: str | None) -> None:
        if not isinstance(bots, Mapping) or len(bots) >= game.seats:
            sentence = _("The opponents are a dict of specs for some seats, not {value}.")
            raise TablierError(sentence.format(value=quoted(bots)))
        self.game, self.render_mode = game, episodes.checked_mode(render_mode)
        self.metadata = episodes.metadata(game) | {"is_parallelizable": False}
        self._bots = {game.checked_seat(seat): spec for seat, spec in bots.items()}
        self._roster = checked_roster(game, list(bots.values()))
        self._seats = {f"player_{s}": s for s in range(game.seats) if s not in self._bots}
        self.possible_agents, self.agents = list(self._seats), list[str]()
        self.observation_spaces = {agent: episodes.observation_space(game) for agent in self._seats}
        self.action_spaces = {agent: spaces.Discrete(game.actions) for agent in self._seats}
        self._table: BotTable | None = None

    @property
    def game_state(self) -> State[Any]:
        """The library's state, with every seat's secrets."""
        if self._table is None:
            raise not_started()
        return self._table.state

    def observation_space(self, agent: str) -> spaces.Space[episodes.Observation]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start a game, from `options["position"]` if it is given. One seed decides all later."""
        start = episodes.first_state(self.game, options)
        chosen = self._table.seed if seed is None and self._table else checked_seed(seed)
        table = dealt(start, self._bots, self._roster, chosen)
        self.agents = list(self._seats)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.truncations = dict.fromkeys(self.agents, False)
        self._arrive(table)

    def step(self, action: Any) -> None:
        """Play the selected agent's action. Raises IllegalMove, and changes nothing."""
        if self._table is None or not self.agents:
            raise not_started()
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        table = self._table.after(action)
        self._cumulative_rewards[self.agent_selection] = 0
        self._arrive(table)

    def _arrive(self, table: BotTable) -> None:
        self._table, state = table, table.state
        over, rewards = state.player == OVER, arrays.rewards(state)
        self.rewards = {agent: rewards[self._seats[agent]] for agent in self.agents}
        self._accumulate_rewards()
        self.terminations = dict.fromkeys(self.agents, over)
        self.infos = {agent: {"reason": state.reason} if over else {} for agent in self.agents}
        self.agent_selection = self.agents[0] if over else f"player_{state.player}"
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> episodes.Observation:
        return episodes.observed(self.game_state, self._seats[agent])

    def render(self) -> Any:
        return episodes.rendered(self.game_state, self.render_mode)

    def close(self) -> None:
        """There is nothing to release, but PettingZoo wants this of whatever renders."""
