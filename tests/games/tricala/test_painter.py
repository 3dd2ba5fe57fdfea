"""What is particular to Tricala's board in the browser."""

from collections import Counter
from itertools import pairwise

import pytest

import tablier
from tablier.core.drawing import pictures
from tablier.core.drawing.known import Screen
from tablier.core.drawing.scenes import Send

from support.playing import played, random_game

SET_UP = "e5 f2 b1 c1 e1 f2 e3 d3 c3 f2 b2 e1 b2 d4 c2 c2 d4 e4"
TIED = f"{SET_UP} c2-c3 s c3-d4 e1-f1 e3-d3 c3-b2 c1-b1 c3-b2 s e4-f5 e5-f6 f5-f6 b1-b2"
CHAIN = "./.,./.,.,./r,r,.,s/.,.,.,.,./.,rr,.,.,sss,. r 5,5 0 -"


def paint(moves="", position=None, *, acts=True, **options):
    game = tablier.load("tricala", **options)
    start = game.parse(position) if position else game.start()
    seat = max(played(start, moves).player, 0)
    return pictures.painter_after(start, moves.split(), Screen(seat, acts=acts))


def chosen(painter, pit):
    return painter.scene(painter.scene(None).touches[pit])


def refusal(painter, spot, draft=None):
    return painter.game.refusal(painter.board, painter.attempt(draft, spot)).code


def stones(scene):
    return Counter(piece.kind for piece in scene.pieces if piece.kind != "hand")


def stones_near(painter, scene, spot):
    _outline, x, y = painter.table().spots[spot]
    return sorted(each.kind for each in scene.pieces if abs(each.x - x) + abs(each.y - y) < 85)


def set_up_for_me(moves="", **options):
    painter = paint(moves, **options)
    return painter.scene(painter.scene(None).buttons["Set up for me"]).auto


def test_corners_are_barred_in_the_set_up():
    painter = paint()
    assert painter.scene(None).labels["a1"] == "Corner a1, barred in the set-up"
    assert refusal(painter, "a1") == "corner-in-setup"


def test_the_set_up_counts_the_stones_left():
    assert "2 now, 8 in all" in paint("c2").scene(None).say


@pytest.mark.parametrize(("players", "each"), [(2, 9), (3, 9), (2, 3)])
def test_one_press_places_all_the_rest(players, each):
    moves, draft = ["b1"], None
    while len(moves) < players * each:
        painter = paint(" ".join(moves), players=players, stones=each)
        if painter.board.player:
            moves.append("f3")
            continue
        draft = painter.scene(None).buttons["Set up for me"] if len(moves) == 1 else draft
        send = pictures.reachable(painter)[draft].auto
        moves, draft = [*moves, *send.tokens], send.then
    assert draft is None
    assert len(moves) == players * each


def test_being_set_up_spoils_guaranteed_victory():
    moves = "c1 b1 b2 d2 d2 d2 d4 d4 f5 d3 d3 d3 f3 f3 e1"
    state = played(tablier.load("tricala").start(), " ".join([moves, *set_up_for_me(moves).tokens]))
    assert all(state.play(token).winners is None for token in state.legal_moves())


def test_a_chosen_pit_tells_where_each_way_ends():
    labels = chosen(paint(position=CHAIN), "d1").labels
    assert labels["d2"].endswith("It captures 2 stones in d4.")
    assert labels["e1"].endswith("The last stone falls in e1.")


def test_a_capture_that_depends_on_the_colours_says_so():
    mixed = "./.,./.,.,./rs,.,rr,./.,.,.,.,./.,r,.,.,sss,. r 5,5 0 -"
    label = chosen(paint(position=mixed), "d1").labels["d2"]
    assert label.endswith("With the right colour last, it captures 3 stones in d3.")


def test_a_way_looks_past_the_edge():
    label = chosen(paint(SET_UP), "c2").labels["c3"]
    assert label.endswith("It meets the edge at c3, and can go on to capture 3 stones.")


def test_touching_the_pit_to_be_captured_sows_that_way():
    assert chosen(paint(position=CHAIN), "d1").touches["d4"] == Send("d1-d2")


@pytest.mark.parametrize(("pit", "code"), [("a1", "empty-pit"), ("d4", "no-own-stone")])
def test_a_pit_that_cannot_be_sown_says_why(pit, code):
    assert refusal(paint(position=CHAIN), pit) == code


def test_an_edge_offers_three_pits_and_refuses_the_way_back():
    painter = paint(f"{SET_UP} c2-c3 s")
    assert sorted(painter.scene(None).touches) == ["b2", "d3", "d4"]
    assert refusal(painter, "c2") == "no-reversing"


def test_colours_are_offered_beside_the_waiting_pit():
    painter = paint(f"{SET_UP} c2-c3")
    scene, spots = painter.scene(None), painter.table().spots
    assert set(scene.touches.values()) == set(scene.buttons.values()) == {Send("r"), Send("s")}
    pit = spots["c3"]
    assert all(
        abs(spots[name].x - pit.x) + abs(spots[name].y - pit.y) < 140 for name in scene.touches
    )


def test_the_hand_stays_over_the_pit_during_a_question():
    painter = paint(f"{SET_UP} c2-c3 s")
    [hand] = [piece for piece in painter.scene(None).pieces if piece.kind == "hand"]
    pit = painter.table().spots["c3"]
    assert hand.x == pit.x
    assert 0 < pit.y - hand.y < 80


def test_stones_fall_one_beat_at_a_time():
    story = paint("d1-d2", CHAIN, acts=False).story(paint("", CHAIN, acts=False))
    sounds = [beat.sound for beat in story if beat.sound]
    assert sounds == ["slide", "drop", "slide", "drop", "drop", "capture"]


@pytest.mark.parametrize("players", [2, 3])
def test_every_beat_shows_every_stone(players):
    _states, moves = random_game(tablier.load("tricala", players=players), 1)
    painters = [paint(" ".join(moves[:ply]), players=players) for ply in range(len(moves) + 1)]
    for before, after in pairwise(painters):
        for beat in after.story(before):
            assert stones(beat) == {f"stone{colour}": 9 for colour in range(players)}


def test_a_bowl_holds_the_colours_that_were_captured():
    painter = paint(f"{SET_UP} c2-c3 s c3-d4 e1-f1")
    scene = painter.scene(None)
    assert stones_near(painter, scene, "bowl0") == ["stone0", "stone0", "stone1"]
    assert stones_near(painter, scene, "bowl1") == ["stone0", "stone1", "stone1", "stone1"]


def test_a_corner_names_its_holder():
    scene = paint(f"{SET_UP} c2-c3 s c3-d4 e1-f1").scene(None)
    assert scene.labels["f1"] == "Corner f1, 1 silver, held by Silver"
    assert scene.standings[1] == "4/9 taken, 1/3 corners, 5 in play"


@pytest.mark.parametrize(("count", "shown"), [(50, False), (51, True)])
def test_the_quiet_count_shows_past_half_the_limit(count, shown):
    scene = paint(position=CHAIN.replace(" 0 -", f" {count} -")).scene(None)
    assert ("Quiet turns" in scene.notes) == (f">{count}<" in "".join(scene.marks)) == shown


def test_the_end_shows_who_qualified():
    scene = paint(TIED).scene(None)
    assert scene.notes["Who qualified"] == [
        "Red qualified with a last stone in a corner.",
        "Silver qualified with a last stone in a corner.",
    ]
    assert "".join(scene.marks).count("Score 8") == 2
