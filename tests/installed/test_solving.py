"""The solver on the plug-in, which has no evaluation."""

from functools import cache

import tablier
from tablier.search.parts.budget import Budget
from tablier.search.proving.solver import solve

from support.playing import random_game


@cache
def value(state):
    """Return the mover's result, from -1 to 1, by looking at everything."""
    results = []
    for token in state.legal_moves():
        after = state.play(token)
        results.append(-value(after) if after.winners is None else len(after.winners))
    return max(results)


def test_late_connect_four_agrees_with_minimax():
    games = (random_game(tablier.load("connect_four"), seed)[0] for seed in range(400))
    late = [states[32] for states in games if len(states) > 33]
    assert len(late) > 10
    for state in late:
        proof = solve(state, Budget(1_000_000), 8_000_000)
        assert proof.value == ("draw", "win", "loss")[value(state)]
