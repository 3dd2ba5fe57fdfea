"""What must hold in every registered game, under every option. `tablier check` asks the same."""

import random
import re

import pytest

import tablier
from tablier.checking import properties
from tablier.checking.lines import CheckedLine
from tablier.core import pages

from support.playing import any_options, label, played, random_game, some_states, variants

TOKEN = re.compile(r"[a-z0-9+._:=][a-z0-9+._:=-]*")
every_variant = pytest.mark.parametrize("game", variants(), ids=label)
every_game = pytest.mark.parametrize("game", [*map(tablier.load, tablier.names())], ids=label)


def whole_game(game, seed):
    return CheckedLine(*map(tuple, random_game(game, seed)))


def some_lines(game, count):
    """Return lines from all stages of random games, finished ones among them."""
    rng, found = random.Random(0), []
    while len(found) < count:
        line = whole_game(game, rng.random())
        plies = range(len(line.states))
        found += map(line.until, [0, plies[-1], *rng.sample(plies, min(len(plies), count // 2))])
    return found[:count]


def check_game(game, seed):
    line, rng = whole_game(game, seed), random.Random(seed)
    assert len(line.moves) <= game.max_length
    for state, token, following in zip(line.states, line.moves, line.states[1:], strict=False):
        twin = game.parse(state.position)
        assert twin.position == state.position
        assert (twin.player, twin.legal_moves()) == (state.player, state.legal_moves())
        assert twin.play(token.upper()) == following
        assert (state.winners, state.reason, state.scores) == (None, None, None)
    properties.games_end_properly(line, rng)
    properties.the_position_holds_the_whole_state(line, rng)
    end = line.state
    assert end.legal_moves() == []
    assert sum(end.scores) == pytest.approx(1)
    assert all(end.scores[seat] == max(end.scores) for seat in end.winners)
    assert game.verdict(end.board())


@every_variant
def test_games_end_and_every_position_reads_back(game):
    for seed in range(2):
        check_game(game, seed)


@pytest.mark.parametrize("name", tablier.names())
def test_options_combine(name):
    rng = random.Random(name)
    for seed in range(8):
        check_game(any_options(name, rng), seed)


@every_variant
@pytest.mark.parametrize(
    ("holds", "count"),
    [
        (properties.moves_have_one_token_and_one_id, 30),
        (properties.the_position_holds_the_whole_state, 20),
        (properties.a_state_survives_a_pickle, 20),
        (properties.other_moves_are_refused, 24),
        (properties.a_sample_agrees_with_the_view, 20),
        (properties.moves_keep_secrets, 20),
        (properties.observations_fill_their_shape, 30),
        (properties.the_quick_random_move_has_the_right_odds, 16),
        (properties.the_position_can_be_judged, 10),
    ],
    ids=lambda each: getattr(each, "__name__", ""),
)
def test_a_property_holds(game, holds, count):
    rng = random.Random(1)
    for line in some_lines(game, count):
        holds(line, rng)


@every_variant
def test_tokens_keep_to_the_usual_signs_and_lead_to_positions(game):
    rng = random.Random(1)
    for state in some_states(game, 30):
        legal = state.legal_moves()
        assert all(map(TOKEN.fullmatch, legal))
        for token in rng.sample(legal, min(len(legal), 10)):
            game.parse(state.play(token).position)


@every_variant
def test_a_damaged_position_is_refused_or_plays_on(game):
    rng, holds = random.Random(2), properties.a_damaged_position_is_refused_or_plays_on
    assert sum(holds(line, rng) for line in some_lines(game, 20)) > 100


@every_game
def test_a_damaged_view_is_refused_or_sampled(game):
    rng = random.Random(3)
    for line in some_lines(game, 20):
        properties.a_damaged_view_is_refused_or_sampled(line, rng)


@every_variant
def test_observations_tell_views_apart(game):
    by_observation = {}
    for state in some_states(game, 30):
        if state.player == 0:
            legal = state.legal_moves()
            assert by_observation.setdefault(state.observation(0), legal) == legal


@every_variant
def test_every_move_can_be_told_drawn_and_asked_for(game):
    line, rng = whole_game(game, 5), random.Random(5)
    for ply in range(min(len(line.states), 400)):
        properties.all_can_be_told_and_drawn(line.until(ply), rng)


@every_game
def test_every_diagram_in_the_pages_plays_through(game):
    assert game.page("rules")
    for name in pages.PAGES:
        for part in pages.parts(game, game.page(name) or ""):
            if isinstance(part, pages.Diagram):
                assert played(part.state, " ".join(part.play)).position
                assert part.caption.endswith((".", "?"))
