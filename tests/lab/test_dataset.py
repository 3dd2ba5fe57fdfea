"""`tablier selfplay` writes what the library would show."""

import json

import numpy as np
import pytest

import tablier

from support.adapting import assert_shows, rewards
from support.processes import run

SMALL = ["ticgotac", "master:nodes=200", "-o", "size=3", "--games", 6, "--seed", 1]


def written(path, *words):
    done = run("selfplay", *words, "--out", path)
    assert done.returncode == 0, done.stderr
    return dict(np.load(path))


def test_each_row_is_a_position_with_the_searchs_chances_and_the_result(tmp_path):
    found = written(tmp_path / "games.npz", *SMALL, "--random-plies", 0, "--jobs", 1)
    game, about = tablier.load("ticgotac", size=3), json.loads(str(found["about"]))
    assert (about["format"], about["options"], about["seed"]) == (1, game.options, 1)
    for number in range(6):
        rows, state = np.flatnonzero(found["games"] == number), game.start()
        for row in rows:
            assert_shows(
                state, found["players"][row], found["observations"][row], found["masks"][row]
            )
            state = state.play(state.move(found["actions"][row]))
        assert state.winners is not None and (found["results"][rows] == rewards(state)).all()
        assert not state.winners or found["chances"][rows[-1], found["actions"][rows[-1]]] > 0.99
    chances, played = found["chances"], np.arange(len(found["actions"]))
    assert not chances[~found["masks"]].any()
    assert (chances[played, found["actions"]] > chances.max(1) - 0.1).mean() > 0.9


def test_the_jobs_a_cluster_and_a_journal_change_nothing(tmp_path, scheduler):
    journal = ["--journal", tmp_path / "kept"]
    places = ["--jobs", 1, *journal], ["--jobs", 2], ["--cluster", scheduler], journal
    first, *others = (written(tmp_path / "games.npz", *SMALL, *each) for each in places)
    assert all(np.array_equal(first[name], each[name]) for each in others for name in first)
    assert len([*tmp_path.glob("games.npz.*.bak")]) == 3


@pytest.mark.parametrize(("bot", "weighs"), [("novice", True), ("mcts", True), ("random", False)])
def test_chances_moves_get_no_row_and_a_bot_may_weigh_nothing(tmp_path, bot, weighs):
    words = "turnstile", bot, "-o", "rounds=1", "--games", 2, "--seed", 1, "--jobs", 1
    found = written(tmp_path / "cards.npz", *words)
    assert found["players"][:6].tolist() == [0, 0, 0, 1, 1, 1]
    assert set(np.isnan(found["chances"][found["masks"]])) == {not weighs}


@pytest.mark.parametrize(
    ("out", "words"), [("no/such.npz", "Cannot write"), ("a.py", "Python file")]
)
def test_a_bad_place_is_refused_before_any_game(tmp_path, out, words):
    done = run("selfplay", "trictrac", "master", "--out", tmp_path / out, "--jobs", 1)
    assert (done.returncode, words in done.stderr.decode()) == (2, True)
    assert not [*tmp_path.glob("*.py")]
