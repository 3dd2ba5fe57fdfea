"""Gymnasium's single agent, at a table of bots."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import Env, spaces
from numpy.typing import NDArray

from tablier.adapters import arrays, episodes
from tablier.adapters.bot_table import BotTable, dealt, not_started
from tablier.adapters.checks import Named, Opponents, Rivals, chosen_game
from tablier.adapters.keywords import described
from tablier.core.errors import IllegalMove
from tablier.core.game import Game
from tablier.core.players import OVER
from tablier.core.state import State

ILLEGAL_REWARD = -1.0  # no loss pays less, so honest play never does worse
ILLEGAL_REASON = "illegal-action"

Info = dict[str, Any]


def penalty(game: Game[Any]) -> float:
    """Where points are the reward, it is well below the worst that random play scored."""
    if game.goal == "win" or not (stakes := game.stakes):
        return ILLEGAL_REWARD
    worst = min(stakes.sign * stakes.least, stakes.sign * stakes.most)
    return float(min(worst - stakes.width, ILLEGAL_REWARD))


class TablierEnv(Env[episodes.Observation, Any]):
    """Gymnasium's tools take every action of the space to be playable. So by default an illegal
    one loses the game, and raises nothing."""

    metadata = {"render_modes": list(episodes.RENDER_MODES)}  # noqa: RUF012

    def __init__(
        self,
        game: Named | Mapping[str, Any],
        opponents: Opponents = "random",
        seat: int | None = None,
        strict: bool = False,
        render_mode: str | None = None,
        **options: object,
    ) -> None:
        self.game = rules = chosen_game(
            described(game) if isinstance(game, Mapping) else game, options
        )
        self.metadata = episodes.metadata(rules)
        self.render_mode = episodes.checked_mode(render_mode)
        self.observation_space = episodes.observation_space(rules)
        self.action_space = spaces.Discrete(rules.actions)
        self._rivals, self._strict = Rivals(rules, opponents), strict
        self._choices = list(range(rules.seats)) if seat is None else [rules.checked_seat(seat)]
        self._seat, self._forfeited = self._choices[0], False
        self._table: BotTable | None = None

    @property
    def game_state(self) -> State[Any]:
        """The library's state, with every seat's secrets."""
        if self._table is None:
            raise not_started()
        return self._table.state

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[episodes.Observation, Info]:
        """Start a game, from `options["position"]` if it is given."""
        super().reset(seed=seed)
        start, rivals = episodes.first_state(self.game, options), self._rivals
        seat, luck = int(self.np_random.choice(self._choices)), int(self.np_random.integers(2**63))
        self._table = dealt(start, rivals.around(seat), rivals.roster, luck)
        self._seat, self._forfeited = seat, False
        return self._shown(), {"seat": seat}

    def step(self, action: Any) -> tuple[episodes.Observation, float, bool, bool, Info]:
        if self._table is None or self._table.state.player == OVER or self._forfeited:
            raise not_started()
        info: Info = {"seat": self._seat}
        try:
            self._table = self._table.after(action)
        except IllegalMove as refusal:
            if self._strict:
                raise
            self._forfeited = True
            info |= {"reason": ILLEGAL_REASON, "refusal": refusal.message}
            return self._shown(), penalty(self.game), True, False, info
        state = self._table.state
        if over := state.player == OVER:
            info["reason"] = state.reason
        return self._shown(), arrays.rewards(state)[self._seat], over, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Return the legal actions, under the name by which maskable learners ask for them."""
        return (arrays.mask(self.game_state, self._seat) > 0) & (not self._forfeited)

    def render(self) -> Any:
        return episodes.rendered(self.game_state, self.render_mode)

    def _shown(self) -> episodes.Observation:
        if self.render_mode == "human":
            self.render()
        shown = episodes.observed(self.game_state, self._seat)
        if self._forfeited:
            shown["action_mask"].fill(0)
        return shown
