import numpy as np
import pytest

import tablier
from tablier.adapters import gymnasium

from support.adapting import assert_shows, rewards, short_games
from support.playing import label

gym = pytest.importorskip("gymnasium")
check_env = pytest.importorskip("gymnasium.utils.env_checker").check_env
EnvSpec = gym.envs.registration.EnvSpec


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("game", short_games(), ids=label)
def test_gymnasium_accepts_it(game):
    check_env(gymnasium.env(game, opponents="novice:nodes=10"))


@pytest.mark.parametrize("game", short_games(), ids=label)
def test_a_whole_game_agrees_with_the_library(game):
    env = gymnasium.env(game, seat=1, strict=True)
    env.action_space.seed(1)
    (seen, info), reward, over = env.reset(seed=1), 0, False
    while not over:
        assert (env.game_state.player, info, reward) == (1, {"seat": 1}, 0)
        assert_shows(env.game_state, 1, seen["observation"], env.action_masks())
        action = env.action_space.sample(seen["action_mask"])
        seen, reward, over, _truncated, info = env.step(action)
    assert_shows(env.game_state, 1, seen["observation"], seen["action_mask"])
    assert reward == pytest.approx(rewards(env.game_state)[1])
    assert info["reason"] == env.game_state.reason
    with pytest.raises(tablier.TablierError, match=r"Call reset\(\) first"):
        env.step(action)


def test_the_seat_is_drawn_for_each_game():
    env = gymnasium.env("trifecta")
    seats = [(env.reset(seed=seed)[1]["seat"], env.game_state.player) for seed in range(20)]
    assert set(seats) == {(0, 0), (1, 1), (2, 2)}


@pytest.mark.parametrize("game", short_games(), ids=label)
def test_an_illegal_action_loses_at_once_and_earns_no_more_than_any_honest_game(game):
    env = gymnasium.env(game)
    illegal = int(env.reset(seed=1)[0]["action_mask"].argmin())
    for action in [-1, game.actions, None] + [illegal] * (not env.action_masks().all()):
        env.reset(seed=1)
        seen, reward, terminated, truncated, info = env.step(action)
        assert (reward, terminated, truncated) == (-1, True, False)
        assert info["reason"] == "illegal-action" and "action id" in info["refusal"]
        assert not seen["action_mask"].any() and not env.action_masks().any()
        with pytest.raises(tablier.TablierError, match=r"Call reset\(\) first"):
            env.step(action)
    assert env.reset()[0]["action_mask"].any()


@pytest.mark.parametrize("game", short_games(), ids=label)
def test_a_spec_goes_through_json_and_makes_the_same_environment(game):
    env = gymnasium.env(game, opponents="novice:nodes=10", seat=np.int64(1))
    twin = gym.make(EnvSpec.from_json(env.spec.to_json()))
    assert twin.spec.to_json()
    for each in (env, twin):
        each.step(each.reset(seed=1)[0]["action_mask"].argmax())
    assert twin.unwrapped.game_state == env.game_state


def test_a_strict_environment_raises():
    strict = gymnasium.env("tricala", strict=True)
    strict.reset()
    with pytest.raises(tablier.IllegalMove):
        strict.step(0)


def test_registered_games_are_made_by_id_with_options():
    assert "tablier/tricala-v1" in gymnasium.register()
    env = gym.make("tablier/tricala-v1", players=3, opponents=["novice", "random"])
    assert env.unwrapped.game.seats == 3
    envs = gym.make_vec("tablier/ticgotac-v1", 2, size=3)
    seen, _info = envs.reset(seed=1)
    assert envs.step(seen["action_mask"].argmax(1))[0]["observation"].shape == (2, 12, 3, 3)


@pytest.mark.parametrize("name", tablier.names())
def test_pixels_are_what_a_video_needs(name):
    """Stable-Baselines3 asks every environment for this mode, and encoders for even sides."""
    gymnasium.register()
    env = gym.make(f"tablier/{name}-v1", render_mode="rgb_array")
    seen, _info = env.reset(seed=1)
    before = env.render()
    env.step(seen["action_mask"].argmax())
    after = env.render()
    assert (before.dtype, before.shape, before.shape[2]) == (np.uint8, after.shape, 3)
    assert before.shape[0] % 2 == before.shape[1] % 2 == 0
    assert (before != after).any() and env.metadata["render_fps"]


def vector(name, count, **settings):
    gymnasium.register()
    return gym.make_vec(f"tablier/{name}-v1", count, **settings)


def test_the_native_vector_steps_as_gymnasiums_own_does(tmp_path):
    """The rival's file has no luck, so both play the same games: lost, forfeited and restarted."""
    settings = {"size": 3, "seat": 1, "opponents": str(tmp_path / "first.py")}
    (tmp_path / "first.py").write_text("def act(turn):\n    return turn.mask.argmax()\n")
    ours = vector("ticgotac", 5, **settings)
    theirs = vector("ticgotac", 5, vectorization_mode="sync", **settings)
    assert type(ours).__name__ == "TablierVectorEnv"
    assert (ours.observation_space, ours.action_space) == (
        theirs.observation_space,
        theirs.action_space,
    )
    steps, rng, reasons = (
        [ours.reset(seed=1), theirs.reset(seed=1)],
        np.random.default_rng(1),
        set(),
    )
    for _step in range(60):
        assert gym.utils.env_checker.data_equivalence(*steps)
        assert np.array_equal(ours.call("action_masks"), theirs.call("action_masks"))
        actions = (rng.random((5, 18)) + 0.8 * steps[0][0]["action_mask"]).argmax(1)
        actions[rng.random(5) < 0.05] = 0
        steps = [ours.step(actions), theirs.step(actions)]
        reasons |= set(steps[0][-1].get("reason", ()))
    assert reasons >= {"line", "illegal-action"}


def test_the_native_vector_draws_seats_and_resets_some_rows_to_a_position():
    envs = vector("trifecta", 30)
    seen, info = envs.reset(seed=1)
    assert [state.player for state in envs.game_state] == info["seat"].tolist()
    assert set(info["seat"]) == {0, 1, 2} and seen in envs.observation_space
    envs = vector("ticgotac", 3, seat=0, size=3, strict=True)
    envs.reset(seed=[1, 2, 3])
    state = envs.game.start().play("pa1").play("pb1")
    envs.reset(options={"position": state.position, "reset_mask": np.array([False, True, False])})
    with pytest.raises(tablier.IllegalMove, match="row 1"):
        envs.step([0, 0, 0])
    assert envs.game_state == (envs.game.start(), state, envs.game.start())


def test_pixels_have_the_boards_numbers():
    env = gymnasium.env("ticgotac", render_mode="rgb_array", seat=0, supply=8)
    other = gymnasium.env("ticgotac", render_mode="rgb_array", seat=0, supply=9)
    for each in (env, other):
        each.reset()
    assert (env.render() != other.render()).any()
