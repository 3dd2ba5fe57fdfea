"""Games told by hand. With two seats, a lead is 65% and far behind is 20%."""

import pytest

import tablier
from tablier.lab.playtest.play.leads import Story, judged, story

from support.designing import EXAMPLES

FIRST, SECOND, DRAWN = (1.0, 0.0), (0.0, 1.0), (0.5, 0.5)


@pytest.mark.parametrize(
    ("firsts_chances", "scores", "expected"),
    [
        pytest.param([0.7, 0.8, 0.9, 0.9], FIRST, Story(0, False, 0), id="led-from-the-start"),
        pytest.param([0.5, 0.6, 0.7, 0.9], FIRST, Story(0, False, 0.5), id="pulled-away"),
        pytest.param([0.6, 0.4, 0.6, 0.4], FIRST, Story(0, False, 1), id="level-to-the-last"),
        pytest.param([0.7, 0.5, 0.7, 0.7], FIRST, Story(0, False, 0.5), id="lost-and-regained"),
        pytest.param([0.5, 0.3, 0.7, 0.9], FIRST, Story(1, False, 0.5), id="a-little-behind"),
        pytest.param([0.5, 0.2, 0.5, 0.9], FIRST, Story(1, True, 0.75), id="far-behind"),
        pytest.param([0.9, 0.9, 0.9, 0.9], SECOND, Story(1, True, 1), id="snatched"),
        pytest.param([0.7, 0.3, 0.7, 0.3], SECOND, Story(3, False, 0.75), id="to-and-fro"),
        pytest.param([0.7, 0.1, 0.5, 0.5], DRAWN, Story(1, None, None), id="drawn"),
    ],
)
def test_a_game_for_two(firsts_chances, scores, expected):
    trace = [(at / 4, (chance, 1 - chance)) for at, chance in enumerate(firsts_chances)]
    assert story(trace, scores) == expected


def test_with_three_seats_a_lead_is_53_and_far_behind_is_13():
    trace = [(0, (0.5, 0.3, 0.2)), (0.25, (0.3, 0.55, 0.15)), (0.5, (0.2, 0.2, 0.6))]
    assert story(trace, (0.0, 0.0, 1.0)) == Story(1, False, 0.5)
    trace[1] = 0.25, (0.35, 0.55, 0.1)
    assert story(trace, (0.0, 0.0, 1.0)).comeback
    assert story(trace, (0.5, 0.0, 0.5)) == Story(1, None, None)


def test_playouts_judge_a_game_with_no_evaluation():
    state = tablier.load(EXAMPLES / "tic_tac_toe.py").start()
    for move in ["a1", "a2", "b1", "c2", "b2", "b3", "a3", "c3"]:  # X has only c1, which wins
        state = state.play(move)
    assert judged(state.game, [state.board()], 1) == [(0, pytest.approx([1, 0]))]
