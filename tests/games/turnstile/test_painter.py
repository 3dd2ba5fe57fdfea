"""What is particular to Texas Turnstile's board in the browser."""

from itertools import combinations, pairwise

import pytest
from games.turnstile.deals import LOADS, MELDS, TO_LAST_TURN, TO_PLAY, worked, worked_with
from games.turnstile.test_secrets import every_variant, twin_matches

import tablier
from tablier.core.drawing import pictures
from tablier.core.drawing.known import Known, Screen
from tablier.core.drawing.scenes import Send
from tablier.games.turnstile.rules.cards import CARD_NAMED, NAMES

SHOWDOWN = f"{TO_LAST_TURN} cover:8d:as"


def paint(moves, seat, start=None, **screen):
    screen = Screen(seat, seat or 0, acts=seat is not None, **screen)
    return pictures.painter_after(start or worked(), moves.split(), screen)


def story(moves, seat):
    return paint(moves, seat).story(paint(moves.rpartition(" ")[0], seat))


def chosen(*names):
    return tuple(sorted(CARD_NAMED[name] for name in names))


def faces(scene):
    return {NAMES[int(p.kind.removeprefix("card"))] for p in scene.pieces if p.kind != "back"}


def sent(leads):
    return {lead.tokens for lead in leads.values() if isinstance(lead, Send)}


def painters(states, moves, screen):
    game, boards = states[0].game, [state.board() for state in states]
    return [game.painter()(Known(game, boards, moves, ply, screen)) for ply in range(len(states))]


@every_variant
@pytest.mark.parametrize("observer", [0, 1, None])
def test_twin_deals_have_equal_tables_scenes_and_stories(game, observer):
    screen = Screen(observer, observer or 0, acts=observer is not None, tall=observer == 1)
    drawn = []
    for states, moves in twin_matches(game, observer, seed=4):
        each = painters(states, moves, screen)
        stories = [after.story(before) for before, after in pairwise(each)]
        drawn.append((each[-1].table(), [*map(pictures.reachable, each)], stories))
    assert drawn[0] == drawn[1]


@pytest.mark.parametrize("moves", ["", LOADS, f"{LOADS} {MELDS} flip:7h", TO_PLAY, TO_LAST_TURN])
@pytest.mark.parametrize("seat", [0, 1])
def test_no_scene_depends_on_the_world_that_fills_the_view(moves, seat):
    painter, other, state = paint(moves, seat), paint(moves, seat), worked(moves)
    other.board = other.known.board = state.game.sample(state.view(seat), seat, seed=1).board()
    assert state.game.write(other.board) != state.game.write(painter.board)
    assert pictures.reachable(other) == pictures.reachable(painter)


def test_a_spectator_sees_no_face_but_the_board():
    assert faces(paint(f"{LOADS} {MELDS}", None).scene(None)) == set()
    assert faces(paint(TO_PLAY, None).scene(None)) == {"7h", "8c", "4h", "9h", "3d"}


def test_a_rule_page_shows_both_hands():
    assert len(faces(paint("", None, all_seeing=True).scene(None))) == 16


def test_any_three_cards_can_be_loaded_at_once():
    scenes = pictures.reachable(paint("", 0)).values()
    hand = ["2c", "4h", "7h", "9h", "jh", "qs", "kc", "kh"]
    assert set().union(*(sent(scene.buttons) for scene in scenes)) == {
        tuple(f"load:{card}" for card in three) for three in combinations(hand, 3)
    }
    assert not any(sent(scene.touches) for scene in scenes)


def test_a_half_made_load_asks_only_for_the_rest():
    painter = paint("load:9h load:4h", 0)
    assert painter.scene(None).say.startswith("Choose 1 more card to load.")
    assert painter.scene(chosen("kc")).buttons["Load K♣"] == Send("load:kc")


def test_a_chosen_card_leads_to_its_covers_its_swaps_and_the_discards():
    scene = paint(TO_PLAY, 0).scene(chosen("qs"))
    moves = ["cover:qs:7h", "cover:qs:4h", "cover:qs:9h", "cover:qs:3d"]
    moves += ["swap:qs:jh", "swap:qs:kh", "discard:qs"]
    assert sent(scene.touches) == {(move,) for move in moves}
    assert scene.held.kind == f"card{CARD_NAMED['qs']}"
    assert scene.labels["slot4"] == "Cover 3♦ with Q♠, leaving you a flush, king high"


