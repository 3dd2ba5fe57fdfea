"""The screen never lies or traps, and learning leads somewhere."""

import pytest
from playwright.sync_api import expect

import tablier

from support.browsing import PATIENCE_MS, PHONE
from support.learning import Learner

THREATENED = '[Game "ticgotac"][Seat1 "club"] bd2 pa4 be3 pb4 bd3 pc4 be2 pd4'
THROWN = '[Game "ticgotac"][Options "size=3"][Seat1 "club"] pa1 pa3 pb1 pb3 bc2 pc3'


def opened(visitor, page, text):
    (match,) = visitor.server.imported(text, visitor.cookie())
    visitor.page.goto(f"/{page}/{match.id}")
    Learner(visitor).wait()
    return match


def test_the_result_outlasts_a_chosen_piece_and_n_stops_only_at_ones_own(visitor):
    match = visitor.start("trifecta", ["human", "casual", "casual"])
    expect(visitor.page.locator("[aria-description=available]").first).to_be_attached()
    own = [spot for spot in visitor.spots() if spot["playable"]]
    assert own and all("Ember's Mage" in spot["name"] for spot in own)
    visitor.key(own[-1])
    match.post("resignation", 0)
    for touch in (visitor.page.reload, lambda: visitor.click(visitor.spots()[0]), lambda: None):
        expect(visitor.page.locator("#say")).to_contain_text("Ember resigns")
        expect(visitor.button("Rematch")).to_be_visible()
        touch()
    visitor.button("An easier level: Novice bot").click()
    expect(visitor.role("list", "Players")).to_contain_text("Novice bot")


def test_a_move_that_was_only_shown_is_not_reported_after_rethinking(visit):
    visitor = visit(pace="0.5")
    opened(visitor, "match", THREATENED)
    prompt = visitor.page.locator("#say").text_content()
    visitor.page.locator("#page-guard").select_option("on", force=True)
    visitor.button("c1, empty").click()
    visitor.button("Show me").click()
    expect(visitor.page.locator("#say")).to_contain_text("e4")
    visitor.button("Rethink").click()
    expect(visitor.page.locator("#say")).to_have_text(prompt)


def test_a_review_opens_on_the_costliest_move_which_is_retried_and_comes_back(visit):
    visitor = visit(**PHONE)
    learner, coach = Learner(visitor), visitor.role("region", "Coach")
    opened(visitor, "review", THROWN)
    expect(coach).to_contain_text("This move cost you most.", timeout=3 * PATIENCE_MS)
    expect(coach).to_contain_text("5. Dark: a block on c2")
    visitor.reach("#retry").click()
    learner.press("a2, empty")
    learner.press("Try again")
    learner.press("c1, empty")
    learner.press("Play on")
    expect(visitor.role("combobox", "You play")).to_have_value("Dark")
    visitor.button("Cancel").click()
    visitor.page.goto("/")
    visitor.page.get_by_role("link", name="Put right").click()
    visitor.page.goto(visitor.page.evaluate("location.href").partition("#")[0])
    visitor.button("All puzzles").click()
    visitor.page.locator("#contents [data-names$='-4']").click()
    expect(coach).to_contain_text("Your move here was a block on c2.")
    learner.press("c1, empty")
    expect(coach).to_contain_text("Solved.")


def test_a_refused_roll_says_why(visitor):
    visitor.page.goto("/analysis/trictrac")
    visitor.choices()
    visitor.type_move("77")
    with pytest.raises(tablier.IllegalMove) as refusal:
        tablier.load("trictrac").start().play("77")
    expect(visitor.page.locator("#refusal")).to_contain_text(refusal.value.message)
    visitor.excuse("status of 422")


def test_new_match_drops_no_choice_silently(visitor):
    visitor.page.goto("/new/trictrac?level=club")
    visitor.page.get_by_text("All options").click()
    visitor.page.locator("#options-holes").select_option("6")
    visitor.page.get_by_role("radio", name="As written Mark").check()
    visitor.page.get_by_role("textbox").first.fill("Ada")
    visitor.role("link", "Read the rules").click()
    expect(visitor.role("heading", "The coin")).to_be_visible()
    visitor.page.go_back()
    expect(visitor.page.get_by_role("textbox").first).to_have_value("Ada")
    expect(visitor.page.locator("#options-holes")).to_have_value("6")
    expect(visitor.page.get_by_role("radio", name="As written Mark")).to_be_checked()
    expect(visitor.role("combobox", "Black")).to_have_value("club")
    visitor.page.goto("/new/tricala")
    visitor.page.get_by_text("All options").click()
    visitor.role("combobox", "Handicap").select_option("1")
    visitor.page.get_by_role("radio", name="Three players").check()
    expect(visitor.role("combobox", "Handicap")).to_be_disabled()
    expect(visitor.page.locator("#overruled")).to_contain_text("Handicap (0)")


def test_only_a_first_and_unaided_answer_counts(visitor):
    learner, coach = Learner(visitor), visitor.role("region", "Coach")
    visitor.page.goto("/drill/trictrac#7")
    for _load in range(2):
        learner.wait()
        visitor.type_move(tablier.load("trictrac").tutor().drill(7).answer)
        expect(visitor.button("Next")).to_be_visible()
        expect(coach).to_contain_text("1 in a row, best 1")
        visitor.page.reload()
    visitor.page.goto("/puzzles/ticgotac")
    expect(visitor.button("Show me")).to_be_visible()
    learner.be_shown()
    expect(visitor.button("Solve it alone")).to_be_visible()
    assert visitor.role("progressbar", "Puzzles solved").get_attribute("value") == "0"
