"""Lessons, puzzles and the drill, in the browser."""

import pytest
from playwright.sync_api import expect

import tablier
from tablier.coach.exercises.puzzlefiles import puzzles

from support.browsing import PHONE
from support.learning import Learner

BY_KEYBOARD = "ticgotac"
LONG = dict.fromkeys(["tricala", "trictrac", "trifecta", "turnstile"], pytest.mark.thorough)


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=LONG.get(name, ())) for name in tablier.names()]
)
def test_a_lesson_is_finished_and_ends_in_a_match_against_the_novice(visitor, name):
    def saved_matches():
        return visitor.server.get("/matches", Cookie=visitor.cookie()).text.count('class="saved"')

    Learner(visitor, keyboard=name == BY_KEYBOARD).finish(name)
    expect(visitor.role("list", "Players")).to_contain_text("Novice bot")
    assert saved_matches() == 1
    visitor.excuse("status of 422")


def test_a_wrong_move_is_explained_and_tried_again_and_progress_is_kept(visit):
    visitor = visit(**PHONE)
    learner, coach = Learner(visitor), visitor.role("region", "Coach")
    visitor.page.goto("/")
    visitor.role("link", "Learn Ticgotac").tap()
    expect(coach).to_contain_text("1. Make a line")
    visitor.button("Chapters").tap()
    barriers = visitor.barriers()
    visitor.button("3. Capture").tap()
    expect(coach).to_contain_text("Fill it.")
    learner.press("b2, empty")
    expect(coach).to_contain_text("touches the peg only diagonally")
    expect(visitor.button("b2, empty")).to_be_visible()
    barriers += visitor.barriers()
    learner.press("b1, empty")
    learner.press("Next")
    visitor.page.goto("/learn/ticgotac")
    expect(coach).to_contain_text("Take the peg on c1.")
    assert visitor.role("progressbar", "Steps done").get_attribute("value") == "1"
    assert barriers == [] and not visitor.scrolls_sideways()


@pytest.mark.parametrize("name", tablier.names())
def test_a_puzzle_is_solved_after_a_wrong_try(visitor, name):
    puzzle, learner = puzzles(name)[-1], Learner(visitor)
    visitor.page.goto(f"/puzzles/{name}")
    visitor.button("All puzzles").click()
    learner.press(str(len(puzzles(name))))
    visitor.type_move(next(t for t in puzzle.state.legal_moves() if puzzle.answer([t]) is None))
    expect(visitor.page.locator("#coach .wrong")).to_be_visible()
    learner.be_shown()
    expect(visitor.role("region", "Coach")).to_contain_text("Solved.")
    learner.press("Next puzzle")
    expect(visitor.role("region", "Coach")).to_contain_text("An easy puzzle")


def test_the_drill_counts_right_answers_in_a_row(visitor):
    drill, learner = tablier.load("trictrac").tutor().drill(7), Learner(visitor)
    visitor.page.goto("/drill/trictrac#7")
    learner.wait()
    visitor.type_move(drill.answer)
    expect(visitor.role("region", "Coach")).to_contain_text("1 in a row, best 1")
    learner.press("Next")
    learner.be_shown()
    expect(visitor.role("region", "Coach")).to_contain_text("0 in a row, best 1")


def test_the_analysis_board_rolls_trictracs_best_moves_out(visit):
    visitor = visit(**PHONE)
    visitor.page.goto("/analysis/trictrac")
    visitor.choices()
    for token in ("o52", "31"):
        before = visitor.page.locator("#position").text_content()
        visitor.type_move(token)
        expect(visitor.page.locator("#position")).not_to_have_text(before)
    visitor.button("More").click()
    visitor.button("Roll out").click()
    expect(visitor.page.locator("#coach-words")).to_contain_text("% to win, give or take")
    expect(visitor.page.locator("#coach-words p")).to_have_count(3)  # a heading, and both plays
    with visitor.page.expect_response("**/api/study/frame"):  # the same position, drawn wide
        visitor.page.set_viewport_size({"width": 900, "height": 500})
    visitor.choices()
    visitor.button("Got it").click()
    expect(visitor.page.locator("#coach-words p")).to_have_count(0)
