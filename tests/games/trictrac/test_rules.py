"""The rules that the cases leave out, each from a small position."""

import pytest

import tablier

from support.cases import refusal_code
from support.playing import played

GAIN_AND_GIFT = "7:2,8:2,9:3,10:3,11:3,12:2 1:1,4:2,5:1,6:1,8:2,9:2,10:2,11:2,12:2"


def before_roll(sides, scores="0:0 0:0", **options):
    return tablier.load("trictrac", **options).parse(f"{sides} {scores} 0 roll - 33 0")


def scores(state):
    return " ".join(state.position.split()[2:4])


def test_the_worked_game_scores_roll_by_roll():
    state = tablier.load("trictrac").start()
    for moves, expected in [
        ("o52 65 1-6.1-7 43 1-4.1-5 65 6-12.7-12 64 1-5.1-7", "0:0 0:0"),
        ("61 1-2.1-7", "0:6b 0:0"),
        ("65 1-6.1-7", "0:6 0:2b"),
        ("66 go", "1:0 0:0"),
    ]:
        state = played(state, moves)
        assert scores(state) == expected
    assert state.position == "1:15 1:15 1:0 0:0 0 roll - 00 0"


def test_a_doublet_is_half_as_likely_as_another_roll():
    chances = dict(before_roll("1:15 1:15").chances())
    assert (len(chances), chances["33"], chances["32"]) == (21, 1 / 36, 2 / 36)


def test_when_either_die_can_be_played_but_not_both_the_higher_must_be():
    state = before_roll("14:1,24:14 8:15").play("21")
    assert state.legal_moves() == ["14-16"]
    assert refusal_code(state, "14-15") == "higher-die"


def test_a_checker_may_rest_in_a_forbidden_jan():
    state = before_roll("1:12,12:3 7:15").play("65")
    assert "12-23" in state.legal_moves()
    assert refusal_code(state, "1-6.12-18") == "point-held"
    assert refusal_code(state, "1-7.12-17") == "forbidden-jan"


def test_a_jan_opens_as_soon_as_its_owner_cannot_fill_it():
    state = before_roll("1:2,2:13 1:12,12:3")
    assert "12-20" in played(state, "21 1-4 53").legal_moves()
    assert refusal_code(played(state, "21 2-3.2-4 53"), "12-20") == "forbidden-jan"


def test_the_last_checker_may_come_home_and_another_go_off_in_one_roll():
    state = before_roll("17:1,24:14 9:15").play("21")
    assert sorted(state.legal_moves()) == ["17-19.24-off", "17-20"]


def test_par_puissance_keeps_its_action_id_when_the_dice_differ_by_one():
    state = before_roll("1:13,8:1,9:1 1:15").play("54")
    assert state.action("8-12.9-12") == 25 * 9 + 8
    assert state.play("8-12.9-12").position.startswith("1:13,12:2 ")


def test_going_cancels_the_ecole():
    state = before_roll(GAIN_AND_GIFT, "0:2b 0:0", marking="manual")
    assert played(state, "66 mark:10 go").position == "1:15 1:15 2:0 0:0 0 roll - 00 0"


def test_whoever_marks_too_much_may_not_go():
    state = before_roll(GAIN_AND_GIFT, marking="manual")
    assert played(state, "66 mark:14").legal_moves() == ["pass"]


def test_an_ecole_that_ends_the_match_skips_the_claim():
    state = before_roll("1:15 1:15", marking="manual", holes=2)
    assert played(state, "21 mark:12 1-4").position == "1:14,4:1 1:15 0:0 2:0 1 over - 33 0"


def test_after_bearing_off_and_the_claim_the_same_side_rolls():
    state = before_roll("24:1 24:15", marking="manual")
    assert played(state, "21 mark:4 24-off mark:0").position == "1:15 1:15 0:4b 0:0 0 roll - 00 0"


def test_each_seat_observes_from_its_own_side():
    game = tablier.load("trictrac")
    state = game.parse("1:13,12:2 1:14,5:1 3:4b 1:0 0 play 65 21 0")
    mirrored = game.parse("1:14,5:1 1:13,12:2 1:0 3:4b 1 play 65 12 0")
    assert state.observation(0) == mirrored.observation(1) != state.observation(1)
    numbers = state.observation(0)
    assert [place + 1 for place in range(24) if numbers[place]] == [1, 12]
    assert numbers[120:129] == pytest.approx((0, 3 / 12, 4 / 12, 1, 0, 0, 1, 0, 1))


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        ("1:15 1:15 0:0 0:0 0 roll - 00", "nine fields"),
        ("1:14,2:1 1:15 0:0 0:0 - open - 00 0", "phase open"),
        ("2:1,1:14 1:15 0:0 0:0 0 roll - 00 0", "rising order"),
        ("1:15,2:1 1:15 0:0 0:0 0 roll - 00 0", "at most 15"),
        ("1:15 1:15 0:2 0:0 0 roll - 00 0", "alone has points"),
        ("1:15 1:15 0:0b 0:0 0 roll - 00 0", "no points"),
        ("1:15 1:15 12:0 0:0 0 roll - 00 0", "phase is over"),
        ("1:15 1:15 12:0 0:0 1 over - 00 0", "side in turn"),
        ("1:15 1:15 0:0 0:0 0 play 56 00 0", "higher first"),
        ("1:15 1:15 0:0 0:0 0 roll 65 00 0", "dice are -"),
        ("1:15 1:15 0:0 0:0 0 roll - 40 0", "roll counts"),
        ("1:15 1:15 0:0 0:0 0 play 65 00 2", "marking=manual"),
    ],
)
def test_an_invalid_position_is_refused_with_its_cause(position, cause):
    with pytest.raises(tablier.InvalidPosition, match=cause):
        tablier.load("trictrac").parse(position)
