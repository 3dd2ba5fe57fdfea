"""Marks and variations, as chess and backgammon players write them."""

import random

import pytest

import tablier
from tablier.records import Record, Variation, read, write

from support.playing import random_token

GRID, DICE = '[Game "ticgotac"]\n', '[Game "trictrac"]\n'


def one(text):
    [record] = read(text)
    [again] = read(write(record))
    assert (again.moves, again.marks) == (record.moves, record.marks)
    assert (again.comments, again.variations) == (record.comments, record.variations)
    return record


def test_marks_stand_against_their_move_or_after_it():
    record = one(GRID + "1. pa2?? pb2! 2. pc2⁇ ± pd2 $2 pe2$14 +\u2212 peg a1 ⁉ +/-")
    assert record.moves == ("pa2", "pb2", "pc2", "pd2", "pe2", "pa1")
    assert [f"{ply}{mark}" for ply, mark in record.marks] == [
        *("1??", "2!", "3??", "3±", "4$2", "5$14", "5+-", "6!?", "6+/-")
    ]
    assert write(record).endswith("\npa2?? pb2! pc2?? ± pd2 $2 pe2 $14 +- pa1!? +/-\n")


def test_a_sign_for_the_position_may_touch_its_move():
    assert one(GRID + "pa1+- pb1= (pb2=/+) peg c1+/-").marks == ((1, "+-"), (2, "="), (3, "+/-"))


def test_only_an_annotated_record_needs_the_second_format():
    assert write(one(GRID + "pa2 {fine}")).startswith('[Format "1"]')
    assert write(one(GRID + "pa2!")).startswith('[Format "2"]')


@pytest.mark.parametrize("brackets", ["()", "[]"])
def test_a_variation_replaces_the_move_before_it(brackets):
    text = "pa1 pb1?! {slow} (1... pc3! {the centre} 2) pb1 (pb2) 1-0) (bc3) 2) pc3"
    text = text.replace("(", brackets[0]).replace("b2)", "b2]" if "]" in brackets else "b2)")
    if "]" in brackets:
        text = text.replace("0)", "0]").replace("c3)", "c3]")
    record = one(GRID + text)
    assert (record.moves, record.comments) == (("pa1", "pb1", "pc3"), ((2, "slow"),))
    inner = ((2, Variation(("pb2",))),)
    first = Variation(("pc3", "pb1"), ((1, "the centre"), (2, "1-0")), ((1, "!"),), inner)
    assert record.variations == ((2, first), (2, Variation(("bc3",))))
    assert record.ending() is None


@pytest.mark.parametrize(
    ("text", "variation"),
    [
        ("21 1/4? (1/2 1/3)", "1-2.1-3"),
        ("21 1/4? (1-2 1-3)", "1-2.1-3"),
        ("21: 1/4? (21: 1/2 1/3)", "1-2.1-3"),
        ("21 (B1-B4?) (B1-B2 ; B1-B3 65)", "1-2.1-3 65"),
        ("21 1/4 (1) 1/2 1/3 6-5 (N1-N7 ; N1-N6))", "1-2.1-3 65 1-6.1-7"),
    ],
)
def test_a_variation_of_a_play_may_tell_the_dice_again(text, variation):
    record = one(f"{DICE}o52 {text} 43")
    assert record.moves == ("o52", "21", "1-4", "43")
    assert [(ply, " ".join(each.moves)) for ply, each in record.variations] == [(3, variation)]


def annotated(state, rng, length, depth):
    moves, marks, variations = [], [], []
    while len(moves) < length and state.legal_moves():
        moves.append(random_token(state, rng))
        if rng.random() < 0.3:
            marks.append((len(moves), rng.choice(["?", "!!", "=", "$7", "∓"])))
        if depth and rng.random() < 0.4:
            variations.append((len(moves), annotated(state, rng, rng.randint(1, 3), depth - 1)))
        state = state.play(moves[-1])
    return Variation(tuple(moves), ((1, "a (b) {c}\nd"),), tuple(marks), tuple(variations))


@pytest.mark.parametrize("name", tablier.names())
def test_marks_and_variations_survive_a_round_trip_in_every_game(name):
    rng, start = random.Random(name), tablier.load(name).start()
    for _game in range(3):
        line = annotated(start, rng, 40, 2)
        record = Record(start, line.moves, {}, line.comments, line.marks, line.variations)
        [again] = read(write(record))
        assert Record(**{**vars(again), "tags": {}}) == record


@pytest.mark.parametrize(
    ("text", "winners"), [("1:0", (0,)), ("0 : 1", (1,)), ("½:½", ()), ("1 \u2013 0", (0,))]
)
def test_a_closing_result_may_have_a_colon(text, winners):
    assert one(f"{GRID}pa1 pb2! {text}").ending().winners == winners


def test_a_title_keeps_its_brackets_and_signs():
    first, second = read(f"{GRID}pa1!\n\n!! Final (replayed) !!\n{GRID}")
    assert (first.marks, second.tags["Title"]) == (((1, "!"),), "!! Final (replayed) !!")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("?? pa1", "'[?][?]' is refused. A mark, such as"),
        ("pa1 $999", "'[$]999' is refused. A mark"),
        ("(pa1 pb1) pa2", "A variation stands after the move that it replaces"),
        ("pa1 (pb1\npc1", "Line 2: A variation opens with [(] here"),
        ("pa1 pb1)", "This [)] closes no bracket"),
        ("pa1 (pb1]", "This ] closes no bracket"),
        ("pa1 pb1 (pc1\npa1)", "Line 3: Move 3 of a variation, 'pa1[)]', is refused"),
        ("pa1 (very good)", "Move 1 of a variation, '[(]very', .* Put remarks in braces"),
        ("pa1 " + "(pb1 " * 21, "at most 20 deep"),
    ],
)
def test_a_bad_annotation_gets_its_line_and_reason(text, said):
    with pytest.raises(tablier.TablierError, match=said):
        read(GRID + text)


@pytest.mark.parametrize(
    "given",
    [
        {"marks": ((1, "good"),)},
        {"marks": ((0, "!"),)},
        {"variations": ((1, Variation(())),)},
        {"variations": ((0, Variation(("pb1",))),)},
        {"variations": ((1, Variation(("pb1", "pb1"))),)},
    ],
)
def test_what_could_not_be_read_back_is_not_written(given):
    with pytest.raises(tablier.TablierError):
        write(Record(tablier.load("ticgotac").start(), ("pa1",), **given))


def test_a_record_cut_short_drops_the_annotations_of_the_moves_that_go():
    record = one(GRID + "pa1! (pb1) pb2? (pc3)").cut(1)
    assert (record.marks, record.variations) == (((1, "!"),), ((1, Variation(("pb1",))),))


def test_marks_may_stand_in_brackets():
    [record] = read('[Game "ticgotac"] pa1 pa2(?) pb2 (!? ±) pb3')
    assert (record.marks, record.variations) == (((2, "?"), (3, "!?"), (3, "±")), ())


@pytest.mark.parametrize(
    ("game", "text"), [("ticgotac", "pa1 = a peg on b2"), ("turnstile", "deal:2c = 3♣")]
)
def test_a_sign_is_kept_before_a_move_that_is_named(game, text):
    [record] = read(f'[Game "{game}"] {text}')
    assert (len(record.moves), record.marks) == (2, ((1, "="),))
