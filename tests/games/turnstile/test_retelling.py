"""A retold game is legal, and its seat sees in it exactly what it saw in the true one."""

from collections import Counter

import pytest

import tablier

from support.playing import random_game, random_token


def record(game, actions, seat):
    state, moves, views = game.start(), [], []
    for action in actions:
        token = state.move(action)
        moves.append(state.seen(token, seat))
        state = state.play(token)
        views.append(state.view(seat))
    return state, moves, views


def actions_of(game, seed, folding):
    def pick(state, rng):
        legal = state.legal_moves()
        if "fold" in legal:
            return "fold" if rng.random() < folding else rng.choice(legal[:-1])
        return random_token(state, rng)

    states, moves = random_game(game, seed, pick)
    return [state.action(token) for state, token in zip(states, moves, strict=False)]


@pytest.mark.parametrize("folding", [0.05, 0.7])
@pytest.mark.parametrize("options", [{}, {"flip": "before-meld", "discards": "up"}])
def test_a_seat_cannot_tell_a_retold_game_from_its_own(options, folding):
    game = tablier.load("turnstile", rounds=8, **options)
    for seat in (0, 1):
        actions = actions_of(game, seat, folding)
        _state, moves, views = record(game, actions, seat)
        for ply in (0, 9, 37, len(moves) // 2, len(moves)):
            retold = game.retell(moves[:ply], views[:ply], seat, ply)
            assert record(game, retold, seat)[1:] == (moves[:ply], views[:ply])
        assert retold != actions


def test_each_unseen_card_is_as_likely_in_the_first_hand_of_the_rival():
    game = tablier.load("turnstile")
    _state, moves, views = record(game, actions_of(game, 1, 0.5)[:42], 0)
    counts = Counter(
        card for seed in range(550) for card in game.retell(moves, views, 0, seed)[34:]
    )
    assert len(counts) == 44  # eight of them each time, so 100 each, give or take 9
    assert min(counts.values()) > 65 and max(counts.values()) < 135
