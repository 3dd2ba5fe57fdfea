"""Rewards in games of teams, of points and for one."""

import numpy as np
import pytest

import tablier
from tablier.adapters import batch, gymnasium, openspiel, pettingzoo

from support.small_games import TOGETHER, small_game

pyspiel = pytest.importorskip("pyspiel")


@pytest.mark.parametrize(
    ("name", "more", "paid", "utility"),
    [
        ("nim", "", {(1, -1, 1, -1), (-1, 1, -1, 1)}, "ZERO_SUM"),
        ("fuse", TOGETHER, {(1, 1), (0, 0)}, "IDENTICAL"),
        ("gamble", "", {(2, 1), (40, 1), (-2.5, 1)}, "GENERAL_SUM"),
        ("tricks", "goal = 'points'", {(2, 0, 2, 0), (1, 1, 1, 1), (0, 2, 0, 2)}, "CONSTANT_SUM"),
        ("throws", "goal = 'fewest points'", {(-die,) for die in range(1, 7)}, "IDENTICAL"),
    ],
)
def test_every_adapter_pays_alike(tmp_path, name, more, paid, utility):
    game = tablier.load(small_game(tmp_path, name, more))
    games, seen = batch.make(game, 16, seed=1), set()
    games.reset()
    for _step in range(40):
        step = games.step(games.random_actions())
        seen |= {tuple(row) for row in step.rewards[step.done].tolist()}
    assert seen == paid

    table, totals = pettingzoo.env(game), {}
    table.reset(seed=1)
    for agent in table.agent_iter():
        shown, totals[agent], over, _cut, _info = table.last()
        table.step(None if over else int(np.argmax(shown["action_mask"])))
    assert tuple(totals[agent] for agent in table.possible_agents) in paid

    spiel = pyspiel.load_game(*openspiel.register(game))
    assert spiel.get_type().utility.name == utility
    pyspiel.random_sim_test(spiel, num_sims=2, serialize=False, verbose=False)


def test_an_illegal_action_pays_less_than_any_points(tmp_path):
    alone = gymnasium.env(small_game(tmp_path, "throws"), bonus=-50)
    alone.reset(seed=1)
    assert alone.step(alone.action_space.n - 1)[1] < 1 - 50


def test_a_negative_option_is_not_taken_for_a_word(tmp_path):
    path = small_game(tmp_path, "coins", "mixed = tablier.option('off', ['off', -2, -1, 0])")
    [name] = openspiel.register(path)
    for parameter, value in (-1, -1), (-3, "off"):
        assert pyspiel.load_game(name, {"mixed": parameter}).game.options["mixed"] == value
