"""A game's rules, action ids and observations change only with its `rules_version`.

The digests only detect change. Never edit one: raise the game's version, and add a line.
"""

import hashlib
import random
import struct

import pytest

import tablier

DIGESTS = {
    ("ticgotac", 1): "318a8186e93ad738",
    ("tricala", 1): "ee06fc64fdcb8419",
    ("trictrac", 1): "7e0e60ea2e418d4b",
    ("trifecta", 1): "47a85a1844cb5063",
    ("turnstile", 1): "998088b4bc4dd659",
}


def playthrough(game, rng, moves):
    """Yield all that a researcher's program sees of some random play. No text is part of it."""
    yield repr((game.seats, game.actions, game.chance_actions, game.observation_shape)).encode()
    state = game.start()
    for _ in range(moves):
        actions = [state.action(token) for token in state.legal_moves()]
        odds = [chance for _token, chance in state.chances()]
        yield repr((state.player, actions, odds, state.scores)).encode()
        seen = state.observation(int(rng.random() * game.seats))
        yield struct.pack(f"<{len(seen)}f", *seen)
        if actions:  # Python keeps only `random()` the same for ever
            state = state.play(state.move(actions[int(rng.random() * len(actions))]))
        else:
            state = game.start()


# Fixed, so that a new option changes no digest.
OTHER_OPTIONS = {
    "ticgotac": {"size": 4, "board": "lattice", "line": "path", "supply": 6, "tiebreak": "none"},
    "tricala": {"players": 3, "stones": 6, "tiebreak": "board", "quiet": 10},
    "trictrac": {
        "holes": 2,
        "marking": "manual",
        "opening": "keep",
        "contre": "on",
        "exit": "strict",
    },
    "trifecta": {"size": "grand", "storm": "arrival", "surround": 2, "limit": 30},
    "turnstile": {"rounds": 3, "flip": "before-meld", "discards": "up"},
}


@pytest.mark.parametrize("name", OTHER_OPTIONS)
def test_play_changes_only_with_the_rules_version(name):
    digest, rng = hashlib.sha256(), random.Random(1)
    for options, moves in (({}, 1000), (OTHER_OPTIONS[name], 300)):
        for part in playthrough(tablier.load(name, **options), rng, moves):
            digest.update(part)
    assert digest.hexdigest()[:16] == DIGESTS.get((name, tablier.load(name).rules_version))
