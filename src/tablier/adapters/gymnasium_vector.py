"""Gymnasium's vector of single agents, as one batch."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from tablier.adapters import episodes
from tablier.adapters.batch.engine import ANY_SEAT, Asides, Engine, Settings, whole_numbers
from tablier.adapters.batch.opponents import Opponent, Opposition
from tablier.adapters.batch.pool import checked_count, checked_threads
from tablier.adapters.batch.steps import (
    ENDING,
    FORFEITED,
    LEARNER,
    NEXT_STEP,
    PLAY,
    SHOW,
    START,
    Rows,
    Step,
)
from tablier.adapters.bot_table import not_started
from tablier.adapters.checks import Named, chosen_game
from tablier.adapters.gymnasium_env import ILLEGAL_REASON, Info, penalty
from tablier.adapters.keywords import described
from tablier.core.errors import IllegalMove, TablierError
from tablier.core.inputs import checked_seed
from tablier.core.language import _
from tablier.core.rng import Rng
from tablier.core.seeds import derived
from tablier.core.state import State

Flags = NDArray[np.bool_]


class TablierVectorEnv(VectorEnv[episodes.Observation, Any, Any]):
    """Each row behaves as `TablierEnv` does. A finished one starts again at the next step."""

    def __init__(
        self,
        game: Named | Mapping[str, Any],
        num_envs: int = 1,
        opponents: Opponent | Sequence[Opponent] = "random",
        seat: int | None = None,
        strict: bool = False,
        render_mode: str | None = None,
        threads: int | None = None,
        max_episode_steps: int | None = None,
        **options: object,
    ) -> None:
        self.game = rules = chosen_game(
            described(game) if isinstance(game, Mapping) else game, options
        )
        if max_episode_steps is not None:
            raise TablierError(_('To cut games short, add vectorization_mode="sync".'))
        self.num_envs = count = checked_count(rules, num_envs)
        self.metadata = episodes.metadata(rules) | {"autoreset_mode": AutoresetMode.NEXT_STEP}
        self.render_mode = episodes.checked_mode(render_mode)
        self.single_observation_space = episodes.observation_space(rules)
        self.single_action_space = spaces.Discrete(rules.actions)
        self.observation_space = batch_space(self.single_observation_space, count)
        self.action_space = batch_space(self.single_action_space, count)
        opposition = Opposition(rules, opponents)
        learners = [ANY_SEAT if seat is None else rules.checked_seat(seat)] * count
        threads = checked_threads(rules, count, opposition, threads)
        self._settings = Settings(rules, learners, opposition, NEXT_STEP, threads)
        self._strict, self._firsts = strict, np.arange(count) * rules.seats
        self._reasons = np.array([*rules.reasons, ILLEGAL_REASON, None], object)  # by ending
        self._engine: Engine | None = None

    def reset(
        self, *, seed: int | Sequence[int] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[episodes.Observation, Info]:
        """Start the games, or those of `options["reset_mask"]`; from `options["position"]`."""
        start, some = episodes.first_state(self.game, options), (options or {}).get("reset_mask")
        if isinstance(seed, Sequence):
            seed = derived(0, *map(checked_seed, seed))
        super().reset(seed=seed)
        rows, seeds = None, Rng(int(self.np_random.integers(2**63)))
        if some is not None:
            rows = np.flatnonzero(whole_numbers(np.asarray(some, np.int8), self.num_envs))
        engine = Engine(self._settings, seeds) if rows is None else self._started()
        engine.lanes.opening = start.board()
        step, asides = self._run(engine, START, rows)
        engine.lanes.opening = self.game.opening()
        return self._shown(*((step, asides) if rows is None else self._run(engine, SHOW, None)))

    def step(
        self, actions: ArrayLike
    ) -> tuple[episodes.Observation, NDArray[np.float64], Flags, Flags, Info]:
        engine, chosen = self._started(), whole_numbers(actions, self.num_envs)
        if self._strict and (row := engine.lanes.refused(chosen, None)) >= 0:
            sentence = _("Action {action} is not legal in row {row}. No game has moved.")
            raise IllegalMove("unknown-move", sentence.format(action=chosen[row], row=row))
        step, asides = self._run(engine, PLAY, None, chosen)
        (shown, info), endings = self._shown(step, asides), asides[:, ENDING]
        rewards = step.rewards.take(self._firsts + info["seat"]).astype(np.float64)
        if step.done.any():
            info["reason"], info["_reason"] = self._reasons.take(endings), step.done.copy()
        if (lost := endings == FORFEITED).any():
            rewards[lost], sentence = (
                penalty(self.game),
                _("No legal move has the action id {action} here."),
            )
            info["refusal"], info["_refusal"] = np.full(self.num_envs, None, object), lost
            info["refusal"][lost] = [sentence.format(action=each) for each in chosen[lost].tolist()]
        return shown, rewards, step.done, np.zeros(self.num_envs, np.bool_), info

    def action_masks(self) -> Flags:
        return self._run(self._started(), SHOW, None)[0].masks

    @property
    def game_state(self) -> tuple[State[Any], ...]:
        """The library's states, with every seat's secrets."""
        boards = map(self._started().lanes.board, range(self.num_envs))
        return tuple(State(self.game, board) for board in boards)

    def call(self, name: str) -> tuple[Any, ...]:
        """Return each row's `action_masks`, `game_state` or `render`, as Gymnasium's vectors do."""
        found = getattr(self, name)
        if name in ("action_masks", "game_state", "render"):
            return tuple(found() if callable(found) else found)
        return (found,) * self.num_envs

    get_attr = call

    def render(self) -> tuple[Any, ...]:
        return tuple(episodes.rendered(state, self.render_mode) for state in self.game_state)

    def _started(self) -> Engine:
        if self._engine is None:
            raise not_started()
        return self._engine

    def _run(
        self, engine: Engine, kind: int, rows: Rows | None, given: Rows | None = None
    ) -> tuple[Step, Asides]:
        self._engine = None  # until the job has ended well
        done = engine.run(kind, rows, given)
        self._engine = engine
        return done

    def _shown(self, step: Step, asides: Asides) -> tuple[episodes.Observation, Info]:
        if self.render_mode == "human":
            self.render()
        info = {"seat": asides[:, LEARNER].astype(np.int64), "_seat": np.ones(self.num_envs, bool)}
        return {"observation": step.observations, "action_mask": step.masks.view(np.int8)}, info
