"""The coach in a match, the review and the analysis board, in the browser."""

import pytest
from playwright.sync_api import expect

import tablier
from tablier.records import Record, write

from support.browsing import PATIENCE_MS, PHONE
from support.learning import Learner
from support.playing import random_game
from support.serving import SHORT

THREATENED = '[Game "ticgotac"][Seat1 "club"] bd2 pa4 be3 pb4 bd3 pc4 be2 pd4'
THROWN = '[Game "ticgotac"][Options "size=3"][Seat1 "club"] pa1 pa3 pb1 pb3 bc2 pc3'
LOST = '[Game "ticgotac"][Seat1 "club"][Position "ppp.p/pB.../B...P/..B../..B.. d 9,6 5,10"]'
REVIEWED = 10  # moves, to keep the test short


def opened(visitor, page, text):
    (match,) = visitor.server.imported(text, visitor.cookie())
    visitor.page.goto(f"/{page}/{match.id}")
    Learner(visitor).wait()
    return match, visitor.role("region", "Coach")


def pointed(visitor):
    return visitor.page.locator("[data-pointed]")


def test_a_rule_is_explained_once(visitor):
    _match, coach = opened(visitor, "match", '[Game "ticgotac"][Seat1 "club"]')
    expect(coach).to_contain_text("To win, join two opposite sides")
    visitor.button("Got it").click()
    expect(coach).to_contain_text("The centre is barred")
    _match, coach = opened(visitor, "match", '[Game "ticgotac"][Seat1 "club"]')
    visitor.spots()
    assert coach.text_content().strip() == ""
    _match, coach = opened(visitor, "match", '[Game "ticgotac"][Seat1 "club"] pa1 pb1 pe5 pa2')
    expect(coach).to_contain_text("A group with no empty neighbour is captured")


def test_playing_on_makes_way_for_the_next_rule(visitor):
    text = '[Game "ticgotac"][Position "...../...../...../P..../p.... d 9,10 9,10"][Seat1 "random"]'
    _match, coach = opened(visitor, "match", text)
    expect(coach).to_contain_text("To win")
    visitor.button("b1, empty").click()
    expect(coach).to_contain_text("A group with no empty neighbour is captured")


def test_threats_and_a_hint_in_two_stages(visit):
    visitor = visit(**PHONE)
    _match, coach = opened(visitor, "match", THREATENED)
    visitor.button("Threats").tap()
    expect(coach).to_contain_text("Light threatens to complete a line at e4.")
    visitor.button("Hint").tap()
    expect(coach).to_contain_text("somewhere in row 4")
    expect(coach).not_to_contain_text("e4")
    visitor.button("Show the move").tap()
    expect(coach).to_contain_text("The coach's move: a block on e4.")
    expect(visitor.page.locator("[data-pointed=e4]")).to_be_visible()
    assert visitor.barriers() == [] and not visitor.scrolls_sideways()


def test_a_blunder_waits_to_be_shown_rethought_or_kept(visitor):
    match, coach = opened(visitor, "match", THREATENED)
    visitor.button("Settings").click()
    visitor.role("combobox", "Pause before a blunder").select_option("On")
    visitor.button("Done").click()
    visitor.button("c1, empty").click()
    visitor.button("Show me").click()
    expect(coach).to_contain_text("Light then completes a line at e4.")
    expect(pointed(visitor)).to_have_attribute("data-pointed", "e4")
    visitor.button("Rethink").click()
    assert match.look()["ply"] == 8
    visitor.button("d1, empty").click()
    visitor.button("Keep my move").click()
    expect(visitor.role("heading", "You lose")).to_be_visible()
    visitor.button("Review").click()
    expect(visitor.role("img", "Winning chances, move by move")).to_be_visible()


def test_in_a_lost_game_an_ignored_threat_is_paused_reviewed_and_retried(visit):
    visitor = visit(**PHONE)
    learner, (_match, coach) = Learner(visitor), opened(visitor, "match", LOST)
    visitor.button("Settings").click()
    visitor.role("combobox", "Pause before a blunder").select_option("On")
    visitor.button("Done").click()
    visitor.button("Hint").click()
    visitor.button("Show the move").click()
    expect(coach).to_contain_text("The game is lost against best play")
    visitor.button("a1, empty").click()
    visitor.button("Show me").click()
    expect(coach).to_contain_text("Light then completes a line at d5.")
    visitor.button("Keep my move").click()
    visitor.button("Review").click()
    expect(coach).to_contain_text("This move cost you most.", timeout=3 * PATIENCE_MS)
    visitor.button("Report").click()
    figures = visitor.role("row").filter(has_text="Accuracy")
    expect(figures).to_contain_text("Too few choices mattered")
    learner.press("Blunder, 1. Dark: a peg on a1")
    expect(coach).to_contain_text("this loses within a turn")
    assert visitor.barriers() == [] and not visitor.scrolls_sideways()
    learner.press("Try them again")
    learner.press("b1, empty")
    expect(coach).to_contain_text("Light then completes a line at d5.")
    learner.press("Try again")
    learner.press("d5, empty")
    expect(coach).to_contain_text("Yes, that is a good move.")


def test_people_at_one_device_agree_to_the_coach_first(visitor):
    visitor.start("ticgotac", size=3)
    visitor.button("Hint").click()
    visitor.button("We all agree").click()
    expect(visitor.role("region", "Coach")).to_contain_text("To win")


