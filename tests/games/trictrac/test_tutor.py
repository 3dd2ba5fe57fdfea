"""What Trictrac's coach says, against hand counts and against the rules."""

import re
from functools import cache
from itertools import product

import pytest

import tablier
from tablier.coach.exercises.lessons import lesson
from tablier.coach.exercises.puzzles import after
from tablier.core.drawing.known import Screen
from tablier.core.drawing.pictures import painter_after
from tablier.games.trictrac.text.breakdown import CODES

from support.tutoring import arising, fault, merit

GAME, MANUAL = tablier.load("trictrac"), tablier.load("trictrac", marking="manual")
TUTOR = GAME.tutor()
THROWS = [f"{max(dice)}{min(dice)}" for dice in product(range(1, 7), repeat=2)]
EXPOSED = "1:12,6:2,7:1 1:11,6:2,12:2 0:0 0:0 0 roll - 33 0"  # 7 is six from Black's coin
BREAKING = "7:2,8:2,9:2,10:3,11:3,12:3 3:3,7:2,8:2,9:2,10:2,11:2,12:2 0:8 0:6 0 roll - 33 0"


def jans(state, roll):
    return {item.jan for item in state.game.breakdown(state, roll)}


@cache
def drills():
    return [TUTOR.drill(seed) for seed in [*range(60), 2**63]]


def test_a_threat_counts_the_rolls_that_hit():
    # Eleven sixes, 5-1 and 4-2 both ways, and 3-3; 6-6 from twelve away is among the sixes.
    first, *_rest = TUTOR.threats(GAME.parse(EXPOSED).play("21").board(), 0)
    assert first.text == "Black can hit your lone checker on 7 with 16 of the 36 rolls."
    assert first.spots == ("point7",)


@pytest.mark.parametrize("game", [GAME, MANUAL], ids=["auto", "manual"])
def test_a_blot_is_blamed_with_a_roll_that_hits_it(game):
    state = after(game.parse(EXPOSED), ["65", "mark:0"] if game is MANUAL else ["65"])
    remark = fault(state, "1-7.6-11", "1-6.1-7")
    assert remark.text.startswith("Black can then hit you on 6 and 11, with ")
    assert after(state, remark.line).board().points[1] > 0


def test_the_counts_in_faults_are_those_of_the_rules():
    checked = set()
    for drill in drills()[:25]:
        state = GAME.parse(drill.start.position).play(drill.intro[0])
        state = state.play("hold") if "hold" in state.legal_moves() else state
        moves, seat = state.legal_moves(), state.player
        for played, best in product(moves[:4], repeat=2):
            remark = fault(state, played, best)
            for words, jan, roller in [
                ("can then hit you ", "hit", 1 - seat),
                ("then hits falsely", "false-hit", 1 - seat),
                ("you fill your jan", "fill", seat),
                ("you conserve", "conserve", seat),
            ]:
                if remark is None or words not in remark.text:
                    continue
                said = re.search(r"with (\d+) of .* that is (\d+)", remark.text).groups()
                for count, move in zip(said, (played, best), strict=True):
                    fields = state.play(move).position.split()
                    waiting = GAME.parse(" ".join([*fields[:4], str(roller), *fields[5:]]))
                    assert int(count) == sum(jan in jans(waiting, roll) for roll in THROWS)
                *before, roll = remark.line
                end = after(state, before)
                assert end.board().turn == roller
                assert jan != "hit" or jan in jans(end, roll)
                checked.add(jan)
    assert len(checked) >= 3


def test_taking_the_coin_is_praised_and_missing_it_is_blamed():
    state = GAME.parse("1:13,6:1,8:1 1:13,4:2 0:0 0:0 0 roll - 11 0").play("64")
    assert merit(state, "6-12.8-12").text.startswith("It takes your coin")
    assert fault(state, "1-11", "6-12.8-12").text == "It misses the chance to take your coin."
    assert TUTOR.name(state.board(), state.action("6-12.8-12")) == "6 to 12 and 8 to 12"