def test_a_card_of_the_same_colour_says_why_it_cannot_be_covered():
    with pytest.raises(tablier.IllegalMove, match="Red goes on black"):
        worked(TO_PLAY).play(paint(TO_PLAY, 0).attempt(chosen("qs"), "slot1"))


def test_the_best_hand_so_far_is_named():
    assert "Best so far: a flush, king high" in "".join(paint(TO_PLAY, 0).scene(None).marks)


def test_a_fold_gives_its_cost_and_asks_once_more():
    painter = paint(TO_LAST_TURN, 1)
    asking = painter.scene(painter.scene(None).buttons["Fold: lose 7"])
    assert asking.buttons == {"Play on": None, "Yes, fold": Send("fold")}


@pytest.mark.parametrize(
    ("owns", "caption"), [(10, "Fold: lose 3 and the game"), (11, "Fold: lose 3")]
)
def test_a_fold_warns_if_it_loses_the_game(owns, caption):
    assert list(paint(LOADS, 0, worked_with(owns, "")).scene(None).buttons) == [caption]


def test_the_sixth_card_is_named_to_its_loader_alone():
    south, north = (paint(TO_PLAY, seat).scene(None) for seat in (0, 1))
    assert north.labels["sixth"] == "The sixth card, loaded by North: 5♠"
    assert "5♠" in "".join(north.marks)
    assert "5♠" not in repr(south)


def test_buried_cards_are_spread_out_on_request():
    painter = paint(TO_LAST_TURN, 0)
    scene = painter.scene(painter.scene(None).touches["slot4"])
    heights = {piece.kind: piece.y for piece in scene.pieces}
    bottom, middle, top = (heights[f"card{CARD_NAMED[name]}"] for name in ("3d", "kc", "qd"))
    assert top - middle == pytest.approx(middle - bottom)
    assert middle - bottom > 50


def test_the_count_sorts_the_deck_by_what_the_seat_has_seen():
    lines = paint(TO_LAST_TURN, 1).scene(None).notes["Card count"]
    mine, theirs, unseen = (" ".join(line.split()) for line in lines)
    assert mine == "Yours: 8 ♣ 8 10 ♦ 3 8 Q ♠ 5 10 A"
    assert theirs == "Theirs: 4 ♣ K ♥ 4 7 9"
    assert unseen.startswith("Not yet seen: 40 ♣ 2 3 4 5 6 7 9 J Q A ♦")


def test_a_showdown_turns_up_each_meld_and_names_its_best_five():
    *_, landed, first, second, verdict = story(SHOWDOWN, None)
    assert not faces(landed) & {"qs", "kh", "tc", "ts"}
    assert faces(first) - faces(landed) == {"qs", "kh"}
    assert faces(second) - faces(first) == {"tc", "ts"}
    assert first.say == "South has two pair, queens and eights: Q♠ Q♦ 8♦ 8♣ K♥."
    assert second.say == "North has two pair, tens and eights: 10♠ 10♣ 8♦ 8♣ Q♦."
    assert verdict.say == (
        "South shows Q♠ K♥ and has two pair, queens and eights: Q♠ Q♦ 8♦ 8♣ K♥. "
        "North shows 10♣ 10♠ and has two pair, tens and eights: 10♠ 10♣ 8♦ 8♣ Q♦. "
        "South has the better hand and takes the table."
    )
    assert [beat.waits for beat in (first, second, verdict)] == [False, False, True]


def test_the_last_showdown_stays_in_the_notes():
    notes = paint(SHOWDOWN, 1).scene(None).notes["Last showdown"]
    assert (notes[0], notes[-1]) == ("The board: 7♥ 8♣ 4♥ 8♦ Q♦", "South took the table.")


def test_the_deal_and_the_draw_are_one_short_story_each():
    game = tablier.load("turnstile")
    states, moves = [game.start()], game.painter().cover.split()[:42]
    for move in moves:
        states.append(states[-1].play(move))
    each = painters(states, moves, Screen(0))
    stories = [beats for before, after in pairwise(each) if (beats := after.story(before))]
    assert len(stories) == 2
    assert sum(beat.ms for beats in stories for beat in beats) < 2500


def test_a_phone_holds_the_hand_in_two_rows():
    painter = paint("", 0, tall=True)
    spots = painter.table().spots
    assert len({spots[spot].y for spot in painter.scene(None).touches}) == 2
