import weakref
from collections import Counter

import numpy as np
import pytest

import tablier
from tablier.adapters import batch

from support.adapting import all_games, assert_follows, assert_shows, rewards, short_games
from support.designing import stones
from support.playing import label


def run(envs, steps):
    return [envs.reset(), *(envs.step(envs.random_actions()) for _ in range(steps))]


def same(these, those):
    return all(
        np.array_equal(one, other)
        for this, that in zip(these, those, strict=True)
        for one, other in zip(this, that, strict=True)
    )


def follow(game, steps):
    """Play in step with the library, and return how many games ended."""
    envs = batch.make(game, 2, seed=1)
    step, ended = envs.reset(), 0
    for _ in range(steps):
        states, actions = [envs.state(row) for row in range(2)], envs.random_actions()
        for row, state in enumerate(states):
            assert step.players[row] == state.player
            assert_shows(state, state.player, step.observations[row], step.masks[row])
        step = envs.step(actions)
        for row, state in enumerate(states):
            after = state.play(state.move(actions[row]))
            if not step.done[row]:
                assert not step.rewards[row].any()
                assert_follows(state, actions[row], envs.state(row))
            elif after.player != tablier.CHANCE:
                assert after.player == tablier.OVER
                assert step.rewards[row] == pytest.approx(rewards(after))
                assert game.chance_actions or envs.state(row) == game.start()
        ended += step.done.sum()
    return ended


@pytest.mark.parametrize("game", short_games(), ids=label)
def test_whole_games_agree_with_the_library(game):
    assert follow(game, 90)


@pytest.mark.parametrize("game", all_games(), ids=label)
def test_every_option_agrees_with_the_library(game):
    follow(game, 6)


@pytest.mark.parametrize("opponents", [None, "random", "mcts:simulations=2"])
@pytest.mark.parametrize("game", short_games(), ids=label)
def test_the_seed_decides_all_whatever_the_threads(game, opponents):
    steps = 40 if opponents in (None, "random") else 4

    def steps_of(seed, threads):
        return run(batch.make(game, 5, seed=seed, threads=threads, opponents=opponents), steps)

    assert same(steps_of(1, 1), steps_of(1, 3))
    assert not same(steps_of(1, 1), steps_of(2, 1))


def test_a_reset_deals_anew_unless_it_is_given_the_seed():
    envs = batch.make("turnstile", 4, seed=7)
    first, second = envs.reset(), envs.reset()
    assert not same([first], [second])
    assert same([first], [envs.reset(seed=7)])
    assert len({each.tobytes() for each in first.observations}) == 4


def test_the_dice_have_their_true_odds():
    envs = batch.make("trictrac", 3600, seed=1)
    dice = envs.reset().observations[:, 265:277].reshape(-1, 2, 6).argmax(2)
    assert 520 < (dice[:, 0] == dice[:, 1]).sum() < 680  # one in six is 600, give or take 22


def test_random_actions_are_even():
    envs = batch.make("trifecta", 8000, seed=1)
    legal = np.flatnonzero(envs.reset().masks[0])
    counts, mean = Counter(envs.random_actions()), 8000 / len(legal)
    assert sorted(counts) == list(legal)
    assert all(abs(count - mean) < 4.5 * mean**0.5 for count in counts.values())


@pytest.mark.parametrize("opponents", [None, "novice"])
@pytest.mark.parametrize("wrong", [0, -1, 150, 2**32 + 1, 2**62])
def test_an_illegal_action_moves_no_game(wrong, opponents):
    envs, twin = (batch.make("tricala", 4, seed=1, threads=2, opponents=opponents) for _ in "ab")
    step, _same = envs.reset(), twin.reset()
    legal = step.masks.argmax(1)
    step.masks[:] = True  # the caller's copy decides nothing
    with pytest.raises(tablier.IllegalMove, match=f"Action {wrong} is not legal in row 3"):
        envs.step([*legal[:3], wrong])
    assert same([envs.step(legal)], [twin.step(legal)])