def test_going_saves_the_gift_but_does_not_count_it_under_manual_marking():
    assert (
        "the 2 points that holding pays Black" in merit(GAME.parse(BREAKING).play("61"), "go").text
    )
    assert "2" not in merit(after(MANUAL.parse(BREAKING), ["61", "mark:4"]), "go").text


def test_a_wrong_mark_is_told_its_true_count():
    remark = fault(MANUAL.parse(BREAKING).play("61"), "mark:0", "mark:4")
    assert "the true count is 4" in remark.text


def test_no_tip_counts_a_roll_before_it_is_marked_or_claimed():
    start, moves = MANUAL.parse(BREAKING), ["61", "mark:4", "hold", "10-11", "mark:2"]
    told = [
        arising(start, moves[:count], seat) & {*CODES} for count in (1, 2, 4, 5) for seat in (0, 1)
    ]
    assert told == [set()] * 2 + [{"conserve"}] * 4 + [{"conserve", "helpless"}] * 2


def test_every_rule_arises():
    seen = set()
    for step in lesson("trictrac").steps.values():
        seen |= arising(step.start, step.before) | arising(
            step.start, step.before + step.solution()
        )
    contre = tablier.load("trictrac", contre="on")
    seen |= arising(contre.parse("1:13,12:2 1:13,12:2 0:0 0:0 0 roll - 22 0"), ["41"])
    seen |= arising(MANUAL.parse(BREAKING), ["61", "mark:0"])
    seen |= arising(lesson("trictrac").steps["9.1"].start, ["65"])
    seen |= arising(lesson("trictrac").steps["9.2"].start, ["54"])
    seen |= arising(GAME.parse(EXPOSED.replace("0:0 0:0", "0:6b 0:0")), [])
    seen |= arising(lesson("trictrac").steps["16.3"].start, ["52"])
    assert seen == set(TUTOR.rules)


@pytest.mark.parametrize(
    ("step", "roll", "breakdown"),
    [
        ("3.2", "53", "hit@15*3=6"),
        ("3.4", "44", "hit@20*1=6"),
        *[("3.5", "64", "coin*1=4"), ("3.5", "53", ""), ("3.5", "11", "")],
        ("4.2", "52", "hit@14*1=2 hit@19*1=4"),
        *[("5.1", "53", "hit@20*1=4"), ("5.1", "54", "")],
        ("6.2", "42", "fill@7*2=8"),
        ("6.4", "53", ""),
        *[("9.1", "65", "six-tables*1=4"), ("9.1", "54", "")],
        *[("9.2", "54", "two-tables*1=4"), ("9.2", "63", "two-tables*1=4")],
        *[("9.2", "53", ""), ("9.2", "64", "")],
        ("16.3", "52", "margot@17*1=2 margot@19*1=2"),
        ("16.3", "64", "hit@16*1=2 hit@18*1=2"),
        ("16.3", "61", "mezeas*1=4 hit@18*1=2 margot@19*1=2"),
    ],
)
def test_the_rolls_that_the_lesson_imagines_score_what_it_says(step, roll, breakdown):
    start = lesson("trictrac").steps[step].start
    assert str(start.game.breakdown(start, roll)) == breakdown


def test_a_drill_is_answered_by_the_true_count_and_all_kinds_come_up():
    kinds, scoring = set(), 0
    for drill in drills():
        breakdown = MANUAL.breakdown(drill.start, drill.intro[0])
        items = breakdown.received_by(after(drill.start, drill.intro).player)
        assert drill.answer == f"mark:{sum(item.points for item in items)}"
        kinds |= {item.jan for item in items}
        scoring += bool(items)
    assert kinds >= {"hit", "coin", "fill", "conserve", "exit", "false-hit", "helpless"}
    assert kinds & {"six-tables", "two-tables", "mezeas"}
    assert len(drills()) > scoring > 0.8 * len(drills())
    assert TUTOR.drill(3) == drills()[3]


def test_a_drills_board_does_not_name_what_is_asked():
    for drill in drills()[:20]:
        seat = after(drill.start, drill.intro).player
        scene = painter_after(drill.start, drill.intro, Screen(seat, seat, acts=True)).scene(None)
        assert f"to {GAME.seat_title(seat)}" not in str([scene.say, scene.notes])
