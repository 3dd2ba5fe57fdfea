import copy
import pickle
import random
from xml.etree import ElementTree

import numpy as np
import pytest

import tablier
from tablier.adapters import pettingzoo

from support.adapting import all_games, assert_follows, assert_shows, rewards, short_games
from support.playing import label, played
from support.twins import twins

checks = pytest.importorskip("pettingzoo.test")
# It advises against the dict of observation and mask, which its own board games use.
pytestmark = pytest.mark.filterwarnings("ignore:Observation (is not|space for each)")


def follow(env, steps):
    """Play in step with the library, and return what each agent was paid."""
    env.reset(seed=1)
    rng, paid = random.Random(1), {}
    for agent in env.agent_iter(steps):
        state = env.game_state
        _seen, reward, terminated, truncated, info = env.last()
        assert (terminated, truncated) == (state.player == tablier.OVER, False)
        for other in env.agents:
            assert_shows(state, int(other[-1]), *env.observe(other).values())
        if terminated:
            assert info == {"reason": state.reason}
            paid[agent] = reward
            env.step(None)
            continue
        assert (agent, reward) == (f"player_{state.player}", 0)
        action = state.action(rng.choice(state.legal_moves()))
        env.step(action)
        assert_follows(state, action, env.game_state)
    return paid


@pytest.mark.parametrize("game", short_games(), ids=label)
def test_pettingzoo_accepts_it(game):
    checks.api_test(pettingzoo.env(game), num_cycles=60)
    checks.seed_test(lambda: pettingzoo.env(game), num_cycles=20)


@pytest.mark.parametrize("game", short_games(), ids=label)
def test_a_whole_game_agrees_with_the_library(game):
    env = pettingzoo.env(game)
    assert list(follow(env, 1000).values()) == pytest.approx(rewards(env.game_state))
    assert not env.agents


@pytest.mark.parametrize("game", all_games(), ids=label)
def test_every_option_agrees_with_the_library(game):
    env = pettingzoo.env(game)
    follow(env, 6)
    assert env.observation_space("player_0").contains(env.observe("player_0"))


def test_options_and_the_rules_version_are_named():
    env = pettingzoo.env("trifecta", size="grand")
    assert env.game == tablier.load("trifecta", size="grand")
    assert (str(env), env.metadata["rules_version"]) == ("tablier_trifecta_v1", 1)
    assert pettingzoo.env(env.game, LIMIT=30).game == tablier.load(
        "trifecta", size="grand", limit=30
    )


@pytest.mark.parametrize("seat", [0, 1])
def test_twin_deals_give_equal_observations(seat):
    seen = []
    for moves in twins(seat, seed=3, share=0.5):
        env = pettingzoo.env("turnstile", rounds=3)
        env.reset(options={"position": played(env.game.start(), " ".join(moves)).position})
        seen.append([np.append(*env.observe(f"player_{s}").values()) for s in (seat, 1 - seat)])
    assert np.array_equal(seen[0][0], seen[1][0])
    assert not np.array_equal(seen[0][1], seen[1][1])


@pytest.mark.parametrize("name", ["trifecta", "turnstile"])
def test_bots_take_seats_of_their_own(name):
    game = next(game for game in short_games() if game.name == name)
    assert "player_0" not in pettingzoo.env(game, opponents={0: "novice"}).possible_agents
    checks.api_test(pettingzoo.env(game, opponents={0: "novice:nodes=20"}), num_cycles=15)
    checks.seed_test(lambda: pettingzoo.env(game, opponents={0: "novice:nodes=20"}), num_cycles=5)


@pytest.mark.parametrize("action", [0, -1, 10**30, 1.0, None, "a2"])
def test_an_illegal_action_raises_and_changes_nothing(action):
    env = pettingzoo.env("tricala")
    env.reset()
    with pytest.raises(tablier.IllegalMove):
        env.step(action)
    assert env.game_state == env.game.start()


def test_each_reset_deals_anew_and_a_copy_plays_on_alike():
    env = pettingzoo.env("trictrac", opponents={1: "random"})
    env.reset(seed=1)
    copies = [env, copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    for each in copies * 5:
        each.step(each.last()[0]["action_mask"].argmax())
    assert len({each.game_state for each in copies}) == 1
    assert len({env.reset() or env.game_state for _ in range(9)}) > 3


def test_it_renders_as_text_and_as_a_picture(capsys):
    envs = [pettingzoo.env("tricala", render_mode=mode) for mode in ("ansi", "svg", "human")]
    for env in envs:
        env.reset()
    text = str(tablier.load("tricala").start())
    assert envs[0].render() == text
    assert ElementTree.fromstring(envs[1].render()).tag.endswith("svg")
    assert capsys.readouterr().out == text + "\n\n"


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"render_mode": "film"}, "one of ansi, human, rgb_array, svg"),
        ({"opponents": "club"}, "a dict of specs"),
        ({"opponents": {0: "club", 1: "club"}}, "for some seats"),
        ({"opponents": {2: "club"}}, "no seat 2"),
    ],
)
def test_bad_settings_get_one_message(settings, words):
    with pytest.raises(tablier.TablierError, match=words):
        pettingzoo.env("tricala", **settings)
