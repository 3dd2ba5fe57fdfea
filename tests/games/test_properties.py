"""What must hold in every registered game, under every option."""

import math
import pickle
import random
import re
from collections import Counter

import pytest

import tablier
from tablier.core import pages
from tablier.core.rng import Rng

from support.playing import any_options, damaged, label, played, random_game, some_states, variants

TOKEN = re.compile(r"[a-z0-9+._:=][a-z0-9+._:=-]*")
every_variant = pytest.mark.parametrize("game", variants(), ids=label)
every_game = pytest.mark.parametrize("game", [*map(tablier.load, tablier.names())], ids=label)


def facts(state):
    seats = range(state.game.seats)
    return (
        (state.player, state.legal_moves(), state.chances(), state.winners, state.reason),
        [state.observation(seat) for seat in seats],
    )


def check_game(game, seed):
    states, moves = random_game(game, seed)
    assert len(moves) <= game.max_length
    for state, token, following in zip(states, moves, states[1:], strict=False):
        twin = game.parse(state.position)
        assert twin.position == state.position
        assert (twin.player, twin.legal_moves()) == (state.player, state.legal_moves())
        assert twin.play(token.upper()) == following
        assert (state.winners, state.reason, state.scores) == (None, None, None)
    end = states[-1]
    assert facts(game.parse(end.position)) == facts(end)
    assert end.legal_moves() == []
    assert end.reason in game.reasons
    assert sum(end.scores) == pytest.approx(1)
    assert all(end.scores[seat] == max(end.scores) for seat in end.winners)
    assert game.verdict(end.board())


@every_variant
def test_games_end_and_the_position_holds_the_whole_state(game):
    for seed in range(2):
        check_game(game, seed)


@pytest.mark.parametrize("name", tablier.names())
def test_options_combine(name):
    rng = random.Random(name)
    for seed in range(8):
        check_game(any_options(name, rng), seed)


@every_variant
def test_a_state_survives_a_pickle(game):
    for state in some_states(game, 20):
        twin = pickle.loads(pickle.dumps(state))
        assert {twin} == {state}
        assert facts(twin) == facts(state)


@every_variant
def test_each_legal_move_has_one_token_and_one_action_id(game):
    for state in some_states(game, 30):
        tokens = state.legal_moves()
        actions = [state.action(token) for token in tokens]
        limit = game.chance_actions if state.player == tablier.CHANCE else game.actions
        assert actions == state.board().actions() == sorted(set(actions))
        assert all(0 <= action < limit for action in actions)
        assert all(map(TOKEN.fullmatch, tokens))
        assert [state.move(action) for action in actions] == tokens
        assert state.perft(1) == len(tokens)
        assert bool(tokens) == (state.player != tablier.OVER)


@every_variant
def test_listed_moves_are_accepted_and_all_others_refused(game):
    rng = random.Random(1)
    states = some_states(game, 24)
    pool = sorted({token for state in states for token in state.legal_moves()})
    for state in states:
        before, legal = state.position, state.legal_moves()
        for token in rng.sample(legal, min(len(legal), 10)):
            game.parse(state.play(token).position)
        tries = rng.choices(pool, k=20) + [
            damaged(t, rng) for t in rng.choices(legal or pool, k=20)
        ]
        for token in [*(token for token in tries if token not in legal), "", None, 7]:
            with pytest.raises(tablier.IllegalMove) as caught:
                state.play(token)
            assert re.fullmatch(r"[a-z]+(-[a-z]+)*", caught.value.code)
            assert str(caught.value).endswith(".")
            if state.player == tablier.OVER and token in pool:
                assert caught.value.code == "game-over"
        assert game.write(state.board()) == before


@every_variant
def test_a_damaged_position_is_refused_or_plays_on(game):
    rng, refused = random.Random(2), 0
    for state in some_states(game, 20):
        for _ in range(25):
            text = damaged(state.position, rng)
            try:
                other = game.parse(text)
            except tablier.InvalidPosition:
                refused += 1
                continue
            assert other.position == text
            for _ in range(20):
                assert str(other)
                if other.player != tablier.OVER:
                    other = game.parse(other.play(rng.choice(other.legal_moves())).position)
    assert refused > 100


@every_variant
def test_a_sample_agrees_with_the_view(game):
    for number, state in enumerate(some_states(game, 20)):
        seat = number % game.seats
        world = game.sample(state.view(seat), seat, seed=number)
        assert (
            world == game.parse(world.position) == game.sample(state.view(seat), seat, seed=number)
        )
        assert world.view(seat) == state.view(seat)
        assert world.observation(seat) == state.observation(seat)
        assert world.diagram([seat]) == state.diagram([seat])
        assert (world.player, world.winners) == (state.player, state.winners)
        assert game.hidden or world == state
        if state.player == seat:
            assert world.legal_moves() == state.legal_moves()


@every_game
def test_a_damaged_view_is_refused_or_sampled(game):
    rng = random.Random(3)
    for state in some_states(game, 20):
        for _ in range(25):
            view = damaged(state.view(0), rng)
            try:
                world = game.sample(view, 0, seed=1)
            except tablier.InvalidPosition:
                continue
            assert game.parse(world.position).view(0) == view


@every_variant
def test_observations_fill_their_shape_and_tell_views_apart(game):
    by_observation = {}
    for state in some_states(game, 30):
        numbers = state.observation(0)
        assert len(numbers) == math.prod(game.observation_shape)
        assert 0 <= min(numbers) <= max(numbers) <= 1
        if state.player == 0:
            assert by_observation.setdefault(numbers, state.legal_moves()) == state.legal_moves()


@every_variant
def test_the_quick_random_move_has_the_right_odds(game):
    rng = Rng(4)
    for state in some_states(game, 16):
        tokens = state.legal_moves()
        if not tokens:
            continue
        odds = dict(state.chances()) or dict.fromkeys(tokens, 1 / len(tokens))
        assert sum(odds.values()) == pytest.approx(1)
        board, draws = state.board(), 100 * len(tokens)
        counts = Counter(board.random_action(rng) for _ in range(draws))
        assert sorted(counts) == board.actions()
        chi_squared = sum(
            (counts[state.action(token)] - draws * p) ** 2 / (draws * p)
            for token, p in odds.items()
        )
        assert chi_squared < len(tokens) + 6 * math.sqrt(2 * len(tokens)) + 6


@every_variant
def test_every_move_can_be_told_drawn_and_asked_for(game):
    states, moves = random_game(game, 5)
    told = []
    for ply, token in list(enumerate(moves))[:400]:
        state = states[ply]
        assert game.normalise(f" {token.upper()} ") == token
        told += state.describe(token, ply % game.seats, states[:ply])
        told += state.describe(token, None)
        if state.player >= 0:
            assert state.seen(token, state.player) == token
            assert state.describe(token, state.player, states[:ply])
            told.append(game.prompt(state.board()))
        assert max(map(len, str(state).splitlines())) <= 80
    assert not [sentence for sentence in told if "{" in sentence or not sentence.strip()]


@every_game
def test_every_diagram_in_the_pages_plays_through(game):
    assert game.page("rules")
    for name in pages.PAGES:
        for part in pages.parts(game, game.page(name) or ""):
            if isinstance(part, pages.Diagram):
                assert played(part.state, " ".join(part.play)).position
                assert part.caption.endswith((".", "?"))