@pytest.mark.parametrize("actions", [[1], [1.0, 1.0], [True, True], [[1], [1, 2]], None, "ab", 1])
def test_actions_are_one_whole_number_for_each_game(actions):
    envs = batch.make("tricala", 2)
    envs.reset()
    with pytest.raises(tablier.TablierError, match="Give 2 whole numbers"):
        envs.step(actions)
    assert not envs.step(np.array([1, 0, 1], np.uint8)[::2]).done.any()


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"count": 0}, "count is a whole number from 1"),
        ({"count": 10**9}, "count is a whole number from 1"),
        ({"threads": 0}, "threads is a whole number from 1"),
        ({"seed": "one"}, "A seed is a whole number"),
        ({"seat": 0}, "name its opponents"),
        ({"seat": 2, "opponents": "random"}, "no seat 2"),
        ({"opponents": ["random", "random"]}, "a list of 1"),
        ({"opponents": [5]}, "no bot 5"),
        ({"opponents": "wizard"}, "no bot 'wizard'"),
        ({"colour": "red"}, "no option 'colour'"),
    ],
)
def test_bad_settings_get_one_message(settings, words):
    with pytest.raises(tablier.TablierError, match=words):
        batch.make("tricala", **{"count": 2} | settings)


def test_nothing_steps_before_a_reset():
    with pytest.raises(tablier.TablierError, match=r"Call reset\(\) first"):
        batch.make("tricala", 1).step([1])


def test_no_later_step_changes_an_array_or_a_view_of_it():
    envs = batch.make("ticgotac", 8, seed=1)
    envs.reset()
    kept = []
    for number in range(30):
        step = envs.step(envs.random_actions())
        if number % 3:
            views = step.observations[2:, 0].T, memoryview(step.masks[1])
            kept += [(view, np.array(view)) for view in views]
    assert all(np.array_equal(view, copy) for view, copy in kept)


def test_arrays_that_nobody_holds_are_used_again():
    envs = batch.make("ticgotac", 8, seed=1)
    memory = weakref.ref(envs.reset().observations.base.base.obj)
    assert envs.step(envs.random_actions()).observations.base.base.obj is memory()


@pytest.mark.parametrize("opponents", ["random", ["random", "novice"]])
def test_against_opponents_each_row_keeps_its_seat(opponents):
    envs = batch.make("tricala", 6, seed=1, opponents=opponents, players=3, stones=3, quiet=10)
    steps = run(envs, 25)
    assert all(step.players.tolist() == [0, 1, 2, 0, 1, 2] for step in steps)
    assert np.sum([step.done for step in steps], axis=0).all()
    assert_shows(envs.state(4), 1, steps[-1].observations[4], steps[-1].masks[4])


def test_a_level_beats_random_actions():
    steps = run(batch.make("ticgotac", 6, seed=1, opponents="club:nodes=300", seat=1, size=4), 12)
    results = np.concatenate([step.rewards[step.done, 1] for step in steps])
    assert len(results) >= 6 and results.mean() < -0.7


def test_a_fault_in_a_file_is_raised_and_the_batch_waits_for_a_reset(tmp_path):
    path = stones(tmp_path, "def play(self, move): self.take(move); 1 / len(tablier.__doc__)")
    envs = batch.make(path, 3, seed=1)
    envs.reset()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tablier, "__doc__", "")
        with pytest.raises(tablier.TablierError, match=r"stones\.py, line 14: ZeroDivisionError"):
            run(envs, 9)
    with pytest.raises(tablier.TablierError, match=r"Call reset\(\) first"):
        envs.random_actions()
    assert any(step.done.any() for step in run(envs, 9))


@pytest.mark.parametrize("opponents", ["random", "novice"])
def test_a_seat_that_never_moves_is_refused(opponents, tmp_path):
    path = stones(tmp_path, "def play(self, move): self.finish(0)")
    with pytest.raises(tablier.TablierError, match="ended before your seat had a move"):
        batch.make(path, 1, opponents=opponents, seat=1).reset()
