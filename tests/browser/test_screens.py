"""The screens around a match, and what axe says of them all."""

import pytest
from playwright.sync_api import expect

from support.browsing import PHONE
from support.serving import SHORT

MARKUP = "<img src=x onerror=alert(1)>"


def test_from_home_through_a_match_to_its_rematch(visitor):
    visitor.page.goto("/")
    barriers = visitor.barriers()
    visitor.role("link", "Play Trictrac").click()
    visitor.page.get_by_text("All options").click()
    visitor.page.get_by_role("textbox").first.fill("North")
    barriers += visitor.barriers()
    visitor.button("Start").click()
    visitor.page.wait_for_url("/match/*")
    visitor.choices()
    visitor.button("Settings").click()
    barriers += visitor.barriers()
    visitor.button("Done").click()
    visitor.button("Resign").click()
    barriers += visitor.barriers()
    visitor.role("dialog").get_by_role("button", name="Resign").click()
    expect(visitor.role("heading", "You lose")).to_be_visible()
    barriers += visitor.barriers()
    visitor.button("Rematch").click()
    players = visitor.role("list", "Players").get_by_role("listitem")
    expect(players).to_contain_text(["Novice bot", "North"])
    expect(players).to_contain_text(["Score in this series: 1", "Score in this series: 0"])
    visitor.role("link", "Home").click()
    expect(visitor.role("link", "Continue")).to_have_count(1)
    assert barriers + visitor.barriers() == []


def test_a_record_is_imported_as_text_exported_and_deleted_after_a_question(visitor):
    visitor.page.goto("/matches")
    visitor.button("Import a record").click()
    barriers = visitor.barriers()
    record = f'[Game "ticgotac"]\n[Seat0 "{MARKUP}"]\n\n{{{MARKUP}}}'
    visitor.role("textbox", "Or paste its text").fill(record)
    visitor.button("Import").click()
    expect(visitor.role("list", "Players")).to_contain_text(MARKUP)
    expect(visitor.role("region", "Moves, latest first")).to_contain_text(MARKUP)
    visitor.page.goto("/matches")
    barriers += visitor.barriers()
    with visitor.page.expect_download() as download:
        visitor.button("Export").click()
    assert MARKUP in download.value.path().read_text()
    visitor.button("Delete").click()
    barriers += visitor.barriers()
    visitor.button("Cancel").click()
    visitor.page.reload()
    visitor.button("Delete").click()
    visitor.role("dialog", "Delete this match?").get_by_role("button", name="Delete").click()
    expect(visitor.role("link", "Choose a game")).to_be_visible()
    assert barriers == []


def test_a_diagram_is_played_through(visitor):
    visitor.page.goto("/rules/tricala/strategy")
    figure = visitor.page.locator("figure[data-steps]").first
    steps = visitor.server.get(figure.get_attribute("data-steps")).json["steps"]
    figure.get_by_role("button", name="Play it through").click()
    for _step in steps[2:]:
        figure.get_by_role("button", name="Next move").click()
    expect(figure.get_by_role("button", name="Start again")).to_be_visible()
    figure.get_by_role("button", name="Back").click()
    expect(figure.locator("[aria-live]")).to_have_text(steps[-2]["told"])
    assert visitor.barriers() == []


@pytest.mark.parametrize("name", SHORT)
def test_a_board_fits_a_phone_and_has_no_barrier(visit, name):
    visitor = visit(**PHONE)
    visitor.start(name)
    if visitor.button("Show my cards").count():
        assert visitor.barriers() == []
        visitor.button("Show my cards").tap()
        visitor.spots()
    assert not visitor.scrolls_sideways()
    assert visitor.barriers() == []


def test_the_other_pages_fit_a_phone_and_have_no_barrier(visit):
    visitor = visit(**PHONE)
    for path in ("/", "/new/trifecta", "/rules/trictrac", "/rules/trifecta/print", "/nowhere"):
        visitor.page.goto(path)
        assert not visitor.scrolls_sideways(), path
        assert visitor.barriers() == []
    visitor.excuse("status of 404")