@pytest.mark.parametrize("name", SHORT)
def test_a_review_is_finished_and_stepped_through(visitor, name):
    states, moves = random_game(tablier.load(name, **SHORT[name]), 1)
    first = max(len(moves) - REVIEWED, 0)
    _match, coach = opened(visitor, "review", write(Record(states[first], tuple(moves[first:]))))
    expect(visitor.role("rowheader", "Accuracy")).to_be_visible(timeout=3 * PATIENCE_MS)
    for step in ("To the start", *["One move on"] * (1 + (states[first].player < 0))):
        Learner(visitor).press(step)
    expect(coach).to_contain_text("1. ")
    visitor.page.keyboard.press("End")
    expect(visitor.role("region", "Coach")).not_to_contain_text("thinking")
    expect(visitor.page.locator("#say")).to_have_text(states[-1].game.verdict(states[-1].board()))


def test_a_mistake_is_refuted_retried_exported_and_played_on_from(visit):
    visitor = visit(**PHONE)
    learner, (_match, coach) = Learner(visitor), opened(visitor, "review", THROWN)
    visitor.button("Report").click()
    learner.press("Blunder, 5. Dark: a block on c2")
    barriers = visitor.barriers()
    learner.press("See what follows")
    expect(visitor.button("c3, light peg")).to_be_visible()
    learner.press("Back to the game")
    visitor.reach("#retry").click()
    expect(coach).to_contain_text("Find a better one.")
    expect(visitor.button("Hint")).to_be_disabled()
    learner.press("a2, empty")
    expect(coach).to_contain_text("Light then completes a line at c3.")
    learner.press("Try again")
    learner.press("c1, empty")
    learner.press("Finish")
    with visitor.page.expect_download() as download:
        visitor.reach("#export").click()
    assert "Light then completes a line at c3." in download.value.path().read_text()
    learner.press("To the start")
    learner.press("b1, empty")
    expect(coach).to_contain_text("This is your own line.")
    visitor.reach("#play-on").click()
    visitor.role("combobox", "You play").select_option("Light")
    visitor.button("Start").tap()
    expect(visitor.role("heading", "Your turn")).to_be_visible()
    expect(visitor.button("b1, dark peg")).to_be_visible()
    assert barriers == []


def test_real_rolls_are_counted_on_the_analysis_board_and_outlast_a_reload(visitor):
    game, learner = tablier.load("trictrac"), Learner(visitor)
    states, _moves = random_game(game, 1)
    rolls = [(s, t) for s in states[1:] for t, _odds in s.chances() if game.breakdown(s, t).gain]
    state, roll = rolls[0]
    visitor.page.goto("/analysis/trictrac")
    learner.press("Set up a position")
    box = visitor.role("textbox", "Paste or edit the position")
    box.fill("1:16" + state.position[state.position.index(" ") :])
    visitor.button("Use this position").click()
    with pytest.raises(tablier.InvalidPosition) as refusal:
        game.parse(box.input_value())
    expect(visitor.role("dialog").get_by_role("alert")).to_have_text(str(refusal.value))
    barriers = visitor.barriers()
    box.fill(state.position)
    box.press("Enter")
    expect(visitor.role("dialog")).to_have_count(0)
    barriers += visitor.barriers()
    learner.press(game.tutor().name(state.board(), state.action(roll)))
    moves, counted = visitor.role("region", "Moves, latest first"), state.describe(roll, None)[1]
    expect(moves).to_contain_text(counted)
    learner.press("To the start")
    expect(moves).not_to_contain_text(counted)
    visitor.page.reload()
    learner.press("To the end")
    expect(moves).to_contain_text(counted)
    visitor.excuse("status of 422")
    assert barriers == []


@pytest.mark.needs_server
def test_a_touch_on_a_board_that_is_being_replaced_is_no_answer(visitor):
    learner, (_match, coach) = Learner(visitor), opened(visitor, "review", f"{LOST} pa1 pd5")
    expect(visitor.button("Retry your mistakes")).to_be_enabled(timeout=3 * PATIENCE_MS)
    learner.press("Blunder, 1. Dark: a peg on a1")
    held, judged = [], []
    visitor.page.route("**/api/study/frame", lambda route: held.append(route), times=1)
    visitor.page.on("request", lambda request: judged.extend(request.url.split("verdict")[1:]))
    with visitor.page.expect_request("**/api/study/frame"):
        visitor.button("Retry your mistakes").click()
    visitor.button("b1, empty").click()
    held[0].continue_()
    expect(visitor.button("a1, empty")).to_be_visible()
    assert not judged
    learner.press("b1, empty")
    expect(coach).to_contain_text("Light then completes a line at d5.")


def test_a_records_marks_and_variations_show_in_the_review(visit):
    visitor = visit(**PHONE)
    learner = Learner(visitor)
    _match, coach = opened(visitor, "review", THROWN.replace("bc2", "bc2 $4 {<b>} (pc1!)"))
    expect(visitor.button("See the better move")).to_be_visible(timeout=3 * PATIENCE_MS)
    for note in ("The record: ?? (a blunder)", "<b>", "Instead: pc1!"):
        expect(coach).to_contain_text(note)
    learner.press("See the variation pc1")
    expect(visitor.page.get_by_label("c1, dark peg")).to_be_attached()
    learner.press("Back to the game")
    expect(visitor.button("See the variation pc1")).to_be_attached()
    assert not visitor.scrolls_sideways()
