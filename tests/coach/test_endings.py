"""The rules that the coach explains as a game ends are those by which it ended."""

import pytest

import tablier

from support.playing import random_game
from support.tutoring import arising

LAST_COLOUR_LOSES = "./.,./.,.,./r,.,.,./.,s,.,.,./.,.,.,.,s,. r 7,8 0 -"
GOALS = {"captures", "corners"}
# By game: its options, and for each rule that tells of an ending, the endings that it fits.
FITTING = {
    "ticgotac": ({"size": 3}, {"line": {"line"}, "supply": set()}),
    "tricala": (
        {"players": 3, "stones": 3, "quiet": 10},
        {
            "goal": GOALS,
            "goals-first": {"captures"},
            "corner": {"corners"},
            "few": {"corners"},
            "out": set(),
            "last-colour": {"last-colour"},
            "quiet": {"quiet-limit"},
            "tie": {"tie", "tie-break"},
        },
    ),
    "trifecta": (
        {"limit": 50},
        {"keep": {"keep-taken"}, "gate": {"keep-taken"}, "out": {"last-standing"}, "quiet": set()},
    ),
    "turnstile": ({"rounds": 6}, {"goal": {"out-of-cards"}, "short": set(), "limit": set()}),
}


@pytest.mark.parametrize("name", FITTING)
def test_a_tip_fits_the_ending(name):
    (options, fitting), reasons = FITTING[name], set()
    for seed in range(40):
        states, moves = random_game(tablier.load(name, **options), seed)
        reasons.add(reason := states[-1].reason)
        for rule in arising(states[0], moves) & fitting.keys():
            assert reason in fitting[rule], rule
    assert len(reasons) > 1


def test_the_last_colour_is_not_said_to_win_as_it_loses():
    game = tablier.load("tricala")
    start = game.parse(LAST_COLOUR_LOSES)
    assert start.play("d1-e2").winners == (0,)
    tips = [game.tutor().rules[rule] for rule in arising(start, ["d1-e2"])]
    assert not any("last colour" in tip for tip in tips)
    assert any(tip.startswith("The two goals come first") for tip in tips)
    assert "The two goals come first" in game.page("rules")
