"""A playtest's report, opened from a file as a designer opens it."""

import json
import re

import pytest
from playwright.sync_api import expect

from support.browsing import PHONE
from support.processes import run

pytestmark = pytest.mark.needs_server


def test_the_report_stands_alone_and_steps_through_its_games(visit, tmp_path):
    path = tmp_path / "report.html"
    line = "playtest ticgotac --vary size=3,4 --bot novice --games 20 --ladder 2 --jobs 1 --json"
    data = json.loads(run(*line.split(), "--proof", 3000, "--seed", 1, "--out", path).stdout)
    visitor = visit(**PHONE)
    visitor.context.route(path.as_uri(), lambda route: route.continue_())
    page = visitor.page
    page.goto(path.as_uri())

    expect(page.get_by_role("listitem").first).to_contain_text("size=3: Dark wins by force.")
    expect(visitor.role("heading", "The seats at each strength")).to_have_count(2)
    player = visitor.role("group", "Sample games of size=4")
    status, board = player.get_by_role("status"), player.locator("img").last
    longest = data["variants"][1]["samples"][2]
    player.get_by_role("button", name="Longest").click()
    expect(status).to_contain_text(f"Move 0 of {longest['length']}")
    empty = board.get_attribute("src")
    player.get_by_role("button", name="Forward").click()
    expect(status).to_contain_text(re.compile(f"Move 1 of .* on {longest['moves'][0][1:]}"))
    assert board.get_attribute("src") != empty
    page.keyboard.press("ArrowLeft")
    expect(board).to_have_attribute("src", empty)
    page.keyboard.press("End")
    expect(status).to_contain_text(f"Move {longest['length']} of")

    page.evaluate("Promise.all([...document.images].map((image) => image.decode()))")
    with page.expect_download() as download:
        visitor.role("link", "Download JSON").click()
    assert json.loads(download.value.path().read_text("utf-8")) == data
    assert not visitor.scrolls_sideways()
    assert visitor.barriers() == []
    assert visitor.requests == [path.as_uri()]
