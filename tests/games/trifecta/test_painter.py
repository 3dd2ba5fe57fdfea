"""What is particular to Trifecta's board in the browser."""

import pytest

import tablier
from tablier.core.drawing import pictures
from tablier.core.drawing.known import Screen
from tablier.core.drawing.scenes import Send

FAR = "i2=st h8.i8.i10 - 0 0 -"  # Dorian and the Gigas, out of the way
DUEL = f"e3=st e5.f6,i16=st {FAR}"
CONTEST = "e5=sw e6=sw,i16=st d5=sw,i2=st h8.i8.i10 - 0 0 -"
LEAP = f"h15=si i16=st {FAR}"


def paint(position=None, moves="", *, seat=0, settings=None, all_seeing=False, **options):
    game = tablier.load("trifecta", **options)
    screen = Screen(seat, acts=True, all_seeing=all_seeing, settings=settings or {})
    start = game.parse(position) if position else game.start()
    return pictures.painter_after(start, moves.split(), screen)


def lead(painter, *touches):
    """Return where these touches and buttons lead."""
    draft = None
    for touch in touches:
        scene = painter.scene(draft)
        draft = {**scene.touches, **scene.buttons}[touch]
    return draft


def shown(painter, *touches):
    return painter.scene(lead(painter, *touches))


def refusal(painter, piece, spot):
    token = painter.attempt(lead(painter, piece), spot)
    return painter.game.refusal(painter.board, token).code


def test_any_tile_of_a_creature_chooses_it():
    assert len({lead(paint(), tile) for tile in ("d3", "d4", "d5")}) == 1


def test_a_go_is_shown_with_its_capture_before_it_is_confirmed():
    scene = shown(paint(DUEL), "e3", "e4")
    assert "captures Azure's Mage Beast: 3 pressure against 3 armor" in scene.say
    assert scene.buttons[scene.main] == Send("e3-e4")


def test_a_second_touch_confirms_a_fowl():
    assert lead(paint(DUEL), "e3", "e4", "e4") == Send("e3-e4")


def test_more_touches_on_a_tile_go_through_the_footprints_that_cover_it():
    painter = paint(f"e5.f6 i16=st {FAR}")
    sent = [lead(painter, "e5", *["e4"] * count, "Confirm").tokens[0] for count in range(1, 5)]
    assert set(sent) == {"e5-e4.e5", "e5-e3.e4", "e5-d3.e4"}
    assert sent[3] == sent[0]


def test_the_first_footprint_shown_on_a_tile_is_one_that_captures():
    painter = paint("f5.f6.f7 f9=sw,i16=st i2=st b2.c2.c4 - 0 0 -")
    assert "captures Azure's Mage Fowl" in shown(painter, "f6", "f8").say


def test_an_aspect_is_changed_by_a_button():
    assert lead(paint(), "b2", "To Sight", "Confirm") == Send("b2=sight")


def test_a_committed_fowl_is_offered_no_aspect():
    scene = shown(paint(f"e3=st* i16=st {FAR}"), "e3")
    assert list(scene.buttons) == ["Back"]
    assert "committed" in scene.labels["e3"]


def test_a_keep_is_taken_by_a_button_or_by_touching_it():
    painter = paint(LEAP)
    assert lead(painter, "Take the keep") == Send("h15-i17")
    assert lead(painter, "h15", "i17", "Confirm") == Send("h15-i17")


def test_touching_the_gate_conquers_when_arrival_storms():
    painter = paint(f"h15=st e5=st {FAR}", storm="arrival")
    assert lead(painter, "h15", "i16", "Confirm") == Send("h15-i17")


@pytest.mark.parametrize("seat", [0, 2, None])
def test_anyone_can_see_a_creatures_armor_and_the_pressure_on_it(seat):
    assert shown(paint(CONTEST, seat=seat), "e6").say == (
        "Azure's Mage Fowl (Swiftness): 1 armor, contested. "
        "Pressure: 1 from Ember and 1 from Dorian."
    )


def test_a_keep_in_danger_is_announced():
    painter = paint("h15=si i16=st i2=st h8.i8.i10 - 1 0 -", seat=1)
    assert painter.scene(None).say.startswith("Danger: Ember's Mage Fowl can take Azure's keep")


def test_the_conqueror_is_drawn_in_the_keep():
    painter = paint(LEAP, "h15-i17")
    keep = painter.table().spots["i17"]
    assert (keep.x, keep.y) in [(piece.x, piece.y) for piece in painter.scene(None).pieces]


def test_a_fallen_factions_keep_is_closed_and_its_gate_plain():
    labels = paint(f"e3=st - {FAR}").scene(None).labels
    assert (labels["i17"], labels["i16"]) == ("i17, Azure's closed keep", "i16, obsidian")
    assert labels["i2"].startswith("i2, Dorian's gate")


def test_a_captured_creature_is_weighed_and_then_carried_to_the_tray():
    before, after = paint(DUEL), paint(DUEL, "e3-e4")
    _landed, weighed, carried = after.story(before)
    assert weighed.say == "Azure's Mage Beast is taken: 3 pressure against 3 armor."
    e5, f6 = (after.table().spots[name] for name in ("e5", "f6"))
    (beast,) = (piece for piece in weighed.pieces if e5.y < piece.y < f6.y)
    (captured,) = (piece for piece in carried.pieces if piece.kind == beast.kind)
    assert captured.y < after.table().spots["c1"].y


@pytest.mark.parametrize(
    ("position", "piece", "spot", "code"),
    [
        (None, "d4", "h8", "out-of-reach"),
        (None, "b1", "a1", "own-keep"),
        (None, "d2", "i1", "keep-out-of-reach"),
        (f"e4=sw e5=sw,i16=st {FAR}", "e4", "e6", "path-blocked"),
        (f"e5.f6 e4=sw,i16=st {FAR}", "e5", "e3", "occupied"),
    ],
)
def test_a_wrong_touch_gets_its_true_reason(position, piece, spot, code):
    assert refusal(paint(position), piece, spot) == code


def test_a_creatures_previews_keep_one_focus():
    scenes = pictures.reachable(painter := paint(size="imperial"))
    bear = lead(painter, "d4")[0]
    (focus,) = {scene.focus for draft, scene in scenes.items() if draft and draft[0] == bear}
    assert focus.width < painter.table().size[0] / 2


def test_the_piece_sets_differ_in_art_alone():
    creatures, symbols = (paint(settings={"pieces": name}) for name in ("creatures", "symbols"))
    assert creatures.table().defs != symbols.table().defs
    assert creatures.scene(None) == symbols.scene(None)


def test_tiles_are_named_on_request_and_in_diagrams():
    assert ">e5<" not in paint().table().art
    assert ">e5<" in paint(settings={"names": "on"}).table().art
    assert ">e5<" in paint(all_seeing=True).table().art


def test_a_diagram_shows_no_captured_pieces():
    assert len(paint(DUEL, all_seeing=True).scene(None).pieces) == 5


def test_the_shimmer_can_be_stilled():
    assert "<animate" in paint().table().defs
    assert "<animate" not in paint(settings={"shimmer": "off"}).table().defs
