"""What is particular to Trictrac's board: entering a play, items, declaring and touch-move."""

from dataclasses import replace

import pytest

import tablier
from tablier.core.drawing import pictures
from tablier.core.drawing.known import Screen
from tablier.core.drawing.scenes import Send
from tablier.games.trictrac.drawing.painter import TrictracPainter

OPENING = "1:15 1:15"
PUISSANCE = "1:13,7:1,8:1 1:15"
ONE_TO_FILL = "1:1,2:1,7:1,8:2,9:2,10:2,11:3,12:3 1:15"
# With 66, White gains 12 by a hit and by conserving, and gives 16 by false hits and helpless dice.
GAIN_AND_GIFT = "7:2,8:2,9:3,10:3,11:3,12:2 1:1,4:2,5:1,6:1,8:2,9:2,10:2,11:2,12:2"


def start(sides, scores="0:0 0:0", turn=0, **options):
    return tablier.load("trictrac", **options).parse(f"{sides} {scores} {turn} roll - 33 0")


def paint(state, moves, seat=0, touch="off"):
    screen = Screen(seat, acts=True, settings={"touch": touch})
    return pictures.painter_after(state, moves.split(), screen)


def follow(painter, *inputs):
    """Return where some buttons and touches lead. A number is a point, as White counts."""
    lead = None
    for each in inputs:
        scene = painter.scene(lead)
        lead = {**scene.touches, **scene.buttons}[f"point{each}" if isinstance(each, int) else each]
    return lead


def story(painter):
    return painter.story(TrictracPainter(painter.known.previous))


def refusal(state, moves, *inputs):
    painter = paint(state, moves)
    token = painter.attempt(follow(painter, *inputs[:-1]), f"point{inputs[-1]}")
    with pytest.raises(tablier.IllegalMove) as refused:
        state.play(moves).play(token)
    return refused.value.code


@pytest.mark.parametrize("points", [(1, 4, 1, 5), (1, 5, 1, 4), (4, 5)])
def test_a_play_is_two_steps_in_either_order_and_a_confirmation(points):
    assert follow(paint(start(OPENING), "43"), *points, "Confirm") == Send("1-4.1-5")


def test_tout_d_une_is_one_gesture():
    assert follow(paint(start(OPENING), "43"), 1, 8, "Confirm") == Send("1-8")


@pytest.mark.parametrize("points", [(7, 12, 8, 12), (8, 12, 7, 12)])
def test_the_coin_is_taken_par_puissance_in_either_order(points):
    assert follow(paint(start(PUISSANCE), "65"), *points, "Confirm") == Send("7-12.8-12")


def test_steps_are_undone_one_at_a_time():
    painter = paint(start(OPENING), "43")
    assert follow(painter, 1, 4, 1, 5, "Undo") == follow(painter, 1, 4)
    assert follow(painter, 1, 4, "Undo") is None


def test_a_spent_die_moves_to_the_bar():
    painter = paint(start(OPENING), "43")
    dice = [each for each in painter.scene(follow(painter, 1, 4)).pieces if "die" in each.kind]
    assert [each.x == painter.layout.hinge for each in dice] == [False, True]


def test_half_a_play_is_refused_for_the_duty_that_it_would_fail():
    assert refusal(start(ONE_TO_FILL), "62", 1, 3) == "must-fill"


def test_a_step_into_a_forbidden_table_says_so():
    assert refusal(start("1:14,10:1 1:15"), "41", 10, 15) == "forbidden-jan"


def test_touch_move_leaves_no_way_back_from_a_touched_checker():
    painter = paint(start(PUISSANCE), "21", touch="on")
    held = follow(painter, 7)
    scene = painter.scene(held)
    assert (scene.cancel, scene.buttons, scene.touches["point7"]) == (None, {}, held)
    assert "point1" not in scene.touches


def test_under_touch_move_a_step_stands_and_the_last_one_sends_the_play():
    painter = paint(start(OPENING), "43", touch="on")
    scene = painter.scene(follow(painter, 1, 4))
    assert (scene.cancel, list(scene.buttons)) == (None, ["J'adoube"])
    assert follow(painter, 1, 4, 1, 5) == Send("1-4.1-5")


def test_j_adoube_lets_one_touch_pass_unbound():
    assert follow(paint(start(PUISSANCE), "21", touch="on"), "J'adoube", 7) is None


def test_under_touch_move_picking_up_a_checker_is_holding():
    state = start("1:14,7:1 1:14,7:1", "0:10b 0:0")
    send = follow(paint(state, "65", touch="on"), 1)
    assert send.tokens == ("hold",)
    assert send.then == follow(paint(state, "65 hold", touch="on"), 1)


def test_hold_or_go_tells_what_holding_pays():
    assert "pay Black 16" in paint(start(GAIN_AND_GIFT), "66").scene(None).say


