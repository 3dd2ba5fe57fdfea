"""Rollouts agree with what can be worked out exactly."""

from dataclasses import replace

import pytest

import tablier
from tablier.bots import learned
from tablier.bots.rollouts import Roller
from tablier.core.rng import Rng

from support.playing import random_game

GAME = tablier.load("trictrac", holes=1)


def a_play():
    return next(each for each in random_game(GAME, 1)[0][8:] if each.player >= 0)


def test_taking_the_luck_off_keeps_the_mean_and_leaves_far_less_noise():
    state = a_play()
    (found,) = tablier.rollout(state, state.legal_moves()[:1], trials=40, seed=1)
    search, rng, wins = Roller(learned.shipped(GAME), state.board())._search, Rng(2), 0
    for _trial in range(1500):
        board = state.play(found.move).board()
        while board.player != tablier.OVER:
            board = board.after(
                board.random_action(rng) if board.player < 0 else search.best(board)
            )
        wins += board.winners >> state.player & 1
    assert found.chance == pytest.approx(
        wins / 1500, abs=0.04
    )  # three deviations of the plain mean
    assert 0 < found.margin < 0.5 * 1.96 / 40**0.5 / 4


def test_one_roll_with_its_luck_off_is_the_mean_over_all_rolls():
    state = a_play()
    found = tablier.rollout(state, trials=16, rolls=1, seed=1)
    strategy = learned.shipped(GAME)
    roller = Roller(strategy, state.board())
    for each in found:
        exact = roller._search.value(state.action(each.move), 2)[state.player]
        assert (each.chance, each.margin) == pytest.approx((exact, 0), abs=1e-3)
        assert each.loss == pytest.approx(found[0].chance - each.chance)


def test_the_moves_share_their_dice_and_a_seed_repeats():
    state, settings = a_play(), {"trials": 16, "rolls": 4, "seed": 1}
    found = tablier.rollout(state, **settings)
    (alone,) = tablier.rollout(state, found[1].move, **settings)
    assert len(found) == 4 and alone == replace(found[1], loss=0, loss_margin=0)


@pytest.mark.parametrize(
    ("state", "settings", "words"),
    [
        (tablier.load("ticgotac").start, {}, "need a game with dice"),
        (tablier.load("turnstile").start, {}, "nothing hidden"),
        (GAME.start, {}, "needs a seat"),
        (a_play, {"trials": 1}, "trials is a whole number from 16"),
        (a_play, {"rolls": "many"}, "rolls is a whole number"),
        (a_play, {"moves": ["hold"]}, "First play the dice"),
    ],
)
def test_what_cannot_be_rolled_out_gets_one_message(state, settings, words):
    with pytest.raises(tablier.TablierError, match=f"(?i){words}"):
        tablier.rollout(state(), **settings)
