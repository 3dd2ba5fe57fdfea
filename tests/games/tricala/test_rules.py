"""What the cases leave out: conservation, sentences, loose spellings and the pages' claims."""

from itertools import pairwise

import pytest

import tablier

from support.playing import played, random_game

GAME = tablier.load("tricala")
SET_UP = "e5 f2 b1 c1 e1 f2 e3 d3 c3 f2 b2 e1 b2 d4 c2 c2 d4 e4"


def stones(state):
    """Return the letters of the stones in play, and the sum of the piles."""
    pits, _mover, piles, _quiet, sowing = state.position.split()
    hand = "" if sowing == "-" else sowing.split(":")[2]
    return [each for each in pits + hand if each.isalpha()], sum(map(int, piles.split(",")))


def turn_ends(state):
    for token in state.legal_moves():
        after = state.play(token)
        yield from [after] if after.position.endswith(" -") else turn_ends(after)


@pytest.mark.parametrize(("players", "each"), [(2, 9), (3, 9), (2, 3), (3, 6)])
def test_stones_are_conserved_and_never_change_colour(players, each):
    game = tablier.load("tricala", players=players, stones=each)
    for seed in range(10):
        states, _ = random_game(game, seed)
        for (before, _), (after, taken) in pairwise(map(stones, states[players * each :])):
            assert len(after) + taken == players * each
            assert all(after.count(colour) <= before.count(colour) for colour in "rst")


def test_a_resow_and_a_capture_are_told_in_order():
    state = GAME.parse("./.,./.,.,./r,r,.,s/.,.,.,.,./.,rr,.,.,sss,. r 5,5 0 -")
    assert state.describe("d1-d2", None) == [
        "Red lifts 1 stone from d1.",
        "A red stone falls in d2.",
        "Red picks up the 2 stones in d2 and sows on.",
        "Stones fall in d3 and d4.",
        "Red captures 2 stones in d4.",
    ]


def test_colours_are_named_only_until_a_resow():
    state = GAME.parse("./.,./.,.,./.,.,.,./.,.,.,.,ss/.,.,r,.,rr,. r 6,5 0 drop:f1-f2:rs:0")
    assert state.describe("s", None) == [
        "A silver stone falls in f2.",
        "A red stone falls in f3.",
        "Red picks up the 2 stones in f3 and sows on.",
        "Stones fall in f4 and f5.",
        "Red picks up the 3 stones in f5 and sows on.",
        "Stones fall in f6, e5 and d4.",
    ]


def test_a_seat_that_is_wiped_out_is_named():
    game = tablier.load("tricala", players=3, stones=3)
    state = game.parse("./.,./.,r,./.,.,s,./r,.,.,.,./.,.,tt,.,t,. r 0,1,2 0 -")
    assert state.describe("c2-d3", None)[-1] == "Silver has no stones left."


@pytest.mark.parametrize(
    ("text", "token"),
    [("C2 d3", "c2-d3"), ("c2d3", "c2-d3"), ("c2 to d3", "c2-d3"), (" Silver ", "s"), ("C2", "c2")],
)
def test_loose_spellings_become_tokens(text, token):
    assert GAME.normalise(text) == token


def test_play_takes_no_loose_spelling():
    with pytest.raises(tablier.IllegalMove) as refusal:
        played(GAME.start(), SET_UP).play("c2d3")
    assert refusal.value.code == "unknown-move"


@pytest.mark.parametrize(
    ("pit", "stops"), [("b1", True), ("c1", True), ("f3", True), ("f5", True), ("b2", False)]
)
def test_the_counters_to_guaranteed_victory_are_as_the_strategy_page_says(pit, stops):
    state = played(GAME.start(), f"c1 b1 b2 d2 d2 d2 d4 d4 f5 d3 d3 d3 f3 f3 e1 e3 e3 {pit}")
    assert all(end.winners != (0,) for end in turn_ends(state)) == stops
