"""What is particular to Ticgotac's board in the browser."""

import pytest

import tablier
from tablier.core.drawing import pictures
from tablier.core.drawing.known import Screen
from tablier.core.drawing.scenes import Send

from support.playing import played


def paint(moves="", *, settings=None, **options):
    start = tablier.load("ticgotac", **options).start()
    screen = Screen(played(start, moves).player, acts=True, settings=settings or {})
    return pictures.painter_after(start, moves.split(), screen)


def touched(painter, spot):
    return painter.scene(painter.scene(None).touches[spot])


def test_a_group_of_both_kinds_shows_its_liberties():
    painter = paint("pa1 pa2 bb1 pe5")
    assert touched(painter, "a1").say == touched(painter, "b1").say
    assert touched(painter, "a1").say == "This group has 2 liberties: b2, c1."


def test_a_last_liberty_is_named():
    assert touched(paint("pa1 pa2"), "a1").say == "This group has one liberty left: b1."


@pytest.mark.parametrize(
    ("moves", "spot", "code"),
    [
        ("", "c3", "centre-first"),
        ("pc1 pa2 pa1 pb1", "a1", "suicide"),
        ("pc1 pa2 pa1 pb1 pb2 pd4", "a1", "undoable-capture"),
    ],
)
def test_a_prohibited_spot_gives_its_reason(moves, spot, code):
    painter = paint(moves)
    scene = painter.scene(None)
    refusal = painter.game.refusal(painter.board, painter.attempt(None, spot))
    assert spot not in scene.touches
    assert refusal.code == code
    assert scene.labels[spot] == f"{spot}, barred. {refusal.message}"


def test_the_shared_board_plays_the_kind_in_hand():
    painter = paint()
    blocks = painter.scene(painter.scene(None).buttons["Use a block"])
    assert painter.scene(None).touches["b2"].tokens == ("pb2",)
    assert blocks.touches["b2"].tokens == ("bb2",)


def test_blocks_are_in_hand_once_the_pegs_are_spent():
    scene = paint("pa1 pe5", supply=1).scene(None)
    assert scene.touches["b2"].tokens == ("bb2",)
    assert not scene.buttons


def test_on_the_lattice_the_spot_decides_the_kind():
    scene = paint(board="lattice").scene(None)
    assert (scene.touches["pf6"], scene.touches["bb2"]) == (Send("pf6"), Send("bb2"))
    assert (scene.labels["pb2"], scene.labels["bb2"]) == ("Corner b2, empty", "Square b2, empty")


def test_on_the_lattice_a_block_takes_no_liberty_from_a_peg():
    scene = touched(paint("pa1 ba1", board="lattice"), "pa1")
    assert scene.say == "This group has 2 liberties: a2, b1."


@pytest.mark.parametrize(("warnings", "count"), [("off", 0), ("on", 1)])
def test_a_line_one_move_from_complete_is_marked_on_request(warnings, count):
    scene = paint("pa2 pa4 pb2 pb4 pc2 bc4 pd2", settings={"warnings": warnings}).scene(None)
    assert "".join(scene.marks).count(">!<") == count
