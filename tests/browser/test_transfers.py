"""Games that travel: as links, and all together as a file."""

import pytest
from playwright.sync_api import expect

from support.browsing import PHONE

ENDED = '[Game "ticgotac"][Options "size=3"][Seat0 "Ada"] pa1 pb2 1-0'


def link_from(visitor, button="#share-it", what=None):
    visitor.reach(button).click()
    if what:
        visitor.role("combobox", "What to share").select_option(label=what)
    field = visitor.role("textbox", "Link to share")
    expect(field).not_to_have_value("")
    return field.input_value()


def imports(visitor, *, text=None, file=None):
    visitor.page.goto("/matches")
    visitor.button("Import a record").click()
    if file:
        visitor.page.get_by_label("Choose a file").set_input_files(file)
    else:
        visitor.role("textbox", "Or paste its text").fill(text)
    visitor.button("Import").click()


def test_a_card_is_shared_and_its_link_opens_one_copy_at_the_review(visit):
    sender, friend = visit(**PHONE), visit(**PHONE)
    imports(sender, text=ENDED)
    expect(sender.role("heading", "Ada wins")).to_be_visible()
    sender.page.goto("/matches")
    link = link_from(sender, "[data-do=share]")
    assert sender.barriers() == [] and not sender.scrolls_sideways()
    sender.button("Copy").click()
    expect(sender.button("Copied")).to_be_visible()

    friend.page.goto("/matches")
    friend.page.goto(link)
    expect(friend.page.locator("#graph")).to_be_attached()
    friend.page.go_back()
    expect(friend.role("heading", "Matches")).to_be_visible()
    imports(friend, text=f"Look: https://example.org/games/shared#{link.partition('#')[2]}.")
    expect(friend.page.locator("#graph")).to_be_attached()
    friend.page.goto("/matches")
    expect(friend.role("link", "Review")).to_have_count(1)

    friend.page.goto(link[:-9])
    expect(friend.role("alert")).to_contain_text("This link is cut short")
    assert friend.barriers() == []
    friend.excuse("status of 422")


def test_a_match_a_position_in_its_review_and_an_analysis_are_shared(visit):
    sender, friend = visit(**PHONE), visit()
    match = sender.start("ticgotac", size=3)
    expect(sender.page.locator("#share-it")).to_have_attribute("hidden", "")
    start = match.look()["position"]
    match.step()
    match.post("resignation", 0)
    expect(sender.button("Review")).to_be_visible()
    whole = link_from(sender)
    sender.button("Done").click()
    sender.button("Review").click()
    expect(sender.page.locator("#graph")).to_be_attached()
    expect(sender.page.locator("#position")).to_have_text(start)
    assert link_from(sender) == whole
    sender.button("Done").click()

    friend.page.goto(link_from(sender, what="This position"))
    expect(friend.page.locator("#position")).to_have_text(start)
    for count, move in enumerate(("pa1", "pb2"), 1):
        friend.type_move(move)
        expect(friend.page.locator("#log li")).to_have_count(count)
    reached = friend.page.locator("#position").text_content()
    sender.page.goto(link_from(friend))
    expect(sender.page.locator("#position")).to_have_text(reached)
    expect(sender.page.locator("#log li")).to_have_count(2)


@pytest.mark.needs_server
def test_export_all_moves_the_matches_and_says_what_it_left_out(visit):
    old, new = visit(**PHONE), visit()
    old.start("turnstile", ["human", "friend"])
    old.start("turnstile", ["human", "human"])
    old.server.imported(ENDED, old.cookie())
    old.page.goto("/matches")
    with old.page.expect_download() as download:
        old.button("Export all").click()
    said = old.page.locator("#outcome p")
    expect(said).to_contain_text(["exported: 2.", "Left out: 1. It is not over"])
    assert download.value.suggested_filename.endswith(".tablier") and not old.scrolls_sideways()

    for lines in (["imported: 2."], ["imported: 0.", "not copied: 2."]):
        imports(new, file=download.value.path())
        expect(new.page.locator("#outcome p")).to_contain_text(lines)
        expect(new.page.locator(".saved")).to_have_count(2)
    new.role("link", "Continue").click()
    expect(new.button("Show my cards")).to_be_visible()


def test_a_file_past_the_limit_is_sent_in_its_parts_and_a_bad_one_stops_no_other(visitor, tmp_path):
    games = [f'[Game "ticgotac"] pa{rank} {{{"long " * 210_000}}}' for rank in (1, 2)]
    parts = [games[0], '[Game "elsewhere"]', games[1]]
    (file := tmp_path / "all.tablier").write_text(f"\n{'=-' * 20}=\n".join(parts), newline="\r\n")
    imports(visitor, file=file)
    said = visitor.page.locator("#outcome p")
    expect(said).to_contain_text(
        ["imported: 2.", "Part 2 of 3 was not imported. Line 1: There is no"]
    )
    visitor.excuse("status of 422")
