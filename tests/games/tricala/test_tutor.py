"""What Tricala's tutor and lesson claim, checked against the rules."""

import pytest

import tablier
from tablier.coach.advice import turns
from tablier.coach.exercises.lessons import lesson
from tablier.core.drawing.known import Screen
from tablier.core.tutor import Mood

from support.playing import played
from support.tutoring import arisen, threats, turn_of

GAME = tablier.load("tricala")
TUTOR = GAME.tutor()
CHAIN = "c1 b1 b2 d2 d2 d2 d4 d4 f5 d3 d3 d3 f3 f3 e1 e3 e3"
HEAP = "./.,./.,r,./.,.,sss,./r,.,.,.,r/.,rr,.,s,.,s r 4,4 0 -"


def test_a_capture_is_told_with_its_size_and_pit():
    remark = TUTOR.tell(turn_of(GAME.parse(HEAP), "c2-d3"), Mood.THEN)
    assert remark[:2] == ("Red then takes four stones at d3.", ("c2", "d3"))


def test_a_winning_capture_says_so():
    state = GAME.parse(HEAP.replace("4,4", "5,3"))
    remark = TUTOR.tell(turn_of(state, "c2-d3"), Mood.DOES)
    assert remark.text == "It takes four stones at d3, and wins."


def test_a_capture_harms_only_the_seats_whose_stones_it_takes():
    game = tablier.load("tricala", players=3)
    state = game.parse("./.,./.,r,./.,.,sss,./r,.,.,.,t/.,rr,.,s,.,tt r 4,6,6 0 -")
    turn = turn_of(state, "c2-d3")
    assert [game.tutor().worth(turn, victim) for victim in (None, 1, 2)] == [4, 4, 0]


def test_a_capture_that_hands_over_the_win_is_worth_nothing():
    state = GAME.parse("./.,rr/.,r,./.,.,ss,./.,.,.,.,./s,.,rr,.,.,. r 5,5 0 -")
    assert state.play("c2-d3").winners == (1,)
    assert TUTOR.worth(turn_of(state, "c2-d3"), None) == 0


def test_the_chain_is_a_threat_before_the_set_up_ends():
    assert threats(played(GAME.start(), CHAIN))[0].startswith("Red threatens to win by corners")
    assert threats(played(GAME.start(), "c1 b1 b2")) == []


def test_the_lesson_accepts_just_the_stones_that_spoil_the_chain():
    state = played(GAME.start(), CHAIN)
    spoilers = {
        pit
        for pit in state.legal_moves()
        if not any(turn.wins for turn in turns.possible(state.play(pit).board()))
    }
    step = next(each for each in lesson("tricala").steps.values() if each.script.moves == CHAIN)
    assert spoilers == set(step.script.answers) == {"b1", "c1", "f3", "f5"}


@pytest.mark.parametrize(
    ("position", "moves", "text"),
    [
        (HEAP, "e1-f1", "It takes control of the corner f1: that makes 1 of 3."),
        (
            "./r,./.,.,./.,.,.,./.,.,.,.,./.,r,.,.,s,. r 8,7 0 -",
            "b1-c1",
            "It leaves Silver nothing to capture.",
        ),
        ("./r,./.,.,./.,.,.,./.,.,.,.,./.,.,r,.,s,. r 8,7 0 -", "f3-f4", None),
    ],
)
def test_the_merit_of_a_quiet_turn(position, moves, text):
    remark = TUTOR.merit(turn_of(GAME.parse(position), moves))
    assert (remark and remark.text) == text


@pytest.mark.parametrize(
    ("moves", "text"),
    [
        ("d2 f5 f5", "The stone in d2 changes a rival's count, and lets you sow that pit too."),
        ("c1 f5 f5", "A lone stone in c1 is one step from a capture at d2."),
        ("f4 f5 f5", "A lone stone in f4 can step into f5 and sow on from there."),
        ("c1 c1 c1", None),
    ],
)
def test_the_merit_of_a_placing(moves, text):
    remark = TUTOR.merit(turn_of(played(GAME.start(), "d2 d2 d2"), moves))
    assert (remark and remark.text) == text


def test_faults_name_a_heap_and_a_corner_left():
    state = played(GAME.start(), "d2 d2")
    remark = TUTOR.fault(state.board(), state.action("d2"), state.action("d3"))
    assert remark.text.startswith("It heaps three stones in d2")
    state = GAME.parse("r/.,./.,.,./.,.,.,./.,.,.,.,./.,r,.,.,s,. r 8,7 0 -")
    remark = TUTOR.fault(state.board(), state.action("a1-b1"), state.action("f2-f1"))
    assert remark.text == "It empties the corner a1."


def test_every_rule_arises_in_some_game():
    seen = set()
    for seed in range(60):
        options = {"players": 2 + seed % 2, "stones": 3 + seed % 3 * 3, "quiet": 10}
        game = tablier.load("tricala", **options, **({} if seed else {"swap": "on", "handicap": 1}))
        seen |= arisen(game, seed, lambda board: Screen(max(board.player, 0), acts=True))
    assert seen == set(TUTOR.rules)