def test_each_item_has_a_beat_that_names_it():
    beats = [beat for beat in story(paint(start(GAIN_AND_GIFT), "66")) if "(" in beat.say]
    names = ["Battre à vrai", "Conserver", "Battre à faux", "Battre à faux", "Impuissance"]
    assert [beat.say.split(" (")[0] for beat in beats] == names
    assert all(name in beat.marks[-1] for name, beat in zip(names, beats, strict=True))


@pytest.mark.parametrize(
    ("moves", "pending", "unpaid"), [("66", 3, 0), ("66 hold pass", 0, 0), ("66 go", 0, 3)]
)
def test_the_gift_is_pending_until_it_is_paid_or_dropped(moves, pending, unpaid):
    lines = paint(start(GAIN_AND_GIFT), moves).scene(None).notes["White's 6 and 6"]
    assert len(lines) == 5
    assert sum("pending" in line for line in lines) == pending
    assert sum("never paid" in line for line in lines) == unpaid


def test_points_are_numbered_for_the_roller():
    labels = paint(start(OPENING, turn=1), "43").scene(None).labels
    assert labels["point24"] == "Point 1, the talon: 15 checkers of Black's"


@pytest.mark.parametrize(("black", "tables"), [("1:15", 2), ("7:15", 1), ("8:15", 0)])
def test_forbidden_tables_are_shaded(black, tables):
    shades = paint(start(f"1:15 {black}"), "43").scene(None).shades
    assert sum("forbidden" in shade for shade in shades) == tables


@pytest.mark.parametrize(
    ("scores", "waiting"), [("0:0 0:0", 3), ("0:4b 0:0", 2), ("0:4 0:6", 1), ("0:4 0:6b", 0)]
)
def test_three_tokens_mark_the_points_and_the_bredouille(scores, waiting):
    painter = paint(start(OPENING, scores), "")
    tokens = [each for each in painter.scene(None).pieces if each.kind == "token"]
    assert len(tokens) == 3
    assert sum(each.x == painter.layout.along(1) for each in tokens) == waiting


def test_a_figure_is_raised_by_the_token_round_the_hole_or_by_buttons():
    painter = paint(start(OPENING, "0:6b 0:0", marking="manual"), "43")
    assert follow(painter, "token0-10", "Mark 4") == Send("mark:4")
    assert follow(painter, "token0-10", "token0-8", "Mark 2") == Send("mark:2")
    assert follow(painter, "token0-2", "+2", "Mark 10") == Send("mark:10")


def test_picking_up_a_token_at_home_declares_nothing():
    painter = paint(start(OPENING, marking="manual"), "43")
    assert follow(painter, "tokens", "token0-4", "Mark 4") == Send("mark:4")


def test_touching_a_checker_submits_the_mark():
    assert follow(paint(start(OPENING, marking="manual"), "43"), "+2", 1).tokens == ("mark:2",)


def shown(painter):
    """Return every scene and beat, but for where the checkers are."""
    scenes = [*pictures.reachable(painter).values(), *story(painter)]
    return [
        replace(scene, pieces=[p for p in scene.pieces if "checker" not in p.kind], labels={})
        for scene in scenes
    ]


@pytest.mark.parametrize("seat", [0, 1])
def test_by_hand_nothing_shows_the_gain_before_the_mark(seat):
    one, other = (start(f"1:14,7:1 1:14,{blot}:1", marking="manual") for blot in (7, 8))
    assert (one.play("65").board().gain, other.play("65").board().gain) == (2, 0)
    assert shown(paint(one, "65", seat)) == shown(paint(other, "65", seat))


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("moves", ["43", "43 mark:0", "43 mark:0 1-4.1-5"])
def test_by_hand_nothing_shows_the_gift_before_the_claim(moves, seat):
    one, other = (start(f"1:14,11:1 1:10,{blot}:1,10:2,11:2", marking="manual") for blot in (7, 6))
    assert (one.play("43").board().gift, other.play("43").board().gift) == (2, 0)
    assert shown(paint(one, moves, seat)) == shown(paint(other, moves, seat))


def test_the_claimant_sees_the_dice_and_the_board_that_they_fell_on():
    state = start(OPENING, marking="manual")
    claiming, rolled = paint(state, "43 mark:0 1-4.1-5", 1), paint(state, "43", 1)
    assert sorted(claiming.scene(None).pieces) == sorted(rolled.scene(None).pieces)


def test_an_ecole_is_shown_with_the_true_items():
    painter = paint(start("1:14,7:1 1:14,7:1", marking="manual"), "65 mark:0")
    hit, ecole = painter.scene(None).notes["White's 6 and 5"]
    assert hit.startswith("Battre à vrai")
    assert ecole.startswith("École")
