"""Games for the adapters' tests, and what the library says that an adapter must show."""

import numpy as np

import tablier

from support.designing import EXAMPLES
from support.playing import variants
from support.serving import SHORT

FILES = {
    "pig.py": {"seats": 3, "target": 10},
    "sealed_bids.py": {},
    "ticgotac_edge_start.py": {"size": 3},
}


def short_games():
    """Return each installed game, and some from files, under options that end them soon."""
    games = [tablier.load(name, **SHORT.get(name, {})) for name in tablier.names()]
    return games + [tablier.load(EXAMPLES / name, **options) for name, options in FILES.items()]


def all_games():
    """Return those, and every game with each option changed in turn."""
    return list(dict.fromkeys([*short_games(), *variants()]))


def assert_shows(state, seat, observation, mask):
    assert observation.dtype == np.float32
    assert observation.shape == state.game.observation_shape
    assert np.array_equal(observation.ravel(), np.float32(state.observation(seat)))
    legal = state.legal_moves() if state.player == seat else []
    assert mask.shape == (state.game.actions,)
    assert np.flatnonzero(mask).tolist() == [state.action(token) for token in legal]


def rewards(state):
    seats = state.game.seats
    return [(seats * score - 1) / (seats - 1) for score in state.scores or [1 / seats] * seats]


def assert_follows(before, action, after):
    """The library must reach `after` by the action, and then only by chance's moves."""
    state = before.play(before.move(action))
    if state.player != tablier.CHANCE:
        assert after == state
    elif not state.game.hidden:  # a deal has too many outcomes to list
        assert after in _settled(state, 3)
    assert after.player != tablier.CHANCE


def _settled(state, depth):
    if state.player != tablier.CHANCE:
        yield state
    elif depth:
        for token in state.legal_moves():
            yield from _settled(state.play(token), depth - 1)
