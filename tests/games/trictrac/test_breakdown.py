import dataclasses

import pytest

import tablier

from support.cases import FOLDER, first_state, read_cases

GAME = tablier.load("trictrac")
CASES = [case for case in read_cases(FOLDER / "trictrac.jsonl") if "breakdown" in case]


def breakdown(sides, roll, turn=0):
    return GAME.breakdown(GAME.parse(f"{sides} 0:0 0:0 {turn} roll - 22 0"), roll)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_last_roll_of_a_case_breaks_down_as_it_says(case):
    state, texts = first_state("trictrac", case), []
    for token in case["moves"]:
        if state.player == tablier.CHANCE:
            texts.append(str(state.game.breakdown(state, token)))
        state = state.play(token)
    assert texts[-1] == case["breakdown"]


@pytest.mark.parametrize(
    ("sides", "roll", "text", "starts", "targets"),
    [
        ("1:10,7:1,9:1,10:1,12:2 1:14,10:1", "53", "hit@15*3=6", [[7], [10], [12]], [[15]] * 3),
        ("1:13,12:2 1:10,6:1,9:2,10:2", "43", "false-hit@19*1=4", [[12]], [[19]]),
        ("1:11,8:1,10:1,12:2 1:15", "53", "coin*1=4", [[8, 10]], [[13, 13]]),
        ("1:3,2:4,3:2,4:3,5:2,6:1 1:15", "41", "fill@1*2=8", [[1], [2]], [[6], [6]]),
        ("1:3,2:3,3:3,4:3,5:3 1:15", "54", "fill@1*1=4", [[1, 2]], [[6, 6]]),
        ("1:5,2:2,3:2,4:2,5:2,6:2 1:15", "11", "conserve@1*1=6", [[]], [[]]),
        ("1:11,2:1,3:1,4:1,5:1 1:15", "65", "six-tables*1=4", [[1, 1]], [[6, 7]]),
        ("1:13,7:1,10:1 1:15", "62", "two-tables*1=4", [[7, 10]], [[13, 12]]),
        ("1:13,12:2 1:15", "31", "mezeas*1=4", [[12]], [[13]]),
        ("21:1,23:1 24:15", "65", "exit*1=4", [[21, 23]], [[25, 25]]),
    ],
)
def test_an_item_says_where_each_way_starts_and_ends(sides, roll, text, starts, targets):
    (item,) = breakdown(sides, roll)
    assert str(item) == text
    assert [list(way) for way in item.starts] == starts
    assert [list(way) for way in item.targets] == targets


def test_items_go_to_seats_and_are_in_the_rollers_numbers():
    sides = "1:1,4:2,5:1,6:1,8:2,9:2,10:2,11:2,12:2 7:2,8:2,9:3,10:3,11:3,12:2"
    found = breakdown(sides, "66", turn=1)
    assert [(item.jan, item.at, item.ways, item.points, item.receiver) for item in found] == [
        ("hit", 24, 1, 6, 1),
        ("conserve", 7, 1, 6, 1),
        ("false-hit", 19, 1, 6, 0),
        ("false-hit", 20, 1, 6, 0),
        ("helpless", None, 2, 4, 0),
    ]
    assert (found.roller, found.gain, found.gift) == (1, 12, 16)
    with pytest.raises(dataclasses.FrozenInstanceError):
        found.items[0].points = 0


def test_no_opening_throw_scores():
    game = tablier.load("trictrac", opening="keep")
    start = game.start()
    for token in start.legal_moves():
        assert not game.breakdown(start, token)
        assert " 0:0 0:0 " in start.play(token).position


def test_a_breakdown_needs_a_roll_and_this_games_state_before_it():
    state = GAME.start().play("o52")
    with pytest.raises(tablier.IllegalMove, match="not a trictrac move"):
        GAME.breakdown(state, "56")
    with pytest.raises(tablier.TablierError, match="before the dice"):
        GAME.breakdown(state.play("65"), "65")
    for other in (state.position, tablier.load("trictrac", contre="on").start()):
        with pytest.raises(tablier.TablierError, match="not a state of this game"):
            GAME.breakdown(other, "65")
