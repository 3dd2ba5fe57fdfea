"""What drawing remembers never changes a frame, and never carries a card to another screen."""

import gc
import random
from dataclasses import replace
from functools import _lru_cache_wrapper
from itertools import product

import pytest

import tablier
from tablier.app.model import setups
from tablier.app.model.match import begun
from tablier.app.views import painters
from tablier.app.views.frames import Framer, ScreenMessage
from tablier.core.language import speaking

from support.playing import random_game
from support.serving import SHORT
from support.twins import twins


def match_of(game, moves):
    return replace(begun(setups.checked(game, ["human"] * game.seats, (), {})), id="").after(moves)


def frame(match, seats, language="en", name="", tall=False, all_seeing=False):
    match = replace(match, setup=match.setup.renamed(0, name))
    look = ScreenMessage(tall=tall, since=max(match.ply - 2, 0))
    with speaking(language):
        return Framer(seats, look, held=seats, all_seeing=all_seeing).frame(match)


@pytest.mark.parametrize("name", SHORT)
def test_a_frame_is_the_same_whatever_was_drawn_before_it(name):
    game = tablier.load(name, **SHORT[name])
    states, moves = random_game(game, 2)
    turns = [ply for ply, state in enumerate(states) if state.player >= 0]
    match = match_of(game, moves[: turns[len(turns) * 2 // 3]])
    screens = [*product(([0], [1], []), ("en", "fr"), ("", "Ada"))]
    screens += [([0], "en", "", True), ([0], "en", "", False, True)]
    random.Random(0).shuffle(screens)
    together = [frame(match, *screen) for screen in screens]
    caches = [each for each in gc.get_objects() if type(each) is _lru_cache_wrapper]
    bounded = [c for c in caches if c.__module__.startswith("tablier") and c.cache_info().maxsize]
    for screen, drawn in zip(screens, together, strict=True):
        painters._recent.clear()
        for cache in bounded:
            cache.cache_clear()
        assert frame(match, *screen) == drawn, screen


@pytest.mark.parametrize(("seat", "seed", "share"), [(0, 2, 0.3), (1, 4, 0.8)])
def test_twin_deals_look_alike_just_after_their_cards_were_drawn_for_others(seat, seed, share):
    game, seen = tablier.load("turnstile", rounds=3), []
    for moves in twins(seat, seed, share):
        match = match_of(game, moves)
        secrets = frame(match, [seat], all_seeing=True), frame(match, [1 - seat])
        seen.append((secrets, frame(match, [seat]), frame(match, [])))
    assert seen[0][0] != seen[1][0]
    assert seen[0][1:] == seen[1][1:]


@pytest.mark.parametrize("options", [{}, {"flip": "before-meld", "discards": "up"}])
def test_a_masked_board_depends_on_the_view_alone(options):
    game = tablier.load("turnstile", rounds=3, **options)
    for state, seat in product(random_game(game, 1)[0], (0, 1, None)):
        masked, view = game.masked(state.board(), seat), state.view(seat)
        assert game.write_view(masked, seat) == view
        assert game.write(masked) == game.write(game.masked(game.read_view(view, seat), seat))
